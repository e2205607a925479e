"""Ticks Enable GPU Instancing on a material."""

from collections.abc import Callable

from dclint.engines.unity.editing.edits import SetValue
from dclint.engines.unity.editing.materials import reference_to
from dclint.model.change import Swap
from dclint.model.draw_list import DrawList
from dclint.model.editor import Fix, Refusal
from dclint.model.intent import EnableInstancing
from dclint.model.item import Item

_FIELD = "m_EnableInstancingVariants"


def enable_instancing(intent: EnableInstancing, worse_user: Callable[[str], str | None]) -> Fix:
    """`worse_user` names a file that would cost more with instancing on in the material of that path."""
    material = intent.material
    reference = reference_to(material)
    if user := worse_user(material.name):
        raise Refusal("fix.raises-another", path=material.name, user=user)
    return Fix("instancing", False, [SetValue(material.name, reference.id, _FIELD, "1")])


def worse_when_instanced(draw_list: DrawList) -> set[str]:
    """The materials whose renderers would lose more by leaving their dynamic batches than instancing saves."""
    instanced: dict[str, list[Item]] = {}
    for item in draw_list.items:
        if item.part and item.part.can_instance and not item.part.instanced:
            instanced.setdefault(item.material.name, []).append(item._replace(part=item.part._replace(instanced=True)))
    recount = draw_list.batcher.recount(draw_list.items)
    return {material for material, items in instanced.items() if recount.price([Swap(items)]).saving < 0}
