"""SARIF 2.1.0, with all that GitHub code scanning asks for."""

import json
import os
from typing import Any
from urllib.parse import quote

from dclint import __version__, catalogue
from dclint.catalogue import words
from dclint.model.result import FileResult, Finding, Report
from dclint.report.escape import printable
from dclint.report.phrases import account

_LEVELS = {"info": "note", "warning": "warning", "error": "error"}
_MAX_DESCRIPTION = 1024  # GitHub's limit


def render(report: Report) -> str:
    lang = report.lang
    driver = {"name": "dclint", "version": __version__, "rules": [_rule(id, lang) for id in catalogue.rules()]}
    run = {
        "tool": {"driver": driver},
        "language": {"en": "en-US", "zh": "zh-CN"}[lang],
        "columnKind": "unicodeCodePoints",
        "invocations": [_invocation(report)],
        "artifacts": [_artifact(file) for file in report.files],
        "results": [_result(file, finding, lang) for file in report.files for finding in file.findings],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _rule(id: str, lang: str) -> dict[str, Any]:
    summary, why, fix = (words(lang, f"{id}.{part}") for part in ("summary", "why", "fix"))
    severity = catalogue.rules()[id]["severity"]
    return {
        "id": id,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": why[:_MAX_DESCRIPTION]},
        "help": {"text": f"{why}\n\n{fix}"},
        "defaultConfiguration": {"level": _LEVELS.get(severity, "none")},
        "properties": {"tags": ["performance"]},
    }


def _invocation(report: Report) -> dict[str, Any]:
    errors = [
        {"level": "error", "message": _message(printable(error.message)), "locations": [_location(error.path, 1, 1)]}
        for error in report.errors
    ]
    notes = [{"level": "note", "message": _message(printable(note))} for note in report.notes]
    return {"executionSuccessful": not errors, "toolExecutionNotifications": errors + notes}


def _artifact(file: FileResult) -> dict[str, Any]:
    counts = {"drawCalls": file.total, "achievable": file.achievable, "before": file.before, "exact": file.exact}
    return {"location": _uri(file.path), "properties": _known(counts)}


def _result(file: FileResult, finding: Finding, lang: str) -> dict[str, Any]:
    location = _location(file.path, finding.line, finding.column)
    facts = {"extraDrawCalls": finding.extra_draw_calls, "was": finding.was, "likely": finding.likely}
    return _known(
        {
            "ruleId": finding.rule,
            "level": _LEVELS[finding.severity],
            "message": _message("\n".join(account(file, finding, lang))),
            "locations": [location | {"logicalLocations": [{"fullyQualifiedName": finding.node}]}],
            "relatedLocations": finding.source and [{"id": 1, **_location(*finding.source)}],
            # The only key that GitHub reads. Its own hash, of the line's text, is the same for most nodes.
            "partialFingerprints": {"primaryLocationLineHash": finding.fingerprint},
            "properties": _known(facts | {"fix": finding.fix}),
        }
    )


def _location(path: str, line: int, column: int) -> dict[str, Any]:
    region = {"startLine": line, "startColumn": column, "endLine": line, "endColumn": column + 1}
    return {"physicalLocation": {"artifactLocation": _uri(path), "region": region}}


def _uri(path: str) -> dict[str, str]:
    return {"uri": quote(os.fsencode(path))}


def _message(text: str) -> dict[str, str]:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link."""
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _known(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
