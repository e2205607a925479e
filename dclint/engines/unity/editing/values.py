"""Finds where a component's value is saved: in the component itself, or in an override around it."""

from typing import Any

from dclint.engines.unity.editing.edits import SetValue
from dclint.engines.unity.root import DOCUMENTS
from dclint.engines.unity.scene.document import Ref
from dclint.engines.unity.scene.objects import Component
from dclint.engines.unity.scene.overrides import steps_of
from dclint.model.editor import Refusal


def set_value(component: Component, property_path: str, value: str | Ref) -> SetValue:
    node = component.node
    if override := component.overrides.get(property_path):
        nodes = [node.path_in(override.file)]
        return SetValue(override.file, override.instance, property_path, value, nodes, override.target)
    if not component.file.lower().endswith(DOCUMENTS):
        raise Refusal("fix.unity-from-model", node=node)
    if _value_at(component.saved_fields, property_path) is None:
        raise Refusal("fix.unity-not-saved", node=node, field=property_path)
    return SetValue(component.file, component.id, property_path, value, [node.path_in(component.file)])


def _value_at(holder: Any, property_path: str) -> Any:
    for step in steps_of(property_path):
        try:
            holder = holder[step]
        except (LookupError, TypeError):
            return None
    return holder
