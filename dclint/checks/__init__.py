"""One module for each rule. A check reads the model and suggests remedies; `pricing` decides what each is worth."""

from collections.abc import Callable, Iterable
from importlib import import_module

from dclint.checks.shared.inspection import Inspection, Suggestion

Check = Callable[[Inspection], Iterable[Suggestion]]

# When two rules save the same on one break, the earlier one reports it.
RULE_ORDER = (
    "drawn-twice",
    "duplicate-material",
    "material-instance",
    "uncached-label",
    "vertex-buffer-overflow",
    "interleaved-mask",
    "interleaved-graphics",
    "interleaved-renderer",
    "interleaved-material",
    "interleaved-layer",
    "repeated-item",
    "interleaved-texture",
    "missing-atlas",
    "missing-instancing",
    "static-batching",
    "dynamic-batching",
    "slot-cap",
    "static-batch",
    "draw-call-budget",
)


def check_of(rule: str) -> Check:
    """The `check` of the module named after the rule. A run loads only those of its engines."""
    check: Check = import_module(f"{__name__}.{rule.replace('-', '_')}").check
    return check
