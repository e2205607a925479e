"""GameObjects and their components, once prefabs are expanded."""

from __future__ import annotations

from typing import Any

from dclint.engines.unity.scene.document import Document, Fields, Ref
from dclint.engines.unity.scene.values import flag
from dclint.model.node import Node

TRANSFORMS = ("Transform", "RectTransform")


class GameObject(Node):
    __slots__ = ("children", "components", "fields", "removed", "transform")

    def __init__(self, fields: Fields, key: str, file: str, line: int) -> None:
        super().__init__("", None, key, file, line)
        self.fields = fields
        self.transform: Component | None = None
        self.components: list[Component] = []
        self.children: list[GameObject] = []
        self.removed = False

    def find(self, kind: str) -> Component | None:
        return next((found for found in self.components if found.kind == kind and not found.removed), None)


class Component:
    __slots__ = ("fields", "kind", "node", "removed", "scope")

    def __init__(self, document: Document, node: GameObject, scope: Scope) -> None:
        self.kind = document.kind
        # Shared by all instances of a prefab, so an override replaces it and never edits it.
        self.fields = document.fields
        self.node = node
        self.scope = scope
        self.removed = False

    @property
    def enabled(self) -> bool:
        return not self.removed and flag(self.fields.get("m_Enabled"), True)

    def follow(self, value: Any) -> GameObject | Component | None:
        """The object that one of this component's fields refers to."""
        return value if isinstance(value, GameObject | Component) else look_up(self.scope, value)


# The objects of one instance of a file, by the ids which that file has for them.
Scope = dict[int, GameObject | Component]


def look_up(scope: Scope, value: Any) -> GameObject | Component | None:
    return scope.get(value.id) if isinstance(value, Ref) and not value.guid else None


def node_of(found: GameObject | Component | None) -> GameObject | None:
    return found.node if isinstance(found, Component) else found
