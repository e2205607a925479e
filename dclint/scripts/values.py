"""What an expression may be while a script is followed, and the places that hold such values."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from tree_sitter import Node as Syntax

from dclint.scripts.api import Arguments, as_text
from dclint.scripts.script import (
    ANY_NUMBER,
    ANY_TEXT,
    COMPONENT,
    DATA,
    FALSE,
    FIELD,
    FUNCTION,
    GLOBAL,
    HANDED,
    NULL,
    NUMBER,
    TRUE,
    UNKNOWN,
    Hop,
    Keys,
    Known,
    Plain,
    Route,
)
from dclint.scripts.syntax import Call, ClassDefinition, Field, Function, Loop, Module, Variable

MAX_OPTIONS = 16  # that one place holds. Past this, all that is known of the rest is their kind
_MAX_TEXT = 200  # characters
_REMEMBERED_TEXTS = 1024
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<<": lambda number, shift: number * 2 ** min(shift, 64),
}
_TESTS = ("==", "===", "!=", "!==", "<", "<=", ">", ">=", "in", "instanceof", "is", "delete", "void")
_REPEATED_HOLES = re.compile(f"{ANY_TEXT}[{ANY_TEXT}{ANY_NUMBER}]+|{ANY_NUMBER}{{2,}}")


class Cell:
    """Holds all that was ever put into a variable, a member or a function's result. It only grows."""

    __slots__ = ("is_written_from_inside", "readers", "value")

    def __init__(self) -> None:
        self.value: Value = ()
        self.readers: dict[StackFrame, None] = {}  # to run again when it grows
        self.is_written_from_inside = False  # by a closure, at a time that cannot be told


class StackFrame:
    """A file's top level, or a function with one set of arguments."""

    def __init__(self, module: Module, closure: Closure | None = None, this: Value = ()) -> None:
        self.module = module
        self.closure = closure
        self.this = this
        self.variables: dict[Variable, Cell] = {}
        self.made: dict[int, Atom] = {}  # by the id of the expression that makes each
        self.result = Cell()
        self.callers: dict[StackFrame, Location] = {}
        self.owner = closure.owner if closure else None
        self.start = Location(self, module.root, ())  # stands for code that has no place of its own

    def holding(self, variable: Variable) -> StackFrame:
        frame = self
        while frame.closure and frame.closure.function.scope is not variable.owner:
            frame = frame.closure.frame
        return frame


class Location:
    """A place in the code as it is being run."""

    __slots__ = ("frame", "loops", "syntax")

    def __init__(self, frame: StackFrame, syntax: Syntax, loops: tuple[tuple[Loop, Value], ...]) -> None:
        self.frame = frame
        self.syntax = syntax
        self.loops = loops  # those around it in its function, each with its bound


class Closure(NamedTuple):
    function: Function
    frame: StackFrame  # in which it was made
    this: Value
    owner: Class | None = None  # the class in which it stands


class Class:
    def __init__(self, parts: Sequence[tuple[ClassDefinition, StackFrame]]) -> None:
        """A partial class has several parts."""
        self.parts = parts
        self.definition, self.frame = parts[0]
        self.name = self.definition.name
        self.base: Class | Route | None = None
        self.statics = Object(self, is_static=True)
        self.instances: dict[Route, Object] = {}

    def lineage(self) -> list[Class]:
        found = [self]
        while isinstance(base := found[-1].base, Class) and base not in found:
            found.append(base)
        return found

    def member(self, name: str, is_static: bool = False) -> Declared | None:
        for owner in self.lineage():
            for definition, frame in owner.parts:
                if field := (definition.statics if is_static else definition.fields).get(name):
                    return Declared(field, frame, owner)
        return None

    @property
    def may_be_component(self) -> bool:
        """False for a class of data, whose bases are all the project's own."""
        return self.lineage()[-1].base is not None

    def instance(self, route: Route) -> Object:
        if route.start in (UNKNOWN, HANDED, GLOBAL) and not route.may_be_saved and self.may_be_component:
            route = Route(route.start, (Hop(COMPONENT, self.name),))
        if route not in self.instances:
            self.instances[route] = Object(self, route)
        return self.instances[route]


