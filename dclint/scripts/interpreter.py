"""Follows one script: runs every function of it on all that its values may be, until nothing new turns up.

A saved node is known by its route. When a route goes where it cannot be followed, the record says that it was handed
over. So a node about which the record says nothing is one that the script leaves alone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tree_sitter import Node as Syntax

from dclint.scripts import syntax as forms
from dclint.scripts.api import Api, EngineCall
from dclint.scripts.linker import Linker, OtherFiles
from dclint.scripts.recorder import Recorder
from dclint.scripts.script import (
    ANY_CHILD,
    ANY_NUMBER,
    ANY_TEXT,
    ASSET,
    CALL,
    CHILD_AT,
    CHILDREN,
    COMPONENT,
    COPY,
    DATA,
    FIELD,
    FIRST_ABOVE,
    FIRST_BELOW,
    GLOBAL,
    HAND_OVER,
    HANDED,
    LOADED,
    NEW,
    NULL,
    NUMBER,
    READ,
    STORED,
    THIS,
    TWEEN,
    UNKNOWN,
    WRITE,
    Hop,
    Keys,
    Plain,
    Route,
    Script,
    is_literal,
    may_be,
    site_of,
)
from dclint.scripts.standard_library import FUNCTIONS, LIST_METHODS, StandardLibrary
from dclint.scripts.syntax import CONSTRUCTOR, TYPE, Expression, Function, Module, Type, Unreadable, Variable
from dclint.scripts.values import (
    GLOBALS,
    MAX_OPTIONS,
    SOMETHING,
    Atom,
    Cell,
    Class,
    Closure,
    Declared,
    Invocation,
    Location,
    Namespace,
    Object,
    StackFrame,
    Value,
    after_method,
    any_like,
    essence,
    is_number,
    known,
    operated,
    texts_of,
    union,
    widened,
)

_MAX_WORK = 400_000  # options of expressions that are worked out for one script
_MAX_WIDTH = 2 * MAX_OPTIONS  # of one expression
_MAX_FRAMES = 12  # of one function. All further calls share one
_SHORT = 600  # bytes of a function
_MAX_DEPTH = 10  # of calls that are run at once. A deeper one waits its turn
_THIS, _HANDED = Route(THIS), Route(HANDED)

_NOT_UTF8 = "\ufffd"  # in a string that was saved in a local code page
_LENGTHS = ("length", "size", "Length", "Count")


class Interpreter:
    def __init__(self, module: Module, api: Api, sources: OtherFiles) -> None:
        self._api = api
        self._sources = sources
        self._own = {module: None}  # with the files of its base classes
        self._recorder = Recorder(self._own)
        self._library = StandardLibrary(self)
        self._types: dict[int, Value] = {}  # by the id of the expression that names each
        self._frames: dict[Function, dict[object, StackFrame]] = {}
        self._pending: dict[StackFrame, None] = {}
        self._unrun: list[Closure] = []  # the functions that code out of sight may call
        self._done: set[Closure] = set()  # those of them that have been run for it
        self._callbacks: dict[Function, Location] = {}  # that it is given, and so gets the results of
        self._lists: dict[tuple[Route, int], Object] = {}  # those that only a declared type stands for
        self._starting: set[Cell] = set()  # guards against files that import each other
        self._depth = self._work = 0
        self._frame = StackFrame(module, this=(Object(route=_THIS),))
        self._linker = Linker(self, self._frame, api, sources)
        self._latest: dict[Variable, Value] = {}  # of the running function's variables, where that is certain
        self._assigned: list[Variable] = []
        self._loops: tuple[tuple[forms.Loop, Value], ...] = ()
        self._classes = [self._linker.class_of(definition, self._frame) for definition in module.classes]
        self._components = [each for each in self._classes if each.definition.base] or self._classes
        for each in self._components:
            self._own.update({frame.module: None for owner in each.lineage() for _, frame in owner.parts})

    @property
    def files(self) -> list[str]:
        return [module.path for module in self._own]

    def script(self) -> Script:
        """Raises Unreadable."""
        top = self._frame
        self.run(top)
        for name in top.module.exports:
            self.let_go(self._linker.export(top, name), top.start, STORED)
        for each in self._classes:
            self.expose(each.statics)
            self.expose(each.instance(_THIS if each in self._components else _HANDED))
        self._run_all()
        bases = [each.lineage()[-1].base for each in self._components]
        classes = [owner.name for each in self._components for owner in each.lineage()]
        engine_bases = [base.fields[-1] for base in bases if isinstance(base, Route) and base.name]
        is_whole = all(base is None or isinstance(base, Class) or base.name for base in bases)
        members = dict(member for each in self._components for member in self._members_of(each))
        return self._recorder.script(is_whole, [*classes, *engine_bases], members)

    # Running

    def expose(self, instance: Object) -> None:
        """The engine and other scripts may use any member."""
        assert instance.of
        for owner in instance.of.lineage():
            for definition, frame in owner.parts:
                for name, field in (definition.statics if instance.is_static else definition.fields).items():
                    functions = filter(None, (*field.methods, field.getter, field.setter))
                    declared = Declared(field, frame, owner)
                    self._unrun += [declared.closure(function, instance.this) for function in functions]
                    if field.initial:
                        self._member_cell(instance, name)

    def _run_all(self) -> None:
        self._run_waiting()
        self._settle()
        handled: set[Function] = set()
        # A callback may give another, as in `() => () => this.icon`.
        while callbacks := [(function, site) for function, site in self._callbacks.items() if function not in handled]:
            for function, site in callbacks:
                handled.add(function)
                results = union(frame.result.value for frame in self._frames.get(function, {}).values())
                self.let_go(tuple(atom for atom in results if not (isinstance(atom, Route) and atom.has(TWEEN))), site)
            self._settle()
            self._run_waiting()

    def _run_waiting(self) -> None:
        """A function that nothing here calls is given what cannot be told. So those with callers wait for them."""
        while waiting := [closure for closure in dict.fromkeys(self._unrun) if closure not in self._done]:
            self._unrun = []
            for closure in sorted(waiting, key=_may_have_callers):
                argument = _HANDED if closure.function in self._frames else SOMETHING
                self._run_for_others(closure, argument)
            self._settle()

    def _run_for_others(self, closure: Closure, argument: Route) -> None:
        if closure not in self._done:
            self._done.add(closure)
            self.enter(closure, [(argument,)] * len(closure.function.body.parameters), None)

    def has_all_its_callers(self, closure: Closure) -> None:
        """No code out of sight calls it."""
        self._done.add(closure)

    def _settle(self) -> None:
        while self._pending:
            self.run(next(iter(self._pending)))

    def run(self, frame: StackFrame) -> None:
        self._pending.pop(frame, None)
        outer = self._frame, self._latest, self._assigned, self._loops
        self._frame, self._latest, self._assigned, self._loops = frame, {}, [], ()
        self._depth += 1
        if frame.closure:
            self._value(frame.closure.function.body.code)
        elif frame.module in self._own:
            self._block(forms.Block(frame.module.statements))
        else:  # its variables are worked out when they are read
            self._block(forms.Block([each for each in frame.module.statements if isinstance(each, forms.Assign)]))
        self._depth -= 1
        self._frame, self._latest, self._assigned, self._loops = outer

    def _value(self, expression: Expression) -> Value:
        value = _EVALUATORS[type(expression)](self, expression)
        self._work += len(value) or 1
        if self._work > _MAX_WORK:
            raise Unreadable
        return value if len(value) <= _MAX_WIDTH else self._narrowed(value)

    def _narrowed(self, value: Value) -> Value:
        """Look-ups by unknown keys multiply the options at each step, and so would take minutes."""
        cell = Cell()
        self._put(cell, value, None)
        return cell.value

    def value_in(self, frame: StackFrame, expression: Expression) -> Value:
        """Of an expression that stands outside any function."""
        outer = self._frame, self._latest, self._loops
        self._frame, self._latest, self._loops = frame, {}, ()
        value = self._value(expression)
        self._frame, self._latest, self._loops = outer
        return value

    def _site(self, syntax: Syntax) -> Location:
        return Location(self._frame, syntax, self._loops)

    def _get(self, cell: Cell) -> Value:
        cell.readers[self._frame] = None
        return cell.value

    def _put(self, cell: Cell, value: Value, site: Location | None) -> None:
        for atom in value:
            if atom not in cell.value:
                kept = widened(atom, cell.value)
                if kept is SOMETHING and getattr(atom, "start", None) != UNKNOWN:
                    self.let_go((atom,), site or self._site(self._frame.module.root))
                if kept not in cell.value:
                    cell.value += (kept,)
                    self._pending.update(cell.readers if kept != NULL else ())

    def let_go(self, value: Value, site: Location, how: str = "") -> None:
        """Other code gets hold of these."""
        for atom in value:
            if isinstance(atom, Object) and atom.route is None and atom.let_go is None:
                atom.let_go = how
                self._wake(atom, atom.watchers)
                for cell in list(atom.members.values()):
                    self.let_go(cell.value, site, how)
            if isinstance(atom, Closure) and (atom.frame.closure or not how):
                self._callbacks.setdefault(atom.function, site)
            route = atom.route if isinstance(atom, Object) else atom
            if isinstance(route, Route) and (
                route.may_be_saved or not self._api.watched_globals.isdisjoint(route.fields[-2:])
            ):
                self._recorder.add(HAND_OVER, route, how, [], site)

    # Control flow and plain values

    def _literal(self, literal: forms.Literal) -> Value:
        if not isinstance(literal.value, str):
            return (literal.value,)
        if self._frame.module in self._own:
            self._recorder.strings.add(literal.value)
        return (ANY_TEXT if _NOT_UTF8 in literal.value else literal.value,)

    def _block(self, block: forms.Block) -> Value:
        for statement in block.statements:
            if isinstance(statement, forms.Call):
                self._call(statement, is_discarded=True)
            else:
                self._value(statement)
        return self._value(block.result)

    def _either(self, either: forms.Either) -> Value:
        values = []
        for option in either.options:
            before = len(self._assigned)
            values.append(self._value(option))
            while len(self._assigned) > before:
                self._latest.pop(self._assigned.pop(), None)
        return union(values)

    def _loop(self, loop: forms.Loop) -> Value:
        outer = self._loops
        self._loops = (*outer, (loop, self._value(loop.bound) if loop.bound else ()))
        self._latest = {}
        self._value(loop.body)
        self._latest, self._loops = {}, outer
        return (NULL,)

    def _return(self, statement: forms.Return) -> Value:
        frame, value = self._frame, self._value(statement.value)
        self._put(frame.result, self._typed(value, frame.closure and frame.closure.function.returns), None)
        return (NULL,)

    def _operation(self, operation: forms.Operation) -> Value:
        operands = list(map(self._value, operation.operands))
        if operation.operator == "+=":  # a handler of an asynchronous copy is given that copy
            copies = tuple(atom for atom in operands[0] if isinstance(atom, Route) and atom.last.kind == COPY)
            for handler in (atom for atom in operands[1] if copies and isinstance(atom, Closure)):
                self.enter(handler, [copies], self._site(self._frame.module.root))
        return operated(operation.operator, operands)

    def _spread(self, spread: forms.Spread) -> Value:
        return self._value(spread.elements)

    def _collection(self, collection: forms.Collection) -> Value:
        made, site = self.made(collection), self._site(self._frame.module.root)
        for key, value in collection.entries:
            self.store(made, self._keys(key), self._value(value), site)
        return (made,)

    def made(self, maker: object, of: Class | None = None) -> Object:
        made = self._frame.made.get(id(maker))
        if not isinstance(made, Object) or made.of is not of:
            made = self._frame.made[id(maker)] = Object(of)
        return made

    def _function(self, function: Function) -> Value:
        frame = self._frame
        closure = Closure(function, frame, frame.this, frame.owner)
        is_in_a_function = frame.closure is not None and bool(frame.closure.function.name or frame.callers)
        if frame.module in self._own or is_in_a_function:
            self._unrun.append(closure)
        return (closure,)

    # Variables

    def _name(self, name: forms.Name) -> Value:
        variable = name.scope.find(name.name) or name.scope.find(name.name.removeprefix(TYPE))
        if variable:
            return self._variable(variable)
        plain = name.name.removeprefix(TYPE)
        if self._frame.module.has_implicit_this:
            if owners := self._implicit_owner(name.name):
                return self.read(owners, [plain], self._site(self._frame.module.root))
            if classes := self._linker.class_named(plain):
                return classes
        return self.route_member(GLOBALS, plain, None)

    def _implicit_owner(self, name: str) -> Value:
        owner = self._frame.owner if self._frame.module.has_implicit_this else None
        if owner and owner.member(name, is_static=True):
            return (owner,)
        # The engine's classes are out of sight, but it names their fields, and no class, in lower case.
        is_inherited = name in self._api.inherited or (name[0].islower() and not name.startswith((TYPE, "print")))
        return self._frame.this if owner and (owner.member(name) or is_inherited) else ()

    def _variable(self, variable: Variable) -> Value:
        frame = self._frame.holding(variable)
        cell = self._cell_of(variable, frame)
        if variable in self._latest and not cell.is_written_from_inside:
            return self._latest[variable]
        value = self._get(cell)
        if self.is_shared(frame) and not variable.is_constant and not _is_settled(value):
            return union([value, self._typed((_HANDED,), variable.type, frame)])
        return value

    def is_shared(self, frame: StackFrame) -> bool:
        """Functions that are not followed here use the variables of an imported file too."""
        return frame.closure is None and frame.module not in self._own

    def _cell_of(self, variable: Variable, frame: StackFrame) -> Cell:
        cell = frame.variables.get(variable)
        if cell is None:
            cell = frame.variables[variable] = Cell()
        if variable.initial is not None and (not cell.value or frame is self._frame) and cell not in self._starting:
            self._starting.add(cell)
            self._set(variable, frame, self.value_in(frame, variable.initial), frame.start)
            self._starting.remove(cell)
        return cell

    def _set(self, variable: Variable, frame: StackFrame, value: Value, site: Location) -> Value:
        value = self._typed(any_like(value) if variable.is_reassigned else value, variable.type, frame)
        self._put(frame.variables[variable], value, site)
        if self.is_shared(frame):
            self.let_go(value, site, STORED)
        return value

    def _assign(self, assignment: forms.Assign) -> Value:
        target, site = assignment.target, self._site(assignment.syntax)
        value = self._value(assignment.value)
        if isinstance(target, forms.Member):
            self.write(self._value(target.owner), self._keys(target.key), value, site)
        elif variable := target.scope.find(target.name):
            self._assign_variable(variable, value, site)
        else:
            self.write(self._implicit_owner(target.name) or (GLOBALS,), [target.name], value, site)
        return value

    def _assign_variable(self, variable: Variable, value: Value, site: Location) -> None:
        frame = self._frame.holding(variable)
        cell = self._cell_of(variable, frame)
        value = self._set(variable, frame, value, site)
        if frame is self._frame:
            self._latest[variable] = value
            self._assigned.append(variable)
        elif not cell.is_written_from_inside:
            cell.is_written_from_inside = True
            self._pending[frame] = None

    # Members

    def _this(self, this: forms.This) -> Value:
        return self._frame.this

    def _keys(self, key: Expression) -> list[str]:
        if isinstance(key, forms.Literal) and isinstance(key.value, str):
            return [key.value]
        return texts_of(self._value(key))

    def _member(self, member: forms.Member) -> Value:
        return self.read(self._value(member.owner), self._keys(member.key), self._site(member.syntax))

    def read(self, owners: Value, keys: Sequence[str], site: Location) -> Value:
        if len(owners) == len(keys) == 1:
            return self.member_of(owners[0], keys[0], site)
        return union([self.member_of(owner, key, site) for owner in owners for key in keys])

    def member_of(self, owner: Atom, key: str, site: Location) -> Value:
        if isinstance(owner, Route):
            return self.route_member(owner, key, site)
        if isinstance(owner, (Object, Class)):
            return self._object_member(owner.statics if isinstance(owner, Class) else owner, key, site)
        if isinstance(owner, Namespace):
            return self._linker.export(owner.frame, key)
        if isinstance(owner, Closure):
            return (_HANDED,)
        if key in _LENGTHS or self._api.members.get(key) == NUMBER:
            return (NUMBER,)
        return () if owner == NULL else (ANY_TEXT if isinstance(owner, str) else DATA,)

    def route_member(self, route: Route, key: str, site: Location | None) -> Value:
        api = self._api
        if route == GLOBALS:
            return (route if key in api.namespaces else route.then(Hop(FIELD, key)),)
        if key in _LENGTHS and key != "size":
            return (NUMBER,)
        if site and key in api.watched:
            self._recorder.add(READ, route, key, [], site)
        is_index = key == ANY_NUMBER or key.isdecimal()
        if route.last.kind == CHILDREN:
            if site:
                self._recorder.add(READ, route.before_last, CHILDREN, [], site)
            return (route.before_last.then(Hop(CHILD_AT, key) if key.isdecimal() else ANY_CHILD),)
        if is_index or (key == ANY_TEXT and route != _THIS):
            return (route,)
        leads_to = api.members.get(key) or Hop(FIELD, key)
        if isinstance(leads_to, Route) and route.start in (HANDED, UNKNOWN):  # any object may have a `scene`
            leads_to = Hop(FIELD, key)
        return (route.then(leads_to) if isinstance(leads_to, Hop) else leads_to,)

    def _object_member(self, owner: Object, key: str, site: Location) -> Value:
        if not is_literal(key) or key.isdecimal():
            return self._any_member(owner, key, site)
        declared = owner.declared(key)
        if declared and declared.field.methods:
            return tuple(declared.closure(method, owner.this) for method in declared.field.methods)
        if declared and declared.field.getter:
            return self.enter(declared.closure(declared.field.getter, owner.this), [], site)
        if owner.of is None and owner.route is None and key in _LENGTHS and key not in owner.members:
            return (NUMBER,)
        self.watch(owner, key)
        cells = [self._member_cell(owner, key)] if declared or key in owner.members else []
        if ANY_TEXT in owner.members and (declared or key not in self._api.members):
            cells.append(owner.members[ANY_TEXT])
        own = union(map(self._get, cells))
        return union([own, self._from_outside(owner, key, declared, own, site)])

    def _any_member(self, owner: Object, key: str, site: Location) -> Value:
        self.watch(owner, ANY_TEXT)
        names = dict.fromkeys(owner.members)
        for definition, _ in (part for each in owner.of.lineage() for part in each.parts) if owner.of else ():
            names |= dict.fromkeys(definition.statics if owner.is_static else definition.fields)
        named = [name for name in names if is_literal(name) and not name.isdecimal() and may_be(key, name)]
        values = [self._object_member(owner, name, site) for name in named]
        if ANY_TEXT in owner.members:
            values.append(self._get(owner.members[ANY_TEXT]))
        elif owner.members and (key == ANY_NUMBER or key.isdecimal()):  # a map's entry counts as its value
            values.append((owner,))
        own = union(values)
        return union([own, self._from_outside(owner, key, None, own, site)])

    def _from_outside(self, owner: Object, key: str, declared: Declared | None, own: Value, site: Location) -> Value:
        """What the editor or another script may have put into the member."""
        route = owner.route or (_HANDED if owner.is_static or owner.let_go is not None else None)
        if route is None or (declared and declared.field.is_fixed):
            return ()
        if _is_settled(own) and (owner.route is None or not any(isinstance(atom, Object) for atom in own)):
            return (NUMBER,) if any(map(is_number, own)) else ()
        if declared is None:
            return self.route_member(route, key, site)
        return self._typed((route.then(Hop(FIELD, key)),), declared.field.type, declared.frame)

    def watch(self, owner: Object, key: str) -> None:
        """The running function cares whether the object gets such a member, or is let go."""
        owner.watchers.setdefault(key, {})[self._frame] = None

    def _wake(self, owner: Object, keys: Iterable[str]) -> None:
        for key in keys:
            self._pending.update(owner.watchers.get(key, ()))

    def _member_cell(self, owner: Object, key: str) -> Cell:
        if key not in owner.members:
            cell = owner.members[key] = Cell()
            declared = owner.declared(key)
            if not declared:
                self._wake(owner, [key, ANY_TEXT] if key != ANY_TEXT else owner.watchers)
            if declared and declared.field.initial:
                initial = self.enter(declared.closure(declared.field.initial, owner.this), [], None)
                self.store(owner, [key], initial, declared.frame.start)
            return cell
        return owner.members[key]

    def write(self, owners: Value, keys: Sequence[str], value: Value, site: Location) -> None:
        for owner in owners:
            for key in keys:
                if isinstance(owner, (Object, Class)):
                    self._write_member(owner.statics if isinstance(owner, Class) else owner, key, value, site)
                elif isinstance(owner, Route):
                    self._write_route(owner, key, value, site)
                elif owner != NULL:
                    self.let_go(value, site, STORED)

    def _write_route(self, route: Route, key: str, value: Value, site: Location) -> None:
        if route.last.kind == CHILDREN:
            self._recorder.add(READ, route.before_last, CHILDREN, [], site)
        self._recorder.add(WRITE, route, key, [value], site)
        if self._api.harmless.isdisjoint((key, route.name)):
            self.let_go(value, site, STORED)

    def _write_member(self, owner: Object, key: str, value: Value, site: Location) -> None:
        declared = owner.declared(key)
        if declared and declared.field.setter:
            self.enter(declared.closure(declared.field.setter, owner.this), [value], site)
        if owner.route and (declared is None or declared.owner.definition.is_interface):
            self._recorder.add(WRITE, owner.route, key, [value], site)
        self.store(owner, [key], value, site)

    def store(self, owner: Object, keys: Sequence[str], value: Value, site: Location) -> None:
        for key in keys:
            declared = owner.declared(key)
            typed = self._typed(value, declared.field.type, declared.frame) if declared else value
            if owner.route and not (declared and declared.field.is_fixed):  # the editor may save any other
                typed = any_like(typed)
            is_named = is_literal(key) and not key.isdecimal()
            self._put(self._member_cell(owner, key if is_named else ANY_TEXT), typed, site)
        if owner.let_go is not None or owner.is_static or owner.route not in (None, _THIS):
            self.let_go(value, site, STORED if owner.let_go is None else owner.let_go)

    def _members_of(self, component: Class) -> Iterator[tuple[str, Value]]:
        instance = component.instance(_THIS)
        values = {name: [cell.value] for name, cell in instance.members.items()}
        for definition, _ in (part for owner in component.lineage() for part in owner.parts):
            for name, field in definition.fields.items():
                functions = filter(None, (*field.methods, field.getter))
                frames = (frame for function in functions for frame in self._frames.get(function, {}).values())
                values.setdefault(name, []).extend(frame.result.value for frame in frames)
        for name, found in values.items():
            yield name, union(self._contents(atom, set()) for atom in union(found))

    def _contents(self, atom: Atom, seen: set[Object]) -> Value:
        """The routes in a value, however deep."""
        if not isinstance(atom, Object):
            return (atom,) if isinstance(atom, Route) else ()
        if atom.route or atom in seen:
            return (atom.route,) if atom.route else ()
        seen.add(atom)
        return union([self._contents(inner, seen) for cell in atom.members.values() for inner in cell.value])

    # Calls

    def _call(self, call: forms.Call, is_discarded: bool = False) -> Value:
        callee, site = call.callee, self._site(call.syntax)
        owners: Value | None = None
        if isinstance(callee, forms.Member):
            owners, keys = self._value(callee.owner), self._keys(callee.key)
        elif isinstance(callee, forms.Name) and not callee.scope.find(callee.name) and not call.is_new:
            owners, keys = self._implicit_owner(callee.name) or (GLOBALS,), [callee.name]
        arguments = self._arguments(call)
        invocation = Invocation(call, arguments, site, is_discarded)
        if callee is forms.SUPER:
            return self._call_base(CONSTRUCTOR, invocation)
        if isinstance(callee, forms.Member) and callee.owner is forms.SUPER:
            return union(self._call_base(key, invocation) for key in keys)
        if owners is None or call.is_new:
            callees = self._value(callee) if owners is None else self.read(owners, keys, site)
            name = callee.name if isinstance(callee, forms.Name) else ""
            results = [self._call_atom(atom, invocation) for atom in callees]
            return union([*results, self._loaded(name, invocation)])
        invocation.has_own_list = any(map(_is_own_list, owners))
        results = [self._call_method(owner, key, invocation) for owner in owners for key in keys]
        for key in keys:
            results.append(self._loaded(key, invocation))
        return union(results)

    def _arguments(self, call: forms.Call) -> list[Value]:
        arguments: list[Value] = []
        for argument in call.arguments:
            value = self._value(argument)
            if isinstance(argument, forms.This) and arguments and _has(Closure, arguments[-1]):
                value = (_HANDED,)  # it is there to be that function's `this`, which it is already
            arguments.append(value)
        if _has(forms.Spread, call.arguments):
            return [union(arguments)] * (len(arguments) + _MAX_FRAMES)
        return arguments

    def _loaded(self, method: str, invocation: Invocation) -> Value:
        """A team's own loader is seldom written so that it can be followed, but its name tells what it does."""
        if "load" not in method.lower():
            return ()
        assets = tuple(self._api.loads(method, invocation.known_arguments))
        for closure in invocation.closures if assets else ():
            self.enter(closure, [assets] * len(closure.function.body.parameters), invocation.site)
        self._recorder.add(CALL, _HANDED, method, invocation.arguments, invocation.site)
        return assets

    def _call_base(self, name: str, invocation: Invocation) -> Value:
        base = self._frame.owner.base if self._frame.owner else None
        declared = base.member(name) or base.member(name, is_static=True) if isinstance(base, Class) else None
        if declared is None:
            return self._call_route(_THIS, name, invocation) if name != CONSTRUCTOR else self.call_unknown(invocation)
        closures = [declared.closure(method, self._frame.this) for method in declared.field.methods]
        return union(self.enter(closure, invocation.arguments, invocation.site) for closure in closures)

    def _call_method(self, owner: Atom, name: str, invocation: Invocation) -> Value:
        if name in ("then", "catch", "finally") and invocation.closures:  # a promise counts as its value
            given: Value = (owner if name == "then" else SOMETHING,)
            return union(self.enter(closure, [given], invocation.site) for closure in invocation.closures)
        if isinstance(owner, Route):
            return self._call_route(owner, name, invocation)
        if isinstance(owner, Closure):
            return self._call_through(owner, name, invocation)
        if isinstance(owner, (Object, Class, Namespace)):
            return self._call_member(owner, name, invocation)
        if owner == NULL:
            return ()
        self.call_unknown(invocation)
        return (NUMBER if name in self._api.number_functions else after_method(owner, name, invocation.arguments),)

    def _call_member(self, owner: Object | Class | Namespace, name: str, invocation: Invocation) -> Value:
        if isinstance(owner, Object) and is_literal(name):
            self.watch(owner, name)
            declared = owner.of.member(name) if owner.of else None
            if name not in owner.members and (declared is None or declared.owner.definition.is_interface):
                if owner.route:
                    return self._call_route(owner.route, name, invocation)
                if owner.of is None and name in LIST_METHODS:
                    return self._library.call_list(owner, name, invocation)
                if ANY_TEXT not in owner.members or name in ("join", "keys", "entries"):
                    self.let_go((owner,), invocation.site)
                    return self.call_unknown(invocation)
            if owner.of and owner.route not in (None, _THIS) and self._sources.is_extended(owner.of.name):
                self.call_unknown(invocation)  # the method that runs may be that of a subclass
        callees = self.member_of(owner, name, invocation.site)
        if isinstance(owner, Object):
            callees = tuple(_bound(callee, (owner,)) for callee in callees)
        return union(self._call_atom(callee, invocation) for callee in callees)

    def _call_through(self, closure: Closure, name: str, invocation: Invocation) -> Value:
        """`bind`, `call` and `apply`, or the `Invoke` of a delegate."""
        this, *rest = invocation.arguments or [()]
        if name == "Invoke":
            return self._call_atom(closure, invocation)
        if name == "apply" and rest:
            rest = [self.read(rest[0], [ANY_TEXT], invocation.site)] * _MAX_FRAMES
        bound = _bound(closure, this) if this not in ((), (NULL,)) else closure
        assert isinstance(bound, Closure)
        if name in ("call", "apply"):
            return self.enter(bound, rest, invocation.site)
        self.let_go(union(rest), invocation.site)
        self._unrun.append(bound)
        return (bound,) if name == "bind" and not rest else (SOMETHING,)

    def _call_atom(self, callee: Atom, invocation: Invocation) -> Value:
        if isinstance(callee, Class):
            return self._construct(callee, invocation)
        if isinstance(callee, Closure) and not invocation.call.is_new:
            if self._is_worth_following(callee, invocation):
                return self.enter(callee, invocation.arguments, invocation.site)
            self._recorder.add(CALL, _HANDED, callee.function.name, [], invocation.site)
            for callback in invocation.closures:
                self._run_for_others(callback, _HANDED)
            data = tuple(filter(_is_found_data, callee.this))  # unlike a component, it has no record of its own
            self.let_go(union([*invocation.arguments, data]), invocation.site, STORED)
            return self._typed((_HANDED.then(Hop(FIELD, callee.function.name)),), callee.function.returns, callee.frame)
        if isinstance(callee, Route) and callee.last.kind == FIELD:
            return self._call_route(callee.before_last, callee.last.name, invocation)
        return () if callee == NULL else self.call_unknown(invocation)

    def _is_worth_following(self, callee: Closure, invocation: Invocation) -> bool:
        """Another file's function is passed over if it has no way to a saved node, but for a short getter."""
        module, function = callee.frame.module, callee.function
        if module in self._own or callee.frame.closure or (function.size <= _SHORT and not invocation.is_discarded):
            return True
        given = (*union(invocation.arguments), *(this for this in callee.this if not getattr(this, "route", None)))
        seen: set[Object] = set()
        if any(self._may_hold_a_node(atom, seen) for atom in given):
            return True
        return module.has(self._api.scene_search)

    def _may_hold_a_node(self, atom: Atom, seen: set[Object]) -> bool:
        if _is_found_data(atom):  # it seldom does, and is handed over instead
            return False
        route = atom.route if isinstance(atom, Object) else atom
        if isinstance(route, Route):
            return route.may_be_saved or route.start in (NEW, LOADED) or route.last.name in self._api.watched_globals
        if not isinstance(atom, Object) or atom.let_go is not None or atom in seen:
            return False
        seen.add(atom)
        self.watch(atom, ANY_TEXT)
        return any(self._may_hold_a_node(inner, seen) for cell in atom.members.values() for inner in self._get(cell))

    def _construct(self, of: Class, invocation: Invocation) -> Value:
        made = self.made(invocation.call, of)
        if declared := of.member(CONSTRUCTOR):
            for method in declared.field.methods:
                self.enter(declared.closure(method, (made,)), invocation.arguments, invocation.site)
        else:
            self.call_unknown(invocation)
        return (made,)

    def enter(self, closure: Closure, arguments: Sequence[Value], site: Location | None) -> Value:
        parameters = closure.function.body.parameters
        frames = self._frames.setdefault(closure.function, {})
        context: object = closure, *map(essence, arguments[: len(parameters)])
        if context not in frames and len(frames) >= _MAX_FRAMES:
            context = closure.frame if closure.frame in frames or len(frames) < 2 * _MAX_FRAMES else None
            if context is None:
                self.let_go(union([*arguments, closure.this]), site or self._site(closure.frame.module.root))
                return (SOMETHING,)
        is_new = context not in frames
        if is_new:
            frames[context] = StackFrame(closure.frame.module, closure)
        frame = frames[context]
        if site:
            frame.callers.setdefault(site.frame, site)
        this = union([frame.this, closure.this])
        if is_new or this != frame.this:
            frame.this = this
            self._pending[frame] = None
        self._pass(arguments, parameters, frame, site)
        if frame in self._pending and is_new and self._depth < _MAX_DEPTH:
            self.run(frame)
        return self._get(frame.result) if site else frame.result.value

    def _pass(
        self,
        arguments: Sequence[Value],
        parameters: Sequence[forms.Parameter],
        frame: StackFrame,
        site: Location | None,
    ) -> None:
        for number, (variable, takes_rest) in enumerate(parameters):
            value = arguments[number] if number < len(arguments) else (NULL,)
            if takes_rest:
                rest = frame.made.setdefault(id(variable), Object())
                assert isinstance(rest, Object)
                self.store(rest, [ANY_TEXT], union(arguments[number:]), site or self._site(frame.module.root))
                value = (rest, *value) if frame.module.has_implicit_this else (rest,)
            if variable not in frame.variables:
                frame.variables[variable] = Cell()
            self._put(frame.variables[variable], self._typed(value, variable.type, frame), site)

    def call_unknown(self, invocation: Invocation) -> Value:
        self.let_go(union(invocation.arguments), invocation.site)
        return (SOMETHING,)

    def _call_route(self, receiver: Route, name: str, invocation: Invocation) -> Value:
        api, site, arguments = self._api, invocation.site, invocation.arguments
        names = {name, *receiver.fields[:1]} if receiver.start == GLOBAL else {name}
        if receiver.start == GLOBAL and (builtin := FUNCTIONS.get(f"{receiver.name}.{name}".lstrip("."))):
            return builtin(self._library, invocation)
        if not api.plain_types.isdisjoint(names) or not api.number_functions.isdisjoint(names):
            if receiver.start == GLOBAL and arguments:
                self._recorder.add(CALL, receiver, name, arguments[:1], site)  # it may write into its first argument
            return (NUMBER if not api.number_functions.isdisjoint(names) else DATA,)
        if name in api.list_types and invocation.call.is_new:
            return self._library.list_of_elements(invocation)
        types = union(map(self._value, invocation.call.types)) if invocation.call.types else ()
        where = site_of(site.frame.module.place(site.syntax)) if name in api.copying else ""
        result = api.call(EngineCall(receiver, name, invocation.known_arguments, known(types), where))
        self._recorder.add(CALL, receiver, name, arguments or [types], site)
        if result is not None:
            classes = [atom for atom in types or (arguments[0] if arguments else ()) if isinstance(atom, Class)]
            return _as_instances(result, classes) if classes else tuple(dict.fromkeys(result))
        if name in LIST_METHODS and not receiver.name:
            return self._library.call_list(receiver, name, invocation)
        if name == "toFixed":
            return (ANY_NUMBER,)
        if api.harmless.isdisjoint(names):
            self.call_unknown(invocation)
        return (receiver.then(Hop(FIELD, name)) if receiver.may_be_saved else _HANDED, SOMETHING)

    # Declarations

    def _class_expression(self, definition: forms.ClassDefinition) -> Value:
        return (self._linker.class_of(definition, self._frame),)

    def _cast(self, cast: forms.Cast) -> Value:
        return self._typed(self._value(cast.value), cast.type)

    def _typed(self, value: Value, type: Type, frame: StackFrame | None = None) -> Value:
        """What a declaration says of a value that could not be followed."""
        if type is None or not (ANY_TEXT in value or _has(Route, value)):
            return value
        return union([self._atom_as(atom, type, frame or self._frame) for atom in value])

    def _atom_as(self, atom: Atom, type: Type, frame: StackFrame) -> Value:
        if not isinstance(atom, Route) or type is None:
            return (NUMBER,) if atom == ANY_TEXT and type == forms.SOME_NUMBER else (atom,)
        if isinstance(type, forms.ListOf):
            return self._as_list(atom, type, frame)
        if not self._types.get(id(type)):
            self._types[id(type)] = self.value_in(frame, type)
        for described in self._types[id(type)]:
            if isinstance(described, Class):
                return (described.instance(atom),)
            if isinstance(described, (Plain, str, float, Keys)):
                return (described,)
            name = described.name.rpartition(".")[2] if isinstance(described, Route) else ""
            if name in self._api.plain_types:
                return (DATA,)
            if name in self._api.asset_types and atom.last.kind != ASSET:
                return (atom.then(Hop(ASSET, name)),)
        return (atom,)

    def _as_list(self, route: Route, type: forms.ListOf, frame: StackFrame) -> Value:
        elements = self._atom_as(route, type.element, frame)
        if elements == (route,) or route.last.kind == CHILDREN:
            return (route,)
        made = self._lists.setdefault((route, id(type)), Object())
        self._put(self._member_cell(made, ANY_TEXT), elements, None)
        made.let_go = STORED
        return (made,)

    def _import(self, imported: forms.Import) -> Value:
        return self._linker.imported(imported.module, imported.name, self._frame.module)


