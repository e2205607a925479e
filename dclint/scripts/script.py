"""The record of one script: what it does, and to what. It is plain data, and names no node of any one file."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from dclint.files.cache import Storable
from dclint.model.place import Place

# In a string, these stand for a part that is known only at run time.
ANY_TEXT, ANY_NUMBER = "\0", "\1"

# Where a route starts.
THIS = "this"  # the script's own component
SCENE = "scene"
NEW = "new"  # a node that the script makes from nothing
LOADED = "loaded"  # an asset; the first step is its path
GLOBAL = "global"  # a name that the project does not define, such as one of the engine's; the first step is that name
UNKNOWN = "unknown"  # cannot tell
HANDED = "handed"  # another script put it there, and that script's own record says that it let go of it

# The kinds of step. `name` is a string as above, or empty.
FIELD = "field"
NODE = "node"  # from a component to its node
COMPONENT = "component"
PARENT, ABOVE = "parent", "above"  # the second is the node itself or any above it
CHILD, BELOW = "child", "below"
CHILDREN, CHILD_AT = "children", "child at"  # the list itself, and an element by its number
FIRST_ABOVE, FIRST_BELOW = "first above", "first below"  # the first component of a class that a search meets
COPY = "copy"  # `name` tells the places that instantiate apart
ASSET = "asset"  # no step at all: a declaration says that the thing is an asset of this class
TWEEN = "tween"  # a tween that has the thing as its target

# What a script does with a member. HAND_OVER gives the receiver to code that cannot be followed.
READ, WRITE, CALL, HAND_OVER = "read", "write", "call", "hand over"
STORED = "stored"  # as the member of a HAND_OVER: it went where the project's other scripts can read it

_MAX_STEPS = 12
_AROUND = frozenset({NODE, PARENT, ABOVE, CHILD, BELOW, COPY})


class Hop(NamedTuple):
    kind: str
    name: str = ""


ANY_CHILD = Hop(CHILD, ANY_TEXT)
_ENDLESS = {Hop(PARENT): Hop(ABOVE), ANY_CHILD: Hop(BELOW), Hop(BELOW): Hop(BELOW)}


_ROUTES: WeakValueDictionary[tuple[str, tuple[Hop, ...]], Route] = WeakValueDictionary()


class Route(Storable):
    """The way to a node, a component or an asset. A list of such things has the same route as each of them.

    Following a script is mostly comparing routes and asking about them. So equal ones are one object, which holds the
    answers. Nobody may change it.
    """

    __slots__ = ("__weakref__", "before_last", "fields", "last", "may_be_saved", "name", "start", "steps")

    start: str
    steps: tuple[Hop, ...]
    last: Hop
    before_last: Route
    fields: list[str]
    name: str  # such as `Tween.stopAll`, for a global that is reached by fields alone
    may_be_saved: bool  # whether enough is known of it to find it in a saved tree

    def __new__(cls, start: str, steps: tuple[Hop, ...] = ()) -> Route:
        return _ROUTES.get((start, steps)) or _ROUTES.setdefault((start, steps), cls._made(start, steps))

    @classmethod
    def _made(cls, start: str, steps: tuple[Hop, ...]) -> Route:
        route = object.__new__(cls)
        route.start, route.steps = start, steps
        if not steps:
            route.last, route.before_last, route.fields, route.name = Hop(start), route, [], ""
            route.may_be_saved = start in (THIS, SCENE)
            return route
        route.before_last = before = Route(start, steps[:-1])
        route.last = kind, name = steps[-1]
        route.fields = [*before.fields, name] if kind == FIELD else before.fields
        route.name = ".".join(route.fields) if start == GLOBAL and len(route.fields) == len(steps) else ""
        route.may_be_saved = before.may_be_saved or kind == COPY or (kind != FIELD and name != "")
        return route

    def __reduce__(self) -> tuple[type, tuple[str, tuple[Hop, ...]]]:
        return Route, (self.start, self.steps)

    def __repr__(self) -> str:
        return f"Route({self.start!r}, {self.steps!r})"

    def then(self, step: Hop) -> Route:
        """A loop or a recursion would lengthen a route for ever, so a row of like steps comes to mean any number."""
        start, steps = self.start, self.steps
        if step.kind in _AROUND:
            last = self.last
            if step.kind in (PARENT, ABOVE) and last.kind in (COPY, NEW):  # it may have been put anywhere
                return Route(UNKNOWN)
            if step.kind in (CHILD, BELOW) and last.kind == HANDED:  # a node is let go with all that is below it
                return self
            if step.kind == COPY and last == step:
                return self
            if step.kind == NODE and last.kind in (NODE, PARENT, CHILD, CHILD_AT, BELOW, COPY, NEW):
                return self
            if endless := _ENDLESS.get(step):
                if last == endless:
                    return self
                if last == step and (step == ANY_CHILD or steps[-2:] == (step, step)):
                    step = endless
        return Route(start, (*steps, step)) if len(steps) < _MAX_STEPS else Route(UNKNOWN)

    def down(self, path: str) -> Route:
        """By names with slashes in between. A part that is not known may hold slashes too."""
        route = self
        for name in filter(None, path.split("/")):
            if ANY_TEXT in name:
                route = route.then(ANY_CHILD).then(Hop(BELOW))
            else:
                route = route.then(Hop(CHILD, name) if name != ".." else Hop(PARENT))
        return route

    def has(self, kind: str) -> bool:
        return any(step.kind == kind for step in self.steps)


class Plain(NamedTuple):
    """A value that is no node, and holds none."""

    kind: str


NUMBER, NULL, TRUE, FALSE = Plain("number"), Plain("null"), Plain("true"), Plain("false")
DATA = Plain("data")  # such as a vector or a colour
FUNCTION = Plain("function")


class Keys(NamedTuple):
    """An object or a list that the script has made, by the names of its members."""

    names: tuple[str, ...]


Known = Route | Plain | Keys | str | float


class Repeat(NamedTuple):
    """A loop. It runs `bound + extra` times, where `bound` may be the name of a saved field."""

    bound: float | str | None = None
    extra: float = 0


class Use(NamedTuple):
    action: str
    receiver: Route
    member: str
    arguments: tuple[tuple[Known, ...], ...]  # all that each may be. A write has one, its value
    place: Place  # of the member's name
    start: Place  # of the whole expression
    last_line: int
    source: str  # that expression as it is written
    own_place: Place  # the line of the script's own files that leads to it
    loops: tuple[Repeat, ...] = ()
    method: str = ""  # the one in which it stands

    @property
    def value(self) -> tuple[Known, ...]:
        """What is written, or the first argument."""
        return self.arguments[0] if self.arguments else ()


class Script(NamedTuple):
    """A file's code, with all that it inherits and calls."""

    path: str
    is_whole: bool = False  # False when a part of it cannot be found or read, so that it may do anything
    files: tuple[str, ...] = ()  # its own, then those of its base classes
    classes: tuple[str, ...] = ()  # the names of its class and of its bases, the engine's too
    uses: tuple[Use, ...] = ()
    members: tuple[tuple[str, tuple[Route, ...]], ...] = ()  # what each field, getter and method gives other scripts
    declared: tuple[str, ...] = ()  # the names of all its members
    strings: tuple[str, ...] = ()  # each part of a path on its own
    paths: tuple[tuple[str, int], ...] = ()  # the strings of its own file that hold a slash, each with its line

    @property
    def is_read(self) -> bool:
        return bool(self.files)

    def uses_of(self, action: str, *members: str) -> list[Use]:
        return [use for use in self.uses if use.action == action and use.member in members]

    def may_set(self, *members: str) -> bool:
        return not self.is_whole or bool(self.uses_of(WRITE, *members, ANY_TEXT))


def site_of(place: Place) -> str:
    """The name of the COPY step that the call which starts at this place makes."""
    return f"{place.path}:{place.line}:{place.column}"


def is_literal(text: str) -> bool:
    return ANY_TEXT not in text and ANY_NUMBER not in text


def may_be(text: str, literal: str) -> bool:
    """Whether a string, whose unknown parts may be anything of their kind, can be this one."""
    return text == literal if is_literal(text) else _pattern_of(text).fullmatch(literal) is not None


@cache
def _pattern_of(text: str) -> re.Pattern[str]:
    """Only the ends are compared, so that no name can make the match slow."""
    first, *_, last = re.split(f"[{ANY_TEXT}{ANY_NUMBER}]", text)
    middle = r"[-\d.]+" if text == f"{first}{ANY_NUMBER}{last}" else ".*"
    return re.compile(re.escape(first) + middle + re.escape(last), re.DOTALL)
