"""A pull-request comment. It stays under GitHub's limit of 65,536 characters however much was found."""

from collections.abc import Sequence

from dclint.catalogue import words
from dclint.model.result import FileResult, Finding, Report
from dclint.report import phrases
from dclint.report.markup import as_text, table_row
from dclint.report.phrases import change, growth

_COUNTS = ("draw-calls", "achievable", "budget")
_MAX_ROWS = 25
_MAX_LINES = 10
_MAX_TABLE = 12_000  # characters; there are five tables at most


def render(report: Report) -> str:
    lang = report.lang
    verdict = words(lang, "formats.failed" if report.failed or report.errors else "formats.passed")
    files = [file for file in report.files if growth(file) or phrases.worth_reading(file, report)]
    files.sort(key=lambda file: (-growth(file), -file.total))
    screens = sorted(report.screens, key=lambda screen: (-growth(screen), screen.budget - screen.total))
    findings = [_finding(case.result, case.finding, lang) for case in phrases.costliest_first(report)]
    blocks = [
        f"### dclint: {verdict}",
        " · ".join(map(as_text, phrases.summary(report))),
        _table(["file", "cause"], [[as_text(error.path), as_text(error.message)] for error in report.errors], lang),
        _table(["screen", *_COUNTS, "parts"], [[*_counts(screen), _parts(screen)] for screen in screens], lang),
        _table(["file", *_COUNTS], [_counts(file) for file in files], lang),
        _table(["cost", "rule", "file", "finding"], findings, lang),
        _table(["note"], [[as_text(note)] for note in report.notes], lang),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _counts(result: FileResult) -> list[str]:
    count = f"**{change(result)}**" if growth(result) > 0 else change(result)
    if result.causes:
        count += f"<br>{_lines(list(result.causes))}"
    return [as_text(result.name), count, str(result.achievable), str(result.budget)]


def _parts(screen: FileResult) -> str:
    return _lines([f"{phrases.part_name(part)}: {part.draw_calls}" for part in phrases.shares(screen)])


def _finding(result: FileResult, finding: Finding, lang: str) -> list[str]:
    remarks = [phrases.effort(finding, lang), *phrases.remarks(finding, lang)]
    place = f"{as_text(finding.path or result.path)}:{finding.line}"
    if result.screen is not None:
        place += f"<br>{as_text(phrases.title(result, lang))}"
    return [
        f"**+{finding.extra_draw_calls}**",
        f"`{finding.rule}`<br>{finding.severity}",
        place,
        _lines([finding.message, *phrases.step_lines(finding, lang), " · ".join(remarks)]),
    ]


def _lines(lines: list[str]) -> str:
    """A cell. A long list loses its middle, so that one row cannot fill the table."""
    if len(lines) > _MAX_LINES:
        lines = [*lines[: _MAX_LINES - 2], "…", lines[-1]]
    return "<br>".join(map(as_text, lines))


def _table(columns: list[str], rows: Sequence[list[str]], lang: str) -> str:
    if not rows:
        return ""
    table = (
        table_row([words(lang, f"formats.{column}") for column in columns]) + "\n" + table_row(["---"] * len(columns))
    )
    for shown, row in enumerate(map(table_row, rows)):
        if shown == _MAX_ROWS or len(table) + len(row) > _MAX_TABLE:
            return f"{table}\n\n{words(lang, 'formats.more', count=len(rows) - shown)}"
        table += f"\n{row}"
    return table
