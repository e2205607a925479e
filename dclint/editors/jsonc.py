"""JSON with comments and trailing commas, edited by insertion alone so that every byte of the user's stays."""

import json
import re
import textwrap
from typing import Any

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?\*/|\A\ufeff", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_TOKEN = re.compile(rf"({_STRING})\s*:\s*|{_STRING}|[\[\]{{}}]")


def as_strict(text: str) -> str:
    """Plain JSON in which everything has the offset and the line that it has in `text`."""
    for extra in (_COMMENT, _TRAILING_COMMA):
        text = extra.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)
    return text


def prepend(text: str, key: str, values: list[Any]) -> str:
    """Puts values at the head of the list under a top-level key, which is added if need be."""
    strict = as_strict(text)
    unit = indented[1] if (indented := re.search(r'^([ \t]+)"', strict, re.MULTILINE)) else "  "
    start = _value_offsets(strict).get(key)
    opening, addition, depth = (strict.index("{"), {key: values}, 0) if start is None else (start, values, 1)
    inside = json.dumps(addition, ensure_ascii=False, indent=unit)[1:-2]
    is_empty = strict[opening + 1 :].lstrip()[0] in "]}"
    inserted = textwrap.indent(inside, unit * depth) + (f"\n{unit * depth}" if is_empty else ",")
    if "\r\n" in text:
        inserted = inserted.replace("\n", "\r\n")
    return text[: opening + 1] + inserted + text[opening + 1 :]


def _value_offsets(strict: str) -> dict[str, int]:
    """Where the value of each top-level key begins."""
    offsets, depth = {}, 0
    for token in _TOKEN.finditer(strict):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[1] and depth == 1:
            offsets[json.loads(token[1])] = token.end()
    return offsets
