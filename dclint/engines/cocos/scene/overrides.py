"""Sets one property inside a prefab instance, without touching the fields that it shares with its source."""

from typing import Any

from dclint.engines.cocos.scene.objects import Component, Link, SceneNode, Scope

_ACCESSORS = {"position": "_lpos", "rotation": "_lrot", "scale": "_lscale", "sharedMaterials": "_materials"}
_MAX_LENGTH = 10_000


def override(target: SceneNode | Component, path: list[Any], value: Any) -> None:
    if not path:
        return
    first = str(path[0])
    if first not in target.data and not first.startswith("_"):
        has_backing_field = isinstance(target, SceneNode) or f"_{first}" in target.data
        first = _ACCESSORS.get(first, f"_{first}" if has_backing_field else first)
    data = _with(target.data, [first, *map(str, path[1:])], value, target.scope)
    if isinstance(target, SceneNode):
        target.read(data)
    else:
        target.data = data


def carried(value: Any, scope: Scope) -> Any:
    """The value with its references tied to the document that they were written in."""
    if type(value) is list:
        return [carried(element, scope) for element in value]
    if type(value) is dict and "__id__" in value:
        return Link(scope, value["__id__"])
    return value


def _with(owner: Any, path: list[str], value: Any, scope: Scope) -> Any:
    if not path:
        return value
    name, rest = path[0], path[1:]
    if type(owner) is Link:
        owner = {key: carried(field, owner.scope) for key, field in owner.scope.document.entries[owner.id].items()}
    elif type(owner) is dict and "__id__" in owner:
        owner = scope.document.entries[owner["__id__"]]
    if type(owner) is dict and (name in owner or not rest):
        return {**owner, name: _with(owner.get(name), rest, value, scope)}
    if type(owner) is list and name == "length":
        return (owner + [None] * min(value, _MAX_LENGTH))[:value]
    if type(owner) is list and name.isdecimal() and int(name) < len(owner):
        index = int(name)
        return [*owner[:index], _with(owner[index], rest, value, scope), *owner[index + 1 :]]
    return owner  # a stale path, which the engine skips too
