"""What one file asks of the prefabs' nodes that it shows. The facts are JSON, by prefab, so the cache can keep them."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from dclint.engines.cocos.safety.labels import text_component
from dclint.engines.cocos.safety.review import Review
from dclint.engines.cocos.safety.siblings import saved_children
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.model.order.blocks import Block, Row, Rows, merged_calls
from dclint.model.order.origin import Origin
from dclint.model.order.precedence import Earlier

ByEntry = dict[str, Any]
ByPrefab = dict[str, ByEntry]


def spoiled_by_char(review: Review, prefabs: set[str]) -> ByPrefab:
    """What CHAR would spoil, for each Label that has such a thing."""
    facts: ByPrefab = {}
    for origin, copies in _copies_of(prefabs, review):
        if spoiled := what_char_spoils(copies, review):
            facts.setdefault(origin.file, {})[str(origin.entry)] = spoiled
    return facts


def parents(review: Review, prefabs: set[str]) -> ByPrefab:
    """For each node with several children: the orders that all its copies allow, and the row of each that draws."""
    draw_list = review.drawing.draw_list
    rows = Rows(draw_list.items, draw_list.batcher)
    facts: ByPrefab = {}
    for origin, copies in _copies_of(prefabs, review):
        if any(len(node.children) > 1 for node in copies):
            earlier = constraints_of(copies, review)
            parent: dict[str, Any] = {"earlier": None, "rows": []}
            if earlier is not None:
                drawn = [rows.of(saved_children(node) or ()) for node in copies]
                parent = {"earlier": list(map(sorted, earlier)), "rows": _as_json(drawn)}
            facts.setdefault(origin.file, {})[str(origin.entry)] = parent
    return facts


def lists(review: Review, prefabs: set[str]) -> ByPrefab:
    """The nodes that have a copy under no list's Mask, and the overlaps under those Masks."""
    outside, overlaps = review.sortings.outside_lists, sorted(review.sortings.overlaps)
    return {
        prefab: {
            "outside": [origin.entry for origin in outside if origin.file == prefab],
            "overlaps": [overlap for overlap in overlaps if overlap.under.file == prefab],
        }
        for prefab in prefabs
    }


def _copies_of(prefabs: set[str], review: Review) -> Iterator[tuple[Origin, list[SceneNode]]]:
    return ((origin, copies) for origin, copies in review.copies.items() if origin.file in prefabs)


def what_char_spoils(copies: list[SceneNode], review: Review) -> str | None:
    for text in filter(None, map(text_component, copies)):
        if spoiled := review.labels.what_char_spoils(text):
            return spoiled
    return None


def constraints_of(copies: list[SceneNode], review: Review) -> Earlier | None:
    return joined([review.siblings.constraints(node) for node in copies])


def joined(constraints: Sequence[Sequence[Any] | None]) -> Earlier | None:
    """What all of them allow."""
    known = [earlier for earlier in constraints if earlier is not None]
    if len(known) < len(constraints):
        return None
    return [set().union(*places) for places in zip(*known, strict=True)]


def _as_json(rows: list[Row]) -> list[Any]:
    """Each key becomes a number."""
    numbers: dict[Hashable, int | None] = {None: None}

    def numbered(block: Block | None) -> Block | None:
        if block is None:
            return None
        first, last = (numbers.setdefault(key, len(numbers)) for key in (block.first, block.last))
        return Block(first, last, block.calls)

    return [
        [list(map(numbered, (row.before, *row.blocks, row.after))), row.positions.start, row.positions.stop]
        for row in rows
        if row.positions
    ]


def saving(rows: list[Any], order: Sequence[int]) -> int:
    """What a file with these rows would save if every copy had its children in this order."""
    return _merged_calls(rows, order) - _merged_calls(rows, sorted(order))


def _merged_calls(rows: list[Any], order: Sequence[int]) -> int:
    drawn: list[Block | None] = []
    end = None
    for saved, start, stop in rows:
        before, *blocks, after = [Block(*block) if block else None for block in saved]
        if start == end:  # the copies follow each other
            drawn.pop()
        else:
            drawn += [Block(None, None, 0), before]
        drawn += [*[blocks[place] for place in order], after]
        end = stop
    return merged_calls(drawn)
