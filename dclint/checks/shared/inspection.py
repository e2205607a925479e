"""What a check is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from dclint.checks.shared.runs import Run, Split, splits_of, stretches_of
from dclint.model.draw_list import DrawList
from dclint.model.item import Item
from dclint.model.node import Node, extents_of
from dclint.model.place import Place
from dclint.model.remedy import Remedy
from dclint.model.settings import Settings
from dclint.model.text import Text


class Suggestion(NamedTuple):
    node: Node
    message: Text
    remedies: Sequence[Remedy]  # alternatives; for each effort, the first of those that save most is taken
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

    @property
    def competes(self) -> bool:
        """Whether its cost is that of breaks, which another rule's remedy may mend as well."""
        return not self.standalone and self.cost is None


class Inspection:
    def __init__(self, draw_list: DrawList, settings: Settings) -> None:
        self.draw_list = draw_list
        self.settings = settings
        self.items = draw_list.items
        # By rule. A check that puts many nodes into one finding leaves these out of it.
        self.is_excepted: Callable[[str, Node], bool] = lambda rule, node: False
        self.recount = draw_list.batcher.recount(draw_list.items)

    @cached_property
    def stretches(self) -> list[list[Run]]:
        return stretches_of(self.items, list(map(self.draw_list.batcher.key, self.items)))

    @cached_property
    def splits(self) -> list[Split]:
        return [split for stretch in self.stretches for split in splits_of(stretch)]

    @cached_property
    def parts(self) -> list[Item]:
        return [item for item in self.items if item.part]

    @cached_property
    def has_ugui(self) -> bool:
        return any(item.graphic for item in self.items)

    @cached_property
    def extents(self) -> dict[Node, range]:
        """The positions at which each node's subtree is drawn."""
        return extents_of([item.node if item.ordered else None for item in self.items])


def nodes_of(items: Iterable[Item]) -> list[Node]:
    return list(dict.fromkeys([item.node for item in items]))
