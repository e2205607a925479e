"""One switch of the project is one finding, however many files would gain by it."""

from collections.abc import Sequence
from typing import NamedTuple

from dclint.catalogue import words
from dclint.model.result import FileResult, Finding


class _Case(NamedTuple):
    file: int
    finding: Finding


def one_finding_per_switch(files: Sequence[FileResult], lang: str) -> list[FileResult]:
    """It stays on the file that needs most of the switch, and says what the others would save."""
    by_switch: dict[tuple[str, ...], list[_Case]] = {}
    for number, file in enumerate(files):
        for finding in file.findings:
            if _is_about_a_switch(finding):
                key = finding.identity, finding.severity, *[step.file for step in finding.steps]
                by_switch.setdefault(key, []).append(_Case(number, finding))
    folded = list(files)
    for cases in by_switch.values():
        if len(cases) > 1:
            kept = max(cases, key=_demand)
            for case in cases:
                stand_in = _for_all(kept.finding, cases, lang) if case is kept else None
                folded[case.file] = _with(folded[case.file], case.finding, stand_in)
    return folded


def _is_about_a_switch(finding: Finding) -> bool:
    """Its remedy changes no node, and names no asset: only a file of settings."""
    steps = finding.steps
    return bool(steps) and all(
        step.action == "set" and step.file != finding.path and not step.nodes and not step.assets for step in steps
    )


def _demand(case: _Case) -> tuple[int, str, int]:
    """The remedies differ at most in a number, so the longer and later text asks for the value that serves all."""
    remedy = case.finding.remedy
    return len(remedy), remedy, case.finding.extra_draw_calls


def _for_all(kept: Finding, cases: list[_Case], lang: str) -> Finding:
    saving = sum(case.finding.extra_draw_calls for case in cases) - kept.extra_draw_calls
    key = "finding.also-saves" if saving else "finding.also-in"
    return kept._replace(message=words(lang, key, message=kept.message, saving=saving, files=len(cases) - 1))


def _with(file: FileResult, old: Finding, new: Finding | None) -> FileResult:
    findings = (new if finding is old else finding for finding in file.findings)
    return file._replace(findings=[finding for finding in findings if finding])
