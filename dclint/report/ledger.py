"""Slot ledgers, as tables and as JSON."""

import json
from typing import Any

from dclint.catalogue import words
from dclint.model.ledger import Ledger, Slot, Variant
from dclint.report.style import Style


def render_json(ledgers: list[Ledger]) -> str:
    """One ledger is an object. Any other number is a list of them."""
    documents = [
        {
            "project": ledger.project,
            "scene": ledger.scene,
            "maxBatchSize": ledger.batch_size,
            "targetTier": ledger.tier,
            "budget": ledger.budget,
            "slotCapFromSpec": ledger.slot_cap,
            "variants": [_variant(variant, ledger.budget) for variant in ledger.variants],
        }
        for ledger in ledgers
    ]
    return json.dumps(documents[0] if len(documents) == 1 else documents, indent=2, ensure_ascii=False) + "\n"


def _variant(variant: Variant, budget: int) -> dict[str, Any]:
    return {
        "id": variant.id,
        "label": variant.label,
        "slots": len(variant.slots),
        "instances": variant.instances,
        "opaque": variant.opaque,
        "shadow": variant.shadow,
        "total": variant.total,
        "floor": variant.floor,
        "couplingCost": variant.opaque - variant.floor,
        "budget": budget,
        "pass": variant.total <= budget,
        "perSlot": [_slot(slot) for slot in variant.slots],
    }


def _slot(slot: Slot) -> dict[str, Any]:
    return {
        "slot": slot.name,
        "instances": slot.instances,
        "shadowInstances": slot.shadow_instances,
        "opaqueBatches": slot.opaque,
        "shadowBatches": slot.shadow,
    }


def render_text(ledgers: list[Ledger], lang: str, style: Style) -> str:
    header = [words(lang, f"budget.column-{name}") for name in ("slot", "instances", "casters", "opaque", "shadow")]
    lines = []
    for ledger in ledgers:
        heading = words(lang, "budget.heading", tier=ledger.tier, budget=ledger.budget, size=ledger.batch_size)
        lines.append(style(ledger.path, "bold") + style(heading))
        for variant in ledger.variants:
            lines += ["", _verdict(variant, ledger.budget, lang, style)]
            if variant.slots:
                lines += style.table(header, variant.slots)
        lines.append("")
    return "\n".join(lines)


def _verdict(variant: Variant, budget: int, lang: str, style: Style) -> str:
    if variant.total > budget:
        verdict = style(words(lang, "budget.over", over=variant.total - budget), "error")
    else:
        verdict = style(words(lang, "budget.pass"), "good")
    name = f"{variant.id} ({variant.label})" if variant.label else variant.id
    sums = {"total": variant.total, "opaque": variant.opaque, "shadow": variant.shadow, "floor": variant.floor}
    summary = words(lang, "budget.variant", name=name, coupling=variant.opaque - variant.floor, **sums)
    return f"{verdict} {style(summary)}"
