"""A script's text, with comments and strings out of the way."""

import re
from typing import Any

_NOT_CODE = re.compile(
    r"""//[^\n]*
      | /\*.*?(?:\*/|\Z)
      | "(?:[^"\\\n]|\\.)*"
      | '(?:[^'\\\n]|\\.)*'
      | `(?:[^`\\]|\\.)*`
      | /(?:(?<=[(=,:]/)|(?<=[(=,:]\ /))(?:[^/\\\n]|\\.)+/  # a regular expression, which may hold quotes
    """,
    re.DOTALL | re.VERBOSE,
)
_PLACEHOLDER = re.compile(r"(\$\{[^{}]*\})")
_QUOTES = "\"'`"


class Source:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.text = b"\n".join(data.splitlines()).decode("utf-8-sig", errors="replace")
        self.strings: set[str] = set()  # each part of a path on its own
        self.memo: dict[object, Any] = {}  # for what other readers have found in it
        # As long as `text`, so that an offset holds in both.
        self.code = _NOT_CODE.sub(self._without_text, self.text)

    def _without_text(self, match: re.Match[str]) -> str:
        found = match[0]
        if found[0] in _QUOTES:
            self.strings.update(found[1:-1].split("/"))
        if found[0] != "`":
            return _blank(found)
        pieces = _PLACEHOLDER.split(found)
        pieces[::2] = map(_blank, pieces[::2])
        return "".join(pieces)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)


def _blank(text: str) -> str:
    return "\n".join([" " * len(line) for line in text.split("\n")])
