"""The nodes and components that a script's saved properties point at."""

from collections.abc import Iterator

from dclint.engines.cocos.scene.objects import Component, Saved, SceneNode

_NESTING = 3  # a property may be a list of objects that hold lists


def targets_of(script: Component) -> list[SceneNode | Component]:
    fields = [field for field in script.data if field != "node" and not field.startswith("__")]
    return [target for field in fields for target in _targets_in(script, field, _NESTING)]


def referenced(script: Component) -> list[SceneNode]:
    """The nodes that it points at, directly or through a component."""
    return [_node_of(target) for target in targets_of(script)]


def nodes_in(script: Component, field: str) -> list[SceneNode]:
    return [_node_of(target) for target in _targets_in(script, field, _NESTING)]


def _node_of(target: SceneNode | Component) -> SceneNode:
    return target.node if isinstance(target, Component) else target


def _targets_in(owner: Saved, field: str, depth: int) -> Iterator[SceneNode | Component]:
    value = owner.data.get(field)
    if not value or isinstance(value, str | int | float):
        return
    elements = owner.elements(field) if isinstance(value, list) else [owner.scope.resolve(value)]
    for element in elements:
        if isinstance(element, SceneNode | Component):
            yield element
        elif isinstance(element, Saved) and depth and element.data.get("__type__") != "cc.Node":
            for inner in element.data:
                yield from _targets_in(element, inner, depth - 1)
