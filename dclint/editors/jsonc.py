"""JSON with comments and trailing commas, edited by insertion alone so that every byte of the user's stays."""

import json
import re
import textwrap
from typing import Any

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?\*/|\A\ufeff", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_TOKEN = re.compile(rf"(?P<key>{_STRING})\s*:\s*|{_STRING}|[\[\]{{}}]")


def as_strict(text: str) -> str:
    """Plain JSON in which everything has the offset and the line that it has in `text`."""
    for extra in (_COMMENT, _TRAILING_COMMA):
        text = extra.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)
    return text


def prepend(text: str, key: str, values: list[Any]) -> str:
    """Puts values at the head of the list under a top-level key, which is added if need be."""
    strict = as_strict(text)
    start = _value_offsets(strict).get(key)
    if start is None:
        return _insert(text, strict, strict.index("{"), {key: values}, depth=0)
    return _insert(text, strict, start, values, depth=1)


def _insert(text: str, strict: str, opening: int, members: object, depth: int) -> str:
    """Puts the members of a list or an object right after the bracket at `opening`, indented as the file is."""
    first_indent = re.search(r'^([ \t]+)"', strict, re.MULTILINE)
    unit = first_indent[1] if first_indent else "  "
    without_brackets = json.dumps(members, ensure_ascii=False, indent=unit)[1:-2]
    is_empty = strict[opening + 1 :].lstrip()[0] in "]}"
    ending = f"\n{unit * depth}" if is_empty else ","
    inserted = textwrap.indent(without_brackets, unit * depth) + ending
    if "\r\n" in text:
        inserted = inserted.replace("\n", "\r\n")
    return text[: opening + 1] + inserted + text[opening + 1 :]


def _value_offsets(strict: str) -> dict[str, int]:
    """Where the value of each top-level key begins."""
    offsets, depth = {}, 0
    for token in _TOKEN.finditer(strict):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        elif token["key"] and depth == 1:
            offsets[json.loads(token["key"])] = token.end()
    return offsets
