"""The few forms into which every language is translated. They keep how values flow, and drop all else."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node as Syntax
from tree_sitter import Parser

from dclint.model.place import Place
from dclint.scripts.script import ANY_TEXT, DATA, NULL, NUMBER, UNKNOWN, Known, Route

CONSTRUCTOR = "constructor"
TYPE = "type "  # begins the name of a type, which a variable may have too
_LONGEST_SOURCE = 200  # bytes of an expression that a record quotes


class Unreadable(Exception):
    """A script that does not parse, or that is too large or too tangled to follow."""


class Variable:
    __slots__ = ("initial", "is_constant", "is_reassigned", "name", "owner", "type")

    def __init__(self, name: str, owner: Scope, type: Type, is_constant: bool) -> None:
        self.name = name
        self.owner = owner  # the scope of its function
        self.type = type
        self.is_constant = is_constant
        self.is_reassigned = False  # knowing that in advance saves a second run of its function
        self.initial: Expression | None = None  # of a file's own variable, worked out when it is first read


class Scope:
    def __init__(self, parent: Scope | None, is_function: bool = False) -> None:
        self.parent = parent
        self.function: Scope = self if is_function or parent is None else parent.function
        self._variables: dict[str, Variable] = {}

    def declare(self, name: str, type: Type = None, is_constant: bool = False) -> Variable:
        return self._variables.setdefault(name, Variable(name, self.function, type, is_constant))

    def find(self, name: str) -> Variable | None:
        scope: Scope | None = self
        while scope and name not in scope._variables:
            scope = scope.parent
        return scope._variables[name] if scope else None


class Literal(NamedTuple):
    value: Known


class Name(NamedTuple):
    name: str
    scope: Scope


class This(NamedTuple):
    is_super: bool = False


class Import(NamedTuple):
    module: str
    name: str  # empty for the whole module


class Member(NamedTuple):
    owner: Expression
    key: Expression
    syntax: Syntax


class Call(NamedTuple):
    callee: Expression
    arguments: Sequence[Expression]
    syntax: Syntax
    types: Sequence[Expression] = ()  # as in `GetComponent<Image>()`
    is_new: bool = False


class Spread(NamedTuple):
    """As an argument: any number of them."""

    elements: Expression


class Assign(NamedTuple):
    target: Name | Member
    value: Expression
    syntax: Syntax


class Operation(NamedTuple):
    operator: str
    operands: Sequence[Expression]


class Collection(NamedTuple):
    """An object, or a list, whose keys are all `ANY_KEY`."""

    entries: Sequence[tuple[Expression, Expression]]


class Cast(NamedTuple):
    value: Expression
    type: Type


class Block(NamedTuple):
    """Its value is that of `result`."""

    statements: Sequence[Expression]
    result: Expression = Literal(NULL)


class Either(NamedTuple):
    """Any of these may run, or none."""

    options: Sequence[Expression]


class Loop(NamedTuple):
    body: Expression
    bound: Expression | None = None  # of a loop that counts up
    extra: float = 0


class Return(NamedTuple):
    value: Expression


class Parameter(NamedTuple):
    variable: Variable
    takes_rest: bool = False


class Body(NamedTuple):
    parameters: Sequence[Parameter]
    code: Expression


class Function:
    """Its body is translated only if it is run. Of an imported file, most never are."""

    def __init__(
        self,
        name: str,
        scope: Scope,
        translate: Callable[[], Body],
        size: int,
        returns: Type = None,
        keeps_this: bool = False,
    ) -> None:
        self.returns = returns
        self.size = size  # in bytes
        self.name = name
        self.scope = scope
        self.keeps_this = keeps_this  # as an arrow function or a lambda does
        self._translate = translate

    @cached_property
    def body(self) -> Body:
        return self._translate()


class Field:
    """A member of a class, of any kind."""

    def __init__(self) -> None:
        self.type: Type = None
        self.initial: Function | None = None  # gives the value that it starts with
        self.is_fixed = False  # whether neither the editor nor another script can set it
        self.methods: list[Function] = []
        self.getter: Function | None = None
        self.setter: Function | None = None


class ClassDefinition:
    def __init__(self, name: str, base: Expression | None = None, is_interface: bool = False) -> None:
        self.name = name
        self.base = base
        self.is_interface = is_interface  # then anything may be behind it, a node too
        self.fields: dict[str, Field] = {}
        self.statics: dict[str, Field] = {}

    def field(self, name: str, is_static: bool = False) -> Field:
        return (self.statics if is_static else self.fields).setdefault(name, Field())


class ListOf(NamedTuple):
    element: Type


Expression = (
    Literal | Name | This | Import | Member | Call | Spread | Assign | Operation | Collection | Cast
    | Block | Either | Loop | Return | Function | ClassDefinition
)  # fmt: skip
# A literal stands for every value of its kind, and another expression gives a class. None says nothing.
Type = Expression | ListOf | None

ANY_KEY, SOME_NUMBER, SOME_DATA = Literal(ANY_TEXT), Literal(NUMBER), Literal(DATA)
SUPER = This(is_super=True)
NOTHING, ANYTHING = Literal(NULL), Literal(Route(UNKNOWN))


class Module(ABC):
    """One file. Each language extends it."""

    has_implicit_this = False  # whether a bare name may be a member of the class around it

    def __init__(self, path: str, data: bytes, parser: Parser) -> None:
        """Raises Unreadable. Only ASCII matters outside strings, and comments are often in a local code page."""
        self.path = path
        self.source = b"\n".join(data.splitlines()).decode("utf-8-sig", "replace").encode()
        self.root = parser.parse(self.source).root_node
        if self.root.has_error:
            raise Unreadable
        self.scope = Scope(None)
        self.statements: list[Expression] = []
        self.exports: dict[str, Expression] = {}  # under "" stands what takes the place of the whole module
        self.reexported: list[str] = []  # the modules whose exports are its own too
        self.classes: list[ClassDefinition] = []  # those outside any function
        self._matches: dict[re.Pattern[bytes], bool] = {}

    def has(self, pattern: re.Pattern[bytes]) -> bool:
        if pattern not in self._matches:
            self._matches[pattern] = pattern.search(self.source) is not None
        return self._matches[pattern]

    def place(self, syntax: Syntax) -> Place:
        row, column = syntax.start_point
        before = self.source[syntax.start_byte - column : syntax.start_byte]
        return Place(self.path, row + 1, (column if before.isascii() else len(before.decode())) + 1)

    def text(self, syntax: Syntax | None) -> str:
        return self.source[syntax.start_byte : syntax.end_byte].decode() if syntax else ""

    def quote(self, syntax: Syntax) -> str:
        end = min(syntax.end_byte, syntax.start_byte + _LONGEST_SOURCE)
        return self.source[syntax.start_byte : end].decode(errors="ignore")

    # What is translated alike in every language

    @abstractmethod
    def _of(self, syntax: Syntax | None, scope: Scope) -> Expression: ...

    @abstractmethod
    def _all(self, syntax: Syntax, scope: Scope) -> list[Expression]:
        """Each of its parts."""

    def _field(self, syntax: Syntax, field: str, scope: Scope) -> Expression:
        return self._of(syntax.child_by_field_name(field), scope)

    def _while(self, syntax: Syntax, scope: Scope) -> Expression:
        return Loop(Block(self._all(syntax, scope)))

    def _giving(self, value: Syntax, outer: Scope) -> Function:
        scope = Scope(outer, is_function=True)
        return Function("", scope, lambda: Body([], Return(self._of(value, scope))), size_of(value))


def parts(syntax: Syntax | None) -> list[Syntax]:
    """The named children, without comments."""
    return [child for child in syntax.named_children if not child.is_extra] if syntax else []


def part(syntax: Syntax, field: str) -> Syntax:
    """One that the grammar requires."""
    child = syntax.child_by_field_name(field)
    if child is None:
        raise Unreadable
    return child


def size_of(syntax: Syntax) -> int:
    return syntax.end_byte - syntax.start_byte


def has_word(syntax: Syntax, *words: str) -> bool:
    return any(child.type in words for child in syntax.children)


def number_in(text: str) -> Literal:
    try:
        return Literal(float(text.replace("_", "").rstrip("fFdDmMlLuUn")))
    except ValueError:
        return SOME_NUMBER


def unescaped(sequence: str) -> str:
    """The character for `\\n`, `\\x41`, `\\u0e23` or `\\u{1f600}`."""
    if sequence[1] in "uUx" and len(sequence) > 2:
        return chr(min(int(sequence[2:].strip("{}"), 16), 0x10FFFF))
    return {"n": "\n", "t": "\t", "r": "\r", "\n": ""}.get(sequence[1], sequence[1])


def reassignment(target: Name | Member, value: Expression, syntax: Syntax) -> Assign:
    if isinstance(target, Name) and (variable := target.scope.find(target.name)):
        variable.is_reassigned = True
    return Assign(target, value, syntax)


def counted_loop(body: Expression, first: Expression, operator: str, bound: Expression) -> Loop:
    """For `for (i = first; i < bound; ...)`."""
    if operator in ("<", "<=") and isinstance(first, Literal) and isinstance(first.value, float):
        return Loop(body, bound, (operator == "<=") - first.value)
    return Loop(body)
