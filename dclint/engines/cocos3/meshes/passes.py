"""Every 3D draw: for each camera, its shadow maps, main passes, extra lights, planar shadows and skybox."""

from collections.abc import Container, Iterator

from dclint.engines.cocos.assets.materials import Pass
from dclint.engines.cocos.scene.objects import DEFAULT_LAYER, Component, Saved, SceneNode
from dclint.engines.cocos.ui.cameras import Camera
from dclint.engines.cocos3.library import Library3
from dclint.engines.cocos3.meshes.lights import Lighting, has_cascades, reaches
from dclint.engines.cocos3.meshes.parts import MODEL_RENDERERS, Model, model_of
from dclint.model.assets import Material
from dclint.model.draw_list import DrawList
from dclint.model.item import MESH, MESH_STAGE, SHADOW_STAGE, Item
from dclint.model.mesh import MeshPart

_FALLBACK_PLANAR_PASS = Pass("planar-shadow")


def models_of(nodes: list[SceneNode], in_ui: Container[object], library: Library3, draw_list: DrawList) -> list[Model]:
    """`in_ui` holds the nodes whose model a UIMeshRenderer hands to the 2D batcher instead."""
    renderers = [
        component
        for node in nodes
        for component in node.components
        if component.type in MODEL_RENDERERS and component.enabled and node not in in_ui
    ]
    distant = _distant_detail(nodes, draw_list) if renderers else ()
    return [model_of(renderer, library, draw_list) for renderer in renderers if renderer not in distant]


def _distant_detail(nodes: list[SceneNode], draw_list: DrawList) -> set[Component]:
    """The renderers that a LOD group shows only at levels after its first."""
    distant: set[Component] = set()
    for group in filter(None, (node.enabled("cc.LODGroup") for node in nodes)):
        draw_list.assume("cocos.lod")
        levels = [set(level.each("_renderers")) for level in group.each("_LODs") if level]
        distant |= set().union(*levels[1:]) - set().union(*levels[:1])
    return distant


def draw_models(
    models: list[Model], nodes: list[SceneNode], cameras: list[Camera], scene_globals: Saved, draw_list: DrawList
) -> Iterator[Item]:
    lighting = Lighting(nodes if models else [], scene_globals)
    for number, camera in enumerate(cameras):
        seen = [model for model in models if camera.visibility & model.node.layer == model.node.layer]
        casters = [model for model in seen if model.casts_shadow]
        for light in lighting.mapped if casters else ():
            if has_cascades(light):
                draw_list.assume("cocos.cascades")
            lit = [model for model in casters if reaches(light, model)]
            yield from _draw(lit, "shadow-caster", ("shadow-map", number, light), SHADOW_STAGE)
        yield from _draw(seen, "default", ("pass", number))
        for light in lighting.extra if seen else ():
            draw_list.assume("cocos.extra-lights")
            lit = [model for model in seen if reaches(light, model)]
            yield from _draw(lit, "forward-add", ("light", number, light))
        if lighting.planar and camera.visibility & DEFAULT_LAYER:
            yield from _draw(casters, "planar-shadow", ("planar-shadow", number))
        if lighting.skybox and camera.draws_skybox and camera.component:
            sky = Material("skybox", "skybox")
            yield Item(0, camera.component.node, "Skybox", sky, solo="skybox", stage=MESH_STAGE, ordered=False)


def _draw(models: list[Model], phase: str, view: tuple[object, ...], stage: str = MESH_STAGE) -> Iterator[Item]:
    for model in models:
        for slot, material in enumerate(model.materials):
            passes = [each for each in material.passes if each.phase == phase]
            if phase != "default":  # of the other phases, only the first pass is used
                passes = passes[:1] or [_FALLBACK_PLANAR_PASS] * (phase == "planar-shadow")
            for number, each in enumerate(passes):
                possible = model.geometry is not None and each is not _FALLBACK_PLANAR_PASS
                part = MeshPart(
                    model.mesh.name,
                    (model.geometry, slot),
                    slot,
                    model.slots,
                    instanced=possible and each.instanced,
                    can_instance=possible and material.can_instance,
                    casts_shadow=model.casts_shadow,
                    view=(*view, number),
                )
                solo = "" if model.kind == MESH else "sprite-renderer" if model.kind == "SpriteRenderer" else "renderer"
                yield Item(0, model.node, model.kind, material, solo=solo, part=part, stage=stage, ordered=False)
