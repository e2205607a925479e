"""The atlases that would help one scene, prefab or screen."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from dclint.engines.cocos.assets.frame_facts import Frame
from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.atlases.fitting import Fitter, NewAtlas
from dclint.engines.cocos.atlases.layout import Layout, best_layout, nests
from dclint.engines.cocos.atlases.links import Links
from dclint.engines.cocos.atlases.moving import Mover
from dclint.engines.cocos.atlases.obstacles import out_of_dynamic_atlas, out_of_own_atlas
from dclint.engines.cocos.atlases.repacking import Repack, Repacker, atlases_to_repack
from dclint.engines.cocos.atlases.steps import paths_of, steps_of
from dclint.engines.cocos.atlases.stock import NEW_PACKER, Limits, Stock
from dclint.model.assets import Texture
from dclint.model.atlas import AtlasAdvice, Neighbours, Placement
from dclint.model.settings import Settings
from dclint.model.text import Text

_STAYS_LOOSE = Placement(None, packable=False)


class Advisor:
    def __init__(self, library: Library) -> None:
        self._stock = Stock.of(library)

    def advise(self, pairs: Sequence[Neighbours], settings: Settings) -> Iterator[AtlasAdvice]:
        stock, limits, links = self._stock, Limits.of(settings), Links(pairs)
        if not any(self._may_change(frame, links) for frame in links.apart):
            return
        settled: set[str] = set()
        for nest in nests(best_layout(Fitter(stock, links, limits), stock)):
            settled.update(frame.id for atlas in nest for frame in atlas.members)
            yield self._creating(nest, limits)
        for atlas in atlases_to_repack(stock, links):
            if repack := Repacker.of(atlas, stock, limits).best(links):
                settled.update(repack.page_of)
                yield self._repacking(repack, links)
        yield from self._by_hand(links, limits, settled)

    def _by_hand(self, links: Links, limits: Limits, settled: set[str]) -> Iterator[AtlasAdvice]:
        """For the frames that no new or repacked atlas takes care of."""
        stock, build, mover = self._stock, self._stock.images.build, Mover(self._stock, links, limits)
        frames = sorted(stock.frames[id] for id in links.apart if id in stock.frames and id not in settled)
        frames = [frame for frame in frames if stock.may_join(frame, limits)]
        if build.has_dynamic_atlas:
            yield from out_of_dynamic_atlas(frames, stock)
        if build.packs_atlases:
            yield from out_of_own_atlas(frames, stock, limits)
            yield from mover.into_neighbours_atlas(frames)
            yield from mover.copies_of_built_in()
        yield from mover.into_new_folder(frames)

    def _may_change(self, frame: str, links: Links) -> bool:
        """A quick test, which spares a look at the whole project to files that draw only sheets and good atlases."""
        stock = self._stock
        if stock.images.is_built_in(frame):
            return any(stock.atlases.over(stock.index.path(other) or "") for other in links.apart[frame])
        try:
            owner = stock.index.asset(frame)
            atlas = stock.atlases.over(owner.path)
            if atlas is None:
                return owner.meta.get("importer") == "image"
            packing = stock.atlases.packing(atlas)
        except UNUSABLE:
            return False
        return len(packing.pages) > 1 or frame not in packing.page_of

    def _creating(self, nest: Layout, limits: Limits) -> AtlasAdvice:
        is_certain = len(nest) == 1 and self._is_certain(nest[0], limits)
        placements: dict[str, Placement] = {}
        for atlas in nest:
            placements |= {frame.id: _STAYS_LOOSE for frame in atlas.left_out}
            placements |= dict.fromkeys([frame.id for frame in atlas.members], self._new_page(atlas))
        steps = [step for atlas in nest for step in steps_of(atlas.intent(is_certain), self._stock)]
        paying = [frame.id for atlas in nest for frame in atlas.paying]
        message = Text("missing-atlas.loose", images=paths_of(paying, self._stock))
        return AtlasAdvice(message, steps, paying, placements, about="missing-atlas.create ")

    def _new_page(self, atlas: NewAtlas) -> Placement:
        images = self._stock.images
        size = NEW_PACKER.cropped_size(atlas.members) if images.build.has_dynamic_atlas else NEW_PACKER.page
        is_taken = self._stock.format.honours_packable and images.dynamic_atlas.takes(size, atlas.members[0].sampling)
        return Placement(Texture(atlas.folder, *size), is_taken)

    def _is_certain(self, atlas: NewAtlas, limits: Limits) -> bool:
        """No other file can push these images out, outvote their sampling, or lose by their leaving."""
        stock, build = self._stock, self._stock.images.build
        frames = stock.loose_under(atlas.folder)
        if not build.packs_atlases or (build.has_dynamic_atlas and any(map(self._is_dynamic, frames))):
            return False
        used = stock.atlases.mentions.files_by_id
        rivals = [frame for frame in frames if frame.id in used and stock.may_join(frame, limits)]
        alike = [frame for frame in rivals if frame.sampling == atlas.members[0].sampling]
        return 2 * len(alike) > len(rivals) and Fitter.holds(list({*alike, *atlas.paying}), limits.megabytes)

    def _is_dynamic(self, frame: Frame) -> bool:
        return self._stock.images.dynamic_atlas.takes((frame.raw_side, 0), frame.sampling)

    def _repacking(self, repack: Repack, links: Links) -> AtlasAdvice:
        stock, atlas = self._stock, repack.intent.atlas
        parted = [frame for frame in links.apart if frame in repack.page_of and links.gain(frame, repack.page_of)]
        message = Text("missing-atlas.pages", atlas=atlas, pages=len(stock.atlases.packing(atlas).pages))
        steps = steps_of(repack.intent, stock)
        return AtlasAdvice(message, steps, parted, _placements(repack.page_of), about=f"missing-atlas.pages {atlas}")


def _placements(page_of: Mapping[str, Hashable]) -> dict[str, Placement]:
    pages = {page: Placement(Texture(str(page)), packable=False) for page in set(page_of.values())}
    return {frame: pages[page] for frame, page in page_of.items()}
