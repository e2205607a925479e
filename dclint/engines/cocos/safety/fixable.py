"""Whether `dclint fix` can carry out a piece of advice."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from dclint.engines.cocos.assets.materials import DEFAULT_MATERIALS
from dclint.model.node import Node
from dclint.model.remedy import Remedy
from dclint.model.text import Text

if TYPE_CHECKING:
    from dclint.engines.cocos.drawing import Drawing
    from dclint.engines.cocos.safety.siblings import Siblings

_SAFE = ("duplicate-material.use-one",)
_UNSAFE = (
    "uncached-label.char",
    "uncached-label.bitmap",
    "repeated-item.char",
    "missing-atlas.create",
    "missing-instancing.enable",
    "vertex-buffer-overflow.raise",
)
_BY_SORTING = ("move.siblings", "move.regroup", "repeated-item.levels")


class Fixable:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self._places: dict[Node, int] = {}  # among their siblings

    def __call__(self, remedy: Remedy) -> str | None:
        return self._safety(remedy.advice) if remedy.changes else None

    def _safety(self, advice: Text) -> str | None:
        values: dict[str, Any] = advice.values
        if advice.key == "move.and":
            return "unsafe" if self._safety(values["first"]) and self._safety(values["then"]) else None
        if advice.key == "missing-instancing.own-material":
            return "unsafe" if values["material"].id in DEFAULT_MATERIALS and self._drawing.project.in_project else None
        if advice.key in _SAFE or (advice.key == "move.siblings" and self._is_free(**values)):
            return "safe"
        sortable = advice.key in _BY_SORTING and self._drawing.project.has_sorting_2d
        return "unsafe" if sortable or advice.key in _UNSAFE else None

    def _is_free(self, nodes: list[Any], side: Text, anchor: Any) -> bool:
        earlier = self._siblings.constraints(anchor.parent)
        places = self._places
        if anchor not in places:
            places |= {child: number for number, child in enumerate(anchor.parent.children)}
        if earlier is None or max(places[node] for node in (anchor, *nodes)) >= len(earlier):
            return False
        movers, gap = {places[node] for node in nodes}, places[anchor] + (side.key == "move.after")
        span = range(min(gap, *movers), max(gap, max(movers) + 1))
        order = sorted(span, key=lambda number: 1 if number in movers else 0 if number < gap else 2)
        rank = {number: place for place, number in enumerate(order)}
        return all(rank.get(first, -1) < rank[number] for number in span for first in earlier[number])

    @cached_property
    def _siblings(self) -> Siblings:
        from dclint.engines.cocos.safety.siblings import Siblings

        return Siblings(self._drawing)
