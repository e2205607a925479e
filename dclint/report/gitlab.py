"""A GitLab Code Quality report."""

import json
import os
from typing import Any

from dclint.files.cache import digest
from dclint.model.result import Failure, FileResult, Finding, Report
from dclint.report.escape import printable
from dclint.report.phrases import account

_SEVERITIES = {"info": "info", "warning": "minor", "error": "major"}


def render(report: Report) -> str:
    issues = [_unread(error) for error in report.errors]
    issues += [_found(file, finding, report.lang) for file in report.files for finding in file.findings]
    return json.dumps(issues, indent=2) + "\n"


def _found(file: FileResult, finding: Finding, lang: str) -> dict[str, Any]:
    return {
        "check_name": finding.rule,
        "description": " — ".join(account(file, finding, lang)),
        "severity": _SEVERITIES[finding.severity],
        "fingerprint": finding.fingerprint,
        "location": {"path": file.path, "lines": {"begin": finding.line}},
    }


def _unread(error: Failure) -> dict[str, Any]:
    return {
        "check_name": "unreadable-file",
        "description": printable(error.message),
        "severity": "blocker",
        "fingerprint": digest(os.fsencode(error.path)),
        "location": {"path": error.path, "lines": {"begin": 1}},
    }
