"""Labels that each own a texture."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dclint.checks.shared.caching import bitmap_step, char_step, is_uncached, suits_char
from dclint.checks.shared.gathering import drags_beside_a_subtree, gatherable, gathering_drags, gathering_moves
from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.runs import BY_LABEL, Run, items_of
from dclint.checks.shared.sorting import sorting_suggestions
from dclint.checks.shared.splits import split_by
from dclint.model.assets import GLYPH_SHEET, Texture
from dclint.model.change import Swap
from dclint.model.draw_list import DrawList
from dclint.model.item import Item
from dclint.model.remedy import Remedy, Step
from dclint.model.settings import RESTRUCTURE
from dclint.model.text import Text

_FONT_PAGE = Texture("bitmap font")


def check(inspection: Inspection) -> Iterator[Suggestion]:
    if not any(item.label for item in inspection.items):
        return
    for stretch in inspection.stretches:
        bitmaps = _beside_the_atlas(stretch, inspection.draw_list)
        if bitmaps:
            yield _suggestion("own", bitmaps, [Remedy.of(bitmap_step(bitmaps))])
        taken = {item.id for item in bitmaps}
        texts = [number for number, run in enumerate(stretch) if _is_text(run.head) and run.head.id not in taken]
        if len(texts) > 1:
            yield from _sharing_a_texture(inspection, stretch, texts)
    yield from sorting_suggestions(inspection, True, "uncached-label.in-list")
    yield from split_by(inspection, BY_LABEL, "uncached-label.splits", across_overlap=True)


def _is_text(item: Item) -> bool:
    return is_uncached(item) or (item.texture is GLYPH_SHEET and not item.instance)


def _sharing_a_texture(inspection: Inspection, stretch: list[Run], texts: list[int]) -> Iterator[Suggestion]:
    """`texts` are the numbers of the runs of text. The lightest remedy stands by itself: CHAR with nothing moved."""
    draw_list = inspection.draw_list
    for_char = [
        number for number in texts if not stretch[number].head.label or suits_char(stretch[number].head, draw_list)
    ]
    groups = _neighbours(stretch, for_char, draw_list)
    for neighbours in groups:
        if len(neighbours) > 1 and (labels := _uncached(neighbours)):
            yield _suggestion("own", labels, [Remedy.of(char_step(labels))])
    drags = {
        "siblings": gathering_drags(inspection, stretch, for_char),
        "near": drags_beside_a_subtree(inspection, groups),
    }
    for kind, found in drags.items():
        for items, drag in found:
            if labels := _uncached(items):
                yield _suggestion(kind, labels, [Remedy.of(char_step(labels), drag)])
    yield from _regrouped(inspection, stretch, for_char, with_char=True)
    if len(for_char) < len(texts):
        yield from _regrouped(inspection, stretch, texts, with_char=False)


def _neighbours(stretch: list[Run], numbers: list[int], draw_list: DrawList) -> list[list[Item]]:
    """The items of runs that follow each other, and that would share a batch if they shared a texture."""
    groups: list[list[int]] = []
    for number in numbers:
        if (
            groups
            and groups[-1][-1] == number - 1
            and _would_join(stretch[number - 1].tail, stretch[number].head, draw_list)
        ):
            groups[-1].append(number)
        else:
            groups.append([number])
    return [items_of([stretch[number] for number in group]) for group in groups]


def _would_join(previous: Item, item: Item, draw_list: DrawList) -> bool:
    if previous.material is not item.material or previous.layer != item.layer:
        return False
    return previous.node is item.node or not draw_list.safety.follows_empty_sprite(item.node)


def _regrouped(inspection: Inspection, stretch: list[Run], numbers: list[int], with_char: bool) -> Iterator[Suggestion]:
    chains = list(gatherable(stretch, numbers))
    stranded = [chain[0] for chain in chains if len(chain) == 1]
    for chain in (*chains, stranded):
        items = items_of([stretch[number] for number in chain])
        if len(chain) > 1 and _uncached(items):
            moves = gathering_moves(inspection, stretch, chain)
            suggestion = _with_char(items, moves) if with_char else _with_a_font(items, moves, inspection.draw_list)
            if suggestion:
                yield suggestion._replace(across_overlap=chain is stranded)


def _with_char(items: list[Item], moves: list[Step]) -> Suggestion | None:
    labels = _uncached(items)
    remedies = [Remedy.of(char_step(labels), move) for move in moves]
    return _suggestion("apart", labels, remedies) if remedies else None


def _with_a_font(items: list[Item], moves: list[Step], draw_list: DrawList) -> Suggestion | None:
    """For Labels that CHAR would spoil."""
    labels, nodes = _uncached(items), nodes_of(items)
    objection = next(filter(None, (draw_list.safety.objection_to_char(item.node) for item in labels)), None)
    if objection is None:
        return None
    swap = Swap([item._replace(texture=_FONT_PAGE, label=None, packable=False) for item in items])
    font = Step("set", Text("uncached-label.font", nodes=nodes), [swap], nodes, effort=RESTRUCTURE)
    remedies = [Remedy.of(font), *[Remedy.of(font, move) for move in moves]]
    return _suggestion("not-char", labels, remedies)._replace(aside=objection)


def _uncached(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.label]


def _beside_the_atlas(stretch: list[Run], draw_list: DrawList) -> list[Item]:
    """The Labels for which BITMAP does what CHAR cannot: join a dynamic atlas batch, or keep the text's look."""
    if not draw_list.dynamic_atlas or len(stretch) < 2:
        return []
    heads = [run.head for run in stretch]
    found: list[Item] = []
    for suited, group in groupby(range(len(heads)), lambda number: _suits_bitmap(heads[number], draw_list)):
        numbers = list(group)
        if not suited:
            continue
        labels = [heads[number] for number in numbers]
        with_neighbours = heads[max(0, numbers[0] - 1) : numbers[-1] + 2]
        if any(item.page for item in with_neighbours) or (
            len(labels) > 1 and not all(suits_char(label, draw_list) for label in labels)
        ):
            found += labels
    return found


def _suits_bitmap(item: Item, draw_list: DrawList) -> bool:
    if item.label is None or item.packable or item.instance:
        return False
    return item.label.can_pack and draw_list.safety.suits_bitmap(item.node)


def _suggestion(kind: str, labels: list[Item], remedies: list[Remedy]) -> Suggestion:
    nodes = nodes_of(labels)
    message = Text(f"uncached-label.{kind}", nodes=nodes)
    if len(labels) > len(nodes) == 1 and kind in ("own", "not-char"):
        message = Text("uncached-label.rich-text", nodes=nodes, runs=len(labels))
    is_idle = any(item.label and item.label.mode == "BITMAP" for item in labels)
    aside = Text("uncached-label.idle") if is_idle else None
    return Suggestion(nodes[0], message, remedies, nodes[1:], labels, aside=aside)
