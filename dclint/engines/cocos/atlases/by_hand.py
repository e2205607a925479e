"""Advice that `fix` leaves to a person: to undo a setting that someone chose, or to move files."""

import posixpath
from collections.abc import Collection, Iterator, Sequence

from dclint.engines.cocos.assets.dynamic_atlas import UNCLAMPED
from dclint.engines.cocos.assets.frame_facts import Frame
from dclint.engines.cocos.assets.packer import Packer
from dclint.engines.cocos.assets.sampling import sampling_of
from dclint.engines.cocos.atlases.fitting import Fitter
from dclint.engines.cocos.atlases.links import Links
from dclint.engines.cocos.atlases.stock import Limits, Stock, megabytes_of
from dclint.model.assets import Texture
from dclint.model.atlas import AtlasAdvice, Placement
from dclint.model.remedy import Step
from dclint.model.settings import RESTRUCTURE, SETTING
from dclint.model.text import Text

_UNPACKABLE = "unpackable"
_DYNAMIC = Placement(None, packable=True)


class ByHand:
    def __init__(self, stock: Stock, links: Links, limits: Limits, settled: Collection[str]) -> None:
        """`settled` are the frames that other advice has taken care of."""
        self._stock = stock
        self._links = links
        self._limits = limits
        frames = sorted(stock.frames[id] for id in links.apart if id in stock.frames and id not in settled)
        self._frames = [frame for frame in frames if stock.may_join(frame, limits)]

    def advise(self) -> Iterator[AtlasAdvice]:
        build = self._stock.images.build
        if build.has_dynamic_atlas:
            yield from self._into_dynamic_atlas()
        if build.packs_atlases:
            yield from self._into_own_atlas()
            yield from self._into_neighbours_atlas()
        yield from self._into_new_folder()

    def _into_dynamic_atlas(self) -> Iterator[AtlasAdvice]:
        stock = self._stock
        by_obstacle: dict[str, list[Frame]] = {}
        for frame in self._frames:
            if stock.is_small(frame) and not self._atlas_holding(frame):
                obstacle = stock.images.dynamic_atlas.obstacle(frame.sampling)
                if obstacle or not frame.is_packable:
                    by_obstacle.setdefault(obstacle or _UNPACKABLE, []).append(frame)
        by_obstacle.pop(UNCLAMPED, None)
        for obstacle, frames in by_obstacle.items():
            effort = RESTRUCTURE if stock.is_usual(frames[0].sampling) and obstacle != _UNPACKABLE else SETTING
            yield _changing_setting(obstacle, frames, _DYNAMIC, effort)

    def _into_own_atlas(self) -> Iterator[AtlasAdvice]:
        by_atlas: dict[str, list[Frame]] = {}
        for frame in self._frames:
            atlas = self._stock.atlases.over(frame.path)
            if atlas and not self._stock.atlases.takes(frame):
                by_atlas.setdefault(atlas, []).append(frame)
        for atlas, frames in by_atlas.items():
            if newcomers := self._welcome_in(atlas, frames):
                yield _changing_setting(_UNPACKABLE, newcomers, self._page_of(atlas), SETTING)

    def _into_neighbours_atlas(self) -> Iterator[AtlasAdvice]:
        stock, bundle_of = self._stock, self._stock.atlases.bundle_of
        by_atlas: dict[str, list[Frame]] = {}
        for frame in self._frames:
            atlas = self._atlas_beside(frame) if frame.id in stock.loose else None
            if atlas and bundle_of(atlas) == bundle_of(frame.path):
                by_atlas.setdefault(atlas, []).append(frame)
        for atlas, frames in by_atlas.items():
            if newcomers := self._welcome_in(atlas, frames):
                advice = Text("missing-atlas.join", images=_paths(newcomers), atlas=atlas)
                yield self._moving(newcomers, advice, self._page_of(atlas), f"missing-atlas.join {atlas}", SETTING)

    def _into_new_folder(self) -> Iterator[AtlasAdvice]:
        """For images that no atlas can gather where they are."""
        stock = self._stock
        by_bundle: dict[str | None, list[Frame]] = {}
        for frame in self._frames:
            if frame.id in stock.loose or self._is_on_one_of_several_pages(frame):
                by_bundle.setdefault(stock.atlases.bundle_of(frame.path), []).append(frame)
        for frames in by_bundle.values():
            if paying := Fitter(stock, self._links, self._limits).paying(frames):
                advice = Text("missing-atlas.collect", images=_paths(paying), megabytes=max(0.1, megabytes_of(paying)))
                # To gather images from several folders is to reorganise the project's art.
                effort = SETTING if len({posixpath.dirname(frame.path) for frame in paying}) == 1 else RESTRUCTURE
                page = Placement(Texture("new atlas"), packable=False)
                yield self._moving(paying, advice, page, "missing-atlas.collect ", effort)

    def _moving(self, frames: list[Frame], advice: Text, page: Placement, about: str, effort: str) -> AtlasAdvice:
        paths, ids = _paths(frames), [frame.id for frame in frames]
        steps = [Step("move", advice, assets=paths, effort=effort)]
        if self._stock.atlases.bundle_of(paths[0]):
            steps.append(Step("edit", Text("missing-atlas.mend-paths"), effort=RESTRUCTURE))
        message = Text("missing-atlas.apart", images=paths)
        return AtlasAdvice(message, steps, ids, dict.fromkeys(ids, page), about)

    def _welcome_in(self, atlas: str, frames: Sequence[Frame]) -> list[Frame]:
        """Those that would look the same in the atlas, if it has room for them all on its one page."""
        asset = self._stock.index.at(f"{atlas}.meta")
        alike = [frame for frame in frames if frame.sampling.looks_like(sampling_of(asset))]
        members = [*self._stock.atlases.shipped_members(asset), *alike]
        has_room = Packer.of(asset.settings).fits(members) and megabytes_of(members) <= self._limits.megabytes
        return alike if has_room else []

    def _page_of(self, atlas: str) -> Placement:
        page = self._stock.atlases.packing(atlas).pages[0]
        return Placement(page.texture, page.packable)

    def _atlas_holding(self, frame: Frame) -> str | None:
        atlases = self._stock.atlases
        atlas = atlases.over(frame.path) if self._stock.images.build.packs_atlases else None
        return atlas if atlas and frame.id in atlases.packing(atlas).page_of else None

    def _is_on_one_of_several_pages(self, frame: Frame) -> bool:
        atlas = self._atlas_holding(frame)
        if atlas is None or len(self._stock.atlases.packing(atlas).pages) == 1:
            return False
        is_alike = frame.sampling.looks_like(sampling_of(self._stock.index.at(f"{atlas}.meta")))
        return is_alike and not self._stock.guards.is_read_as_a_whole(atlas)

    def _atlas_beside(self, frame: Frame) -> str | None:
        """The one whose frames it is drawn next to most often."""
        calls_by_atlas: dict[str, int] = {}
        for other, calls in self._links.apart[frame.id].items():
            if other in self._stock.frames and (atlas := self._atlas_holding(self._stock.frames[other])):
                calls_by_atlas[atlas] = calls_by_atlas.get(atlas, 0) + calls
        return max(calls_by_atlas, key=calls_by_atlas.__getitem__, default=None)


def _paths(frames: Sequence[Frame]) -> list[str]:
    return sorted(frame.path for frame in frames)


def _changing_setting(obstacle: str, frames: Sequence[Frame], placement: Placement, effort: str) -> AtlasAdvice:
    key, paths, ids = f"missing-atlas.{obstacle}", _paths(frames), [frame.id for frame in frames]
    step = Step("set", Text(f"{key}-remedy", images=paths), assets=paths, effort=effort)
    return AtlasAdvice(Text(key, images=paths), [step], ids, dict.fromkeys(ids, placement), f"{key}-remedy ")
