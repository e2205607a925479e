"""Which function turns which component into draw items.

Each takes `(component, painter)` and returns the items in draw order, made with `painter.item`; the walk gives them
their final ids, scopes and cameras. It is called for the first renderer of every active node, and only when that
renderer is enabled, unless its type is in `_RESERVING`. An item that never merges has `solo` set. One that has a
vertex buffer of its own, as skeletons do, leaves `vertices` at 0.

Skeletons, tile maps and 2D particles are in `middleware`, which is imported only when a file has one:
`DRAW[type]` is such a function for each type in `_MIDDLEWARE`, and `load_tiled_map(component, painter)` builds a
TiledMap's child nodes before anything is arranged or drawn.
"""

from collections.abc import Callable

from dclint.engines.cocos.assets.materials import GRAPHICS_MATERIAL, SPRITE_MATERIAL
from dclint.engines.cocos.meshes.parts import MODEL_RENDERERS, sub_mesh_count
from dclint.engines.cocos.scene.expand import MISSING_PREFAB
from dclint.engines.cocos.scene.objects import Component, SceneNode, uuid_of
from dclint.engines.cocos.ui.label import draw_label
from dclint.engines.cocos.ui.painter import Painter
from dclint.engines.cocos.ui.sprite import draw_sprite
from dclint.model.item import GRAPHICS, Item

Draw = Callable[[Component, Painter], list[Item]]


def _graphics(graphics: Component, painter: Painter) -> list[Item]:
    material = painter.material(graphics.uuid("_customMaterial") or GRAPHICS_MATERIAL)
    return [painter.item(graphics.node, GRAPHICS, material, solo="graphics")]


def _ui_mesh(wrapper: Component, painter: Painter) -> list[Item]:
    node = wrapper.node
    model = next((each for each in node.components if each.type in MODEL_RENDERERS), None)
    if model is None or not model.enabled:
        return []
    # Every sub-mesh is drawn with the first material.
    first = uuid_of((model.data.get("_materials") or [None])[0])
    material = painter.material(first or SPRITE_MATERIAL)
    parts = sub_mesh_count(model, painter.library, painter.draw_list)
    return [painter.item(node, "UIMeshRenderer", material, solo="renderer") for _ in range(parts)]


def _unknown(component: Component, painter: Painter) -> list[Item]:
    if component.type == "cc.UIRenderer" and not component.script:
        return []  # the bare base class, which people add for its colour
    if component.script:
        painter.draw_list.assume("cocos.custom-renderer", node=component.node)
    return [painter.item(component.node, "UIRenderer", painter.material(SPRITE_MATERIAL), solo="unknown")]


def _middleware(component: Component, painter: Painter) -> list[Item]:
    from dclint.engines.cocos.middleware import DRAW

    return DRAW[component.type](component, painter)


_MIDDLEWARE = ("sp.Skeleton", "dragonBones.ArmatureDisplay", "cc.TiledLayer", "cc.ParticleSystem2D", "cc.MotionStreak")
_RESERVING = ("cc.Sprite", "cc.Label")
RENDERERS: dict[str, Draw] = {
    "cc.Sprite": draw_sprite,
    "cc.Label": draw_label,
    "cc.Graphics": _graphics,
    "cc.UIMeshRenderer": _ui_mesh,
    "cc.UIStaticBatch": lambda component, painter: [],  # draws nothing, yet takes the node's one renderer slot
    "cc.UIRenderer": _unknown,
    MISSING_PREFAB: _unknown,
    **dict.fromkeys(_MIDDLEWARE, _middleware),
}


def renderer_of(node: SceneNode) -> Component | None:
    """A node has one 2D renderer: the first."""
    for component in node.components:
        if component.type in RENDERERS:
            return component
    return None


def draw(renderer: Component, painter: Painter) -> list[Item]:
    return RENDERERS[renderer.type](renderer, painter) if renderer.enabled or renderer.type in _RESERVING else []
