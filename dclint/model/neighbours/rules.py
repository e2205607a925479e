"""What an engine has to say for its neighbours to be scanned."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence

from dclint.model.item import Item

# A batch of unordered items is full at this load. An item's share of it is FULL_LOAD // capacity.
FULL_LOAD = 10**12


class MergeRules(ABC):
    """What an engine knows about merging."""

    @abstractmethod
    def key(self, item: Item) -> Hashable:
        """Equal for items that can share a batch; None for one that shares with nothing."""

    @abstractmethod
    def reason(self, previous: Item, item: Item) -> str:
        """Why `item` does not join the batch of `previous`. Given equal keys: which limit that batch reached."""

    def capacity(self, item: Item) -> int:
        """How many unordered items like this one fit in a batch."""
        return FULL_LOAD

    def reallocates(self, old: Item, new: Item) -> bool:
        """Whether this change can push other items to another vertex buffer or atlas page."""
        return False

    def settle(self, items: Sequence[Item], buffer_kb: int | None = None) -> Sequence[Item]:
        """The items with their vertex buffers and atlas pages worked out afresh."""
        return items

    def place(self, item: Item) -> Item:
        """A changed item on its most likely atlas page, with every other item left where it is."""
        return item
