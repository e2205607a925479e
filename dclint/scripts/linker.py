"""Finds what a name stands for in the project's other files: imports, exports, and the parts and bases of classes."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from dclint.scripts.api import Api
from dclint.scripts.script import FIELD, HANDED, STORED, Hop, Route
from dclint.scripts.syntax import TYPE, ClassDefinition, Expression, Member, Module, Name
from dclint.scripts.values import GLOBALS, SOMETHING, Class, Location, Namespace, Object, StackFrame, Value, union


class OtherFiles(Protocol):
    """The other files of the project."""

    def imported(self, module: str, importer: str) -> Module | None: ...

    def declaring(self, name: str) -> Sequence[Module]:
        """Those that have a class of this name."""

    def is_extended(self, name: str) -> bool: ...


class Evaluator(Protocol):
    def run(self, frame: StackFrame) -> None: ...
    def value_in(self, frame: StackFrame, expression: Expression) -> Value: ...
    def read(self, owners: Value, keys: Sequence[str], site: Location) -> Value: ...
    def route_member(self, route: Route, key: str, site: None) -> Value: ...
    def expose(self, instance: Object) -> None: ...
    def is_shared(self, frame: StackFrame) -> bool: ...
    def let_go(self, value: Value, site: Location, how: str) -> None: ...


class Linker:
    def __init__(self, interpreter: Evaluator, top: StackFrame, api: Api, sources: OtherFiles) -> None:
        self._interpreter = interpreter
        self._api = api
        self._sources = sources
        self._top_levels = {top.module: top}
        self._imported: dict[tuple[str, Module], Module | None] = {}
        self._named_classes: dict[str, Value] = {}
        self._exporting: set[tuple[StackFrame, str]] = set()  # guards against files that import each other

    def class_of(self, definition: ClassDefinition, frame: StackFrame) -> Class:
        made = frame.made.get(id(definition))
        if not isinstance(made, Class):
            parts = [(definition, frame), *self._other_parts(definition, frame.module)]
            made = frame.made[id(definition)] = Class(parts)
            bases = union(self._interpreter.value_in(home, part.base) for part, home in made.parts if part.base)
            if any(part.base for part, _ in made.parts):
                made.base = self._base_among(bases, is_imported=_is_imported(definition.base, self._api))
            if frame.closure and not definition.is_interface:  # no export leads to it, but its methods run
                self._interpreter.expose(made.instance(Route(HANDED)))
        return made

    def _other_parts(self, definition: ClassDefinition, own: Module) -> Iterator[tuple[ClassDefinition, StackFrame]]:
        if own.has_implicit_this and b"partial " in own.source:
            for module in self._sources.declaring(definition.name):
                parts = [part for part in module.classes if part.name == definition.name and module is not own]
                yield from ((part, self._top_level(module)) for part in parts)

    def _base_among(self, bases: Value, is_imported: bool) -> Class | Route:
        """An alias or a framework's global leads nowhere. The class's name may still find it."""
        routes = [base for base in bases if isinstance(base, Route) and base.fields]
        by_name = [self.class_named(route.fields[-1]) for route in routes if not (route.name and is_imported)]
        classes = [base for base in union([bases, *by_name]) if isinstance(base, Class)]
        known = [route for route in routes if is_imported or len(route.steps) == 1]
        return classes[0] if classes else next(iter(known), SOMETHING)

    def class_named(self, name: str) -> Value:
        if name not in self._named_classes:
            self._named_classes[name] = ()
            for module in self._sources.declaring(name)[:1]:
                found = next((each for each in module.classes if each.name == name), module.exports.get(name))
                if found is not None:
                    self._named_classes[name] = self._interpreter.value_in(self._top_level(module), found)
        return self._named_classes[name]

    def imported(self, module: str, name: str, importer: Module) -> Value:
        if module.partition("/")[0] in self._api.modules:
            return (GLOBALS,) if name in ("", "default") else self._interpreter.route_member(GLOBALS, name, None)
        if (module, importer) not in self._imported:
            self._imported[module, importer] = self._sources.imported(module, importer.path)
        found = self._imported[module, importer]
        if found is None:
            return self.class_named(name) or (SOMETHING.then(Hop(FIELD, name or "default")),)
        frame = self._top_level(found)
        return self.export(frame, name) if name or "" in found.exports else (Namespace(frame),)

    def _top_level(self, module: Module) -> StackFrame:
        if module not in self._top_levels:
            self._interpreter.run(self._top_levels.setdefault(module, StackFrame(module)))
        return self._top_levels[module]

    def export(self, frame: StackFrame, name: str) -> Value:
        exports, site = frame.module.exports, frame.start
        if (frame, name) in self._exporting:
            return ()
        self._exporting.add((frame, name))
        if (exported := exports.get(name, exports.get(TYPE + name))) is not None:
            value = self._interpreter.value_in(frame, exported)
        elif "" in exports:
            whole = self._interpreter.value_in(frame, exports[""])
            value = whole if name == "default" else self._interpreter.read(whole, [name], site)
        else:
            passed_on = union(self.imported(other, name, frame.module) for other in frame.module.reexported)
            value = tuple(atom for atom in passed_on if not isinstance(atom, Route)) or self.class_named(name)
        self._exporting.remove((frame, name))
        if self._interpreter.is_shared(frame):
            self._interpreter.let_go(value, site, STORED)
        return value or (SOMETHING.then(Hop(FIELD, name)),)


def _is_imported(name: Expression | None, api: Api) -> bool:
    """False for a name that begins with a global which is not the engine's."""
    while isinstance(name, Member):
        name = name.owner
    return not isinstance(name, Name) or bool(name.scope.find(name.name)) or name.name in api.packages
