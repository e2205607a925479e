"""What an editor's console shows of a save. The hooks add only the links."""

from collections.abc import Collection, Iterator
from typing import Any

from dclint.catalogue import words
from dclint.engines.registry import DOCUMENTS
from dclint.model.result import FileResult, Finding, Report
from dclint.report import phrases
from dclint.report.style import printable

Entry = dict[str, Any]
_MAX_FINDINGS = 10  # of one file


def log_of(report: Report, saved: Collection[str]) -> Iterator[Entry]:
    """The saved files with their findings, then the screens. The files that only use them are left out."""
    lang = report.lang
    for file in report.files:
        if file.path in saved:
            yield _count(file, lang)
            yield from _findings(file, lang)
    for screen in report.screens:
        yield _count(screen, lang)
        for finding in screen.findings:
            if finding.is_over_budget:
                yield _entry(finding.severity, f"{finding.rule} {finding.message}")
    for error in report.errors:
        if error.path in saved or not error.path.lower().endswith(DOCUMENTS):
            yield _entry("error", f"{error.path}: {error.message}" if error.path else error.message, error.path)


def _count(result: FileResult, lang: str) -> Entry:
    count = words(lang, "editors.hook-count", count=phrases.change(result), achievable=result.achievable)
    text = f"{phrases.title(result, lang)}: {phrases.with_budget(count, result, lang)}"
    severity = "warning" if phrases.growth(result) > 0 else "info"
    return _entry(severity, text, result.path if result.screen is None else "")


def _findings(file: FileResult, lang: str) -> Iterator[Entry]:
    findings = [finding for finding in file.findings if finding.extra_draw_calls or finding.severity != "info"]
    for finding in findings[:_MAX_FINDINGS]:
        text = f"{finding.rule} +{finding.extra_draw_calls} {finding.node}: {finding.message} → {finding.remedy}"
        yield _entry(finding.severity, text, file.path) | _whereabouts(finding)
    if len(findings) > _MAX_FINDINGS:
        yield _entry("info", words(lang, "formats.more", count=len(findings) - _MAX_FINDINGS))


def _whereabouts(finding: Finding) -> Entry:
    way = [{"name": name, "nth": nth} for name, nth in finding.way]
    return {"node_id": finding.node_id, "node_key": finding.node_key, "way": way}


def _entry(severity: str, text: str, path: str = "") -> Entry:
    return {"severity": severity, "text": printable(text), "path": path}
