"""A pull-request comment. It stays under GitHub's limit of 65,536 characters however much was found."""

import html
import re
from collections.abc import Sequence

from dclint.catalogue import words
from dclint.model.result import FileResult, Finding, Report
from dclint.report.escape import printable
from dclint.report.phrases import change, costliest_first, growth, remarks, summary, worth_reading

_MAX_ROWS = 25
_MAX_TABLE = 15_000  # characters; there are four tables at most
_MAX_TEXT = 400
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)
# Mentions and references are found after rendering, so only a zero-width space keeps them from notifying someone.
_REFERENCE = re.compile(r"@|[#!](?=\d)")


def render(report: Report) -> str:
    lang = report.lang
    verdict = words(lang, "formats.failed" if report.failed or report.errors else "formats.passed")
    files = [file for file in report.files if growth(file) or worth_reading(file, report)]
    files.sort(key=lambda file: (-growth(file), -file.total))
    findings = [_finding(file, finding, lang) for file, finding in costliest_first(report)]
    blocks = [
        f"### dclint: {verdict}",
        " · ".join(map(_text, summary(report))),
        _table(["file", "cause"], [[_text(error.path), _text(error.message)] for error in report.errors], lang),
        _table(["file", "draw-calls", "achievable", "budget"], [_file(file) for file in files], lang),
        _table(["cost", "rule", "file", "finding"], findings, lang),
        _table(["note"], [[_text(note)] for note in report.notes], lang),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _file(file: FileResult) -> list[str]:
    count = f"**{change(file)}**" if growth(file) > 0 else change(file)
    return [_text(file.path), count, str(file.achievable), str(file.budget)]


def _finding(file: FileResult, finding: Finding, lang: str) -> list[str]:
    lines = [finding.message, finding.remedy, " · ".join(remarks(finding, lang))]
    return [
        f"**+{finding.extra_draw_calls}**",
        f"`{finding.rule}`<br>{finding.severity}",
        f"{_text(file.path)}:{finding.line}",
        "<br>".join(_text(line) for line in lines if line),
    ]


def _table(columns: list[str], rows: Sequence[list[str]], lang: str) -> str:
    if not rows:
        return ""
    table = _row([words(lang, f"formats.{column}") for column in columns]) + "\n" + _row(["---"] * len(columns))
    for shown, row in enumerate(map(_row, rows)):
        if shown == _MAX_ROWS or len(table) + len(row) > _MAX_TABLE:
            return f"{table}\n\n{words(lang, 'formats.more', count=len(rows) - shown)}"
        table += f"\n{row}"
    return table


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _text(text: str) -> str:
    text = printable(text)
    if len(text) > _MAX_TEXT:
        text = f"{text[: _MAX_TEXT // 2]}…{text[-_MAX_TEXT // 2 :]}"
    return _REFERENCE.sub(r"\g<0>&#8203;", _MARKUP.sub(r"\\\g<0>", html.escape(text, quote=False)))
