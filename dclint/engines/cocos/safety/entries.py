"""A file's entries, each parsed only when it is needed. Few of them are Labels, and parsing is the slow part."""

import json
import re
from collections.abc import Callable

from dclint.engines.cocos.scene.document import Entry

_EDITOR_LAYOUT = re.compile(rb"(?:\xef\xbb\xbf)?\[\r?\n  \{")
_ENTRY_START = b"\n  {"  # in that layout, only entries begin two spaces in
_ENGINE_TYPE = re.compile(rb'\s*"__type__": "(?:cc\.|CC)')
_DECODE = json.JSONDecoder().raw_decode


class Entries:
    def __init__(self, data: bytes, pieces: list[bytes], parse: Callable[[int], Entry]) -> None:
        self._data = data
        self._pieces = pieces
        self._parse = parse
        self._parsed: dict[int, Entry] = {}

    @classmethod
    def in_bytes(cls, data: bytes) -> "Entries | None":
        """None unless the file is as the editor of Creator 3 saves it."""
        if not _EDITOR_LAYOUT.match(data) or b'"_lpos"' not in data:
            return None
        pieces = data.split(_ENTRY_START)[1:]
        return cls(data, pieces, lambda number: _DECODE("{" + pieces[number].decode())[0])

    @classmethod
    def of(cls, entries: list[Entry]) -> "Entries":
        """The type and the keys of each entry stand in for its bytes."""
        words = ([str(entry.get("__type__")), *entry, *map(str, entry.get("propertyPath") or ())] for entry in entries)
        pieces = [('"__type__": "' + '" "'.join(entry) + '"').encode(errors="replace") for entry in words]
        return cls(b"".join(pieces), pieces, entries.__getitem__)

    def __getitem__(self, number: int) -> Entry:
        if number not in self._parsed:
            self._parsed[number] = self._parse(number)
        return self._parsed[number]

    def at(self, reference: Entry | None) -> Entry:
        if not reference:
            return {}
        return self[reference["__id__"]] if "__id__" in reference else reference

    def having(self, word: bytes) -> list[Entry]:
        if word not in self._data:
            return []
        return [self[number] for number, piece in enumerate(self._pieces) if word in piece]

    def mentions(self, number: int, words: tuple[bytes, ...]) -> bool:
        return any(word in self._pieces[number] for word in words)

    def scripts(self) -> list[Entry]:
        """The editor writes the type first. Any other entry has to be parsed to tell."""
        likely = [self[number] for number, piece in enumerate(self._pieces) if not _ENGINE_TYPE.match(piece)]
        return [entry for entry in likely if not str(entry.get("__type__")).startswith(("cc.", "CC"))]
