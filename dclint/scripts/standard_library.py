"""What the languages' own lists, maps and functions do with the values that they are given."""

from collections.abc import Callable, Sequence
from typing import Protocol

from dclint.scripts.script import ANY_NUMBER, ANY_TEXT, NUMBER, Route
from dclint.scripts.syntax import NOTHING, Loop
from dclint.scripts.values import SOMETHING, Atom, Closure, Invocation, Location, Object, Value, texts_of, union

# The methods of lists, maps, sets and pools, by what they do.
_STORING = {"push", "unshift", "splice", "fill", "concat", "set", "add", "put"}
_STORING |= {"Add", "AddRange", "TryAdd", "Insert", "Enqueue", "Push", "Concat"}
_GIVING_ONE = {"pop", "shift", "get", "at", "find", "findLast", "reduce", "First", "FirstOrDefault", "Last"}
_GIVING_ONE |= {"LastOrDefault", "Dequeue", "Pop", "Peek", "TryGetValue", "ElementAt"}
_GIVING_LIST = {"filter", "slice", "sort", "reverse", "values", "flat", "Where", "OrderBy", "ToList", "ToArray"}
_MAPPING = {"map", "flatMap", "Select", "SelectMany"}
_COUNTING = {"forEach", "some", "every", "indexOf", "findIndex", "includes", "has", "delete", "clear", "size"}
_COUNTING |= {"ForEach", "Any", "All", "Contains", "ContainsKey", "IndexOf", "Remove", "RemoveAt", "Clear", "Count"}
LIST_METHODS = _STORING | _GIVING_ONE | _GIVING_LIST | _MAPPING | _COUNTING
_EACH = Loop(NOTHING)


class Operations(Protocol):
    """Of the interpreter."""

    def read(self, owners: Value, keys: Sequence[str], site: Location) -> Value: ...
    def member_of(self, owner: Atom, key: str, site: Location) -> Value: ...
    def write(self, owners: Value, keys: Sequence[str], value: Value, site: Location) -> None: ...
    def store(self, owner: Object, keys: Sequence[str], value: Value, site: Location) -> None: ...
    def made(self, maker: object) -> Object: ...
    def watch(self, owner: Object, key: str) -> None: ...
    def let_go(self, value: Value, site: Location) -> None: ...
    def enter(self, closure: Closure, arguments: Sequence[Value], site: Location) -> Value: ...
    def has_all_its_callers(self, closure: Closure) -> None: ...
    def call_unknown(self, invocation: Invocation) -> Value: ...


class StandardLibrary:
    def __init__(self, interpreter: Operations) -> None:
        self._interpreter = interpreter

    def call_list(self, owner: Object | Route, name: str, invocation: Invocation) -> Value:
        site, closures = invocation.site, invocation.closures
        given = tuple(atom for atom in union(invocation.arguments) if not isinstance(atom, Closure) or name in _STORING)
        if name in _STORING:
            self._add(owner, name, given, invocation)
            closures = []
        elements = self._interpreter.member_of(owner, ANY_TEXT, site)
        if name == "reduce":
            elements = union([elements, given])
        second = elements if name in ("sort", "reduce") else (NUMBER if isinstance(owner, Route) else ANY_TEXT,)
        each = Location(site.frame, site.syntax, (*site.loops, (_EACH, ())))
        results = union(self._interpreter.enter(closure, [elements, second, (owner,)], each) for closure in closures)
        for closure in closures:
            if closure.function in invocation.call.arguments:
                self._interpreter.has_all_its_callers(closure)
        if name in ("flat", "flatMap", "SelectMany"):
            return self._list_of(self._flattened(results or elements, site), invocation)
        if name in _MAPPING:
            return self._list_of(results, invocation)
        if name in _GIVING_ONE:
            return union([elements, results]) if name == "reduce" else elements
        if name in _COUNTING:
            return (NUMBER,)
        return (owner, *given) if name == "concat" else (owner,)

    def _add(self, owner: Object | Route, name: str, given: Value, invocation: Invocation) -> None:
        interpreter, site = self._interpreter, invocation.site
        takes_a_list = name.lower() in ("concat", "addrange")
        stored = union([given, interpreter.read(given, [ANY_TEXT], site)]) if takes_a_list else given
        if isinstance(owner, Object):
            interpreter.store(owner, [ANY_TEXT], invocation.arguments[-1] if name == "set" else stored, site)
        elif not invocation.has_own_list:
            interpreter.let_go(given, site)

    def _list_of(self, elements: Value, invocation: Invocation) -> Value:
        made = self._interpreter.made(invocation.call)
        self._interpreter.store(made, [ANY_TEXT], elements, invocation.site)
        return (made,)

    def list_of_elements(self, invocation: Invocation) -> Value:
        if invocation.closures:
            return self._interpreter.call_unknown(invocation)
        elements = self._interpreter.read(union(invocation.arguments), [ANY_TEXT], invocation.site)
        return self._list_of(self._flattened(elements, invocation.site), invocation)

    def _flattened(self, elements: Value, site: Location) -> Value:
        """With the elements of those that are lists, such as the pairs that a map is made from."""
        found = list(elements)
        for atom in found:
            if isinstance(atom, Object) and not atom.of:
                found += [inner for inner in self._interpreter.member_of(atom, ANY_NUMBER, site) if inner not in found]
        return tuple(found)

    def _copy_members(self, invocation: Invocation) -> Value:
        """`Object.assign`."""
        target, *sources = invocation.arguments or [()]
        for source in union(sources):
            is_literal_object = isinstance(source, Object) and not source.route and not source.of
            if isinstance(source, Object):
                self._interpreter.watch(source, ANY_TEXT)
            for key in list(source.members) if isinstance(source, Object) and is_literal_object else [ANY_TEXT]:
                value = self._interpreter.member_of(source, key, invocation.site)
                self._interpreter.write(target, [key], value, invocation.site)
        return target

    def _define_member(self, invocation: Invocation) -> Value:
        """`Object.defineProperty` and `Reflect.set`."""
        target, keys, *value = [*invocation.arguments, (), ()]
        self._interpreter.let_go(union(value), invocation.site)
        self._interpreter.write(target, texts_of(keys), (SOMETHING,), invocation.site)
        return target

    def _first_argument(self, invocation: Invocation) -> Value:
        return union(invocation.arguments[:1])

    def _as_string(self, invocation: Invocation) -> Value:
        return tuple(texts_of(self._first_argument(invocation)))


FUNCTIONS: dict[str, Callable[[StandardLibrary, Invocation], Value]] = {
    "Object.assign": StandardLibrary._copy_members,
    "js.mixin": StandardLibrary._copy_members,
    "Object.defineProperty": StandardLibrary._define_member,
    "Reflect.set": StandardLibrary._define_member,
    "Object.values": StandardLibrary.list_of_elements,
    "Array.from": StandardLibrary.list_of_elements,
    "Object.freeze": StandardLibrary._first_argument,
    "Promise.resolve": StandardLibrary._first_argument,
    "Enum": StandardLibrary._first_argument,
    "String": StandardLibrary._as_string,
}
