"""The 2D renderers whose calls depend on an asset of another tool's format, or on what moves."""

from collections.abc import Callable

from dclint.engines.cocos.middleware.effects import draw_motion_streak, draw_particles
from dclint.engines.cocos.middleware.skeletons import draw_dragon_bones, draw_spine
from dclint.engines.cocos.middleware.tiled.layer import draw_tiled_layer
from dclint.engines.cocos.middleware.tiled.load import load_tiled_map
from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.painter import Painter
from dclint.model.item import Item

__all__ = ["DRAW", "load_tiled_map"]

DRAW: dict[str, Callable[[Component, Painter], list[Item]]] = {
    "sp.Skeleton": draw_spine,
    "dragonBones.ArmatureDisplay": draw_dragon_bones,
    "cc.TiledLayer": draw_tiled_layer,
    "cc.ParticleSystem2D": draw_particles,
    "cc.MotionStreak": draw_motion_streak,
}
