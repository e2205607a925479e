"""Unity's text serialisation: one YAML document for each object.

Scalars stay strings, since typed loaders misread them: the guid of the built-in meshes is a valid float.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from _ruamel_yaml import CParser
from ruamel.yaml import events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from dclint.engines.unity.root import is_binary
from dclint.files.decode import as_text, refuse_conflict, refuse_placeholder
from dclint.model.text import InputError

Fields = dict[str, Any]

HEADER = re.compile(r"\n--- !u!\d+ &(-?\d{1,20})( stripped)?")
_MAX_NESTING = 200
_OPENS = (events.MappingStartEvent, events.SequenceStartEvent)


class Ref(NamedTuple):
    """A reference to an object. A null reference is read as None."""

    id: int
    guid: str  # of the asset that holds the object
    file: str = ""  # in place of the guid, for an object in the file that holds the reference


class Document(NamedTuple):
    kind: str  # the class name
    id: int
    fields: Fields
    line: int = 0
    stripped: bool = False  # a stand-in for an object inside a prefab instance


def read_documents(data: bytes, path: str) -> Iterator[Document]:
    if is_binary(data):
        raise InputError("unity.binary")
    refuse_placeholder(data)
    text = as_text(data).replace("\r\n", "\n").replace("\r", "\n")
    refuse_conflict(text)
    text = "\n" + text  # a header may stand on the first line
    headers = HEADER.finditer(text)
    line = position = 0
    for value in _values(HEADER.sub("\n---", text)[1:], path):
        header = next(headers, None)
        if header is None:
            raise InputError("unity.not-serialised")
        line += text.count("\n", position, header.end())
        position = header.end()
        if not isinstance(value, dict) or [type(fields) for fields in value.values()] != [dict]:
            raise InputError("unity.broken-object", line=line)
        ((kind, fields),) = value.items()
        yield Document(kind, int(header[1]), fields, line, bool(header[2]))
    if not line:
        raise InputError("unity.not-serialised")


def read_meta(data: bytes) -> Fields:
    """The import settings in a .meta file."""
    importers = (fields for meta in _values(as_text(data), "") for fields in meta.values() if isinstance(fields, dict))
    return next(importers, {})


def _values(text: str, path: str) -> Iterator[Any]:
    try:
        yield from _build(CParser(text), path)
    except MarkedYAMLError as error:
        raise InputError("error.broken-yaml", line=error.problem_mark.line + 1, cause=error.problem) from None
    except YAMLError as error:
        raise InputError("error.broken-yaml", line=1, cause=str(error).partition("\n")[0]) from None


def _build(parser: Any, path: str) -> Iterator[Any]:
    """Each document's value. An open mapping is held as a list of its keys and values in turn."""
    scalar, mapping_end, sequence_end = events.ScalarEvent, events.MappingEndEvent, events.SequenceEndEvent
    enclosing: list[list[Any]] = []
    current: list[Any] = []
    for event in iter(parser.get_event, None):
        kind = type(event)
        if kind is scalar:
            current.append(event.value)
        elif kind is mapping_end:
            value = _mapping(current, path)
            current = enclosing.pop()
            current.append(value)
        elif kind is sequence_end:
            enclosing[-1].append(current)
            current = enclosing.pop()
        elif kind is events.DocumentEndEvent:
            yield current.pop()
        elif kind is events.AliasEvent or len(enclosing) > _MAX_NESTING:
            raise InputError("unity.foreign-yaml", line=event.start_mark.line + 1, limit=_MAX_NESTING)
        elif kind in _OPENS:
            enclosing.append(current)
            current = []


def _mapping(parts: list[Any], path: str) -> Fields | Ref | None:
    fields = dict(zip(parts[::2], parts[1::2], strict=True))
    if "fileID" in fields and (id := fields["fileID"]).removeprefix("-").isdecimal():
        guid = fields.get("guid", "").lower()
        return None if id == "0" else Ref(int(id), guid, "" if guid else path)
    if len(fields) * 2 < len(parts):  # old materials repeat a key for each property
        fields["repeats"] = parts
    return fields
