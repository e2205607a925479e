"""A script's text, searched as it stands. To blank every comment and string first would slow a plain run."""

import re

_LOOK_BACK = 120  # characters; a minified script is all one line
_COMMENTED = re.compile(r"\s*(?://|/?\*(?!.*\*/))")


class ScriptText:
    def __init__(self, data: bytes) -> None:
        self.text = data.decode("utf-8-sig", errors="replace")

    def find(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Skips lines that begin as a comment. Any other comment counts as code, which errs on the safe side."""
        return [found for found in pattern.finditer(self.text) if not _COMMENTED.match(self.line_before(found.start()))]

    def line_before(self, offset: int) -> str:
        return self.text[max(0, offset - _LOOK_BACK) : offset].rpartition("\n")[2]

    def line_around(self, found: re.Match[str]) -> str:
        after = self.text[found.start() : found.end() + _LOOK_BACK].partition("\n")[0]
        return self.line_before(found.start()) + after

    def line_of(self, found: re.Match[str]) -> int:
        return self.text.count("\n", 0, found.start()) + 1
