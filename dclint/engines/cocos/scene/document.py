"""A scene or prefab file: one flat JSON array whose entries refer to each other by index."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any

from dclint.files.decode import as_json, as_text
from dclint.model.text import InputError

Entry = dict[str, Any]

_ROOT_FIELDS = {"cc.SceneAsset": "scene", "cc.Prefab": "data"}


class Document:
    def __init__(self, path: str, entries: list[Entry], data: bytes = b"") -> None:
        self.path = path
        self.entries = entries
        self.data = data  # empty for the prefab of a model file
        self.root = _root_of(entries)
        self.is_scene = entries[self.root].get("__type__") == "cc.Scene"

    @classmethod
    def parse(cls, path: str, data: bytes) -> Document:
        entries = as_json(data)
        if not entries or not isinstance(entries, list) or set(map(type, entries)) != {dict}:
            raise InputError("cocos.not-a-document")
        _refuse_dangling_ids(data, len(entries))
        return cls(path, entries, data)

    @property
    def is_of_version_2(self) -> bool:
        """There a node holds what 3.x moved into components."""
        root = self.entries[self.root]
        return "_trs" in root or ("_contentSize" in root and "_anchorPoint" in root and "_lpos" not in root)

    def saved_names(self, entry: int, field: str) -> tuple[str, ...]:
        """The names under which the file holds a field of 3.x. An edit must write them all."""
        return (field,)

    def place(self, entry: int) -> tuple[int, int]:
        """The line and column at which an entry begins."""
        return self._places[entry] if self.data else (1, 1)

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        # In the editor's indentation, only entries begin two spaces in. Any other layout needs a second parse.
        *before, _ = self.data.split(b"\n  {")
        if len(before) != len(self.entries):
            return list(_parsed_places(as_text(self.data), len(self.entries)))
        return [(line + 1, 3) for line in accumulate(piece.count(b"\n") + 1 for piece in before)]


def _refuse_dangling_ids(data: bytes, entries: int) -> None:
    """Only an id that is negative, or has as many digits as the number of entries, is looked at."""
    digits = len(str(entries))
    for id in map(int, dict.fromkeys(re.findall(rb'"__id__": ?(-\d{1,18}|\d{%d,18})' % digits, data))):
        if not 0 <= id < entries:
            raise InputError("cocos.dangling-id", id=id, entries=entries)


def _parsed_places(text: str, entries: int) -> Iterator[tuple[int, int]]:
    decoder = json.JSONDecoder()
    line, line_start = 1, -1
    previous = end = 0
    for _ in range(entries):
        start = text.index("{", end)
        line += text.count("\n", previous, start)
        line_start = max(line_start, text.rfind("\n", previous, start))
        yield line, start - line_start
        previous = start
        _, end = decoder.raw_decode(text, start)


def _root_of(entries: list[Entry]) -> int:
    kind = entries[0].get("__type__")
    if kind in ("cc.Scene", "cc.Node"):
        return 0
    if kind not in _ROOT_FIELDS:
        raise InputError("cocos.not-a-document")
    root: int = entries[0].get(_ROOT_FIELDS[kind], {"__id__": 1})["__id__"]
    if entries[root].get("__type__") not in ("cc.Scene", "cc.Node"):
        raise InputError("cocos.not-a-document")
    return root
