"""Slot ledgers, as tables and as JSON."""

import json
from typing import Any

from dclint.catalogue import words
from dclint.model.ledger import Ledger, Variant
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
    keys = ("slot", "instances", "shadowInstances", "opaqueBatches", "shadowBatches")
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
        "perSlot": [dict(zip(keys, slot, strict=True)) for slot in variant.slots],
    }


def render_text(ledgers: list[Ledger], lang: str, style: Style) -> str:
    header = [words(lang, f"budget.column-{name}") for name in ("slot", "instances", "casters", "opaque", "shadow")]
    lines = []
    for ledger in ledgers:
        heading = words(lang, "budget.heading", tier=ledger.tier, budget=ledger.budget, size=ledger.batch_size)
        lines.append(style(ledger.path, "bold") + style(heading))
        for variant in ledger.variants:
            over = variant.total - ledger.budget
            verdict = (
                style(words(lang, "budget.over", over=over), "error")
                if over > 0
                else style(words(lang, "budget.pass"), "good")
            )
            name = f"{variant.id} ({variant.label})" if variant.label else variant.id
            sums = {"total": variant.total, "opaque": variant.opaque, "shadow": variant.shadow, "floor": variant.floor}
            summary = words(lang, "budget.variant", name=name, coupling=variant.opaque - variant.floor, **sums)
            lines += ["", f"{verdict} {style(summary)}", *(style.table(header, variant.slots) if variant.slots else ())]
        lines.append("")
    return "\n".join(lines)
