"""The report as the page's scripts read it: ranked, worded and printable."""

from typing import Any

from dclint import catalogue
from dclint.catalogue import words
from dclint.model.geometry import EVERYWHERE, Box
from dclint.model.item import UI_STAGE
from dclint.model.result import BatchResult, FileResult, Finding, Report
from dclint.report.escape import printable
from dclint.report.phrases import change, growth, remarks, summary, worth_reading

_FAR = EVERYWHERE[2] / 1000  # a box that reaches this far stands for unknown bounds


def content_of(report: Report) -> dict[str, Any]:
    lang = report.lang
    files = sorted(report.files, key=lambda file: (-file.total / max(file.budget, 1), file.path))
    rules = sorted({finding.rule for file in files for finding in file.findings})
    reasons = sorted({batch.reason for file in files for batch in file.batches or ()})
    return {
        "summary": " · ".join(summary(report)),
        "errors": [printable(f"{error.path}: {error.message}") for error in report.errors],
        "notes": [printable(note) for note in report.notes],
        "rules": {id: words(lang, f"{id}.why") for id in rules},
        "reasons": {id: catalogue.reason(id, lang) for id in reasons},
        "files": [_file(file, report) for file in files],
    }


def _file(file: FileResult, report: Report) -> dict[str, Any]:
    lang = report.lang
    return {
        "path": printable(file.path),
        "total": file.total,
        "budget": file.budget,
        "growth": growth(file),
        "unit": words(lang, "html.calls", total=file.total, platform=file.platform),
        "facts": _facts(file, lang),
        "estimate": words(lang, "html.assumptions", count=len(file.assumptions)),
        "assumptions": [printable(assumption) for assumption in file.assumptions],
        "batches": [_batch(batch, lang) for batch in file.batches or ()],
        "findings": [_finding(finding, lang) for finding in worth_reading(file, report)],
    }


def _facts(file: FileResult, lang: str) -> list[tuple[str, str]]:
    """Each with its tone."""
    facts = [("bad" if growth(file) > 0 else "good", change(file))] if growth(file) else []
    if file.total > file.budget:
        facts.append(("bad", words(lang, "html.over", excess=file.total - file.budget, budget=file.budget)))
    else:
        facts.append(("plain", words(lang, "html.budget", budget=file.budget)))
    if file.achievable < file.total:
        facts.append(("good", words(lang, "html.achievable", achievable=file.achievable)))
    for platform, total in file.elsewhere.items():
        facts.append(("plain", words(lang, "html.elsewhere", platform=platform, total=total)))
    return facts


def _batch(batch: BatchResult, lang: str) -> dict[str, Any]:
    return {
        "calls": batch.draw_calls,
        "reason": batch.reason,
        "stage": "" if batch.stage == UI_STAGE else words(lang, f"html.stage-{batch.stage}"),
        "material": printable(batch.material),
        "texture": printable(batch.texture),
        "items": [(item.id, printable(item.node), printable(item.kind), _box(item.box)) for item in batch.items],
    }


def _box(box: Box | None) -> list[float] | None:
    return [round(edge, 3) for edge in box] if box and all(abs(edge) < _FAR for edge in box) else None


def _finding(finding: Finding, lang: str) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "cost": finding.extra_draw_calls,
        "message": printable(finding.message),
        "remedy": printable(finding.remedy),
        "remarks": " · ".join(remarks(finding, lang)),
        "items": list(finding.items),
    }
