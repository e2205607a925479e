"""Which folders get an atlas: one high up merges the most, and several below take the least memory."""

import posixpath
from collections.abc import Sequence

from dclint.engines.cocos.assets.frame_facts import Frame
from dclint.engines.cocos.atlases.fitting import Fitter, NewAtlas
from dclint.engines.cocos.atlases.stock import Stock, is_inside

Layout = list[NewAtlas]  # an atlas comes before those inside its folder


def best_layout(fitter: Fitter, stock: Stock) -> Layout:
    return _Search(fitter, stock).best(fitter.linked)


def _worth(layout: Layout) -> float:
    return sum(atlas.worth for atlas in layout)


class _Search:
    def __init__(self, fitter: Fitter, stock: Stock) -> None:
        self._fitter = fitter
        self._stock = stock

    def best(self, linked: Sequence[Frame]) -> Layout:
        if len(linked) < 2:
            return []
        folder = posixpath.commonpath([posixpath.dirname(frame.path) for frame in linked])
        below = [layout for layout in map(self.best, _by_subfolder(folder, linked)) if layout]
        apart = [atlas for layout in below for atlas in layout]
        together = self._together(folder, linked, below)
        return together if _worth(together) > _worth(apart) else apart

    def _together(self, folder: str, linked: Sequence[Frame], below: list[Layout]) -> Layout:
        """An atlas in this folder. A subfolder keeps its own atlases where that makes room."""
        frames, bundle_of = self._stock.loose_under(folder), self._stock.atlases.bundle_of
        bundle = bundle_of(f"{folder}/")
        if any(bundle_of(frame.path) != bundle for frame in frames):
            return []
        best = self._around([], folder, linked, frames)
        for layout in sorted(below, key=lambda layout: -sum(atlas.megabytes for atlas in layout)):
            if not best or not best[0].left_out:
                break
            trial = self._around(best[1:] + layout, folder, linked, frames)
            if trial and _worth(trial) > _worth(best):
                best = trial
        return best

    def _around(self, inner: Layout, folder: str, linked: Sequence[Frame], frames: Sequence[Frame]) -> Layout:
        taken = tuple(f"{atlas.folder}/" for atlas in inner)
        linked = [frame for frame in linked if not frame.path.startswith(taken)]
        outer = self._fitter.fit(folder, linked, [frame for frame in frames if not frame.path.startswith(taken)])
        return [outer, *inner] if outer and outer.saving > 0 else []


def _by_subfolder(folder: str, frames: Sequence[Frame]) -> list[list[Frame]]:
    groups: dict[str, list[Frame]] = {}
    for frame in frames:
        name, slash, _ = frame.path.removeprefix(f"{folder}/").partition("/")
        if slash:
            groups.setdefault(name, []).append(frame)
    return list(groups.values())


def nests(layout: Layout) -> list[Layout]:
    """Each outermost atlas with those inside its folder, which it needs."""
    found: list[Layout] = []
    for atlas in layout:
        if found and is_inside(atlas.folder, found[-1][0].folder):
            found[-1].append(atlas)
        else:
            found.append([atlas])
    return found
