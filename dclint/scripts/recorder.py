"""Gathers what the interpreter meets, and makes a script's record of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest

from tree_sitter import Node as Syntax

from dclint.model.place import Place
from dclint.scripts.script import (
    GLOBAL,
    HANDED,
    SCENE,
    THIS,
    UNKNOWN,
    Repeat,
    Route,
    Script,
    Use,
)
from dclint.scripts.syntax import Literal, Loop, Member, Module, This
from dclint.scripts.values import Location, StackFrame, Value, known, union

_MAX_CALLERS = 8  # that are followed back from a use
_NAME_FIELDS = ("left", "function", "property", "name")  # lead from an assignment or a call to the member's name


class Recorder:
    def __init__(self, own: Collection[Module]) -> None:
        self._own = own
        self._uses: dict[tuple[str, Route, str, Module, int], tuple[Location, Sequence[Value]]] = {}
        self.strings: set[str] = set()

    def add(self, action: str, receiver: Route, member: str, arguments: Sequence[Value], site: Location) -> None:
        module = site.frame.module
        if receiver.start == UNKNOWN and module not in self._own:
            # What another file cannot tell is none of this script's nodes, unless this one has let go of it.
            receiver = Route(HANDED, receiver.steps)
        key = action, receiver, member, module, site.syntax.id
        if key in self._uses:
            site, earlier = self._uses[key]
            if earlier == arguments:
                return
            arguments = [union(pair) for pair in zip_longest(earlier, arguments, fillvalue=())]
        self._uses[key] = site, arguments

    def script(self, is_whole: bool, classes: Sequence[str], members: Mapping[str, Value]) -> Script:
        own, *_ = self._own
        paths = tuple(module.path for module in self._own)
        uses = list(self._each_use())
        given = {name: _saved_among(value) for name, value in members.items()}
        return Script(
            path=paths[0],
            is_whole=is_whole,
            files=paths,
            classes=tuple(classes),
            uses=tuple(sorted(uses, key=lambda use: (use.place.path not in paths[:1], use.place))),
            members=tuple((name, routes) for name, routes in given.items() if routes),
            declared=tuple(members),
            paths=tuple(_paths_among(self.strings, own)),
            strings=tuple(sorted({part for string in self.strings for part in string.split("/")})),
        )

    def _each_use(self) -> Iterator[Use]:
        """One line may act on hundreds of routes. Those uses share all that they can."""
        whereabouts, as_known = cache(self._whereabouts), cache(known)
        for (action, route, member, module, _), (site, arguments) in self._uses.items():
            is_found_by_another = route.start == GLOBAL and route.steps and not route.name and module not in self._own
            receiver = Route(HANDED, route.steps) if is_found_by_another else route
            yield Use(action, receiver, member, tuple(map(as_known, arguments)), *whereabouts(site))

    def _whereabouts(self, site: Location) -> tuple[Place, Place, int, str, Place, tuple[Repeat, ...], str]:
        """The fields of a use from `place` on."""
        module, syntax, trail = site.frame.module, site.syntax, list(_trail(site))
        own = next((each for each in trail if each.frame.module in self._own), site)
        loops = next((each.loops for each in trail if each.loops), ())
        start = module.place(syntax)
        return (
            module.place(_name_in(syntax)),
            start,
            syntax.end_point[0] + 1,
            module.quote(syntax),
            start if own is site else own.frame.module.place(own.syntax),
            tuple(_repeat(loop, bound) for loop, bound in loops),
            _method_of(site.frame),
        )


def _paths_among(strings: Collection[str], module: Module) -> Iterator[tuple[str, int]]:
    for path in sorted(string for string in strings if "/" in string):
        if (start := module.source.find(path.encode(errors="replace"))) >= 0:
            yield path, module.source.count(b"\n", 0, start) + 1


def _trail(site: Location) -> Iterator[Location]:
    """The site, then a call that leads to it, and so on. A call in a loop is preferred."""
    for _ in range(_MAX_CALLERS):
        yield site
        callers = list(site.frame.callers.values())
        if not callers:
            return
        site = next((caller for caller in callers if caller.loops), callers[0])


def _name_in(syntax: Syntax) -> Syntax:
    for field in _NAME_FIELDS:
        syntax = syntax.child_by_field_name(field) or syntax
    return syntax


def _repeat(loop: Loop, bound: Value) -> Repeat:
    match loop.bound, bound:
        case _, (float(number),):
            return Repeat(number, loop.extra)
        case Member(This(), Literal(str(field))), _:
            return Repeat(field, loop.extra)
    return Repeat()


def _method_of(frame: StackFrame) -> str:
    while frame.closure and not frame.closure.function.name:
        frame = frame.closure.frame
    return frame.closure.function.name if frame.closure else ""


def _saved_among(value: Value) -> tuple[Route, ...]:
    return tuple(atom for atom in value if isinstance(atom, Route) and atom.start in (THIS, SCENE))