def _may_have_callers(closure: Closure) -> tuple[bool, bool]:
    function = closure.function
    is_named_again = bool(function.name) and closure.frame.module.source.count(function.name.encode()) > 1
    return bool(function.body.parameters), is_named_again


def _has(kind: type, things: Iterable[object]) -> bool:
    return kind in map(type, things)


def _as_instances(found: Iterable[Atom], classes: Sequence[Class]) -> Value:
    def instances(atom: Atom) -> Value:
        if isinstance(atom, Route) and atom.last.kind in (COMPONENT, FIRST_ABOVE, FIRST_BELOW, COPY):
            return tuple(each.instance(atom) for each in classes)
        return (atom,)

    return union(map(instances, found))


def _is_own_list(atom: Atom) -> bool:
    return isinstance(atom, Object) and not atom.of and not atom.route


def _is_found_data(atom: Atom) -> bool:
    """An object of one of the project's classes that is no component, and that the script has not made."""
    if not (isinstance(atom, Object) and atom.route and atom.of):
        return False
    return not (atom.of.may_be_component or atom.of.definition.is_interface)


def _is_settled(value: Value) -> bool:
    """A place that holds a function, an object, a number or a vector is not given a node or a text later."""
    return any(
        not isinstance(atom, (Route, str)) and atom != NULL and not getattr(atom, "route", None) for atom in value
    )


def _bound(callee: Atom, this: Value) -> Atom:
    is_free = isinstance(callee, Closure) and not callee.function.keeps_this
    return callee._replace(this=this) if isinstance(callee, Closure) and is_free else callee


_EVALUATORS: dict[type, Callable[[Interpreter, Any], Value]] = {
    forms.Literal: Interpreter._literal,
    forms.Name: Interpreter._name,
    forms.This: Interpreter._this,
    forms.Import: Interpreter._import,
    forms.Member: Interpreter._member,
    forms.Call: Interpreter._call,
    forms.Spread: Interpreter._spread,
    forms.Assign: Interpreter._assign,
    forms.Operation: Interpreter._operation,
    forms.Collection: Interpreter._collection,
    forms.Cast: Interpreter._cast,
    forms.Block: Interpreter._block,
    forms.Either: Interpreter._either,
    forms.Loop: Interpreter._loop,
    forms.Return: Interpreter._return,
    forms.Function: Interpreter._function,
    forms.ClassDefinition: Interpreter._class_expression,
}
