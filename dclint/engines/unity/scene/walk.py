"""The active GameObjects in hierarchy order, each with what it inherits from its ancestors."""

from collections.abc import Iterator
from typing import NamedTuple

from dclint.engines.unity.scene.objects import Component, GameObject
from dclint.engines.unity.scene.transform import Matrix
from dclint.engines.unity.scene.values import flag
from dclint.model.limits import MAX_TREE_DEPTH
from dclint.model.text import InputError

_ANIMATED = frozenset(
    {"Rigidbody", "Rigidbody2D", "ArticulationBody", "CharacterController", "NavMeshAgent", "Animator", "Animation"}
)


class Group(NamedTuple):
    """A Sorting Group."""

    component: Component
    matrix: Matrix


class Placed(NamedTuple):
    node: GameObject
    components: list[Component]  # the enabled ones
    matrix: Matrix
    animated: bool  # whether physics or an animation can move it
    scripted: bool  # whether it, or an ancestor, has a script
    groups: tuple[Group, ...]  # outermost first


def name_nodes(roots: list[GameObject], expected: int) -> None:
    """Gives each node its name after overrides, and refuses a tree that is too deep or loops."""
    level, depth, reached = roots, 0, 0
    while level:
        depth, reached = depth + 1, reached + len(level)
        if depth > MAX_TREE_DEPTH:
            raise InputError("error.too-deep", limit=MAX_TREE_DEPTH)
        for node in level:
            node.name = str(node.fields.get("m_Name") or "")
        level = [child for node in level for child in node.children]
    if reached != expected:
        raise InputError("unity.parent-cycle")


def walk(roots: list[GameObject], roots_active: bool) -> Iterator[Placed]:
    pending: list[tuple[GameObject, Placed | None]] = [(root, None) for root in reversed(roots)]
    while pending:
        node, parent = pending.pop()
        if node.removed or not (flag(node.fields.get("m_IsActive"), True) or (roots_active and not parent)):
            continue
        placed = _place(node, parent or Placed(node, [], Matrix(), False, False, ()))
        yield placed
        pending += [(child, placed) for child in reversed(node.children)]


def _place(node: GameObject, parent: Placed) -> Placed:
    components = [component for component in node.components if component.enabled]
    kinds = {component.kind: component for component in components}
    matrix = parent.matrix.child(node.transform.fields) if node.transform else parent.matrix
    groups = parent.groups
    if group := kinds.get("SortingGroup"):
        groups = (*(() if flag(group.fields.get("m_SortAtRoot")) else groups), Group(group, matrix))
    animated = parent.animated or not _ANIMATED.isdisjoint(kinds)
    return Placed(node, components, matrix, animated, parent.scripted or "MonoBehaviour" in kinds, groups)
