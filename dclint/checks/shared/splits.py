"""Suggestions that close a split: A B A becomes A A B, or B A A."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dclint.checks.shared.chains import chains_of, series_of
from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.moves import Wish, first_safe_drag, regroup_step
from dclint.checks.shared.runs import Split, items_of
from dclint.model.item import Item
from dclint.model.remedy import Remedy
from dclint.model.text import Text

# A longer chain is one finding under every rule. Many moves that build on each other would take quadratic time.
_FEW_SPLITS = 8


class Closing(NamedTuple):
    splits: Sequence[Split]
    remedies: list[Remedy]

    @property
    def blamed(self) -> list[Item]:
        return [item for split in self.splits for item in split.blamed]

    def in_all_places(self, message: Text) -> Text:
        return Text("move.places", message=message, places=len(self.splits)) if len(self.splits) > 1 else message


def split_by(inspection: Inspection, culprit: int, key: str, across_overlap: bool = False) -> Iterator[Suggestion]:
    """A suggestion for each split that this kind of thing causes."""
    for closing in closings(inspection, culprit, across_overlap):
        is_whole_cause = all(len(split.blamed) == len(split.between) for split in closing.splits)
        yield _suggestion(closing, key)._replace(across_overlap=across_overlap and is_whole_cause)


def chains_split_by(inspection: Inspection, culprit: int, key: str) -> Iterator[Suggestion]:
    """Like `split_by`, but A B A B A is one suggestion for as long as its parts can be gathered."""
    for closing in closings(inspection, culprit, across_overlap=False, most_alone=1):
        yield _suggestion(closing, key)


def closings(
    inspection: Inspection, culprit: int, across_overlap: bool, most_alone: int = _FEW_SPLITS
) -> Iterator[Closing]:
    for series in series_of(inspection.splits, culprit):
        builds_up = len(series) <= _FEW_SPLITS
        for splits, can_gather in chains_of(series):
            if len(splits) > most_alone:
                yield from _as_one(inspection, splits)
            elif can_gather:
                for split, drags in zip(splits, _drags_in_turn(inspection, splits), strict=True):
                    yield Closing([split], [*drags, *_regroupings(inspection, [split], builds_up)])
            elif across_overlap:
                yield Closing(splits, _regroupings(inspection, splits, builds_up))


def _as_one(inspection: Inspection, chain: list[Split]) -> Iterator[Closing]:
    """When no one drag gathers the chain, drags may still close some of its splits."""
    drags = _drags(inspection, chain, _wishes(chain))
    yield Closing(chain, [*drags, *_regroupings(inspection, chain, builds_up=True)])
    if drags:
        return
    for start in range(0, len(chain), _FEW_SPLITS):
        part = chain[start : start + _FEW_SPLITS]
        for split, own_drags in zip(part, _drags_in_turn(inspection, part), strict=True):
            if own_drags:
                yield Closing([split], own_drags)


def _drags_in_turn(inspection: Inspection, chain: Sequence[Split]) -> Iterator[list[Remedy]]:
    """What is dragged out of one split goes to an end of the chain, so that it does not land in the next."""
    first, last = chain[0].before.head, chain[-1].after.tail
    for split in chain:
        to_an_end = [Wish(split.between, last, True), Wish(split.between, first, False)]
        drags = _drags(inspection, [split], to_an_end) if len(chain) > 1 else []
        yield drags or _drags(inspection, [split], _wishes([split]))


def _wishes(chain: Sequence[Split]) -> list[Wish]:
    """The four ways to gather it: what lies between goes to either end, or either half goes to the other."""
    between = [item for split in chain for item in split.between]
    first, last = chain[0].before, chain[-1].after
    return [
        Wish(between, last.tail, True),
        Wish(items_of([split.after for split in chain]), first.tail, True),
        Wish(between, first.head, False),
        Wish(items_of([split.before for split in chain]), last.head, False),
    ]


def _drags(inspection: Inspection, chain: Sequence[Split], wishes: list[Wish]) -> list[Remedy]:
    step = first_safe_drag(inspection, wishes)
    if step is None:
        return []
    # A Sprite that a script fills would split the run again.
    edges = [item for split in chain for item in (split.between[0], split.after.head)]
    if any(inspection.draw_list.safety.follows_empty_sprite(item.node) for item in edges):
        return []
    return [Remedy.of(step)]


def _regroupings(inspection: Inspection, chain: Sequence[Split], builds_up: bool) -> list[Remedy]:
    """To move the halves gathers more, when the next split's move builds on it. To move what is between is quicker."""
    to_the_end, pull, to_the_start, push = _wishes(chain)
    remedies = []
    for of_between, of_halves in ((to_the_end, pull), (to_the_start, push)):
        move = of_halves.move if builds_up else of_between.move
        remedies.append(Remedy.of(regroup_step(inspection, move, of_between, of_halves)))
    return remedies


def _suggestion(closing: Closing, key: str) -> Suggestion:
    blamed, split = closing.blamed, closing.splits[0]
    nodes, first, second = nodes_of(blamed), split.before.tail, split.after.head
    culprit = blamed[0]
    message = Text(key, nodes=nodes, first=first.node, second=second.node, kind=culprit.kind, material=culprit.material)
    related = [first.node, second.node, *nodes[1:]]
    return Suggestion(nodes[0], closing.in_all_places(message), closing.remedies, related, [first, *blamed, second])
