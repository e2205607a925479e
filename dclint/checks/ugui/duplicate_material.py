"""Equal UI materials held as different assets."""

from collections.abc import Iterator

from dclint.checks.duplicate_material import sharing_content, use_one_material
from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.checks.ugui.cures import ORDER_DEPENDENT, graphics_of, held_back
from dclint.model.depths.layers import graphic_of
from dclint.model.item import Item
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    for items in with_equal_materials(inspection):
        if not any(graphic_of(item).embedded_material for item in items):
            yield judged(use_one_material(items), inspection)


def with_equal_materials(inspection: Inspection) -> list[list[Item]]:
    return sharing_content(item for item in graphics_of(inspection) if graphic_of(item).material_field)


def judged(suggestion: Suggestion, inspection: Inspection) -> Suggestion:
    """A script that sets a value on a graphic's material changes the asset, which is why teams keep copies."""
    if graphic_of(suggestion.items[0]).canvas.display.behaviour.sets_material_values():
        return held_back(suggestion, Text("unity.ui-scripts-set-materials"))
    outcome = inspection.recount.price(suggestion.remedies[0].changes)
    return held_back(suggestion, ORDER_DEPENDENT) if outcome.saving > 0 and not outcome.certain else suggestion
