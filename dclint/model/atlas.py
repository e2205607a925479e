"""Atlases that a project could have, and the pairs of sprites that they would merge."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, Protocol

from dclint.model.assets import Texture
from dclint.model.batching import Batcher
from dclint.model.item import Item
from dclint.model.settings import Settings
from dclint.model.text import Text

if TYPE_CHECKING:  # a step holds an intent
    from dclint.model.remedy import Step


class CreateAtlas(NamedTuple):
    """A new atlas over the loose images of a folder. Each engine names an image in its own way."""

    folder: str
    images: tuple[str, ...]
    left_out: tuple[str, ...] = ()  # those whose Packable must be unticked
    is_certain: bool = False  # whether it holds whatever the project's other files need


class RepackAtlas(NamedTuple):
    """Fewer pages for an atlas that needs several."""

    atlas: str
    side: int  # the new Max Width and Max Height; 0 keeps them
    split_off: str = ""  # a folder under it that gets an atlas of its own
    left_out: tuple[str, ...] = ()
    is_certain: bool = False


AtlasIntent = CreateAtlas | RepackAtlas


class Neighbours(NamedTuple):
    """Two items in a row that share a batch exactly when they share a texture."""

    first: Item
    second: Item
    is_merged: bool


class Placement(NamedTuple):
    """Where a sprite frame is drawn from after a change."""

    texture: Texture | None  # None: the one that it has now
    packable: bool  # whether the dynamic atlas takes it


class AtlasAdvice(NamedTuple):
    message: Text
    steps: Sequence[Step]  # without their changes
    frames: Sequence[str]  # those that the finding is about
    placements: Mapping[str, Placement]  # by frame, for all that the steps concern
    about: str  # what identifies the finding from one run to the next


class AtlasAdvisor(Protocol):
    """Knows the images of one project, and what uses them."""

    def advise(self, pairs: Sequence[Neighbours], settings: Settings) -> Iterator[AtlasAdvice]:
        """For the neighbours of one draw list."""


def neighbours_in(items: Sequence[Item], batcher: Batcher) -> Iterator[Neighbours]:
    """Those with different sprite frames."""
    for first, second in pairwise(items):
        if first.frame == second.frame or first.material is not second.material or not second.calls:
            continue
        key = batcher.key(first)
        if key is None:
            continue
        if batcher.key(second) == key:
            yield Neighbours(first, second, is_merged=True)
        elif batcher.key(second._replace(texture=first.texture, page=first.page)) == key:
            yield Neighbours(first, second, is_merged=False)
