"""The Labels of one file and the assets that its scripts hold, as small facts that the cache can keep."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypedDict

from dclint.engines.cocos.safety.entries import Entries
from dclint.engines.cocos.safety.lettering import what_char_spoils, with_effects
from dclint.engines.cocos.scene.document import Entry
from dclint.model.text import WRONG_SHAPE, InputError

# What decides which glyphs a Label puts on the sheet.
_FIELDS = (
    *("__type__", "_string", "_cacheMode", "_fontSize", "_font", "_fontFamily", "_color", "_maxWidth"),
    *("_enableOutline", "_outlineWidth", "_outlineColor"),
)
_OVERRIDDEN = ("_string", "_cacheMode", "_fontSize", "_color")
_OVERRIDDEN_WORDS = tuple(f'"{field}"'.encode() for field in _OVERRIDDEN)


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


class FileFacts(TypedDict):
    checksum: str  # of the file's bytes
    held: dict[str, list[str]]  # the uuids in the properties of each script class
    texts: str  # SavedTexts as JSON, which most runs only compare. Empty when there are none.


def facts_of(data: bytes, parse: Callable[[bytes], list[Entry]]) -> FileFacts:
    """A file that cannot be read holds nothing. `check` reports that file itself."""
    facts = FileFacts(checksum=f"{len(data)}-{zlib.crc32(data)}", held={}, texts="")
    with suppress(InputError, *WRONG_SHAPE):
        entries = Entries.in_bytes(data) or Entries.of(parse(data))
        for script in entries.scripts():
            if uuids := list(_uuids_in(script)):
                facts["held"].setdefault(str(script.get("__type__")), []).extend(uuids)
        texts = texts_in(entries)
        if texts["labels"] or texts["overrides"]:
            facts["texts"] = json.dumps(texts, separators=(",", ":"))
    return facts


def texts_in(entries: Entries) -> SavedTexts:
    return SavedTexts(labels=_labels(entries), overrides=list(_overrides(entries)))


def _labels(entries: Entries) -> list[SavedLabel]:
    found = [entry for entry in entries.having(b'"_string"') if "_string" in entry and _is_label(entry)]
    if not found:
        return []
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
            if "__id__" in reference and not entries.mentions(reference["__id__"], _OVERRIDDEN_WORDS):
                continue
            change = entries.at(reference)
            field = "".join(map(str, change.get("propertyPath") or ()))
            if field in _OVERRIDDEN and (target := entries.at(change.get("targetInfo")).get("localID")):
                changed.setdefault(tuple(target), {})[field] = change.get("value")
        yield from (Override(file_id=target[-1], fields=fields) for target, fields in changed.items())


def _uuids_in(value: Any) -> Iterator[str]:
    """Those of whole assets, which a prefab is."""
    if isinstance(value, dict):
        uuid = value.get("__uuid__")
        if isinstance(uuid, str) and "@" not in uuid:
            yield uuid
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _uuids_in(inner)
