"""The shortest names by which a reader can tell a file's nodes apart."""

from collections import Counter
from functools import cached_property
from itertools import islice

from dclint.model.draw_list import DrawList
from dclint.model.node import Node

_LONGEST = 4  # a name that needs more parts than this is given whole


class ShortNames:
    def __init__(self, draw_list: DrawList) -> None:
        self._draw_list = draw_list
        self._names: dict[Node, str] = {}
        self._tails: dict[tuple[str, int], Counter[tuple[str, ...]]] = {}  # by name and length

    def __call__(self, value: object) -> str:
        if not isinstance(value, Node):
            return str(value)
        if value not in self._names:
            self._names[value] = self._shortest(value)
        return self._names[value]

    def _shortest(self, node: Node) -> str:
        if len(self._by_name.get(node.name, ())) <= 1:
            return node.name or node.path
        for length in range(1, _LONGEST + 1):
            tail = _tail(node, length)
            if len(tail) == length and self._tails_of(node.name, length)[tail] <= 1:
                return min("/".join(reversed(tail)), node.path, key=len)
        return node.path

    def _tails_of(self, name: str, length: int) -> Counter[tuple[str, ...]]:
        if (name, length) not in self._tails:
            # The copies of one prefab node are one node to whoever edits it.
            saved = {(_tail(node, length), (node.file, node.entry)) for node in self._by_name.get(name, ())}
            self._tails[name, length] = Counter(tail for tail, _ in saved)
        return self._tails[name, length]

    @cached_property
    def _by_name(self) -> dict[str, list[Node]]:
        nodes: dict[str, list[Node]] = {}
        for node in self._draw_list.all_nodes():
            nodes.setdefault(node.name, []).append(node)
        return nodes


def _tail(node: Node, length: int) -> tuple[str, ...]:
    """The names of the node and of those above it."""
    return tuple([outer.name for outer in islice(node.lineage(), length)])
