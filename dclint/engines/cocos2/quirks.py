"""The 2.x batcher ends a batch when the material changes, and not when something is drawn. Two things follow."""

from dclint.engines.cocos2.renderers import PARTICLES
from dclint.model.batching import Batcher
from dclint.model.item import LABEL, SPRITE, Item


def with_empty_renderers_priced(items: list[Item], batcher: Batcher) -> list[Item]:
    """A Sprite or Label with no geometry costs a call only as the start of a batch that goes on to draw something."""
    for position in reversed(range(len(items))):
        item = items[position]
        if not item.vertices and item.kind in (SPRITE, LABEL):
            following = items[position + 1] if position + 1 < len(items) else None
            leads = following is not None and following.calls and batcher.key(following) == batcher.key(item)
            if not leads:
                items[position] = item._replace(calls=0)
    return items


def with_particles_ahead(items: list[Item]) -> list[Item]:
    """Particles with the material of the open batch are drawn before that batch, which then goes on."""
    ordered: list[Item] = []
    for item in items:
        position = len(ordered)
        while item.kind == PARTICLES and position and _is_alike(ordered[position - 1], item):
            position -= 1
        ordered.insert(position, item)
    return ordered


def _is_alike(drawn: Item, particles: Item) -> bool:
    if drawn.solo or drawn.page or drawn.texture is not particles.texture:
        return False
    return (drawn.scope, drawn.layer, drawn.material) == (particles.scope, particles.layer, particles.material)
