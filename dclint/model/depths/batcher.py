"""From graphics to batches, with the reasons that Unity's UI Profiler gives."""

from collections.abc import Hashable, Sequence

from dclint.model.batching import Batch
from dclint.model.depths.layers import IdOrder, by_top_canvas, draws_of, graphic_of, key_of, pile_of, sections_of
from dclint.model.depths.recount import DepthRecount
from dclint.model.item import Item


class DepthBatcher:
    def __init__(self, order: IdOrder) -> None:
        self._order = order

    def key(self, item: Item) -> Hashable:
        return key_of(item)

    def batches(self, items: Sequence[Item]) -> list[Batch]:
        batches: list[Batch] = []
        for members in by_top_canvas(items).values():
            opening = "canvas" if batches else "first"
            for section in sections_of(members, pile_of(members)):
                previous = None
                for draw in draws_of(section, self._order):
                    batches.append(Batch(1, _reason(previous, draw[0]) if previous else opening, draw))
                    previous, opening = draw[-1], "ui-nested-canvas"
        return batches

    def recount(self, items: Sequence[Item]) -> DepthRecount:
        return DepthRecount(items, self._order)

    def settle(self, items: Sequence[Item], buffer_kb: int | None = None) -> Sequence[Item]:
        return items


def _reason(previous: Item, item: Item) -> str:
    before, graphic = graphic_of(previous), graphic_of(item)
    if not (before.flat and graphic.flat):
        return "ui-not-coplanar"
    if graphic.stencil != before.stencil:
        return f"ui-mask-{graphic.stencil.role}" if graphic.stencil else "ui-outside-mask"
    if item.material is not previous.material or item.instance or previous.instance:
        return "ui-material"
    if graphic.clip != before.clip:
        return "ui-clip"
    return "ui-texture"
