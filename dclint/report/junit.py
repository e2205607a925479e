"""JUnit XML: each file is one test, so a mended file shows as a test that passes again."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dclint.model.result import FileResult, Finding, Report
from dclint.report.escape import printable
from dclint.report.phrases import account, headline, worth_reading


def render(report: Report) -> str:
    suites = Element("testsuites", name="dclint")
    suite = SubElement(suites, "testsuite", name="dclint")
    for error in report.errors:
        message = printable(error.message)
        SubElement(_case(suite, error.path), "error", type="unreadable-file", message=message).text = message
    for file in report.files:
        _add_file(suite, file, report)
    if report.notes:
        SubElement(suite, "system-out").text = "\n".join(map(printable, report.notes))
    for name, path in {"tests": "testcase", "failures": "testcase/failure", "errors": "testcase/error"}.items():
        suites.attrib[name] = suite.attrib[name] = str(len(suite.findall(path)))
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _case(suite: Element, path: str) -> Element:
    return SubElement(suite, "testcase", classname="dclint", name=printable(path), file=printable(path))


def _add_file(suite: Element, file: FileResult, report: Report) -> None:
    case, count = _case(suite, file.path), headline(file, report.lang)
    failing = [finding for finding in file.findings if finding.reaches(report.fail_on)]
    if failing:
        failure = SubElement(case, "failure", type=failing[0].rule, message=count)
        failure.text = "\n".join(_entry(file, finding, report.lang) for finding in failing)
    others = [_entry(file, one, report.lang) for one in worth_reading(file, report) if not one.reaches(report.fail_on)]
    SubElement(case, "system-out").text = "\n".join([count, *others])


def _entry(file: FileResult, finding: Finding, lang: str) -> str:
    start = f"{printable(file.path)}:{finding.line}:{finding.column}: {finding.severity} {finding.rule} "
    return start + "\n    ".join(account(file, finding, lang))
