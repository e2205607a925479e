"""The format for people. A finding's first line is `path:line:column: severity rule +cost message`."""

from collections import Counter
from collections.abc import Iterator

from dclint.catalogue import reason, words
from dclint.model.result import FileResult, Finding, Report
from dclint.model.text import Text
from dclint.report.style import Style

_FEW_FILES = 10  # up to this many, a file with nothing to list still gets its count shown
_OF_ONE_RULE = 5  # further findings of one rule in one file are folded into a line
_FEW_ASSUMPTIONS = 3
_PLAIN = Style()


def render(report: Report, verbose: bool = False, style: Style = _PLAIN) -> str:
    lines: list[str] = []
    for file in report.files:
        listed = [
            finding
            for finding in file.findings
            if verbose or finding.extra_draw_calls or finding.reaches(report.fail_on)
        ]
        changed = file.before not in (None, file.total)
        if listed or changed or verbose or len(report.files) <= _FEW_FILES:
            lines += [_heading(file, report.lang, style), *_assumptions(file, report.lang, verbose, style)]
            lines += _findings(file, listed, report.lang, verbose, style)
            lines += [""] * bool(listed)
    lines += [style(note, "warning") for note in report.notes]
    lines += _summary(report, verbose, style)
    return "".join(f"{line}\n" for line in lines)


def render_batches(report: Report, verbose: bool = False, style: Style = _PLAIN) -> str:
    """What `explain` prints."""
    lang, lines = report.lang, []
    header = [words(lang, f"text.column-{name}") for name in ("number", "calls", "reason", "draws", "nodes")]
    for file in report.files:
        rows = []
        for number, batch in enumerate(file.batches or (), 1):
            nodes = list(dict.fromkeys(item.node for item in batch.items))
            named = (
                ", ".join(nodes)
                if verbose or len(nodes) < 5
                else words(lang, "list.many", first=", ".join(nodes[:3]), more=len(nodes) - 3)
            )
            asset = (batch.texture or batch.material).rpartition("/")[2]
            rows.append((number, batch.draw_calls, f"{batch.reason}: {reason(batch.reason, lang)}", asset, named))
        lines += [_heading(file, lang, style), *_assumptions(file, lang, True, style)]
        lines += [*(style.table(header, rows) if rows else ()), ""]
    return "\n".join(lines)


def _heading(file: FileResult, lang: str, style: Style) -> str:
    count = Text("text.count" if file.exact else "text.estimate", total=file.total, platform=file.platform)
    if file.before is not None and file.before != file.total:
        change = f" {file.before} -> {file.total} ({file.total - file.before:+})"
        return style(file.path, "bold") + style(change, "error" if file.total > file.before else "good")
    for platform, total in file.elsewhere.items():
        count = Text("text.elsewhere", count=count, total=total, platform=platform)
    if file.achievable < file.total:
        count = Text("text.achievable", count=count, achievable=file.achievable)
    return style(file.path, "bold") + style(words(lang, "text.heading", count=count))


def _assumptions(file: FileResult, lang: str, verbose: bool, style: Style) -> list[str]:
    shown = (
        file.assumptions
        if verbose or len(file.assumptions) <= _FEW_ASSUMPTIONS + 1
        else file.assumptions[:_FEW_ASSUMPTIONS]
    )
    lines = [words(lang, "text.assumed", assumption=assumption) for assumption in shown]
    if more := len(file.assumptions) - len(shown):
        lines.append(words(lang, "text.more-assumed", more=more))
    return [f"    {style(line, 'dim')}" for line in lines]


def _findings(file: FileResult, findings: list[Finding], lang: str, verbose: bool, style: Style) -> Iterator[str]:
    seen: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        seen[finding.rule, finding.severity] += 1
        if seen[finding.rule, finding.severity] > _OF_ONE_RULE and not verbose:
            continue
        was = "" if finding.was is None else words(lang, "text.was", was=finding.was)
        yield (
            f"{style(f'{file.path}:{finding.line}:{finding.column}:')} {style(finding.severity, finding.severity)} "
            f"{finding.rule} {style(f'+{finding.extra_draw_calls}', 'bold')} {style(finding.message + was)}"
        )
        mark = f" {style(words(lang, f'text.fix-{finding.fix}'), 'good')}" if finding.fix else ""
        yield f"    {style(finding.remedy)}{mark}"
        if finding.source:
            yield f"    {style(words(lang, 'text.source', **finding.source._asdict()), 'dim')}"
    for (rule, severity), number in seen.items():
        if number > _OF_ONE_RULE and not verbose:
            yield "    " + style(
                words(lang, "text.folded", more=number - _OF_ONE_RULE, rule=rule, severity=severity), "dim"
            )


def _summary(report: Report, verbose: bool, style: Style) -> list[str]:
    lang, files = report.lang, report.files
    if not files:
        return (
            []
            if report.errors
            else [words(lang, "text.nothing-changed" if report.compared_with else "text.nothing-found")]
        )
    findings = [finding for file in files for finding in file.findings]
    severities = Counter(finding.severity for finding in findings)
    tally = [
        words(lang, f"text.{each}", number=severities[each])
        for each in ("error", "warning", "info")
        if severities[each]
    ]
    tally += [words(lang, "text.unreadable", number=len(report.errors))] * bool(report.errors)
    verdict = words(lang, "text.comma").join(tally) or words(
        lang, "text.nothing-worse" if report.compared_with else "text.clean"
    )
    total, best = sum(file.total for file in files), sum(file.achievable for file in files)
    line = words(lang, "text.summary", files=len(files), total=total, achievable=best, verdict=verdict)
    remarks = {
        "text.accepted": report.accepted,
        "text.held-back": 0
        if verbose
        else sum(not each.extra_draw_calls and not each.reaches(report.fail_on) for each in findings),
        "text.estimates": 0 if verbose or len(files) <= _FEW_FILES else sum(not file.exact for file in files),
    }
    return [
        style(line, "bold" if report.failed or report.errors else "good"),
        *[
            style(words(lang, key, number=number, since=report.compared_with), "dim")
            for key, number in remarks.items()
            if number
        ],
    ]
