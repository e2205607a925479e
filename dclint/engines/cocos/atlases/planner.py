"""Chooses atlases for a whole project, since one image is drawn in many files."""

import posixpath
from collections.abc import Iterator, Sequence
from itertools import chain

from dclint.engines.cocos.assets.frame_facts import Frame
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.atlases.edits import fix_of
from dclint.engines.cocos.atlases.fitting import Fitter, NewAtlas
from dclint.engines.cocos.atlases.layout import Layout, best_layout, nests
from dclint.engines.cocos.atlases.links import Links
from dclint.engines.cocos.atlases.repacking import Repack, Repacker
from dclint.engines.cocos.atlases.steps import paths_of, steps_of
from dclint.engines.cocos.atlases.stock import Limits, Stock, is_inside
from dclint.engines.cocos.atlases.withheld import withheld
from dclint.model.atlas import CreateAtlas, RepackAtlas, neighbours_in
from dclint.model.draw_list import DrawList
from dclint.model.editor import MayChange, Proposal, Withheld
from dclint.model.intent import Intent
from dclint.model.remedy import Remedy
from dclint.model.settings import Settings
from dclint.model.text import Text

_RULE = "missing-atlas"
_LEAST_MB = 0.1  # keeps the ratio of a tiny atlas finite


class Planner:
    def __init__(self, library: Library) -> None:
        self._stock = Stock.of(library)
        self._links = Links()
        self._promised = Links()  # the pairs that `check` said a fix would merge
        self._asked_for: set[str] = set()  # the frames and atlases that some finding names
        self._limits: Limits | None = None  # the strictest of any file

    def add(self, draw_list: DrawList, intents: Sequence[Intent], may_change: MayChange, settings: Settings) -> None:
        creations = {intent for intent in intents if isinstance(intent, CreateAtlas)}
        self._asked_for.update(frame for intent in creations for frame in intent.images)
        self._asked_for.update(intent.atlas for intent in intents if isinstance(intent, RepackAtlas))
        promises = {frame: intent.folder for intent in creations if intent.is_certain for frame in intent.images}
        is_wanted = _RULE in settings.rules and settings.auto_atlas
        if is_wanted:
            limits = Limits.of(settings)
            self._limits = limits.within(self._limits or limits)
        for pair in neighbours_in(draw_list.items, draw_list.batcher):
            first, second = pair.first, pair.second
            if pair.is_merged:
                self._links.add(pair)
            elif first.frame in promises and promises[first.frame] == promises.get(second.frame):
                self._promised.add(pair)
                self._links.add(pair)
            elif is_wanted and may_change(_RULE, first.node) and may_change(_RULE, second.node):
                self._links.add(pair)

    def proposals(self) -> Sequence[Proposal | Withheld]:
        """Those that save most for each megabyte first."""
        stock, links, limits = self._stock, self._links, self._limits
        if limits is None or not links.apart:
            return []
        layout = best_layout(Fitter(stock, links, limits, self._promised), stock)
        groups = [self._creating(nest) for nest in nests(layout) if self._is_asked_for(nest)]
        for atlas in sorted(self._asked_for - stock.frames.keys()):
            if repack := Repacker.of(atlas, stock, limits).best(links):
                groups.append([self._repacking(repack)])
        groups.sort(key=_calls_per_mb, reverse=True)
        taken = {frame.id for atlas in layout for frame in atlas.members}
        return [*chain.from_iterable(groups), *withheld(stock, links, limits, taken)]

    def _is_asked_for(self, nest: Layout) -> bool:
        return any(frame.id in self._asked_for for atlas in nest for frame in atlas.paying)

    def _creating(self, nest: Layout) -> list[Proposal]:
        """The inner atlases first. An outer one that is asked for alone makes them too, or it would overflow."""
        return [
            self._proposal(atlas, [inner for inner in nest if is_inside(inner.folder, atlas.folder)])
            for atlas in reversed(nest)
        ]

    def _proposal(self, atlas: NewAtlas, inner: Layout) -> Proposal:
        intent = atlas.intent()
        cautions = list(self._cautions(atlas.members, intent.left_out))
        if inner:
            cautions.append(Text("missing-atlas.caution-inner", folders=[needed.folder for needed in inner]))
        return Proposal(
            id=f"atlas:{atlas.folder}",
            summary=Text("missing-atlas.plan-create", folder=atlas.folder, images=len(atlas.members)),
            fix=fix_of([intent, *[needed.intent() for needed in inner]], self._stock),
            saving=atlas.saving,
            memory_mb=atlas.megabytes,
            assets=paths_of(intent.images, self._stock),
            cautions=[*cautions, Text("missing-atlas.caution-build")],
        )

    def _cautions(self, members: list[Frame], left_out: Sequence[str]) -> Iterator[Text]:
        stock = self._stock
        if left_out:
            yield Text("missing-atlas.caution-unticked", images=paths_of(left_out, stock))
        if load := stock.guards.possible_load(members):
            yield Text("missing-atlas.caution-twice", file=load.path, line=load.line)
        if any(frame.path.lower().endswith(".webp") and not frame.sampling.compression for frame in members):
            yield Text("missing-atlas.caution-webp")
        if not stock.atlases.bundle_of(members[0].path):
            users = stock.atlases.mentions.files_by_id
            bundles = {stock.atlases.bundle_of(user) for frame in members for user in users.get(frame.id, ())}
            if len(bundles) > 1:
                yield Text("missing-atlas.caution-bundles", bundles=sorted(filter(None, bundles)))

    def _repacking(self, repack: Repack) -> Proposal:
        intent = repack.intent
        return Proposal(
            id=f"atlas:{intent.split_off or posixpath.dirname(intent.atlas)}",
            summary=Remedy(steps_of(intent, self._stock)).advice,
            fix=fix_of([intent], self._stock),
            saving=repack.saving,
            memory_mb=repack.megabytes,
            assets=paths_of(repack.page_of.keys() - intent.left_out, self._stock),
            cautions=[Text("missing-atlas.caution-repacked"), Text("missing-atlas.caution-build")],
        )


def _calls_per_mb(proposals: list[Proposal]) -> float:
    megabytes = sum(proposal.memory_mb for proposal in proposals)
    return sum(proposal.saving for proposal in proposals) / max(megabytes, _LEAST_MB)
