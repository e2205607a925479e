"""The sprite frames of a project, as material for atlases."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from dclint.engines.cocos.assets.frame_facts import Frame, frames_under
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.assets.packer import Packer
from dclint.engines.cocos.assets.sampling import Sampling
from dclint.engines.cocos.atlases.guards import Guards
from dclint.model.settings import Settings
from dclint.model.text import Text

LARGEST_SIDE = 2048  # of a page that every phone takes
NEW_PACKER = Packer().with_side(LARGEST_SIDE)
_PIXELS_PER_MB = 2**20 / 4
_SLACK = 1.15  # what packing leaves empty
_MIPMAP_FACTOR = 4 / 3


class Limits(NamedTuple):
    megabytes: float  # of one atlas
    image_side: int  # of an image that may join one

    @classmethod
    def of(cls, settings: Settings) -> "Limits":
        return cls(settings.max_atlas_mb, settings.rules["missing-atlas"]["max-image-size"])

    def within(self, other: "Limits") -> "Limits":
        return Limits(min(self.megabytes, other.megabytes), min(self.image_side, other.image_side))


def megabytes_of(frames: Sequence[Frame]) -> float:
    """The texture memory of an atlas of these, uncompressed."""
    factor = _MIPMAP_FACTOR if frames and frames[0].sampling.has_mipmaps else 1
    return NEW_PACKER.area(frames) * _SLACK * factor / _PIXELS_PER_MB


def is_inside(path: str, folder: str) -> bool:
    return path.startswith(f"{folder}/")


class Stock:
    def __init__(self, library: Library) -> None:
        self.index = library.index
        self.images = library.images
        self.atlases = library.images.atlases
        self.format = library.images.build.atlas_format
        self.guards = Guards(library)
        self.repackers: dict[tuple[str, Limits], Any] = {}
        self._reasons: dict[str, Text | None] = {}

    @classmethod
    def of(cls, library: Library) -> "Stock":
        if cls not in library.memo:
            library.memo[cls] = cls(library)
        stock: Stock = library.memo[cls]
        return stock

    @cached_property
    def frames(self) -> dict[str, Frame]:
        """By id. Extensions are other people's, and are left alone."""
        listing = self.index.tree.listing
        return {frame.id: frame for frame in frames_under("assets", self.index) if frame.path in listing}

    @cached_property
    def loose(self) -> dict[str, Frame]:
        """Those that a new atlas above them would take."""
        atlases = self.atlases
        return {id: frame for id, frame in self.frames.items() if atlases.takes(frame) and not atlases.over(frame.path)}

    @cached_property
    def _loose_by_path(self) -> list[Frame]:
        return sorted(self.loose.values())

    def loose_under(self, folder: str) -> list[Frame]:
        frames = self._loose_by_path
        start = bisect_left(frames, f"{folder}/", key=lambda frame: frame.path)
        end = bisect_left(frames, f"{folder}0", key=lambda frame: frame.path)  # "0" follows "/"
        return frames[start:end]

    def reason(self, frame: Frame) -> Text | None:
        """Why the frame must not be packed."""
        if frame.id not in self._reasons:
            self._reasons[frame.id] = self.guards.reason(frame) or self._reason_of_format(frame)
        return self._reasons[frame.id]

    def _reason_of_format(self, frame: Frame) -> Text | None:
        if self.format.honours_packable:
            return None
        if frame.sampling.has_mipmaps or not frame.sampling.is_clamped:  # a 2.x atlas has neither setting
            return Text("missing-atlas.other-sampling")
        if not frame.is_packable and self.is_small(frame):
            return Text("missing-atlas.is-unpackable")
        return None

    def may_join(self, frame: Frame, limits: Limits) -> bool:
        return max(frame.size) <= limits.image_side and not self.reason(frame)

    def is_usual(self, sampling: Sampling) -> bool:
        """What most of a project's images have is its style, such as pixel art, and no oversight."""
        return 2 * self._samplings[sampling] >= len(self.frames)

    @cached_property
    def _samplings(self) -> Counter[Sampling]:
        return Counter(frame.sampling for frame in self.frames.values())

    def is_small(self, frame: Frame) -> bool:
        """Whether the dynamic atlas has room for it, so that unticking Packable can cost something."""
        return self.images.dynamic_atlas.takes_size((frame.raw_side or max(frame.size), 0))