class Declared(NamedTuple):
    field: Field
    frame: StackFrame
    owner: Class

    def closure(self, function: Function, this: Value) -> Closure:
        return Closure(function, self.frame, this, self.owner)


class Object:
    """An object or a list that the script makes, or a component or other object of one of the project's classes."""

    def __init__(self, of: Class | None = None, route: Route | None = None, is_static: bool = False) -> None:
        self.of = of
        self.route = route  # by which it was found; None for one that the script has made
        self.is_static = is_static
        self.members: dict[str, Cell] = {}
        self.watchers: dict[str, dict[StackFrame, None]] = {}  # by the member that each has asked for
        self.let_go: str | None = None  # how other code came by it

    @property
    def this(self) -> Value:
        """In its methods."""
        return (self.of,) if self.of and self.is_static else (self,)

    def declared(self, name: str) -> Declared | None:
        return self.of.member(name, self.is_static) if self.of else None


class Namespace(NamedTuple):
    """An imported file."""

    frame: StackFrame


class Invocation:
    """One run of a call, on all that its receiver may be."""

    __slots__ = ("_known", "arguments", "call", "has_own_list", "is_discarded", "site")

    def __init__(self, call: Call, arguments: Sequence[Value], site: Location, is_discarded: bool) -> None:
        self.call = call
        self.arguments = arguments
        self.site = site
        self.is_discarded = is_discarded  # whether the call is a statement
        self.has_own_list = False  # whether the receiver may be a list that the script has made
        self._known: Arguments | None = None

    @property
    def known_arguments(self) -> Arguments:
        if self._known is None:
            self._known = list(map(known, self.arguments))
        return self._known

    @property
    def closures(self) -> list[Closure]:
        return [atom for value in self.arguments for atom in value if isinstance(atom, Closure)]


Atom = Known | Closure | Class | Object | Namespace
Value = tuple[Atom, ...]  # any of these. In a fixed order, so that every run follows a script alike

SOMETHING = Route(UNKNOWN)
GLOBALS = Route(GLOBAL)
_NEGATED: dict[Value, Value] = {(0.0,): (TRUE,), (1.0,): (FALSE,), (TRUE,): (FALSE,), (FALSE,): (TRUE,)}


def union(values: Iterable[Value]) -> Value:
    parts = [value for value in values if value]
    if len(parts) < 2:
        return parts[0] if parts else ()
    return tuple(dict.fromkeys(chain(*parts)))


def widened(atom: Atom, held: Value) -> Atom:
    """What a place that has `held` takes for this. Two numbers in one place say no more than "a number"."""
    if isinstance(atom, float):
        return NUMBER if any(map(is_number, held)) else atom
    if isinstance(atom, str) and ANY_TEXT in held:
        return ANY_TEXT
    return kind_of(atom) if len(held) >= MAX_OPTIONS else atom


def any_like(value: Value) -> Value:
    """With any number for a number, and either truth value for one."""
    return tuple(NUMBER if isinstance(atom, float) else DATA if atom in (TRUE, FALSE) else atom for atom in value)


def essence(value: Value) -> Value:
    """The part of an argument by which calls are told apart."""
    return tuple([atom for atom in value if not isinstance(atom, (float, Plain))])


def is_number(atom: Atom) -> bool:
    return isinstance(atom, float) or atom == NUMBER


def kind_of(atom: Atom) -> Atom:
    """What stands for it, and for all like it, in a place that is full."""
    if isinstance(atom, str):
        return ANY_NUMBER if _is_numeral(atom) else ANY_TEXT
    if isinstance(atom, float):
        return NUMBER
    return atom if isinstance(atom, Plain) else SOMETHING


