"""Makes one project's fixes, step by step, until none is left. So a second run finds nothing."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from itertools import count
from typing import NamedTuple

from dclint import catalogue
from dclint.engines.engine import AtlasPlanner
from dclint.files.disk import expanded
from dclint.fix.offers import Examination, Offer, Permissions, Refused, examine
from dclint.fix.proof import Proof
from dclint.fix.steps import FixStep, FixSteps, StepOffer
from dclint.fix.workspace import Workspace
from dclint.lint.findings import Findings, findings_of
from dclint.lint.project import Project
from dclint.model.advisor import AtlasProposal, Withheld
from dclint.model.draw_list import DrawList
from dclint.model.text import InputError, Text
from dclint.project.graph import asset_of

ALL_STEPS = "all"
ATLAS_PREFIX = "atlas:"
ATLASES = "atlases"  # the kind of fix that a planner chooses for the whole project, one step for each atlas
# The best order depends on which textures and materials are left, so it is chosen last.
LATE_KINDS = ("sorting", "order")
# Given a step's id and whether it is safe: whether to make it.
Wanted = Callable[[str, bool], bool]


def step_ids(typed: Collection[str], projects: Sequence[Project]) -> set[str]:
    """As the plan writes them. A step that could exist is no error: it may have been made already."""
    ids = {id.replace("\\", "/").rstrip("/") for id in typed}
    kinds = sorted({ALL_STEPS, *catalogue.keys_after("fix.kind-")} - {ATLASES})
    for id in sorted(ids):
        if id not in kinds and not _names_a_place(id, projects):
            raise InputError("fix.unknown-step", step=id, kinds=", ".join(kinds))
    return ids


def _names_a_place(id: str, projects: Sequence[Project]) -> bool:
    """The last part of the path may be the new atlas itself."""
    folder = os.path.dirname(id.removeprefix(ATLAS_PREFIX))
    places = (place for project in projects for place in expanded(project.tree.absolute(folder)))
    return id.startswith(ATLAS_PREFIX) and any(map(os.path.isdir, places))


class _Group(NamedTuple):
    """The offers of one kind. Inner prefabs come before the files that hold them."""

    kind: str
    is_safe: bool
    by_home: dict[str, list[Offer]]

    @property
    def saving(self) -> int:
        return sum(offer.saving for offers in self.by_home.values() for offer in offers)


Wave = list[StepOffer]  # atlases of which no target draws two, so that one recount tells what each of them saves


class Session:
    def __init__(self, on_disk: Workspace, keys: Sequence[str], permissions: Permissions) -> None:
        self.workspace = on_disk
        self.keys = list(keys)  # of the targets to fix; those that cannot be read drop out
        self.errors: dict[str, InputError] = {}
        self.steps = FixSteps()
        self.reached: set[str] = set()  # by any edit
        # Shown each file once, as it is on disk.
        self.observer: Callable[[str, DrawList, Findings], None] | None = None
        self.progress: Callable[[int, int], None] | None = None
        self._permissions = permissions
        self._proof = Proof(on_disk, permissions.may_edit)
        self._examinations: dict[str, Examination] = {}  # those that no edit has outdated
        self._by_state: dict[tuple[str, str], Examination] = {}  # all that this session and its forks have made
        self._failed: dict[str | None, list[tuple[Offer, Text]]] = {}  # by home
        self._withheld: list[Withheld] = []

    def fork(self) -> "Session":
        """One that goes on from here, and leaves this one as it is."""
        other = copy(self)
        other.steps, other.reached, other.errors = self.steps.copy(), self.reached.copy(), self.errors.copy()
        other._examinations, other._failed = self._examinations.copy(), {}
        return other

    def run(self, wanted: Wanted, with_atlases: bool) -> None:
        settled = None
        while self.workspace is not settled:
            settled = self.workspace
            self.make(wanted, self.plan_atlases() if with_atlases else [])

    def make(self, wanted: Wanted, waves: Iterable[Wave]) -> None:
        """The safe fixes first, then the others that cost no memory, and then the atlases."""
        chosen = ([atlas for atlas in wave if wanted(atlas.step.id, atlas.step.is_safe)] for wave in waves)
        waiting = list(filter(None, chosen))
        # What failed may hold now that other files have changed.
        self._failed.clear()
        while (group := self._next_group(wanted)) or waiting:
            if group and (group.is_safe or group.kind not in LATE_KINDS or not waiting):
                self._attempt([self._in_its_step(offer) for offer in self._independent(group.by_home)])
            else:
                self._attempt([StepOffer(step.copy(), offer) for step, offer in waiting.pop(0)])

    def _in_its_step(self, offer: Offer) -> StepOffer:
        return StepOffer(self.steps.follows_up(offer) or FixStep(offer.fix.kind, offer.fix), offer)

    @property
    def files(self) -> list[str]:
        return [key for key in self.keys if key not in self.workspace.screens]

    def has_findings_left(self, key: str) -> bool:
        """Whether any whose remedy keeps the tree would still save something."""
        examination = self._examinations[key]
        return examination.achievable < examination.total

    def refusals(self) -> Iterator[Refused]:
        for withheld in self._withheld:
            yield Refused(ATLASES, withheld.saving, withheld.reason)
        for examination in self._examinations.values():
            yield from examination.refused
        for failed in self._failed.values():
            yield from (Refused(offer.fix.kind, offer.saving, reason) for offer, reason in failed if offer.saving)

    def plan_atlases(self) -> list[Wave]:
        """For the project as it is now. Those that save most come first."""
        workspace = self.workspace
        planner = workspace.engine.atlas_planner(workspace.target(self.keys[0]).settings) if self.keys else None
        if planner:
            self._examinations.clear()
        self._examine(planner)
        answers = planner.proposals() if planner else []
        self._withheld = [answer for answer in answers if isinstance(answer, Withheld)]
        proposals = [answer for answer in answers if isinstance(answer, AtlasProposal)]
        if not self.workspace.edits:
            for proposal in proposals:
                self.steps.note_first_fixes(proposal.id, [proposal.fix])
        return _in_waves(map(self._as_offer, sorted(proposals, key=lambda proposal: -proposal.saving)))

    def _as_offer(self, proposal: AtlasProposal) -> StepOffer:
        paths = [edit.path for edit in proposal.fix.edits]
        if proposal.assets:  # a switch that every atlas needs would put each in a wave of its own
            paths = [*proposal.assets, *(path for path in paths if asset_of(path) != path)]
        offer = Offer(None, proposal.fix, proposal.saving, self.workspace.drawn_in(paths))
        return StepOffer(FixStep(proposal.id, proposal.fix, proposal), offer)

    def _examine(self, planner: AtlasPlanner | None = None) -> None:
        outdated = [key for key in self.keys if key not in self._examinations]
        for done, key in enumerate(outdated, 1):
            self._examine_target(key, planner)
            if self.progress:
                self.progress(done, len(outdated))
        self.keys = [key for key in self.keys if key not in self.errors]
        self.observer = None

    def _examine_target(self, key: str, planner: AtlasPlanner | None = None) -> None:
        workspace = self.workspace
        if not planner and (known := self._by_state.get((workspace.state, key))):
            self._examinations[key] = known
            return
        settings = workspace.target(key).settings
        try:
            draw_list = workspace.draw(key)
            found = findings_of(draw_list, settings)
            examination = examine(key, draw_list, found, settings, self._permissions, planner)
        except InputError as error:
            self.errors[key] = error.with_traceback(None)
            return
        self._examinations[key] = self._by_state[workspace.state, key] = examination
        self.steps.note_first_fixes(key, [offer.fix for offer in examination.offers])
        workspace.counts[key] = examination.total
        if self.observer:
            self.observer(key, draw_list, found)

    def _next_group(self, wanted: Wanted) -> _Group | None:
        self._examine()
        groups: dict[tuple[bool, str], _Group] = {}
        for key in sorted(self.keys, key=lambda key: (self._examinations[key].nesting, key)):
            failed = [offer for offer, _ in self._failed.get(key, ())]
            for offer in self._examinations[key].offers:
                kind, is_safe = offer.fix.kind, offer.fix.is_safe
                follows_up = self.steps.follows_up(offer) is not None
                if (follows_up or wanted(kind, is_safe)) and offer not in failed:
                    group = groups.setdefault((follows_up, kind), _Group(kind, is_safe, {}))
                    group.by_home.setdefault(key, []).append(offer)
        return min(groups.values(), key=_turn, default=None)

    def _independent(self, by_home: dict[str, list[Offer]]) -> list[Offer]:
        """Those that no other of them would outdate."""
        chosen: list[Offer] = []
        homes: set[str] = set()
        outdated: set[str] = set()
        for home, offers in by_home.items():
            if home in outdated:
                continue
            compatible = _on_different_nodes(offers)
            reach = self.workspace.reach({path for offer in compatible for path in offer.paths})
            if homes.isdisjoint(reach):
                chosen += compatible
                homes.add(home)
                outdated |= reach
        return chosen

    def _attempt(self, tried: Sequence[StepOffer]) -> None:
        before = self.workspace
        self.workspace, failed, reached = self._proof.attempt(before, [offer for _, offer in tried])
        for offer, reason in failed:
            self._failed.setdefault(offer.home, []).append((offer, reason))
        if reached:
            refused = {id(offer) for offer, _ in failed}
            made = [each for each in tried if id(each.offer) not in refused]
            self.steps.record(made, before, self.workspace, reached)
            self.reached |= reached
        for key in reached:
            self._examinations.pop(key, None)


def _turn(group: _Group) -> tuple[bool, bool, int]:
    return not group.is_safe, group.kind in LATE_KINDS, -group.saving


def _in_waves(atlases: Iterable[StepOffer]) -> list[Wave]:
    """Each goes into the first wave that has none of its targets."""
    waves: dict[int, Wave] = {}
    taken: dict[str, set[int]] = {}  # the waves of each target
    for atlas in atlases:
        closed = {number for key in atlas.offer.drawn_in for number in taken.get(key, ())}
        number = next(number for number in count() if number not in closed)
        waves.setdefault(number, []).append(atlas)
        for key in atlas.offer.drawn_in:
            taken.setdefault(key, set()).add(number)
    return list(waves.values())


def _on_different_nodes(offers: list[Offer]) -> list[Offer]:
    """What the search found covers its whole file, and goes alone."""
    if not offers[0].saving:
        return offers[:1]
    taken: set[tuple[str, str]] = set()
    compatible = []
    for offer in offers:
        places = {(edit.path, node) for edit in offer.fix.edits for node in edit.nodes or [""]}
        if taken.isdisjoint(places):
            compatible.append(offer)
            taken |= places
    return compatible
