"""Remedies as data: the few kinds of change that every rule's advice comes down to."""

from collections.abc import Sequence
from typing import NamedTuple

from dclint.model.item import Item
from dclint.model.text import Text


class Swap(NamedTuple):
    """Each item takes the place of the one with its id."""

    items: Sequence[Item]


class Move(NamedTuple):
    """The items with these ids are drawn right after the anchor, or right before it, in their own order."""

    ids: Sequence[int]
    anchor: int
    after: bool


class Enlarge(NamedTuple):
    """The vertex buffers get this size."""

    kb: int


Step = Swap | Move | Enlarge


class Remedy(NamedTuple):
    steps: Sequence[Step]
    advice: Text
