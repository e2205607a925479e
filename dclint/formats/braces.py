"""The blocks, calls and loops of code in TypeScript, JavaScript or C#. Its comments and strings must be blanked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_PARENTHESES = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_CALLBACK = r"\s*(?:async\s*)?(?:function\s*\w*\s*)?(?:\([^()]*\)|[\w$]+)\s*(?:=>)?"
_CALLBACK_ARGUMENT = re.compile(rf"(?<![\w$.])(?P<receiver>[\w$.]+)\.\w+\((?:[^;{{}}\n]*,)?{_CALLBACK}\s*\Z")
_LOOP = re.compile(rf"(?:\b(?:for|foreach|while)\s*{_PARENTHESES}|\bdo|\.(?:[fF]orEach|map|each)\({_CALLBACK})\s*\Z")
# `name(...)`, `name: function (...)` or `name = (...) =>`, perhaps with a return type.
_METHOD = re.compile(
    rf"(?<![\w$.])(?P<name>[\w$]+)\s*(?:[:=]\s*(?:async\b\s*)?(?:function\b\s*\w*\s*)?)?(?:<[\w, ]+>)?"
    rf"(?P<parameters>{_PARENTHESES})\s*(?::[^{{}};=()]+)?(?:=>\s*)?\Z"
)
_KEYWORDS = ("if", "for", "foreach", "while", "switch", "catch", "function", "async", "using", "lock", "with")
_LONGEST_HEADER = 300  # characters


class Span(NamedTuple):
    start: int
    end: int


class Method(NamedTuple):
    name: str
    parameters: list[Span]
    body: Span


class Braces:
    def __init__(self, code: str) -> None:
        self.code = code
        self._blocks: list[Span] = []  # inner ones before those around them
        opened = []
        for brace in re.finditer(r"[{}]", code):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                self._blocks.append(Span(opened.pop(), brace.end()))

    def text(self, span: Span) -> str:
        return self.code[span.start : span.end]

    def method_at(self, offset: int) -> Method | None:
        """The innermost function that has a name."""
        for block in self._around(offset):
            header = self._header(_METHOD, block)
            if header and header["name"] not in _KEYWORDS:
                return Method(header["name"], self.arguments(header.start("parameters")), block)
        return None

    def loops_at(self, offset: int) -> list[str]:
        """The headers of the loops around the offset, the innermost first."""
        line = max(self.code.rfind("\n", 0, offset), offset - _LONGEST_HEADER, 0)
        without_braces = _LOOP.search(self.code, line, offset)
        headers = (without_braces, *(self._header(_LOOP, block) for block in self._around(offset)))
        return [header[0] for header in headers if header]

    def receivers_at(self, offset: int) -> list[Span]:
        """For each callback around the offset, the innermost first: what comes before `.method(..., callback)`."""
        headers = (self._header(_CALLBACK_ARGUMENT, block) for block in self._around(offset))
        return [Span(*header.span("receiver")) for header in headers if header]

    def arguments(self, parenthesis: int) -> list[Span]:
        """Those of the call or declaration whose list opens at this offset, without the space around each."""
        found = []
        start, depth = parenthesis + 1, 0
        for mark in re.compile(r"[(\[{,}\])]").finditer(self.code, start):
            if mark[0] in "([{":
                depth += 1
            elif depth:
                depth -= mark[0] != ","
            else:
                found.append(self._trimmed(start, mark.start()))
                start = mark.end()
                if mark[0] != ",":
                    break
        return found

    def _trimmed(self, start: int, end: int) -> Span:
        text = self.code[start:end]
        if not text.strip():  # a string, which has been blanked
            return Span(start, end)
        return Span(end - len(text.lstrip()), start + len(text.rstrip()))

    def _around(self, offset: int) -> Iterator[Span]:
        return (block for block in self._blocks if block.start < offset < block.end)

    def _header(self, pattern: re.Pattern[str], block: Span) -> re.Match[str] | None:
        return pattern.search(self.code, max(0, block.start - _LONGEST_HEADER), block.start)