def known(value: Value) -> tuple[Known, ...]:
    """As a record holds it."""
    if not value:
        return ()
    if len(value) == 1 and isinstance(value[0], (Route, Plain, str, float)):
        return (value[0],)
    texts = [text for atom in value if isinstance(atom, Object) and not atom.of for text in _texts_in(atom)]
    return tuple(dict.fromkeys([*map(_known, value), *texts]))


def _texts_in(made: Object) -> list[str]:
    """Of a list that the script has made."""
    elements = made.members.get(ANY_TEXT)
    held = elements.value if elements else ()
    return texts_of(held) if any(isinstance(element, str) for element in held) else []


def _known(atom: Atom) -> Known:
    if isinstance(atom, Object):
        return atom.route or Keys(tuple(atom.members))
    if isinstance(atom, Class):
        return GLOBALS.then(Hop(FIELD, atom.name))
    if isinstance(atom, Closure):
        return FUNCTION
    return SOMETHING if isinstance(atom, Namespace) else atom


def texts_of(value: Value) -> list[str]:
    """As parts of a string, or as keys."""
    return list({as_text(atom): None for atom in value if atom != NULL})


def operated(sign: str, operands: Sequence[Value]) -> Value:
    if sign in _TESTS:
        return (DATA,)
    if sign == "!":  # a minifier writes `!0` and `!1`
        return _NEGATED.get(operands[0], (DATA,))
    if sign == "typeof":
        return (ANY_TEXT,)
    if sign not in ("+", "+=", *_ARITHMETIC) or len(operands) < 2:
        return (NUMBER,)
    result = operands[0]
    for operand in operands[1:]:
        combined = {_combined(sign, left, right): None for left, right in product(_some(result), _some(operand))}
        result = tuple(combined) if len(combined) <= MAX_OPTIONS else union([tuple(map(kind_of, combined))])
    return result


def _some(value: Value) -> Value:
    """Each that can make a difference to a sum. A variable is null until it is given its value."""
    if len(value) == 1:
        return value
    if not all(isinstance(atom, (str, float)) or atom in (NUMBER, NULL) for atom in value) or ANY_TEXT in value:
        kinds = (
            NUMBER if is_number(atom) else ANY_TEXT if isinstance(atom, str) else DATA for atom in value if atom != NULL
        )
        return tuple(dict.fromkeys(kinds))
    has_any_number = NUMBER in value
    return tuple(atom for atom in value if atom != NULL and not (has_any_number and isinstance(atom, float)))


def _combined(sign: str, left: Atom, right: Atom) -> Atom:
    if isinstance(left, float) and isinstance(right, float) and sign in _ARITHMETIC:
        return _ARITHMETIC[sign](left, right)
    is_sum = is_number(left) and (is_number(right) or (sign == "+=" and not isinstance(right, str)))
    if is_sum or not sign.startswith("+"):
        return NUMBER
    return _joined(as_text(left), as_text(right))


@lru_cache(_REMEMBERED_TEXTS)
def _joined(left: str, right: str) -> str:
    text = _REPEATED_HOLES.sub(lambda holes: holes[0][0], left + right)
    return text if len(text) <= _MAX_TEXT else ANY_TEXT


def after_method(atom: Atom, method: str, arguments: Sequence[Value]) -> Atom:
    """What a method of a string, a number or a vector gives."""
    if isinstance(atom, Plain) and atom != NUMBER:
        return DATA
    if method in ("toString", "ToString", "trim", "Trim") and not arguments:
        return as_text(atom)
    texts = [text for value in ((atom,), *arguments) for text in texts_of(value)]
    return ANY_NUMBER if is_number(atom) or all(map(_is_numeral, texts)) else ANY_TEXT


def _is_numeral(text: str) -> bool:
    return not text.strip(f"0123456789.,:+-%/ {ANY_NUMBER}")
