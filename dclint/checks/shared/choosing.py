"""When remedies compete for a break, the lighter effort gets it, and the heavier one shows only what it adds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dclint.checks import RULE_ORDER
from dclint.checks.shared.pricing import Priced
from dclint.model.batching import Recount
from dclint.model.change import Move
from dclint.model.node import Node
from dclint.model.settings import DRAG, EFFORTS


class Choice(NamedTuple):
    findings: list[Priced]
    achievable: int  # the count after the remedies that keep the tree, one on top of another


def choose(
    candidates: Sequence[Priced], recount: Recount, max_effort: str, is_excepted: Callable[[str, Node], bool]
) -> Choice:
    """This leaves `recount` changed."""
    heaviest = min(EFFORTS.index(max_effort), EFFORTS.index(DRAG))
    chooser = _Chooser(recount)
    achievable = recount.total
    findings = []
    for candidate in sorted(candidates, key=_turn):
        if is_excepted(candidate.rule, candidate.suggestion.node):
            chooser.claim(candidate)
        elif finding := chooser.take(candidate):
            findings.append(finding)
        if candidate.cost and EFFORTS.index(candidate.effort) <= heaviest:
            achievable = recount.total
    return Choice(findings, achievable)


class _Turn(NamedTuple):
    """The least goes first."""

    saves_nothing: bool
    effort: int
    crosses_overlap: bool
    reorders: bool
    loss: int
    rule: int
    place_in_chain: int


def _turn(candidate: Priced) -> _Turn:
    return _Turn(
        saves_nothing=not candidate.cost,
        effort=EFFORTS.index(candidate.effort),
        crosses_overlap=bool(candidate.outcome.crossing),
        reorders=candidate.reorders,
        loss=-candidate.cost,
        rule=RULE_ORDER.index(candidate.rule),
        place_in_chain=_place_in_chain(candidate),
    )


def _place_in_chain(candidate: Priced) -> int:
    """Moves build on each other when those that pull go from the front and those that push go from the back."""
    changes = candidate.remedy.changes
    if not changes or not isinstance(move := changes[-1], Move):
        return 0
    return move.anchor if move.after else -move.anchor


class _Chooser:
    def __init__(self, recount: Recount) -> None:
        self._recount = recount
        self._mended: set[int] = set()  # the breaks that have a finding
        self._silenced: set[int] = set()  # those whose finding was excepted
        self._named: set[object] = set()  # each rule with the nodes that it has reported

    def claim(self, excepted: Priced) -> None:
        """An exception accepts the break, so another rule must not report it in its place."""
        if excepted.suggestion.competes:
            self._silenced |= excepted.outcome.healed
            self._mended |= excepted.outcome.healed

    def take(self, candidate: Priced) -> Priced | None:
        """The candidate at the cost that is left for it, or None when others have said it all."""
        suggestion = candidate.suggestion
        if not suggestion.competes:
            return candidate
        if not candidate.cost:
            return None if (candidate.rule, suggestion.node) in self._named else self._kept(candidate)
        if _mostly_among(candidate, self._silenced):
            return None
        if candidate.outcome.crossing:
            return None if _mostly_among(candidate, self._mended) else self._kept(candidate)
        added = self._recount.improve(candidate.remedy.changes)
        if added.saving <= 0 or added.crossing:
            return None
        return self._kept(candidate._replace(cost=min(candidate.cost, added.saving)))

    def _kept(self, finding: Priced) -> Priced:
        if finding.cost:
            self._mended |= finding.outcome.healed
        self._named.update((finding.rule, item.node) for item in finding.suggestion.items)
        return finding


def _mostly_among(candidate: Priced, breaks: set[int]) -> bool:
    healed = candidate.outcome.healed
    return bool(healed) and 2 * len(healed & breaks) >= len(healed)
