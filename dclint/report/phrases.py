"""What the CI formats and the HTML page all say, as printable text that each then escapes in its own way."""

from dclint.catalogue import words
from dclint.model.result import FileResult, Finding, Report
from dclint.report.escape import printable


def worth_reading(file: FileResult, report: Report) -> list[Finding]:
    """All but the `info` findings that save nothing, unless even those fail the run."""
    least = "info" if report.fail_on == "info" else "warning"
    return [finding for finding in file.findings if finding.extra_draw_calls or finding.reaches(least)]


def costliest_first(report: Report) -> list[tuple[FileResult, Finding]]:
    """The findings worth reading, across files. Those that fail the run lead, since readers cut long lists short."""
    found = [(file, finding) for file in report.files for finding in worth_reading(file, report)]
    return sorted(found, key=lambda pair: (not pair[1].reaches(report.fail_on), -pair[1].extra_draw_calls))


def growth(file: FileResult) -> int:
    return 0 if file.before is None else file.total - file.before


def change(file: FileResult) -> str:
    """As in `14 -> 19 (+5)`, or the bare total when it is the same or new."""
    return f"{file.before} -> {file.total} ({growth(file):+})" if growth(file) else str(file.total)


def headline(file: FileResult, lang: str) -> str:
    path = printable(file.path)
    if growth(file):
        return f"{path} {change(file)}"
    return words(lang, "formats.count", path=path, total=file.total, platform=file.platform, achievable=file.achievable)


def summary(report: Report) -> list[str]:
    findings = sum(len(worth_reading(file, report)) for file in report.files)
    parts = [words(report.lang, "formats.summary", findings=findings, files=len(report.files))]
    if report.errors:
        parts.append(words(report.lang, "formats.unread", count=len(report.errors)))
    if report.compared_with is not None:
        ref = printable(report.compared_with)
        parts.append(words(report.lang, "formats.compared", ref=ref, accepted=report.accepted))
    return parts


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


def account(file: FileResult, finding: Finding, lang: str) -> list[str]:
    """A finding in full, line by line, for the formats that show each one on its own."""
    lines = [
        f"+{finding.extra_draw_calls} {printable(finding.message)}",
        printable(finding.remedy),
        *remarks(finding, lang),
        headline(file, lang) if growth(file) else "",
    ]
    return [line for line in lines if line]
