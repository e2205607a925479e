"""Makes one project's fixes, step by step, until none is left. So a second run finds nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from dclint.fix.offers import Examination, Offer, Refused, examine
from dclint.fix.permissions import Permissions
from dclint.fix.proof import Proof
from dclint.fix.workspace import Workspace
from dclint.model.draw_list import DrawList
from dclint.model.editor import Fix, Proposal, Withheld
from dclint.model.engine import AtlasPlanner
from dclint.model.text import InputError, Text

ATLASES = "atlases"  # the kind of fix that a planner chooses for the whole project
# The best order depends on which textures and materials are left, so it is chosen last.
_LATE_KINDS = ("sorting", "order")

# Given a step's id and whether it is safe: whether to make it.
Wanted = Callable[[str, bool], bool]


class Step:
    """One reviewable change: all fixes of one kind, or one atlas."""

    def __init__(self, id: str, fix: Fix, proposal: Proposal | None) -> None:
        self.id = id
        self.kind = fix.kind
        self.is_safe = fix.is_safe
        self.proposal = proposal
        self.savings: Counter[str] = Counter()  # by target
        self.edited: set[str] = set()
        self.needs: Counter[str] = Counter()  # how much of its saving came up only after each other step


class Session:
    def __init__(self, on_disk: Workspace, keys: Sequence[str], permissions: Permissions) -> None:
        self.workspace = on_disk
        self.keys = list(keys)  # of the targets to fix; those that cannot be read drop out
        self.errors: dict[str, InputError] = {}
        self.steps: dict[str, Step] = {}
        self.reached: set[str] = set()  # by any edit
        # Shown each file once, as it is on disk.
        self.observer: Callable[[str, DrawList], None] | None = None
        self._permissions = permissions
        self._proof = Proof(on_disk, permissions.may_edit)
        self._examinations: dict[str, Examination] = {}  # those that no edit has outdated
        self._failed: dict[str | None, list[tuple[Offer, Text]]] = {}  # by home
        self._withheld: list[Withheld] = []
        self._first_offers: dict[str | None, list[Offer]] = {}  # by home, on the project as it is on disk

    def run(self, wanted: Wanted, with_atlases: bool) -> None:
        settled = None
        while self.workspace is not settled:
            settled = self.workspace
            # What failed may hold now that other files have changed.
            self._failed.clear()
            proposals = self._proposals() if with_atlases else []
            while offers := self._next_offers(wanted):
                self._attempt(offers[0].fix.kind, offers)
            for proposal in proposals:
                if wanted(proposal.id, proposal.fix.is_safe):
                    self._attempt(proposal.id, [_as_offer(proposal)], proposal)

    @property
    def files(self) -> list[str]:
        return [key for key in self.keys if key not in self.workspace.screens]

    def refusals(self) -> Iterator[Refused]:
        for withheld in self._withheld:
            yield Refused(ATLASES, withheld.saving, withheld.reason)
        for examination in self._examinations.values():
            yield from examination.refused
        for failed in self._failed.values():
            yield from (Refused(offer.fix.kind, offer.saving, reason) for offer, reason in failed if offer.saving)

    def _proposals(self) -> list[Proposal]:
        planner = self.workspace.engine.atlas_planner()
        if planner is None:
            return []
        self._examinations.clear()
        self._examine(planner)
        answers = planner.proposals()
        self._withheld = [answer for answer in answers if isinstance(answer, Withheld)]
        proposals = [answer for answer in answers if isinstance(answer, Proposal)]
        self._first_offers.setdefault(None, list(map(_as_offer, proposals)))
        return proposals

    def _examine(self, planner: AtlasPlanner | None = None) -> None:
        for key in self.keys:
            if key not in self._examinations:
                self._examine_target(key, planner)
        self.keys = [key for key in self.keys if key not in self.errors]
        self.observer = None

    def _examine_target(self, key: str, planner: AtlasPlanner | None = None) -> None:
        workspace = self.workspace
        try:
            draw_list = workspace.draw(key)
            examination = examine(key, draw_list, workspace.target(key).settings, self._permissions, planner)
        except InputError as error:
            self.errors[key] = error.with_traceback(None)
            return
        self._examinations[key] = examination
        self._first_offers.setdefault(key, examination.offers)
        workspace.counts[key] = examination.total
        if self.observer:
            self.observer(key, draw_list)

    def _next_offers(self, wanted: Wanted) -> list[Offer]:
        """Of one kind, and none outdated by another. Inner prefabs come before the files that hold them."""
        self._examine()
        by_kind: dict[str, dict[str, list[Offer]]] = {}
        for key in sorted(self.keys, key=lambda key: (self._examinations[key].nesting, key)):
            failed = [offer for offer, _ in self._failed.get(key, ())]
            for offer in self._examinations[key].offers:
                if wanted(offer.fix.kind, offer.fix.is_safe) and offer not in failed:
                    by_kind.setdefault(offer.fix.kind, {}).setdefault(key, []).append(offer)
        if not by_kind:
            return []
        return self._independent(by_kind[min(by_kind, key=_turn)])

    def _independent(self, by_home: dict[str, list[Offer]]) -> list[Offer]:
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

    def _attempt(self, id: str, offers: list[Offer], proposal: Proposal | None = None) -> None:
        before = self.workspace
        self.workspace, failed, reached = self._proof.attempt(before, offers)
        for offer, reason in failed:
            self._failed.setdefault(offer.home, []).append((offer, reason))
        if self.workspace is before:
            return
        step = self.steps.setdefault(id, Step(id, offers[0].fix, proposal))
        step.edited.update(edit.path for edit in self.workspace.edits[len(before.edits) :])
        self.reached |= reached
        for key in reached:
            self._examinations.pop(key, None)
            step.savings[key] += before.count(key) - self.workspace.count(key)
        for offer in offers:
            if all(offer.fix != first.fix for first in self._first_offers[offer.home]):
                self._note_needs(step, [offer.home] if offer.home else reached, before)

    def _note_needs(self, step: Step, keys: Iterable[str], before: Workspace) -> None:
        """For an offer that was not there at first: the other steps that changed these targets brought it up."""
        for key in keys:
            saving = before.count(key) - self.workspace.count(key)
            step.needs.update(
                {id: saving for id, other in self.steps.items() if other is not step and other.savings[key]}
            )


def _as_offer(proposal: Proposal) -> Offer:
    return Offer(None, proposal.fix, proposal.saving)


def _turn(kind: str) -> tuple[int, str]:
    return _LATE_KINDS.index(kind) if kind in _LATE_KINDS else -1, kind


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
