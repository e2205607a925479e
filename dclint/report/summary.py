"""The last lines of the text format."""

from collections import Counter

from dclint.catalogue import words
from dclint.model.result import Report
from dclint.model.text import Text
from dclint.report.phrases import worth_reading
from dclint.report.style import Style

FEW_RESULTS = 10  # with more, a file or screen is shown only if it has something to list, and its info takes one line


def summary(report: Report, verbose: bool, style: Style) -> list[str]:
    lang = report.lang
    if report.errors and not report.results:
        return []
    if not report.results:
        return [words(lang, "text.nothing-changed" if report.compared_with else "text.nothing-found")]
    totals = words(lang, "text.summary", subject=_subject(report), verdict=_verdict(report))
    lines = [style(totals, "bold" if report.failed or report.errors else "good")]
    for key, number in _left_out(report, verbose).items():
        if number:
            lines.append(style(words(lang, key, number=number, since=report.compared_with), "dim"))
    can_save = any(finding.extra_draw_calls for result in report.results for finding in result.findings)
    if can_save and not report.compared_with:
        lines.append(words(lang, "text.see-plan"))
    return lines


def _subject(report: Report) -> Text:
    screens = Text("text.screens", screens=len(report.screens))
    if not report.files:
        return screens
    total = sum(file.total for file in report.files)
    achievable = sum(file.achievable for file in report.files)
    files = Text("text.files", files=len(report.files), total=total, achievable=achievable)
    return Text("text.both", screens=screens, files=files) if report.screens else files


def _verdict(report: Report) -> str:
    lang = report.lang
    tally = Counter(finding.severity for result in report.results for finding in result.findings)
    tally["unreadable"] = len(report.errors)
    kinds = [kind for kind in ("error", "warning", "info", "unreadable") if tally[kind]]
    if kinds:
        return words(lang, "text.comma").join(words(lang, f"text.{kind}", number=tally[kind]) for kind in kinds)
    return words(lang, "text.nothing-worse" if report.compared_with else "text.clean")


def _left_out(report: Report, verbose: bool) -> dict[str, int]:
    """How much of each kind the lines above do not show, by the message that says so."""
    numbers = {"text.accepted": report.accepted}
    if verbose:
        return numbers
    numbers["text.held-back"] = sum(
        len(result.findings) - len(worth_reading(result, report)) for result in report.results
    )
    if len(report.files) > FEW_RESULTS:
        numbers["text.estimates"] = sum(not file.exact for file in report.files)
        if not report.screens:
            numbers["text.files-with-empty"] = sum(bool(file.empty_renderers) for file in report.files)
    return numbers
