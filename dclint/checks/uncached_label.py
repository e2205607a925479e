"""Labels that each own a texture."""

from collections.abc import Iterator
from itertools import groupby

from dclint.checks.shared.caching import GlyphBudget, as_bitmap, as_char
from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.moves import advice, move, moving, split_by
from dclint.checks.shared.runs import BY_LABEL, Run
from dclint.model.assets import GLYPH_SHEET
from dclint.model.change import Swap
from dclint.model.geometry import Cover
from dclint.model.item import Item
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    if not any(item.label for item in inspection.items):
        return
    sheet = GlyphBudget()
    for stretch in inspection.stretches:
        bitmaps = _beside_the_atlas(stretch)
        if bitmaps:
            swap = Swap([as_bitmap(item) for item in bitmaps])
            step = Step("set", Text("uncached-label.bitmap"), [swap], nodes_of(bitmaps))
            yield _suggestion(bitmaps, [Remedy.of(step)])
        taken = {item.id for item in bitmaps}
        labels = [
            number
            for number, (_, (item, *_)) in enumerate(stretch)
            if not item.instance and item.id not in taken and (item.texture is GLYPH_SHEET or sheet.takes(item))
        ]
        chains = list(_gatherable(stretch, labels))
        stranded = [chain[0] for chain in chains if len(chain) == 1]
        for chain in (*chains, stranded):
            if len(chain) > 1 and any(stretch[number].items[0].label for number in chain):
                yield _gather(inspection, stretch, chain)._replace(across_overlap=chain is stranded)
    yield from split_by(inspection, BY_LABEL, "uncached-label.splits", across_overlap=True)


def _beside_the_atlas(stretch: list[Run]) -> list[Item]:
    """The Labels for which BITMAP does what CHAR cannot: join a dynamic atlas batch, or keep characters combined."""
    heads = [run.items[0] for run in stretch]
    found: list[Item] = []
    for suited, numbers in groupby(range(len(heads)), lambda number: _suits_bitmap(heads[number])):
        if suited:
            first, *rest = numbers
            labels = heads[first : first + len(rest) + 1]
            beside = any(item.page for item in heads[max(0, first - 1) : first + len(rest) + 2])
            if beside or (rest and not all(item.label and item.label.suits_char for item in labels)):
                found += labels
    return found


def _suits_bitmap(item: Item) -> bool:
    return bool(item.label and item.label.suits_bitmap and not item.packable and not item.instance)


def _gatherable(stretch: list[Run], labels: list[int]) -> Iterator[list[int]]:
    """Groups of runs that can all be drawn at their last one, because nothing in between covers an earlier one."""
    chain: list[int] = []
    waiting = Cover()
    for number in labels:
        if chain and any(waiting.touches(item.box) for run in stretch[chain[-1] + 1 : number] for item in run.items):
            yield chain
            chain, waiting = [], Cover()
        chain.append(number)
        for item in stretch[number].items:
            waiting.add(item.box)
    if chain:
        yield chain


def _gather(inspection: Inspection, stretch: list[Run], chain: list[int]) -> Suggestion:
    items = [item for number in chain for item in stretch[number].items]
    uncached = [item for item in items if item.label]
    char = Step("set", Text("uncached-label.char"), [Swap([as_char(item) for item in uncached])], nodes_of(uncached))
    remedies = [Remedy.of(char)]
    others = sorted(set(range(chain[0], chain[-1])) - set(chain))
    # One run further, the Labels no longer stand between two runs that could be one.
    for last in (*others[-1:], *range(len(stretch))[chain[-1] + 1 :][:1]):
        moved = [item for number in chain if number < last for item in stretch[number].items]
        anchor = stretch[last].items[-1]
        remedies.append(Remedy.of(char, moving(move(moved, anchor, True), advice(inspection, moved, anchor, True))))
    return _suggestion(uncached, remedies)


def _suggestion(items: list[Item], remedies: list[Remedy]) -> Suggestion:
    nodes = nodes_of(items)
    message = Text(
        "uncached-label.rich-text" if len(items) > len(nodes) == 1 else "uncached-label.own",
        nodes=nodes,
        runs=len(items),
    )
    idle = any(item.label and item.label.mode == "BITMAP" for item in items)
    return Suggestion(
        nodes[0], message, remedies, nodes[1:], items, aside=Text("uncached-label.idle") if idle else None
    )
