"""The places in a C# script that instantiate something, and the parents that they give it."""

import re
from typing import NamedTuple

from dclint.engines.unity.assets.source_text import without_comments, without_comments_or_strings
from dclint.formats.braces import Braces, Span

_INSTANTIATE = re.compile(r"(?:(?P<reference>\w+)\.InstantiateAsync|\bInstantiate(?:<[\w.]+>)?)\s*\(")
_PARENT_SET = re.compile(r"\.SetParent\s*\(|\.parent\s*=(?!=)\s*(?P<parent>[^;]+)")
# By the number of arguments after the original: (parent), (parent, keep position) and (position, rotation, parent).
_POSITION_OF_PARENT = {1: 0, 2: 0, 3: 2}
_MAX_ALIASES = 3


class Spawn(NamedTuple):
    """The expressions have their local variables and properties replaced by what those stand for."""

    line: int
    original: str
    parent: str
    repeats: bool


class Spawns:
    def __init__(self, text: str) -> None:
        self._text = without_comments(text)
        self._code = without_comments_or_strings(text)
        self._braces = Braces(self._code)

    def all(self) -> list[Spawn]:
        return [spawn for call in _INSTANTIATE.finditer(self._code) if (spawn := self._spawn(call))]

    def _spawn(self, call: re.Match[str]) -> Spawn | None:
        arguments = [span for span in self._braces.arguments(call.end() - 1) if span.end > span.start]
        if call["reference"]:
            arguments.insert(0, Span(*call.span("reference")))
        if not arguments:
            return None
        original, *others = arguments
        parent = self._parent_set_after(call.end())
        if parent is None and len(others) in _POSITION_OF_PARENT:
            parent = others[_POSITION_OF_PARENT[len(others)]]
        if parent is None:
            return None
        line = self._code.count("\n", 0, call.start()) + 1
        return Spawn(line, self._resolved(original), self._resolved(parent), self._repeats(call.start()))

    def _parent_set_after(self, offset: int) -> Span | None:
        """Up to the end of the method, or the next thing that it instantiates."""
        method, following = self._braces.method_at(offset), _INSTANTIATE.search(self._code, offset)
        end = min(method.body.end if method else offset, following.start() if following else len(self._code))
        found = _PARENT_SET.search(self._code, offset, end)
        if found is None:
            return None
        if found["parent"]:
            return Span(*found.span("parent"))
        return next(iter(self._braces.arguments(found.end() - 1)), None)

    def _repeats(self, offset: int) -> bool:
        method = self._braces.method_at(offset)
        calls = self._calls_of(method.name) if method else []
        return any(self._braces.loops_at(place) for place in (offset, *calls))

    def _calls_of(self, method: str) -> list[int]:
        """The offsets of their parentheses. A call, unlike the declaration, is inside a method."""
        mentions = re.finditer(rf"(?<![\w.]){re.escape(method)}\(", self._code)
        return [mention.end() - 1 for mention in mentions if self._braces.method_at(mention.start())]

    def _resolved(self, span: Span, aliases: int = _MAX_ALIASES) -> str:
        expression = self._text[span.start : span.end].strip().removeprefix("this.")
        name = re.match(r"\w+", expression)
        value = self._value_of(name[0], span.start) if name and aliases else None
        if name is None or value is None:
            return expression
        return self._resolved(value, aliases - 1) + expression[name.end() :]

    def _value_of(self, name: str, offset: int) -> Span | None:
        """Of a local variable, a parameter, a property, or a field that is loaded from Resources."""
        method = self._braces.method_at(offset)
        if method:
            assigned = list(
                re.compile(rf"\w\s+{name}\s*=(?![=>])([^;]+)").finditer(self._code, method.body.start, offset)
            )
            if assigned:
                return Span(*assigned[-1].span(1))
            names = [self._braces.text(span).partition("=")[0].split()[-1:] for span in method.parameters]
            calls = self._calls_of(method.name)
            if [name] in names and calls:
                return dict(enumerate(self._braces.arguments(calls[0]))).get(names.index([name]))
        getter = rf"\b{name}\s*(?:=>|\{{\s*get\s*(?:=>|\{{\s*return\b)|=(?=[^;=]*Resources\.Load))([^;]+)"
        found = re.search(getter, self._code)
        return Span(*found.span(1)) if found else None
