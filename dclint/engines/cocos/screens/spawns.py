"""The places in a script that make a node, and the parents that they give it. Only the source is read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dclint.engines.cocos.scripts.source import Source
from dclint.engines.cocos.scripts.trace import CHAIN
from dclint.formats.braces import Braces, Span

# `instantiate`, or a helper or pool that is handed a property named like a prefab.
_MAKES = r"(?<![\w$])(?:(?P<instantiate>[iI]nstantiate\w*)\s*\(|[\w$]+\((?=[^()\n]*\bthis\.\w*(?:[pP]re|[iI]tem)))"
ASSIGNS = r"\s*(?::[\w.<>\[\]| ]+)?=(?![=>])"  # after a name, perhaps with its type
_ASSIGNED_TO = rf"(?<![\w$.])([\w$.]+(?:\[[^\[\]]*\])?){ASSIGNS}[^;=\n]*\Z"
_VALUE = r"\s*(?P<value>(?:[^;\n]|\n(?=\s*\.))*)"  # a chain may go on in the next line
_CHOICE = re.compile(r"\?(?![.?])\s*([^:]+?)\s*:\s*(.+)")
_PASSED_TO = r"(?<![\w$.])({chain})[!?]*\.(?:{methods})\(\s*(?:[\w$]+\.)*\Z"
_RETURNED = r"\breturn\b[^;\n]*\Z"
_ADDS = "addChild|insertChild"
_MAX_CALLS = 2  # how many calls of the script's own methods are followed
_LONGEST_LINE = 200  # characters


class Spawn(NamedTuple):
    offset: int
    arguments: list[Span]  # one of them is what it copies
    is_instantiate: bool  # False for a helper, which may do something else
    parents: list[Span]  # the expressions that may be the new node's parent
    delegates: list[Span]  # those of the components that it is handed to, which may be lists
    loops: list[str]  # the headers of the loops in which it runs


def with_plain_this(source: Source) -> Source:
    """Callbacks reach the component through `self`, `that` or `_this`."""
    return Source(source.path, re.sub(r"(?<![\w$.])(?:self|that|_this)\.", "this.", source.text).encode())


class Spawns:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.braces = Braces(source.code)
        self._code = source.code
        self.all = [self._spawn(call) for call in re.finditer(_MAKES, source.code)]

    def values_of(self, variable: str, offset: int) -> list[Span]:
        """What a local variable is given, from its declaration up to this offset. Either side of a `?:` counts."""
        method = self.braces.method_at(offset)
        assignment = re.compile(
            rf"(?:\b(?P<declared>let|var|const)\s+)?(?<![\w$.]){re.escape(variable)}{ASSIGNS}{_VALUE}"
        )
        values: list[Span] = []
        for found in assignment.finditer(self._code, method.body.start if method else 0, offset):
            if found["declared"]:
                values.clear()
            choice = _CHOICE.search(self._code, *found.span("value"))
            values += [Span(*choice.span(1)), Span(*choice.span(2))] if choice else [Span(*found.span("value"))]
        return values

    def arguments_for(self, parameter: str, offset: int) -> list[Span]:
        """What the script's own calls pass to the method around this offset."""
        method = self.braces.method_at(offset)
        if method is None:
            return []
        names = [re.split(r"[^\w$]", self.braces.text(span))[0] for span in method.parameters]
        if parameter not in names:
            return []
        position = names.index(parameter)
        calls = (self.braces.arguments(call.end() - 1) for call in self._calls_of(method.name))
        return [arguments[position] for arguments in calls if position < len(arguments)]

    def _spawn(self, call: re.Match[str]) -> Spawn:
        offset = call.start()
        arguments = self.braces.arguments(call.end() - 1)
        parents = list(self._parents_of_call(offset, _MAX_CALLS))
        delegates = self.braces.receivers_at(offset)[:1]
        if not call["instantiate"] and (receiver := self._before(offset, rf"(?<![\w$.])({CHAIN})[!?]*\.\Z")):
            delegates = [Span(*receiver.span(1))]
        loops = self._loops(offset, _MAX_CALLS)
        return Spawn(offset, arguments, bool(call["instantiate"]), parents, delegates, loops)

    def _loops(self, offset: int, calls_left: int) -> list[str]:
        loops, method = self.braces.loops_at(offset), self.braces.method_at(offset)
        if loops or not method or not calls_left:
            return loops
        around_calls = (self._loops(call.start(), calls_left - 1) for call in self._calls_of(method.name))
        return next(filter(None, around_calls), [])

    def _parents_of_call(self, offset: int, calls_left: int) -> Iterator[Span]:
        """Those of the node that the call at this offset gives."""
        if added := self._before(offset, _PASSED_TO.format(chain=CHAIN, methods=_ADDS)):
            yield Span(*added.span(1))
        elif pooled := self._before(offset, _PASSED_TO.format(chain=CHAIN, methods="put")):
            yield from self._parents_from_pool(pooled[1], calls_left)
        elif assigned := self._before(offset, _ASSIGNED_TO):
            yield from self._parents_of_variable(assigned[1], offset, calls_left)
        elif self._before(offset, _RETURNED):
            yield from self._parents_at_callers(offset, calls_left)
        else:
            yield from self._parent_set_on(CHAIN, offset)

    def _parent_set_on(self, receiver: str, offset: int) -> Iterator[Span]:
        """As in `instantiate(prefab).parent = list`."""
        if found := re.compile(rf"{receiver}\.parent\s*=\s*({CHAIN})").match(self._code, offset):
            yield Span(*found.span(1))

    def _parents_of_variable(self, variable: str, offset: int, calls_left: int) -> Iterator[Span]:
        method = self.braces.method_at(offset)
        end = method.body.end if method else len(self._code)
        name = rf"(?<![\w$.]){re.escape(variable)}(?:\.node)?!?"
        use = re.compile(
            rf"{name}\.(?:parent\s*=(?!=)|setParent\()\s*(?P<parent>{CHAIN})"
            rf"|(?<![\w$.])(?P<adder>{CHAIN})[!?]*\.(?:{_ADDS})\(\s*{name}\s*[,)]"
        ).search(self._code, offset, end)
        if use:
            yield Span(*use.span("parent" if use["parent"] else "adder"))
        elif re.compile(rf"\breturn\s+{name}(?![\w$.])").search(self._code, offset, end):
            yield from self._parents_at_callers(offset, calls_left)
        elif pooled := re.compile(rf"([\w$.]+)\.put\(\s*{name}").search(self._code, offset, end):
            yield from self._parents_from_pool(pooled[1], calls_left)

    def _parents_at_callers(self, offset: int, calls_left: int) -> Iterator[Span]:
        method = self.braces.method_at(offset)
        if method and calls_left:
            for call in self._calls_of(method.name):
                yield from self._parents_of_call(call.start(), calls_left - 1)

    def _parents_from_pool(self, pool: str, calls_left: int) -> Iterator[Span]:
        if calls_left:
            for call in re.finditer(rf"{re.escape(pool)}\.get\(", self._code):
                yield from self._parents_of_call(call.start(), calls_left - 1)

    def _calls_of(self, method: str) -> Iterator[re.Match[str]]:
        """A call, unlike the declaration, is inside a method."""
        mentions = re.finditer(rf"(?<![\w$.])(?:this\.)?{re.escape(method)}\(", self._code)
        return (mention for mention in mentions if self.braces.method_at(mention.start()))

    def _before(self, offset: int, pattern: str) -> re.Match[str] | None:
        """Searches the line up to the offset."""
        start = max(self._code.rfind("\n", 0, offset), offset - _LONGEST_LINE, 0)
        return re.compile(pattern).search(self._code, start, offset)
