"""Decides which batching methods each piece of a renderer qualifies for."""

from collections.abc import Hashable, Mapping

from dclint.engines.unity.render.batcher import View
from dclint.engines.unity.render.renderers import SKINNED, TILEMAP, Piece, Renderer
from dclint.engines.unity.render.stage import Stage
from dclint.engines.unity.scene.values import integer
from dclint.engines.unity.settings import HDRP
from dclint.model.item import MESH, MESH_STAGE, SHADOW_STAGE, Item
from dclint.model.mesh import Eligibility, MeshPart

NO_SHADOWS, TWO_SIDED, SHADOWS_ONLY = 0, 2, 3
EXTRA_LIGHT, SHADOW = "extra-light", "shadow-map"

State = tuple[tuple[str, Hashable], ...]

_CONTRIBUTES_GI, _BATCHING_STATIC = 1, 4  # bits of the static flags
_FROM_PROBES = 2  # Receive Global Illumination
_MAX_DYNAMIC_VERTICES, _MAX_DYNAMIC_ATTRIBUTES = 300, 900
_SOLO = {SKINNED: "skinned", TILEMAP: "tilemap"}


def shadow_mode(renderer: Renderer) -> int:
    return integer(renderer.component.fields.get("m_CastShadows"), renderer.kind in (MESH, SKINNED))


class Candidates:
    def __init__(self, stage: Stage, forced: Mapping[str, bool]) -> None:
        self._stage = stage
        self._switches = {**stage.settings.switches, **forced}
        # A switch that the config holds off, or that the pipeline lacks, is not one to advise on.
        self._fixed = {*forced, *(["dynamic-batching"] if stage.settings.pipeline == HDRP else [])}

    def is_lightmapped(self, renderer: Renderer) -> bool:
        from_probes = integer(renderer.component.fields.get("m_ReceiveGI")) == _FROM_PROBES
        return self._stage.is_baked and bool(_static_flags(renderer) & _CONTRIBUTES_GI) and not from_probes

    def item(self, renderer: Renderer, piece: Piece, view: View, state: State) -> Item:
        material, shader, placed = piece.material, piece.material.shader, renderer.placed
        is_mesh, is_colour = renderer.kind == MESH, view.reason not in (SHADOW, EXTRA_LIGHT)
        passes = shader.colour_passes(self._stage.settings.scriptable) if is_colour else 1
        srp_batched = self._switches["srp-batcher"] and shader.srp_batcher and renderer.kind in (MESH, SKINNED)
        from_shader = ("multi-pass",) * (passes > 1) + ("disable-batching",) * shader.disables_batching
        eligibility = Eligibility(
            from_shader + self._static_obstacles(renderer, piece),
            from_shader + (self._dynamic_obstacles(renderer, piece, view) if is_mesh else ()),
            state,
            srp_batched,
            is_mesh and placed.matrix.mirrored,
            placed.animated or placed.scripted,
            *piece.size,
            renderer.mesh.vertex_bytes,
        )
        instanceable = (
            self._switches["instancing"]
            and is_mesh
            and shader.instancing
            and piece.geometry is not None
            and not (srp_batched or passes > 1 or view.reason == EXTRA_LIGHT)
        )
        part = MeshPart(
            renderer.mesh.name,
            piece.geometry,
            piece.slot,
            renderer.pieces[-1].slot + 1,
            instanced=instanceable and material.instancing,
            can_instance=instanceable and material.editable,
            casts_shadow=material.casts_shadows and shadow_mode(renderer) != NO_SHADOWS,
            view=view,
            eligibility=eligibility,
        )
        return Item(
            0,
            placed.node,
            renderer.kind,
            material,
            piece.sprite.texture if piece.sprite else None,
            passes,
            solo=_SOLO.get(renderer.kind, ""),
            part=part,
            stage=SHADOW_STAGE if view.reason == SHADOW else MESH_STAGE,
            ordered=False,
        )

    def _static_obstacles(self, renderer: Renderer, piece: Piece) -> tuple[str, ...]:
        if renderer.kind != MESH or piece.geometry is None:
            return ("renderer-type",)
        unmarked = not _static_flags(renderer) & _BATCHING_STATIC
        return ("static-flags",) * unmarked + self._switched_off("static-batching", "static-off")

    def _dynamic_obstacles(self, renderer: Renderer, piece: Piece, view: View) -> tuple[str, ...]:
        """Only meshes have these: sprites, particles, lines and trails batch whatever the switch says."""
        vertices, is_shadow = piece.size.vertices, view.reason == SHADOW
        too_many = vertices > _MAX_DYNAMIC_VERTICES
        obstacles = {
            EXTRA_LIGHT: view.reason == EXTRA_LIGHT,
            "vertex-limit": too_many,
            "attribute-limit": not (too_many or is_shadow)
            and vertices * piece.material.attributes > _MAX_DYNAMIC_ATTRIBUTES,
            "lightmap": not is_shadow and self.is_lightmapped(renderer),
        }
        found = tuple(obstacle for obstacle, holds in obstacles.items() if holds)
        return found + self._switched_off("dynamic-batching", "dynamic-off") + ("unread-mesh",) * (not vertices)

    def _switched_off(self, switch: str, obstacle: str) -> tuple[str, ...]:
        return () if self._switches[switch] else ("unavailable" if switch in self._fixed else obstacle,)


def _static_flags(renderer: Renderer) -> int:
    return integer(renderer.placed.node.fields.get("m_StaticEditorFlags"))
