"""The slot ledger: a planning model for art budgets, in which each material slot fills batches of one size."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from dclint.model.item import SHADOW_STAGE, Item


class Renderer(NamedTuple):
    slot: str
    instances: int
    casts_shadow: bool


class Slot(NamedTuple):
    name: str
    instances: int
    shadow_instances: int
    opaque: int
    shadow: int


class Variant(NamedTuple):
    id: str
    label: str
    slots: list[Slot]
    floor: int  # the batches that the instances would need if they all shared one slot

    @property
    def instances(self) -> int:
        return sum(slot.instances for slot in self.slots)

    @property
    def opaque(self) -> int:
        return sum(slot.opaque for slot in self.slots)

    @property
    def shadow(self) -> int:
        return sum(slot.shadow for slot in self.slots)

    @property
    def total(self) -> int:
        return self.opaque + self.shadow


class Ledger(NamedTuple):
    path: str
    project: str | None
    scene: str | None
    batch_size: int
    tier: str
    budget: int
    slot_cap: int | None
    variants: list[Variant]

    @property
    def passes(self) -> bool:
        return all(variant.total <= self.budget for variant in self.variants)


def tally(id: str, label: str, renderers: Iterable[Renderer], batch_size: int) -> Variant:
    instances: Counter[str] = Counter()
    casters: Counter[str] = Counter()
    for renderer in renderers:
        instances[renderer.slot] += renderer.instances
        if renderer.casts_shadow:
            casters[renderer.slot] += renderer.instances

    def batches(count: int) -> int:
        return (count + batch_size - 1) // batch_size

    slots = [
        Slot(name, count, casters[name], batches(count), batches(casters[name]))
        for name, count in sorted(instances.items())
    ]
    return Variant(id, label, slots, batches(instances.total()))


def renderers_of(items: Sequence[Item]) -> list[Renderer]:
    """Each sub-mesh counts once, under its material. In 2D a slot is a material and a texture."""
    renderers: dict[Hashable, Renderer] = {}
    slot_names: dict[Hashable, str] = {}
    namesakes: Counter[str] = Counter()
    for item in items:
        if item.stage == SHADOW_STAGE or not item.calls:
            continue
        slot = item.material, item.page or item.texture, item.id if item.instance else None
        if slot not in slot_names:
            name = _slot_name(item)
            namesakes[name] += 1
            slot_names[slot] = name if namesakes[name] == 1 else f"{name} ({namesakes[name]})"
        instance = (item.node, item.part.slot, item.kind) if item.part else item.id
        renderers.setdefault(instance, Renderer(slot_names[slot], 1, bool(item.part and item.part.casts_shadow)))
    return list(renderers.values())


def _slot_name(item: Item) -> str:
    if item.page:
        return f"{item.material} + dynamic atlas {item.page}"
    if item.label:
        return f"{item.material} + {item.node.path}"
    return f"{item.material} + {item.texture}" if item.texture else str(item.material)
