"""The saved node behind a node of a tree. All the copies of a prefab's node have one origin, and share one edit."""

from collections.abc import Iterable
from typing import NamedTuple

from dclint.model.node import Node


class Origin(NamedTuple):
    file: str
    entry: int


def origin_of(node: Node) -> Origin:
    return Origin(node.file, node.entry)


def one_of_each_origin(nodes: Iterable[Node]) -> list[Node]:
    first: dict[Origin, Node] = {}
    for node in nodes:
        first.setdefault(origin_of(node), node)
    return list(first.values())
