"""What a remedy does to a draw list. A batcher prices these, and knows nothing else about the remedy."""

from collections.abc import Sequence
from typing import NamedTuple

from dclint.model.item import Item


class Swap(NamedTuple):
    """Each item takes the place of the one with its id."""

    items: Sequence[Item]


class Move(NamedTuple):
    """The items with these ids are drawn right after the anchor, or right before it, in their own order."""

    ids: Sequence[int]
    anchor: int
    after: bool


class Rearrange(NamedTuple):
    """The items with these ids share out their own places, in this order. The engine has found that order safe."""

    ids: Sequence[int]


class Enlarge(NamedTuple):
    """The vertex buffers get this size."""

    kb: int


Change = Swap | Move | Rearrange | Enlarge
