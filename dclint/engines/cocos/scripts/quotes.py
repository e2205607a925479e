"""The names that a project's scripts quote. A script that no node holds can reach a prefab or a node only so."""

import re
from functools import cached_property
from typing import TypedDict

from dclint.engines.cocos.scripts.switches import SUFFIXES
from dclint.files.tree import Tree

# A script is often named after its prefab, so a name that is imported or given to a class does not count.
_QUOTED_PATH = rb"""["'`](?<!from .)(?<!ccclass\(.)(?<!require\(.)([\w/\x80-\xff-]+)["'`]"""
_LARGEST_GAME_SCRIPT = 300_000  # bytes. A larger one is a library or a table of data.
_TEMPLATE = rb"`[\w/]*(?:\$\{[^{}`]*\}[\w/]*)+`"
_DISTINCTIVE = 8  # characters. Shorter names, such as "Label" or "title", are on too many nodes to tell anything.


class _Quoted(TypedDict):
    """Each is a list with spaces in between, which the cache loads quickly."""

    names: str  # the last part of each quoted path
    pieces: str  # of the names that a template puts together
    has_labels: bool


class Quotes:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    @cached_property
    def _by_script(self) -> dict[str, _Quoted]:
        return self._tree.survey("cocos-quoted-names", SUFFIXES, _quoted_in)

    def of(self, wanted: set[str]) -> dict[str, list[str]]:
        """The paths of the scripts that quote each of these names."""
        scripts: dict[str, list[str]] = {}
        for path, quoted in self._by_script.items():
            for name in wanted.intersection(quoted["names"].split()):
                scripts.setdefault(name, []).append(path)
        return scripts

    def of_label(self, name: str) -> list[str]:
        """The scripts that work with Labels, and quote this name or a piece of it."""
        if len(name) < _DISTINCTIVE:
            return []
        padded = f" {name} "
        return [
            path
            for path, names, pieces in self._with_labels
            if padded in names or any(piece in name for piece in pieces)
        ]

    @cached_property
    def _with_labels(self) -> list[tuple[str, str, list[str]]]:
        scripts = ((path, quoted) for path, quoted in self._by_script.items() if quoted["has_labels"])
        return [(path, f" {quoted['names']} ", quoted["pieces"].split()) for path, quoted in scripts]


def _quoted_in(data: bytes) -> _Quoted:
    if len(data) > _LARGEST_GAME_SCRIPT:
        return _Quoted(names="", pieces="", has_labels=False)
    names = {path.rpartition(b"/")[2] for path in re.findall(_QUOTED_PATH, data)}
    fixed_parts = re.sub(rb"\$\{[^{}]*\}|[`/]", b" ", b"".join(re.findall(_TEMPLATE, data)))
    pieces = {piece for piece in fixed_parts.split() if len(piece) >= _DISTINCTIVE}
    return _Quoted(names=_joined(names), pieces=_joined(pieces), has_labels=b"Label" in data or b"RichText" in data)


def _joined(words: set[bytes]) -> str:
    return b" ".join(sorted(words)).decode(errors="replace")
