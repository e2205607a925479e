"""What one file asks of the saved nodes that it shows. These facts hold no tree, so a project keeps them all."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from dclint.engines.cocos.safety.labels import text_component
from dclint.engines.cocos.safety.review import Review
from dclint.engines.cocos.safety.siblings import saved_children
from dclint.engines.cocos.safety.sorting import Overlap
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.model.blocks import Block, Row, Rows, merged_calls
from dclint.model.origin import Origin
from dclint.model.precedence import Earlier


class Lists(NamedTuple):
    outside: set[Origin]  # the nodes that have a copy under no list's Mask
    overlaps: set[Overlap]


class Parent(NamedTuple):
    earlier: Earlier | None  # what all its copies allow
    rows: list[Row]  # of each copy that draws

    def saving(self, order: Sequence[int]) -> int:
        """What the file would save if every copy had its children in this order."""
        return self._merged_calls(order) - self._merged_calls(sorted(order))

    def _merged_calls(self, order: Sequence[int]) -> int:
        drawn: list[Block | None] = []
        end = None
        for row in self.rows:
            if row.positions.start == end:  # the copies follow each other
                drawn.pop()
            else:
                drawn += [Block(None, None, 0), row.before]
            drawn += [*row.in_order(order), row.after]
            end = row.positions.stop
        return merged_calls(drawn)


class Uses:
    def __init__(self, review: Callable[[], Review]) -> None:
        self._review = review

    @cached_property
    def spoiled_by_char(self) -> dict[Origin, str]:
        review = self._review()
        answers = {origin: what_char_spoils(copies, review) for origin, copies in _of_prefabs(review).items()}
        return {origin: answer for origin, answer in answers.items() if answer}

    @cached_property
    def parents(self) -> dict[Origin, Parent]:
        review = self._review()
        draw_list = review.drawing.draw_list
        rows = Rows(draw_list.items, draw_list.batcher)
        parents = {}
        for origin, copies in _of_prefabs(review).items():
            if any(len(node.children) > 1 for node in copies):
                of_copies = [rows.of(saved_children(node) or ()) for node in copies]
                parents[origin] = Parent(constraints_of(copies, review), [row for row in of_copies if row.positions])
        return parents

    @cached_property
    def lists(self) -> Lists:
        sortings = self._review().sortings
        return Lists(sortings.outside_lists(), sortings.overlaps())


def _of_prefabs(review: Review) -> dict[Origin, list[SceneNode]]:
    return {origin: copies for origin, copies in review.copies.items() if origin.file.lower().endswith(".prefab")}


def what_char_spoils(copies: list[SceneNode], review: Review) -> str | None:
    texts = filter(None, map(text_component, copies))
    return next(filter(None, (review.labels.what_char_spoils(text) for text in texts)), None)


def constraints_of(copies: list[SceneNode], review: Review) -> Earlier | None:
    return joined([review.siblings.constraints(node) for node in copies])


def joined(constraints: Sequence[Earlier | None]) -> Earlier | None:
    """What all of them allow."""
    known = [earlier for earlier in constraints if earlier is not None]
    if len(known) < len(constraints):
        return None
    return [set().union(*places) for places in zip(*known, strict=True)]
