"""The Labels of one file and the assets that its scripts hold, as small facts that the cache can keep."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypedDict

from dclint.engines.cocos.safety.lettering import what_char_spoils, with_effects
from dclint.engines.cocos.scene.document import Entry
from dclint.model.text import WRONG_SHAPE, InputError

# What decides which glyphs a Label puts on the sheet.
_FIELDS = (
    *("__type__", "_string", "_cacheMode", "_fontSize", "_font", "_fontFamily", "_color", "_maxWidth"),
    *("_enableOutline", "_outlineWidth", "_outlineColor"),
)
_OVERRIDDEN = ("_string", "_cacheMode", "_fontSize", "_color")
_EDITOR_LAYOUT = re.compile(rb"(?:\xef\xbb\xbf)?\[\r?\n  \{")
_ENTRY_START = b"\n  {"
_TYPE_END = 40  # the editor writes `__type__` first, so it lies within an entry's first bytes


class SavedLabel(TypedDict):
    node: int  # the entry
    file_id: str  # by which an instance overrides it
    fields: Entry
    keeps_its_look: bool
    has_neighbour: bool  # another Label among its siblings, or as its parent or child


class Override(TypedDict):
    file_id: str
    fields: Entry


class SavedTexts(TypedDict):
    labels: list[SavedLabel]
    overrides: list[Override]
    held: dict[str, list[str]]  # the uuids in the properties of each script class


class Entries:
    """A file's entries, each parsed only when it is needed. That takes the editor's own layout of the file."""

    def __init__(self, pieces: list[bytes], parse: Callable[[int], Entry]) -> None:
        self._pieces = pieces
        self._parse = parse
        self._parsed: dict[int, Entry] = {}

    @classmethod
    def in_bytes(cls, data: bytes) -> "Entries":
        pieces, decode = data.split(_ENTRY_START)[1:], json.JSONDecoder().raw_decode
        return cls(pieces, lambda number: decode("{" + pieces[number].decode())[0])

    @classmethod
    def of(cls, entries: list[Entry]) -> "Entries":
        """For another layout. The keys and the type of each entry stand in for its bytes."""
        keys = [f'"{entry.get("__type__")}" "' + '" "'.join(entry) + '"' for entry in entries]
        return cls([text.encode(errors="replace") for text in keys], entries.__getitem__)

    def __getitem__(self, number: int) -> Entry:
        if number not in self._parsed:
            self._parsed[number] = self._parse(number)
        return self._parsed[number]

    def at(self, reference: Entry | None) -> Entry:
        if not reference:
            return {}
        return self[reference["__id__"]] if "__id__" in reference else reference

    def having(self, word: bytes) -> list[Entry]:
        return [self[number] for number, piece in enumerate(self._pieces) if word in piece]

    def scripts(self) -> list[Entry]:
        return [self[number] for number, piece in enumerate(self._pieces) if b'"cc.' not in piece[:_TYPE_END]]


def saved_texts(data: bytes, parse: Callable[[bytes], list[Entry]]) -> SavedTexts:
    """A file that cannot be read has none. `check` reports that file itself."""
    try:
        is_plain = _EDITOR_LAYOUT.match(data) and b'"_lpos"' in data
        return texts_in(Entries.in_bytes(data) if is_plain else Entries.of(parse(data)))
    except (InputError, *WRONG_SHAPE):
        return SavedTexts(labels=[], overrides=[], held={})


def texts_in(entries: Entries) -> SavedTexts:
    held: dict[str, list[str]] = {}
    for script in entries.scripts():
        if uuids := list(_uuids_in(script)):
            held.setdefault(str(script.get("__type__")), []).extend(uuids)
    return SavedTexts(labels=_labels(entries), overrides=list(_overrides(entries)), held=held)


def _labels(entries: Entries) -> list[SavedLabel]:
    found = [entry for entry in entries.having(b'"_string"') if "_string" in entry and _is_label(entry)]
    outlines, shadows = (_by_node(entries.having(kind)) for kind in (b'"cc.LabelOutline', b'"cc.LabelShadow'))
    parents = {node: (entries[node].get("_parent") or {}).get("__id__") for node in _by_node(found)}
    labels_under = Counter(parents.values())
    labels = []
    for entry in found:
        node = entry["node"]["__id__"]
        fields = with_effects(entry, outlines.get(node), shadows.get(node))
        label = SavedLabel(
            node=node,
            file_id=entries.at(entry.get("__prefab")).get("fileId", ""),
            fields={field: fields[field] for field in _FIELDS if field in fields},
            keeps_its_look=what_char_spoils(fields) is None,
            has_neighbour=labels_under[parents[node]] > 1 or parents[node] in parents or node in labels_under,
        )
        labels.append(label)
    return labels


def _is_label(entry: Entry) -> bool:
    return bool(entry.get("node")) and ("_cacheMode" in entry or entry["__type__"] in ("cc.Label", "cc.RichText"))


def _by_node(components: Iterable[Entry]) -> dict[int, Entry]:
    return {component["node"]["__id__"]: component for component in components if component.get("node")}


def _overrides(entries: Entries) -> Iterator[Override]:
    """One for each component of each instance."""
    for instance in entries.having(b'"propertyOverrides"'):
        changed: dict[tuple[str, ...], Entry] = {}
        for reference in instance.get("propertyOverrides") or ():
            change = entries.at(reference)
            field = "".join(map(str, change.get("propertyPath") or ()))
            if field in _OVERRIDDEN and (target := entries.at(change.get("targetInfo")).get("localID")):
                changed.setdefault(tuple(target), {})[field] = change.get("value")
        yield from (Override(file_id=target[-1], fields=fields) for target, fields in changed.items())


def _uuids_in(value: Any) -> Iterator[str]:
    """Those of whole assets, which a prefab is."""
    if isinstance(value, dict):
        if "@" not in str(value.get("__uuid__", "@")):
            yield value["__uuid__"]
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _uuids_in(inner)
