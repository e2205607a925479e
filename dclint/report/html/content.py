"""The report as the page's scripts read it: worded and printable."""

from dclint import catalogue
from dclint.catalogue import words
from dclint.model.item import UI_STAGE
from dclint.model.result import BatchResult, FileResult, Finding, Report, StepResult
from dclint.report.escape import printable
from dclint.report.html.gallery import Gallery
from dclint.report.html.looks import Json, Looks
from dclint.report.phrases import change, growth, remarks, summary, worth_reading


def content_of(report: Report, gallery: Gallery) -> Json:
    lang, results = report.lang, report.results
    rules = sorted({finding.rule for result in results for finding in result.findings})
    reasons = sorted({batch.reason for result in results for batch in result.batches or ()})
    return {
        "summary": " · ".join(summary(report)),
        "errors": [printable(f"{error.path}: {error.message}") for error in report.errors],
        "notes": [printable(note) for note in report.notes],
        "rules": {id: words(lang, f"{id}.why") for id in rules},
        "reasons": {id: catalogue.reason(id, lang) for id in reasons},
        "screens": [_result(screen, report, gallery) for screen in report.screens],
        "files": [_result(file, report, gallery) for file in report.files],
    }


def _result(result: FileResult, report: Report, gallery: Gallery) -> Json:
    lang, looks = report.lang, Looks(result.picture, gallery)
    # What can be done today comes before what needs restructuring, however much that saves.
    findings = sorted(worth_reading(result, report), key=lambda finding: not finding.reaches("warning"))
    return {
        "name": printable(result.name),
        "path": printable(result.path),
        "total": result.total,
        "saving": result.total - result.achievable,
        "budget": result.budget,
        "growth": growth(result),
        "unit": words(lang, "html.calls", total=result.total, platform=result.platform),
        "facts": _facts(result, lang),
        "estimate": words(lang, "html.assumptions", count=len(result.assumptions)),
        "assumptions": [printable(assumption) for assumption in result.assumptions],
        "parts": [
            {"prefab": printable(part.prefab), "copies": part.copies, "calls": part.draw_calls} for part in result.parts
        ],
        "screen": looks.screen(),
        "masks": looks.masks(),
        "batches": [_batch(batch, looks, lang) for batch in result.batches or ()],
        "findings": [_finding(finding, gallery, lang) for finding in findings],
    }


def _facts(result: FileResult, lang: str) -> list[Json]:
    facts = []

    def state(tone: str, text: str) -> None:
        facts.append({"tone": tone, "text": text})

    if growth(result):
        state("bad" if growth(result) > 0 else "good", change(result))
    if result.total > result.budget:
        state("bad", words(lang, "html.over", excess=result.total - result.budget, budget=result.budget))
    else:
        state("plain", words(lang, "html.budget", budget=result.budget))
    if result.achievable < result.total:
        state("good", words(lang, "html.achievable", achievable=result.achievable))
    for platform, total in result.elsewhere.items():
        state("plain", words(lang, "html.elsewhere", platform=platform, total=total))
    return facts


def _batch(batch: BatchResult, looks: Looks, lang: str) -> Json:
    return {
        "calls": batch.draw_calls,
        "reason": batch.reason,
        "stage": "" if batch.stage == UI_STAGE else words(lang, f"html.stage-{batch.stage}"),
        "material": printable(batch.material),
        "texture": printable(batch.texture),
        "items": [
            {"id": item.id, "node": printable(item.node), "kind": printable(item.kind), "look": looks.of(item)}
            for item in batch.items
        ],
    }


def _finding(finding: Finding, gallery: Gallery, lang: str) -> Json:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "tags": [words(lang, f"html.severity-{finding.severity}"), words(lang, f"html.effort-{finding.effort}")],
        "cost": finding.extra_draw_calls,
        "node": printable(finding.node),
        "message": printable(finding.message),
        "remedy": printable(finding.remedy),
        "remarks": _remarks(finding, lang),
        "items": finding.items,
        "mends": finding.mends,
        "steps": [_step(step, gallery) for step in finding.steps],
    }


def _remarks(finding: Finding, lang: str) -> list[str]:
    found = remarks(finding, lang)
    if finding.aside:
        found.insert(0, printable(finding.aside))
    if finding.refusal:
        found.append(words(lang, "text.refusal", reason=printable(finding.refusal)))
    return found


def _step(step: StepResult, gallery: Gallery) -> Json:
    is_in_assets_panel = step.assets and not step.nodes
    return {
        "text": printable(step.text),
        "file": "" if is_in_assets_panel else printable(step.file),
        "nodes": [printable(node) for node in step.nodes],
        "anchor": printable(step.anchor or ""),
        "assets": [asset_of(path, gallery) for path in step.assets],
        "items": step.items,
        "target": step.target,
    }


def asset_of(path: str, gallery: Gallery) -> Json:
    return {"path": printable(path), "image": gallery.thumbnail(path)}
