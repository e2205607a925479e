"""ParticleSystem2D and MotionStreak. Each makes a private material, so neither ever merges."""

from dclint.engines.cocos.assets.materials import SPRITE_MATERIAL
from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.painter import Painter
from dclint.model.item import Item


def draw_particles(system: Component, painter: Painter) -> list[Item]:
    fields = system.data
    custom = fields.get("_custom")
    if not (fields.get("_file") or (custom and fields.get("_spriteFrame"))):
        return []
    emits = not custom or (fields.get("emissionRate", 10) != 0 and fields.get("_totalParticles", 150) != 0)
    playing = bool(fields.get("playOnLoad", True) and emits)
    painter.draw_list.assume("middleware.particles" if playing else "middleware.idle-particles")
    return [_item(system, painter, "ParticleSystem2D", playing)]


def draw_motion_streak(streak: Component, painter: Painter) -> list[Item]:
    painter.draw_list.assume("middleware.motion-streak")
    return [_item(streak, painter, "MotionStreak", bool(streak.data.get("_texture")))]


def _item(renderer: Component, painter: Painter, kind: str, draws: bool) -> Item:
    """With nothing to draw it costs no call, but still ends the batch before it."""
    material = painter.material(renderer.uuid("_customMaterial") or SPRITE_MATERIAL)
    item = painter.item(renderer.node, kind, material, solo="renderer")
    return item if draws else item._replace(calls=0)
