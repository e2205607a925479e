"""`--format json`. Its keys are a contract: add to them, and never rename one."""

import json
from typing import Any

from dclint.model.result import BatchResult, FileResult, Finding, Report, StepResult

VERSION = 1


def render(report: Report) -> str:
    document = {
        "version": VERSION,
        "files": [_file(file) for file in report.files],
        "errors": [error._asdict() for error in report.errors],
        "notes": report.notes,
    }
    if report.compared_with:
        document |= {"compared_with": report.compared_with, "accepted": report.accepted}
    return dumps(document)


def dumps(document: object) -> str:
    # With an indent, the standard library leaves its C encoder for one several times slower.
    return json.dumps(document, ensure_ascii=False) + "\n"


def _file(file: FileResult) -> dict[str, Any]:
    fields = {
        "path": file.path,
        "engine": file.engine,
        "platform": file.platform,
        "draw_calls": file.draw_calls,
        "elsewhere": file.elsewhere,
        "achievable": file.achievable,
        "budget": file.budget,
        "exact": file.exact,
        "assumptions": file.assumptions,
        "findings": [_finding(finding) for finding in file.findings],
    }
    if file.before is not None:
        fields["before"] = file.before
    if file.batches is not None:
        fields["batches"] = [_batch(batch) for batch in file.batches]
    return fields


def _finding(finding: Finding) -> dict[str, Any]:
    fields = finding._asdict()
    for internal in ("identity", "items", "mends", "likely", "was"):
        del fields[internal]
    fields["confidence"] = "likely" if finding.likely else "certain"
    fields["steps"] = [_step(step) for step in finding.steps]
    fields["fixable"] = finding.fix is not None
    fields["source"] = finding.source._asdict() if finding.source else None
    return fields if finding.was is None else fields | {"was": finding.was}


def _step(step: StepResult) -> dict[str, Any]:
    fields = step._asdict()
    for optional in ("anchor", "assets"):
        if not fields[optional]:
            del fields[optional]
    return fields


def _batch(batch: BatchResult) -> dict[str, Any]:
    fields = batch._asdict()
    fields["nodes"] = list(dict.fromkeys(item.node for item in fields.pop("items")))
    return fields
