"""Prices each suggestion by a recount, gives each break to one of them, and works out what is achievable."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dclint.checks.shared.inspection import Suggestion
from dclint.model.batching import Outcome, Recount
from dclint.model.change import Move
from dclint.model.remedy import Remedy
from dclint.model.text import Text


class Priced(NamedTuple):
    rule: str
    suggestion: Suggestion
    remedy: Remedy
    outcome: Outcome

    @property
    def cost(self) -> int:
        return max(0, self.outcome.saving if self.suggestion.cost is None else self.suggestion.cost)


def price(rule: str, suggestions: Iterable[Suggestion], recount: Recount) -> list[Priced]:
    """The suggestions worth reporting, each with its best remedy."""
    alike: dict[object, list[Suggestion]] = {}
    for number, each in enumerate(suggestions):
        own = each.cost is not None or each.about
        alike.setdefault(number if own else (each.message.key, each.node.file, each.node.entry), []).append(each)
    priced: list[Priced] = []
    for copies in alike.values():
        together = _best(rule, _merged(copies), recount) if len(copies) > 1 else None
        priced += [together] if together else filter(None, (_best(rule, each, recount) for each in copies))
    return priced


def _best(rule: str, suggestion: Suggestion, recount: Recount) -> Priced | None:
    options = [Priced(rule, suggestion, remedy, recount.price(remedy.changes)) for remedy in suggestion.remedies]
    saving = [option for option in options if option.cost]
    harmless = [option for option in saving if not option.outcome.crossing]
    if choices := harmless or (saving if suggestion.across_overlap else []):
        return max(choices, key=lambda option: option.cost)
    return options[0] if suggestion.always and not saving else None


def _merged(copies: list[Suggestion]) -> Suggestion:
    """One suggestion for the same node in every copy of a prefab. Its remedy is carried out on them all."""
    first = copies[0]
    remedies = [
        Remedy([same[0].steps[0]._replace(text=same[0].advice, changes=[c for each in order for c in each.changes])])
        for same in zip(*(each.remedies for each in copies), strict=False)
        for order in (same, same[::-1])
    ]
    nodes = list(dict.fromkeys(each.node for each in copies))
    return first._replace(
        message=Text("finding.copies", message=first.message, copies=len(nodes)) if len(nodes) > 1 else first.message,
        remedies=remedies,
        related=list(dict.fromkeys([*first.related, *nodes[1:]])),
        items=[item for each in copies for item in each.items],
    )


def one_for_each_break(priced: Sequence[Priced]) -> list[Priced]:
    """The best remedies claim the breaks that they mend. One that mends mostly claimed breaks is dropped."""
    claimed: set[int] = set()
    named: set[object] = set()
    kept = []
    for each in sorted(priced, key=lambda each: (not each.cost, bool(each.outcome.crossing), -each.cost)):
        suggestion, healed = each.suggestion, each.outcome.healed
        if not suggestion.standalone and suggestion.cost is None:
            if each.cost and healed and 2 * len(healed & claimed) >= len(healed):
                continue
            if not each.cost and (each.rule, suggestion.node) in named:
                continue
            claimed |= healed if each.cost else set()
            named.update((each.rule, item.node) for item in suggestion.items)
        kept.append(each)
    return kept


def achievable(priced: Sequence[Priced], recount: Recount) -> int:
    """The count with the remedies applied one on top of another. This leaves `recount` changed."""

    def order(each: Priced) -> tuple[int, int]:
        # Moves build on each other when those that pull go from the front and those that push go from the back.
        last = each.remedy.changes[-1]
        return -each.cost, (last.anchor if last.after else -last.anchor) if isinstance(last, Move) else 0

    for each in sorted((each for each in priced if each.outcome.saving > 0 and not each.outcome.crossing), key=order):
        recount.improve(each.remedy.changes)
    return recount.total
