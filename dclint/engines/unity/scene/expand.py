"""Builds the tree of GameObjects, with every prefab instance in its place."""

from typing import NamedTuple

from dclint.engines.unity.assumptions import Assumptions
from dclint.engines.unity.scene.document import Document
from dclint.engines.unity.scene.objects import TRANSFORMS, Component, GameObject, Scope, look_up, node_of
from dclint.engines.unity.scene.overrides import apply_overrides
from dclint.engines.unity.scene.sources import Instance, Source
from dclint.engines.unity.scene.values import integer
from dclint.model.draw_list import Copy
from dclint.model.text import InputError

_ID_BITS = 0x7FFFFFFFFFFFFFFF


class Expanded(NamedTuple):
    roots: list[GameObject]
    scope: Scope


class Expander:
    def __init__(self, assumptions: Assumptions) -> None:
        self.copies: list[Copy] = []
        self.nodes: list[GameObject] = []
        self._assumptions = assumptions

    def expand(self, source: Source, prefix: str = "") -> Expanded:
        scope: Scope = {}
        inner = {instance.document.id: self._instantiate(instance, source, prefix) for instance in source.instances}
        for instance_id, expanded in inner.items():
            if prefix:  # only an enclosing file refers to objects by these ids
                scope |= {(instance_id ^ id) & _ID_BITS: found for id, found in expanded.scope.items()}
            scope[instance_id] = expanded.roots[0]
        own = self._create(source, prefix, scope, inner)
        parents = [(node, node.transform and node.transform.fields.get("m_Father")) for node in own]
        for instance in source.instances:
            expanded = inner[instance.document.id]
            apply_overrides(instance.modification, expanded.scope, scope)
            parents.append((expanded.roots[0], instance.modification.get("m_TransformParent")))
        roots: list[GameObject] = []
        places = _sibling_places(source, scope)
        for node, reference in sorted(parents, key=lambda pair: places.get(pair[0]) or _root_order(pair[0])):
            node.parent = parent = node_of(look_up(scope, reference))
            if reference and not parent:
                raise InputError("unity.dangling", path=source.path, id=reference.id)
            (parent.children if parent else roots).append(node)
        return Expanded(roots, scope)

    def _instantiate(self, instance: Instance, outer: Source, prefix: str) -> Expanded:
        source, first = instance.source, len(self.nodes)
        expanded = self.expand(source, f"{prefix}{instance.document.id}/")
        if not expanded.roots:
            raise InputError("unity.no-root", path=source.path)
        for node in self.nodes[first:]:
            node.written_as = instance.document.line
            if not node.entry:  # a model has no lines to point at
                node.file, node.entry = outer.path, instance.document.line
        if source.assumption:
            self._assumptions.add(source.assumption, source.path)
        elif source.path.lower().endswith(".prefab"):
            self.copies.append(Copy(expanded.roots[0], source.path))
        return expanded

    def _create(self, source: Source, prefix: str, scope: Scope, inner: dict[int, Expanded]) -> list[GameObject]:
        """The file's own GameObjects. Its components go on those, or on the objects that stand-ins name."""
        own = []
        for document in source.documents:
            if document.stripped:
                if found := _stood_for(document, inner):
                    scope[document.id] = found
            elif document.kind == "GameObject":
                scope[document.id] = node = GameObject(
                    document.fields, f"{prefix}{document.id}", source.path, document.line
                )
                own.append(node)
        for document in source.documents:
            if not document.stripped and (owner := node_of(look_up(scope, document.fields.get("m_GameObject")))):
                scope[document.id] = component = Component(document, owner, scope)
                if document.kind in TRANSFORMS:
                    owner.transform = component
                else:
                    owner.components.append(component)
        self.nodes += own
        return own


def _stood_for(stand_in: Document, inner: dict[int, Expanded]) -> GameObject | Component | None:
    """Where the object is unknown, as in a model that cannot be read, the instance's root takes its children."""
    fields = stand_in.fields
    instance = fields.get("m_PrefabInstance") or fields.get("m_PrefabInternal")
    original = fields.get("m_CorrespondingSourceObject") or fields.get("m_PrefabParentObject")
    if not instance or not original or instance.id not in inner:
        return None
    expanded = inner[instance.id]
    fallback = expanded.roots[0] if stand_in.kind in ("GameObject", *TRANSFORMS) else None
    return expanded.scope.get(original.id, fallback)


def _sibling_places(source: Source, scope: Scope) -> dict[GameObject | None, int]:
    return {
        node_of(look_up(scope, sibling)): place
        for document in source.documents
        if document.kind in ("SceneRoots", *TRANSFORMS)
        for place, sibling in enumerate(document.fields.get("m_Children") or document.fields.get("m_Roots") or (), 1)
    }


def _root_order(node: GameObject) -> int:
    return 1 + integer(node.transform and node.transform.fields.get("m_RootOrder"))
