"""What sharing a texture is worth to each pair of sprite frames that are drawn one after the other."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping

from dclint.model.atlas import Neighbours

Weights = defaultdict[str, Counter[str]]  # draw calls, from each frame to each other one and back


class Links:
    def __init__(self, pairs: Iterable[Neighbours] = ()) -> None:
        self.apart: Weights = defaultdict(Counter)  # what joining them would save
        self.merged: Weights = defaultdict(Counter)  # what parting them would cost
        for pair in pairs:
            self.add(pair)

    def add(self, pair: Neighbours) -> None:
        weights = self.merged if pair.is_merged else self.apart
        weights[pair.first.frame][pair.second.frame] += pair.second.calls
        weights[pair.second.frame][pair.first.frame] += pair.second.calls

    def gain(self, frame: str, others: Collection[str]) -> int:
        """What the frame saves by sharing a texture with these."""
        return sum(calls for other, calls in self.apart.get(frame, {}).items() if other in others)

    def loss(self, frame: str, others: Collection[str]) -> int:
        """What it costs to part the frame from these."""
        return sum(calls for other, calls in self.merged.get(frame, {}).items() if other in others)

    def saving_among(self, frames: Collection[str]) -> int:
        """Of one texture for them all, leaving aside what they lose."""
        return sum(self.gain(frame, frames) for frame in frames) // 2

    def saving(self, page_of: Mapping[str, Hashable]) -> int:
        """When these frames move to these new textures, and all others stay."""
        twice = 0  # a pair that moves as a whole is met from both ends
        for frame in page_of.keys() & self.apart.keys():
            twice += sum(calls for other, calls in self.apart[frame].items() if page_of.get(other) == page_of[frame])
        for frame in page_of.keys() & self.merged.keys():
            for other, calls in self.merged[frame].items():
                if other not in page_of:
                    twice -= 2 * calls
                elif page_of[other] != page_of[frame]:
                    twice -= calls
        return twice // 2
