"""The draw items of a frame, camera by camera: shadow maps, opaque objects, the skybox, transparent objects."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from dclint.engines.unity.assets.shaders import ADDITIVE, DEFERRED
from dclint.engines.unity.render.batcher import UnityBatcher, View
from dclint.engines.unity.render.cameras import Camera
from dclint.engines.unity.render.candidates import (
    EXTRA_LIGHT,
    NO_SHADOWS,
    SHADOW,
    SHADOWS_ONLY,
    TWO_SIDED,
    Candidates,
    State,
    shadow_mode,
)
from dclint.engines.unity.render.lights import Light, lighting_at
from dclint.engines.unity.render.renderers import Piece, Renderer
from dclint.engines.unity.render.stage import Stage
from dclint.engines.unity.render.transparency import Sorter
from dclint.engines.unity.scene.values import flag
from dclint.model.assets import Material
from dclint.model.item import MESH_STAGE, Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.text import InputError

_DEFERRED_LIGHTING = Material("deferred", "deferred lighting")


class Lit(NamedTuple):
    renderer: Renderer
    main: Light | None
    additive: list[Light]  # the further lights that cost a pass each
    shadowing: list[Light]  # the lights that reach it and render a shadow map


class Passes:
    def __init__(self, stage: Stage, candidates: Candidates, batcher: UnityBatcher) -> None:
        self._stage = stage
        self._settings = stage.settings
        self._candidates = candidates
        self._batcher = batcher
        self._scopes = 0

    def items(self) -> list[Item]:
        lit = [self._lit(renderer) for renderer in self._stage.renderers]
        self._refuse_excess(lit)
        items: list[Item] = []
        for number, camera in enumerate(self._stage.cameras):
            items += self._camera(number, camera, [one for one in lit if camera.sees(one.renderer.layer)])
        return [item._replace(id=id) for id, item in enumerate(items)]

    def _lit(self, renderer: Renderer) -> Lit:
        matrix, settings = renderer.placed.matrix, self._settings
        radius = renderer.mesh.radius * matrix.largest_scale
        main, others = lighting = lighting_at(self._stage.lights, renderer.layer, matrix.position, radius)
        additive = [] if settings.scriptable else lighting.per_pixel(settings.pixel_lights)
        shadowing = [main] if main and settings.main_shadows else []
        if settings.other_shadows:
            shadowing += [light for light in others if not light.directional] if settings.scriptable else additive
        return Lit(renderer, main, additive, [light for light in shadowing if light.casts_shadows])

    def _refuse_excess(self, lit: list[Lit]) -> None:
        by_layer: Counter[int] = Counter()
        for one in lit:
            by_layer[one.renderer.layer] += len(one.renderer.pieces) * (1 + len(one.additive) + len(one.shadowing))
        seen = (items for camera in self._stage.cameras for layer, items in by_layer.items() if camera.sees(layer))
        if sum(seen) > MAX_DRAW_ITEMS:
            raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)

    def _camera(self, number: int, camera: Camera, seen: list[Lit]) -> Iterator[Item]:
        pieces = [(lit, piece) for lit in seen for piece in lit.renderer.pieces]
        visible = [pair for pair in pieces if shadow_mode(pair[0].renderer) != SHADOWS_ONLY]
        deferred: list[Item] = []
        forward: list[Item] = []
        transparent = []
        for lit, piece in visible:
            if not piece.material.opaque:
                transparent.append((lit, piece))
            elif camera.deferred and DEFERRED in piece.material.shader.light_modes:
                deferred.append(self._deferred(number, lit, piece))
            else:
                forward += self._forward(View(number, "forward" if camera.deferred else "camera"), lit, piece)
        yield from self._by_state(item for lit, piece in pieces for item in self._shadows(number, lit, piece))
        yield from self._by_state(deferred)
        for light in self._stage.lights if deferred else ():
            yield Item(
                0, light.node, "Light", _DEFERRED_LIGHTING, solo="deferred-light", stage=MESH_STAGE, ordered=False
            )
        yield from self._by_state(forward)
        if skybox := self._stage.skybox(camera):
            node, material = skybox
            faces = material.shader.colour_passes(scriptable=False)
            yield Item(0, node, "Skybox", material, calls=faces, solo="skybox", stage=MESH_STAGE, ordered=False)
        yield from self._back_to_front(View(number, "transparent"), Sorter(camera, self._settings), transparent)

    def _shadows(self, camera: int, lit: Lit, piece: Piece) -> Iterator[Item]:
        renderer, mode = lit.renderer, shadow_mode(lit.renderer)
        for light in lit.shadowing if piece.material.casts_shadows and mode != NO_SHADOWS else ():
            self._stage.assumptions.add("unity.shadows")
            view = View(camera, SHADOW, (light.node, light.shadow_view(renderer.placed.matrix.position)))
            yield self._candidates.item(renderer, piece, view, (("shadow-sides", mode == TWO_SIDED),))

    def _deferred(self, camera: int, lit: Lit, piece: Piece) -> Item:
        """The stencil buffer records which lights leave a layer out, so such layers are drawn apart."""
        lit_by = tuple(light.layers >> lit.renderer.layer & 1 for light in self._stage.lights)
        state = ("lighting-layer", lit_by), self._lightmap(lit.renderer)
        return self._candidates.item(lit.renderer, piece, View(camera, "camera", DEFERRED), state)

    def _forward(self, view: View, lit: Lit, piece: Piece) -> Iterator[Item]:
        """The first pass, then in the built-in pipeline one for each further per-pixel light."""
        renderer, material, main = lit.renderer, piece.material, lit.main
        state: State = ()
        if material.shader.is_lit:
            receives = bool(lit.shadowing) and flag(renderer.component.fields.get("m_ReceiveShadows"), True)
            state = ("lights", main and main.node), ("shadow-receiving", receives and material.opaque)
        yield self._candidates.item(renderer, piece, view, (*state, self._lightmap(renderer)))
        if ADDITIVE in material.shader.light_modes:
            for light in lit.additive:
                yield self._candidates.item(renderer, piece, View(view.camera, EXTRA_LIGHT, light.node), state[1:])

    def _lightmap(self, renderer: Renderer) -> tuple[str, bool]:
        if lightmapped := self._candidates.is_lightmapped(renderer):
            self._stage.assumptions.add("unity.lightmaps")
        return "lightmap", lightmapped

    def _by_state(self, items: Iterable[Item]) -> list[Item]:
        """Equal items side by side, and otherwise in the order in which each sort of item first appears."""
        ranks: dict[Hashable, int] = {}

        def key(item: Item) -> list[int]:
            grouping = self._batcher.grouping(item)
            return [ranks.setdefault(grouping[: depth + 1], len(ranks)) for depth in range(len(grouping))]

        return sorted(items, key=key)

    def _back_to_front(self, view: View, sorter: Sorter, pieces: list[tuple[Lit, Piece]]) -> Iterator[Item]:
        pieces.sort(key=lambda pair: sorter.key(pair[0].renderer, pair[1]))
        for _, run in groupby(pieces, lambda pair: sorter.scope(pair[0].renderer)):
            self._scopes += 1
            for lit, piece in run:
                box = sorter.box(lit.renderer, piece)
                for item in self._forward(view, lit, piece):
                    yield item._replace(ordered=True, scope=self._scopes, box=box)
