"""Which images a new atlas in one folder should take."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from dclint.engines.cocos.assets.frame_facts import Frame
from dclint.engines.cocos.assets.sampling import Sampling
from dclint.engines.cocos.atlases.links import Links
from dclint.engines.cocos.atlases.stock import NEW_PACKER, Limits, Stock, megabytes_of
from dclint.model.atlas import CreateAtlas

MB_PER_CALL = 4  # the most texture memory that one saved call justifies
# What the rest costs, in draw calls, when two layouts are compared.
_COST_OF_MB = 0.15
_COST_OF_ATLAS = 0.05
_COST_OF_UNTICKING = 0.04  # of a small file, which so leaves the dynamic atlas too
_PROMISED = 1000  # outweighs every other term
_LARGEST_FILLER = 512 * 512  # pixels; a larger image joins only if it pays
_TRIM = 20  # an atlas that is too full loses one image in this many, and is tried again


class NewAtlas(NamedTuple):
    folder: str
    members: list[Frame]  # those that pay come first
    paying: list[Frame]
    left_out: list[Frame]
    saving: int
    megabytes: float
    worth: float

    def intent(self, is_certain: bool = False) -> CreateAtlas:
        members, left_out = (tuple(frame.id for frame in frames) for frames in (self.members, self.left_out))
        return CreateAtlas(self.folder, members, left_out, is_certain)


class Fitter:
    def __init__(self, stock: Stock, links: Links, limits: Limits, promised: Links | None = None) -> None:
        """`promised` has the pairs that `check` said a fix would merge."""
        self._stock = stock
        self._links = links
        self._limits = limits
        self._promised = promised or Links()

    @cached_property
    def linked(self) -> list[Frame]:
        """The loose images that may join an atlas, and are drawn next to another such."""
        loose = self._stock.loose
        ids = loose.keys() & self._links.apart.keys()
        frames = [loose[id] for id in ids if self._links.gain(id, ids)]
        return sorted(frame for frame in frames if self._stock.may_join(frame, self._limits))

    def fit(self, folder: str, linked: Sequence[Frame], frames: Sequence[Frame]) -> NewAtlas | None:
        """`frames` are all that an atlas there would take, and `linked` those of them that might pay."""
        paying = self.paying(linked)
        if not paying:
            return None
        members = self._filled(paying, frames)
        left_out = self._left_out(members, frames)
        ids = {frame.id for frame in members}
        saving = self._links.saving(dict.fromkeys(ids, folder) | {frame.id: frame.path for frame in left_out})
        megabytes = megabytes_of(members)
        worth = saving - _COST_OF_MB * megabytes - _COST_OF_ATLAS - self._cost_of_unticking(left_out)
        worth += _PROMISED * self._promised.saving_among(ids & self._promised.apart.keys())
        return NewAtlas(folder, members, paying, left_out, saving, megabytes, worth)

    def paying(self, linked: Sequence[Frame]) -> list[Frame]:
        """Those of one sampling that save most on one page."""
        by_sampling: dict[Sampling, list[Frame]] = {}
        for frame in linked:
            by_sampling.setdefault(frame.sampling, []).append(frame)
        return max(map(self._trimmed, by_sampling.values()), key=self._value, default=[])

    def _value(self, frames: list[Frame]) -> int:
        ids = {frame.id for frame in frames}
        return self._links.saving_among(ids) + _PROMISED * self._promised.saving_among(ids)

    def _trimmed(self, frames: list[Frame]) -> list[Frame]:
        """Drops those that do not pay for their memory, then those that pay least, until the rest fit."""
        while frames:
            ids = {frame.id for frame in frames}
            calls_per_mb = {frame.id: self._gain(frame, ids) / megabytes_of([frame]) for frame in frames}
            kept = [frame for frame in frames if calls_per_mb[frame.id] * MB_PER_CALL >= 1]
            if len(kept) == len(frames):
                if self.holds(frames, self._limits.megabytes):
                    break
                kept = _without_last(sorted(frames, key=lambda frame: -calls_per_mb[frame.id]))
            frames = kept
        return frames

    def _gain(self, frame: Frame, others: set[str]) -> int:
        return self._links.gain(frame.id, others) + _PROMISED * self._promised.gain(frame.id, others)

    def _filled(self, paying: list[Frame], frames: Sequence[Frame]) -> list[Frame]:
        """Other images stay in too, the smallest first. They pay once a node is shown, or a script draws them."""
        ids, used = {frame.id for frame in paying}, self._stock.atlases.mentions.files_by_id
        fillers = [frame for frame in frames if frame.id not in ids and self._may_fill(frame, paying[0].sampling)]
        fillers.sort(key=lambda frame: frame.width * frame.height)
        budget = self._limits.megabytes
        members = self._topped_up(paying, [frame for frame in fillers if frame.id in used], budget)
        if self._stock.format.honours_packable:  # an image that no file uses may never be drawn
            budget = min(budget, MB_PER_CALL * self._links.saving_among(ids))
        return self._topped_up(members, [frame for frame in fillers if frame.id not in used], budget)

    def _topped_up(self, members: list[Frame], fillers: list[Frame], megabytes: float) -> list[Frame]:
        while fillers and not self.holds(members + fillers, megabytes):
            fillers = _without_last(fillers)
        return members + fillers

    def _may_fill(self, frame: Frame, sampling: Sampling) -> bool:
        stock = self._stock
        is_affordable = frame.width * frame.height <= _LARGEST_FILLER or not stock.format.honours_packable
        is_alike = frame.sampling == sampling and stock.may_join(frame, self._limits)
        return is_affordable and is_alike and stock.atlases.is_shipped(frame)

    def _left_out(self, members: list[Frame], frames: Sequence[Frame]) -> list[Frame]:
        """The packer skips an unused image by itself. One that would be spoilt is unticked all the same."""
        stock, ids, sampling = self._stock, {frame.id for frame in members}, members[0].sampling
        others = [frame for frame in frames if frame.id not in ids]
        return [
            frame
            for frame in others
            if frame.sampling != sampling or stock.reason(frame) or stock.atlases.is_shipped(frame)
        ]

    def _cost_of_unticking(self, frames: list[Frame]) -> float:
        if not self._stock.format.honours_packable:
            return _PROMISED**2 * len(frames)
        return _COST_OF_UNTICKING * sum(map(self._stock.is_small, frames))

    @staticmethod
    def holds(frames: Sequence[Frame], megabytes: float) -> bool:
        return megabytes_of(frames) <= megabytes and NEW_PACKER.fits(frames)


def _without_last(frames: list[Frame]) -> list[Frame]:
    return frames[: -max(1, len(frames) // _TRIM)]
