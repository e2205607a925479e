"""What a prefab instance changes in its source. Like Unity, this skips overrides whose target is gone."""

import re
from typing import Any

from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.objects import Component, Scope, look_up
from dclint.engines.unity.scene.values import integer

_STEP = re.compile(r"Array\.data\[(\d+)\]|(Array\.size|[^.]+)")
_SIZE = "Array.size"
_MAX_ARRAY = 4096
_MAX_STEPS = 32


def apply_overrides(modification: Fields, source: Scope, outer: Scope) -> None:
    for removal in (
        *(modification.get("m_RemovedComponents") or ()),
        *(modification.get("m_RemovedGameObjects") or ()),
    ):
        if removal and (target := source.get(removal.id)):
            target.removed = True
    # An array gets its size before its elements, in whichever order they were saved.
    for change in sorted(modification.get("m_Modifications") or (), key=lambda c: _SIZE not in c["propertyPath"]):
        target = source.get(change["target"].id) if change["target"] else None
        path, reference = change["propertyPath"], change.get("objectReference")
        is_script = isinstance(target, Component) and target.kind == "MonoBehaviour"
        if target and (not is_script or reference or path == "m_Enabled" or path.endswith(_SIZE)):
            value = look_up(outer, reference) or reference or change.get("value") or None
            steps = [name or int(index) for index, name in _STEP.findall(path)]
            target.fields = _with(target.fields, steps[:_MAX_STEPS], value)


def _with(holder: Any, steps: list[str | int], value: Any) -> Any:
    """A copy of `holder` that has the value at the end of the steps."""
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(step, int):
        if not isinstance(holder, list) or step >= len(holder):
            return holder
        return [*holder[:step], _with(holder[step], rest, value), *holder[step + 1 :]]
    if step == _SIZE:
        elements, size = holder if isinstance(holder, list) else [], min(max(integer(value), 0), _MAX_ARRAY)
        return elements[:size] + (elements[-1:] or [None]) * (size - len(elements))
    fields = holder if isinstance(holder, dict) else {}
    return {**fields, step: _with(fields.get(step), rest, value)}
