"""A scene or prefab file: one flat JSON array whose entries refer to each other by index."""

from __future__ import annotations

import json
import re
from itertools import accumulate
from typing import Any

from dclint.files.decode import as_json, as_text
from dclint.model.text import InputError

Entry = dict[str, Any]

_REFERENCE = re.compile(rb'"__id__": ?(-?\d{1,18})')
_EDITOR_ENTRY = re.compile(r"\n  \{")
_ROOT_FIELDS = {"cc.SceneAsset": "scene", "cc.Prefab": "data"}


class Document:
    def __init__(self, path: str, entries: list[Entry], data: bytes = b"") -> None:
        self.path = path
        self.entries = entries
        self.data = data  # empty for the prefab of a model file
        self.root = _root_of(entries)
        self.is_scene = entries[self.root].get("__type__") == "cc.Scene"
        self._places: list[tuple[int, int]] = []

    @classmethod
    def parse(cls, path: str, data: bytes) -> Document:
        entries = as_json(data)
        if not entries or not isinstance(entries, list) or set(map(type, entries)) != {dict}:
            raise InputError("cocos.not-a-document")
        ids = list(map(int, _REFERENCE.findall(data)))
        if ids and not 0 <= min(ids) <= max(ids) < len(entries):
            dangling = next(id for id in ids if not 0 <= id < len(entries))
            raise InputError("cocos.dangling-id", id=dangling, entries=len(entries))
        document = cls(path, entries, data)
        root = entries[document.root]
        if "_trs" in root or ("_contentSize" in root and "_anchorPoint" in root and "_lpos" not in root):
            raise InputError("cocos.version-2")
        return document

    def place(self, entry: int) -> tuple[int, int]:
        """The line and column at which an entry begins."""
        if not self.data:
            return 1, 1
        if not self._places:
            text = as_text(self.data)
            starts = entry_offsets(text, len(self.entries))
            newlines = (text.count("\n", *span) for span in zip([0, *starts], starts, strict=False))
            line_start, previous = -1, 0
            for start, lines in zip(starts, accumulate(newlines), strict=True):
                line_start, previous = max(line_start, text.rfind("\n", previous, start)), start
                self._places.append((lines + 1, start - line_start))
        return self._places[entry]


def entry_offsets(text: str, entries: int) -> list[int]:
    # In the editor's indentation, only entries begin two spaces in. Any other layout needs a second parse.
    starts = [match.end() - 1 for match in _EDITOR_ENTRY.finditer(text)]
    if len(starts) == entries:
        return starts
    starts, end, skip = [], 0, json.JSONDecoder().raw_decode
    for _ in range(entries):
        starts.append(text.index("{", end))
        end = skip(text, starts[-1])[1]
    return starts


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
