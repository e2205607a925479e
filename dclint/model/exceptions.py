"""The config's `exceptions`: findings that a team has accepted, for a reason."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from dclint.model.globs import Globs


class NodeException(NamedTuple):
    rule: str  # empty for every rule
    node: str  # a glob on the node path
    line: int


class Exceptions:
    """Those that have one `file` pattern. All the files that it matches share this object."""

    def __init__(self, entries: Sequence[NodeException]) -> None:
        self.entries = entries

    @cached_property
    def _globs(self) -> Globs:
        return Globs([entry.node for entry in self.entries])

    def covering(self, rule: str, node_path: str) -> list[NodeException]:
        matching = (self.entries[number] for number in self._globs.matching(node_path))
        return [entry for entry in matching if entry.rule in ("", rule)]

    @cached_property
    def _digest(self) -> int:
        return zlib.crc32(repr(self.entries).encode(errors="replace"))

    def __repr__(self) -> str:
        """Short, because the settings of every file go into the key of a stored result."""
        return f"Exceptions({len(self.entries)}, {self._digest})"


def lines_excepting(rule: str, node_path: str, groups: Iterable[Exceptions]) -> list[int]:
    return [entry.line for group in groups for entry in group.covering(rule, node_path)]
