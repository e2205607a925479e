"""What the formats all say, as printable text that each then escapes in its own way. A result is a file or a screen."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from dclint.catalogue import words
from dclint.files.cache import digest
from dclint.model.result import Failure, FileResult, Finding, PartResult, Report, StepResult
from dclint.report.style import printable

UNREADABLE = "unreadable-file"  # stands where a rule's id would


class Case(NamedTuple):
    result: FileResult
    finding: Finding


class Repeats:
    """A file's finding is also found in each screen that holds the file. At the same cost, it is worth saying once."""

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()

    def first_seen(self, findings: Sequence[Finding], result: FileResult) -> list[Finding]:
        fresh = [finding for finding in findings if result.screen is None or self._key(finding) not in self._seen]
        self._seen.update(map(self._key, findings))
        return fresh

    @staticmethod
    def _key(finding: Finding) -> Hashable:
        # A finding with no items, such as a budget's, is about its own screen.
        subject = finding.effort if finding.items else finding.message
        return finding.path, finding.line, finding.column, finding.rule, finding.extra_draw_calls, subject


def worth_reading(result: FileResult, report: Report) -> list[Finding]:
    """All but the `info` findings that save nothing, unless even those fail the run."""
    least = "info" if report.fail_on == "info" else "warning"
    return [finding for finding in result.findings if finding.extra_draw_calls or finding.reaches(least)]


def costliest_first(report: Report) -> list[Case]:
    """The findings worth reading. Those that fail the run lead and info ends, since readers cut long lists short."""

    def rank(case: Case) -> tuple[bool, bool, int]:
        finding = case.finding
        return not finding.reaches(report.fail_on), not finding.reaches("warning"), -finding.extra_draw_calls

    repeats, cases = Repeats(), []
    for result in (*report.files, *report.screens):
        cases += [Case(result, finding) for finding in repeats.first_seen(worth_reading(result, report), result)]
    return sorted(cases, key=rank)


def growth(result: FileResult) -> int:
    return 0 if result.before is None else result.total - result.before


def change(result: FileResult) -> str:
    """As in `14 -> 19 (+5)`, or the bare total when it is the same or new."""
    return f"{result.before} -> {result.total} ({growth(result):+})" if growth(result) else str(result.total)


def title(result: FileResult, lang: str) -> str:
    """As in `screen Bag`, or the file's path."""
    return printable(result.path if result.screen is None else words(lang, "screen.title", name=result.screen))


def with_budget(text: str, result: FileResult, lang: str) -> str:
    return words(lang, "formats.with-budget", text=text, budget=result.budget) if result.has_budget else text


def headline(result: FileResult, lang: str) -> str:
    name = title(result, lang)
    if growth(result):
        return with_budget(f"{name} {change(result)}", result, lang)
    values = {"total": result.total, "platform": result.platform, "achievable": result.achievable}
    return with_budget(words(lang, "formats.count", path=name, **values), result, lang)


def causes(result: FileResult, lang: str) -> str:
    return printable(words(lang, "formats.causes", causes=words(lang, "text.comma").join(result.causes)))


def shares(screen: FileResult) -> list[PartResult]:
    """The base, then the added prefabs. Their draw calls sum to the screen's."""
    added = sum(part.draw_calls for part in screen.parts)
    return [PartResult(screen.path, None, 1, screen.total - added), *screen.parts]


def part_name(part: PartResult) -> str:
    name = part.template or part.prefab
    return printable(name if part.copies == 1 else f"{name} x {part.copies}")


def summary(report: Report) -> list[str]:
    lang = report.lang
    findings = sum(len(worth_reading(result, report)) for result in report.results)
    values = {"findings": findings, "files": len(report.files), "screens": len(report.screens)}
    parts = [words(lang, "formats.summary-with-screens" if report.screens else "formats.summary", **values)]
    if report.errors:
        parts.append(words(lang, "formats.unread", count=len(report.errors)))
    if report.compared_with is not None:
        parts.append(words(lang, "formats.compared", ref=printable(report.compared_with), accepted=report.accepted))
    return parts


def step_lines(finding: Finding, lang: str) -> list[str]:
    """The remedy. Several steps are numbered, and a step names its file when that is not the finding's."""
    steps = finding.steps
    elsewhere = any(_opens_file(step) and step.file != finding.path for step in steps)
    if len(steps) <= 1 and not elsewhere:
        return [printable(finding.remedy)]
    lines = [_with_file(step, lang) if elsewhere else step.text for step in steps]
    if len(lines) > 1:
        lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
    if finding.aside:
        lines.append(finding.aside)
    return [printable(line) for line in lines]


def _opens_file(step: StepResult) -> bool:
    """False for a step that is done in the Assets panel, or whose text already names its file."""
    is_about_assets = step.assets and not step.nodes
    return not is_about_assets and step.file not in step.text


def _with_file(step: StepResult, lang: str) -> str:
    return words(lang, "formats.step-in", path=step.file, step=step.text) if _opens_file(step) else step.text


def effort(finding: Finding, lang: str) -> str:
    return words(lang, f"formats.effort-{finding.effort}")


def remarks(finding: Finding, lang: str) -> list[str]:
    found = []
    if finding.was is not None:
        found.append(words(lang, "formats.was", was=finding.was))
    if finding.likely:
        found.append(words(lang, "formats.likely"))
    if finding.source:
        found.append(words(lang, "formats.source", path=printable(finding.source.path), line=finding.source.line))
    if finding.fix:
        found.append(words(lang, f"formats.fix-{finding.fix}"))
    return found


def account(result: FileResult, finding: Finding, lang: str) -> list[str]:
    """A finding in full, line by line, for the formats that show each one on its own."""
    lines = [
        f"+{finding.extra_draw_calls} {printable(finding.message)}",
        *step_lines(finding, lang),
        effort(finding, lang),
        *remarks(finding, lang),
    ]
    if growth(result) or result.screen is not None:
        lines.append(headline(result, lang))
    if result.causes:
        lines.append(causes(result, lang))
    return lines


def fingerprint_of(error: Failure) -> str:
    """With the message, as one config can hold several broken screens."""
    return digest(f"{error.path} {error.message}".encode(errors="replace"))


def count_with_causes(result: FileResult, lang: str) -> list[str]:
    lines = [headline(result, lang)]
    if result.causes:
        lines.append(causes(result, lang))
    return lines
