"""The active GameObjects in hierarchy order, each with what it inherits from its ancestors."""

from collections.abc import Iterator
from typing import NamedTuple

from dclint.engines.unity.scene.objects import Component, GameObject
from dclint.engines.unity.scene.transform import Matrix
from dclint.engines.unity.scene.values import flag

_ANIMATED = frozenset(
    {"Rigidbody", "Rigidbody2D", "ArticulationBody", "CharacterController", "NavMeshAgent", "Animator", "Animation"}
    | {f"{kind}Constraint" for kind in ("Aim", "LookAt", "Parent", "Position", "Rotation", "Scale")}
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


def walk(roots: list[GameObject]) -> Iterator[Placed]:
    pending = [(root, Placed(root, [], Matrix(), False, False, ())) for root in reversed(roots)]
    while pending:
        node, parent = pending.pop()
        if node.active_self:
            placed = _place(node, parent)
            yield placed
            pending += [(child, placed) for child in reversed(node.children)]


def _place(node: GameObject, parent: Placed) -> Placed:
    components = [component for component in node.components if component.enabled]
    kinds = {component.kind: component for component in components}
    matrix = parent.matrix.child(node.transform.fields) if node.transform else parent.matrix
    groups = parent.groups
    if group := kinds.get("SortingGroup"):
        enclosing = () if flag(group.fields.get("m_SortAtRoot")) else groups
        groups = (*enclosing, Group(group, matrix))
    animated = parent.animated or not _ANIMATED.isdisjoint(kinds)
    return Placed(node, components, matrix, animated, parent.scripted or "MonoBehaviour" in kinds, groups)
