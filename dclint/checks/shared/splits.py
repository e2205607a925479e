"""Suggestions that close a split: A B A becomes A A B, or B A A."""

from collections.abc import Iterator, Sequence

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.moves import Wish, first_safe_drag, regroup_step
from dclint.checks.shared.runs import Split, items_of
from dclint.model.geometry import Cover
from dclint.model.remedy import Remedy
from dclint.model.text import Text

_LOOK_AHEAD = 8  # splits of one run. A drag is tried as far as their end, which keeps long lists linear.


def split_by(inspection: Inspection, culprit: int, key: str, across_overlap: bool = False) -> Iterator[Suggestion]:
    """A suggestion for each split that this kind of thing causes."""
    for split, remedies in closing_each(inspection, culprit):
        is_whole_cause = len(split.blamed) == len(split.between)
        yield _suggestion([split], key, remedies)._replace(across_overlap=across_overlap and is_whole_cause)


def closing_each(inspection: Inspection, culprit: int) -> Iterator[tuple[Split, list[Remedy]]]:
    for series in _series(inspection, culprit):
        for start in range(0, len(series), _LOOK_AHEAD):
            yield from _closing_in_turn(inspection, series[start : start + _LOOK_AHEAD])


def chains_split_by(inspection: Inspection, culprit: int, key: str) -> Iterator[Suggestion]:
    """Like `split_by`, but A B A B A is one suggestion for as long as its parts can be gathered."""
    for series in _series(inspection, culprit):
        for chain in _chains(series):
            yield from _gathering(inspection, chain, key)


def _series(inspection: Inspection, culprit: int) -> list[list[Split]]:
    """The splits that follow each other in one run."""
    found: list[list[Split]] = []
    open_series: dict[int, list[Split]] = {}
    for split in inspection.splits:
        if split.culprit == culprit:
            series = open_series.pop(split.before.head.id, [])
            if not series:
                found.append(series)
            series.append(split)
            open_series[split.after.head.id] = series
    return found


def _closing_in_turn(inspection: Inspection, series: Sequence[Split]) -> Iterator[tuple[Split, list[Remedy]]]:
    """What is dragged out of one split goes to an end of the series, so that it does not land in the next."""
    first, last = series[0].before.head, series[-1].after.tail
    for split in series:
        wishes = [Wish(split.between, last, True), Wish(split.between, first, False)]
        drags = _drags(inspection, [split], wishes) or _drags(inspection, [split], _wishes([split]))
        yield split, [*drags, *_regroupings(inspection, [split])]


def _gathering(inspection: Inspection, chain: list[Split], key: str) -> Iterator[Suggestion]:
    drags = _drags(inspection, chain, _wishes(chain))
    if not drags and len(chain) > 1:
        singly = [
            closed
            for start in range(0, len(chain), _LOOK_AHEAD)
            for closed in _closing_in_turn(inspection, chain[start : start + _LOOK_AHEAD])
        ]
        if any(remedies[0].steps[0].intent for _, remedies in singly):
            yield from (_suggestion([split], key, remedies) for split, remedies in singly)
            return
    yield _suggestion(chain, key, [*drags, *_regroupings(inspection, chain)])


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


def _regroupings(inspection: Inspection, chain: Sequence[Split]) -> list[Remedy]:
    to_the_end, pull, to_the_start, push = _wishes(chain)
    return [
        Remedy.of(regroup_step(inspection, pull.move, to_the_end, pull)),
        Remedy.of(regroup_step(inspection, push.move, to_the_start, push)),
    ]


def _chains(series: list[Split]) -> Iterator[list[Split]]:
    chain = _Chain()
    for split in series:
        if not chain.extend(split):
            if chain.splits:
                yield chain.splits
            chain = _Chain()
            if not chain.extend(split):
                chain = _Chain()
    if chain.splits:
        yield chain.splits


class _Chain:
    """Splits whose halves can all be pulled to the first, or all be pushed to the last, past nothing that overlaps."""

    def __init__(self) -> None:
        self.splits: list[Split] = []
        self._members, self._others = Cover(), Cover()
        self._can_pull = self._can_push = True

    def extend(self, split: Split) -> bool:
        for item in split.before.items:
            self._members.add(item.box)
        for item in split.between:
            self._others.add(item.box)
        self._can_pull = self._can_pull and not any(self._others.touches(item.box) for item in split.after.items)
        self._can_push = self._can_push and not any(self._members.touches(item.box) for item in split.between)
        if self._can_pull or self._can_push:
            self.splits.append(split)
        return self._can_pull or self._can_push


def _suggestion(splits: list[Split], key: str, remedies: list[Remedy]) -> Suggestion:
    blamed = [item for split in splits for item in split.blamed]
    nodes, first, second = nodes_of(blamed), splits[0].before.tail, splits[0].after.head
    culprit = blamed[0]
    message = Text(key, nodes=nodes, first=first.node, second=second.node, kind=culprit.kind, material=culprit.material)
    return Suggestion(nodes[0], message, remedies, [first.node, second.node, *nodes[1:]], [first, *blamed, second])
