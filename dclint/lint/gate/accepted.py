"""Compares results with one baseline, and says how to update it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from dclint.files.disk import shown
from dclint.lint.gate.baseline import VERSION, Baseline
from dclint.lint.gate.debt import worse_findings
from dclint.lint.gate.version_1 import calls_it_left_out, in_counted_stages, without_wider_rules, worse_than_version_1
from dclint.lint.project import Project
from dclint.lint.request import Request
from dclint.lint.target import Target
from dclint.model.result import FileResult
from dclint.model.text import InputError, Text

_MAX_PATHS = 5
# What no shell gives a meaning to inside double quotes.
_HARMLESS_PATH = re.compile(r"[\w.][\w./ ()+,@=-]*")
_PLAIN_PATH = re.compile(r"[\w./-]+")


class Accepted:
    def __init__(self, path: str) -> None:
        self._baseline = Baseline.load(path)
        self._changed: dict[Project, set[str] | None] = {}
        self._calls_left_out = 0
        self._earlier: Baseline | None = None

    def compare(self, project: Project, target: Target, result: FileResult) -> FileResult:
        if self._baseline.version < VERSION:
            return self._against_version_1(project, target, result)
        debt = self._baseline.debt_of(result)
        return result._replace(findings=worse_findings(result, debt), before=debt.total) if debt else result

    def without_newly_accepted(
        self, compared: FileResult, result: FileResult, read_earlier: Callable[[], bytes] | None
    ) -> FileResult:
        """For a change that updates the baseline. An entry that it left alone may be stale, and accepts nothing."""
        if read_earlier and self._earlier is None:
            with suppress(InputError):
                self._earlier = Baseline.load(self._baseline.path, read_earlier())
        debt = self._baseline.debt_of(result)
        if debt is None or (self._earlier and self._earlier.debt_of(result) == debt):
            return compared
        still_worse = {finding.identity for finding in worse_findings(result, debt)}
        return compared._replace(findings=[finding for finding in compared.findings if finding.identity in still_worse])

    def notes(self) -> list[Text]:
        if self._baseline.version == VERSION:
            return []
        key = "gate.old-baseline-without-ui" if self._calls_left_out else "gate.old-baseline"
        return [Text(key, path=shown(self._baseline.path), calls=self._calls_left_out)]

    def _against_version_1(self, project: Project, target: Target, result: FileResult) -> FileResult:
        debt = None if target.screen else self._baseline.debt_of(result)
        left_out = 0 if target.screen else calls_it_left_out(result)
        self._calls_left_out += left_out
        findings = worse_than_version_1(result, debt)
        if findings and not target.screen:
            changed = self._changed_files(project)
            if changed is not None and target.path not in changed:
                findings = []
            elif changed is None and debt is None:
                findings = without_wider_rules(findings)
            findings = in_counted_stages(findings, result, project, target)
        # A difference in the count may be only a correction, so it is shown only beside a finding.
        before = debt.total + left_out if debt and findings else None
        return result._replace(findings=findings, before=before)

    def _changed_files(self, project: Project) -> set[str] | None:
        if project not in self._changed:
            from dclint.lint.gate.written import changed_since_written

            self._changed[project] = changed_since_written(self._baseline.path, project)
        return self._changed[project]


def how_to_accept(paths: Sequence[str], request: Request) -> Text:
    """The command must count as this run did. It names the files where that is short, and safe to paste."""
    words = ["dclint", "baseline"]
    for flag in ("platform", "tier", "resolution", "max-effort"):
        if flag in request.flags:
            words += [f"--{flag}", request.flags[flag]]
    for flag in ("dynamic-atlas", "auto-atlas", "cull"):
        if flag in request.flags:
            words.append(f"--{flag}" if request.flags[flag] else f"--no-{flag}")
    for flag, file in (("--config", request.config), ("--output", request.baseline)):
        if file and _HARMLESS_PATH.fullmatch(shown(file)):
            words += [flag, _quoted(shown(file))]
    paths = sorted(set(paths))
    if len(paths) <= _MAX_PATHS and all(map(_HARMLESS_PATH.fullmatch, paths)):
        words += map(_quoted, paths)
    return Text("gate.how-to-accept", command=" ".join(words))


def _quoted(path: str) -> str:
    return path if _PLAIN_PATH.fullmatch(path) else f'"{path}"'
