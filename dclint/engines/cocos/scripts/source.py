"""A script's text, with comments and strings out of the way."""

import re

_NOT_CODE = re.compile(
    r"""//[^\n]*
      | /\*.*?(?:\*/|\Z)
      | "(?:[^"\\\n]|\\.)*"
      | '(?:[^'\\\n]|\\.)*'
      | `(?:[^`\\]|\\.)*`
      | (?<=[(=,:])\ ?/(?![/*])(?:[^/\\\n]|\\.)+/  # a regular expression, which may hold quotes
    """,
    re.DOTALL | re.VERBOSE,
)
_PLACEHOLDER = re.compile(r"(\$\{[^{}]*\})")
_ANY_BUT_NEWLINE = re.compile(r"[^\n]")


class Source:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.text = b"\n".join(data.splitlines()).decode("utf-8-sig", errors="replace")
        self.strings: set[str] = set()
        # As long as `text`, so that an offset holds in both.
        self.code = _NOT_CODE.sub(self._blanked, self.text)

    def _blanked(self, match: re.Match[str]) -> str:
        found = match[0]
        if found[0] in "\"'`":
            self.strings.update(found[1:-1].split("/"))
        pieces = _PLACEHOLDER.split(found) if found[0] == "`" else [found]
        return "".join(piece if number % 2 else _ANY_BUT_NEWLINE.sub(" ", piece) for number, piece in enumerate(pieces))

    def line_and_column(self, offset: int) -> tuple[int, int]:
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
