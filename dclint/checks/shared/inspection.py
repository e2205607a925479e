"""What a check is given, and what it gives back."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from dclint.checks.shared.runs import Run, Split, splits_of, stretches_of
from dclint.model.frame import Frame, Place
from dclint.model.item import Item
from dclint.model.node import Node
from dclint.model.recount import Recount
from dclint.model.remedy import Remedy
from dclint.model.settings import Settings
from dclint.model.text import Text


class Suggestion(NamedTuple):
    node: Node
    message: Text
    remedies: Sequence[Remedy]  # alternatives; of those that save most, the first is taken
    related: Sequence[Node] = ()
    items: Sequence[Item] = ()  # those that the HTML page lights up
    always: bool = False  # reported, as info, even if no remedy saves anything
    across_overlap: bool = False  # reported, as info, even if every remedy that saves changes what covers what
    standalone: bool = False  # not about a break, so no other rule's finding replaces it
    cost: int | None = None  # the check's own recount, for a cost that the saved file's count does not hold
    likely: bool = False
    source: Place | None = None
    aside: Text | None = None  # follows the advice: something more to consider, which the cost does not include
    about: str = ""  # the asset that identifies the finding, when that outlasts its first node


class Inspection:
    def __init__(self, frame: Frame, settings: Settings) -> None:
        self.frame = frame
        self.settings = settings
        self.items = frame.items
        self.recount = Recount(frame.items, frame.batcher)

    @cached_property
    def stretches(self) -> list[list[Run]]:
        return stretches_of(self.recount.items, self.recount.keys)

    @cached_property
    def splits(self) -> list[Split]:
        return [split for stretch in self.stretches for split in splits_of(stretch)]

    @cached_property
    def parts(self) -> list[Item]:
        return [item for item in self.items if item.part]

    @cached_property
    def extents(self) -> dict[Node, range]:
        """The positions at which each node's subtree is drawn."""
        ordered = [(position, item) for position, item in enumerate(self.items) if item.ordered]
        first, last = _first_met(ordered), _first_met(reversed(ordered))
        return {node: range(start, last[node] + 1) for node, start in first.items()}


def _first_met(items: Iterable[tuple[int, Item]]) -> dict[Node, int]:
    found: dict[Node, int] = {}
    for position, item in items:
        node: Node | None = item.node
        while node is not None and node not in found:
            found[node] = position
            node = node.parent
    return found


def nodes_of(items: Iterable[Item]) -> list[Node]:
    return list(dict.fromkeys([item.node for item in items]))
