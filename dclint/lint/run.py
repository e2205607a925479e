"""Carries a request out."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from dclint.config.file import Upward
from dclint.files.disk import shown
from dclint.lint.project import Project
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.lint.stored import StoredResults
from dclint.lint.switches import one_finding_per_switch
from dclint.lint.target import Target
from dclint.lint.unused_exceptions import UnusedExceptions
from dclint.model.result import Failure, FileResult, Outcome, Report
from dclint.model.settings import Settings

if TYPE_CHECKING:
    from dclint.lint.baseline import Baseline

BASELINE_NAME = ".dclint-baseline.json"


def lint(request: Request) -> Report:
    """Raises InputError for bad usage or a bad config. A file that cannot be read becomes one of `Report.errors`."""
    return _Run(request).report()


class _Run:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._selection = Selection(request)
        self._nearest_baseline = Upward(BASELINE_NAME)
        self._baselines: dict[str, Baseline] = {}
        self._results: list[FileResult] = []
        self._errors = set(self._selection.errors)
        self._accepted = 0
        self._exceptions = UnusedExceptions(self._selection)

    def report(self) -> Report:
        request, selection = self._request, self._selection
        for project in selection.projects:
            self._lint_project(project)
        files = sorted((result for result in self._results if result.screen is None), key=lambda file: file.path)
        if request.folds_switches:
            files = one_finding_per_switch(files, selection.lang)
        return Report(
            files=files,
            errors=sorted(self._errors),
            notes=self._exceptions.notes(saw_whole_folders=not request.since and not request.screens),
            lang=selection.lang,
            fail_on=selection.fail_on,
            compared_with=request.since or next(map(shown, self._baselines), None),
            accepted=self._accepted,
            screens=[result for result in self._results if result.screen is not None],
        )

    def _lint_project(self, project: Project) -> None:
        past = None
        if self._request.since:
            from dclint.lint.since import Past

            past = Past(project, self._request.since)
        targets = self._selection.targets_of(project, past.affected() if past else None)
        for target, outcome in zip(targets, self._outcomes(project, targets), strict=True):
            file = project.tree.absolute(target.path)
            self._record_exceptions(file, target.settings, outcome)
            if isinstance(outcome, Failure):
                self._errors.add(outcome)
                continue
            if target.screen:
                result = outcome
            elif past:
                result = past.compare(target.path, outcome, target.settings)
            else:
                result = self._against_baseline(file, outcome)
            self._accepted += len(outcome.findings) - len(result.findings)
            self._results.append(result if self._request.with_batches else result._replace(batches=None))
        for path, text in project.unread().items():
            file = project.tree.absolute(path)
            if self._selection.covers(file):
                self._errors.add(self._selection.failure(file, text))

    def _record_exceptions(self, file: str, settings: Settings, outcome: Outcome) -> None:
        lines_used = None if isinstance(outcome, Failure) else outcome.exemptions_used
        for own in (settings, *settings.of_parts.values()):
            if own.exceptions:
                self._exceptions.record(self._selection.config_of(file), own, lines_used)

    def _outcomes(self, project: Project, targets: list[Target]) -> list[Outcome]:
        with_batches = self._request.with_batches or bool(self._request.since)
        if with_batches or not project.tree.cache:
            return self._fresh_outcomes(project, targets, with_batches)
        stored = StoredResults(project.tree, targets)
        outcomes = stored.load()
        if outcomes is None:
            outcomes = self._fresh_outcomes(project, targets, with_batches=False)
            stored.store(outcomes)
        return outcomes

    def _fresh_outcomes(self, project: Project, targets: list[Target], with_batches: bool) -> list[Outcome]:
        from dclint.lint.workers import Job, lint_targets

        request = self._request
        job = Job(project.tree, project.kind, targets, with_batches, request.with_pictures, request.parallel)
        outcomes = {}
        for number, outcome in lint_targets(job, project.engine):
            outcomes[number] = outcome
            if request.progress:
                request.progress(len(outcomes), len(targets))
        return [outcomes[number] for number in range(len(targets))]

    def _against_baseline(self, file: str, result: FileResult) -> FileResult:
        if not self._request.use_baseline:
            return result
        path = self._request.baseline or self._selection.config_of(file).baseline
        path = path or self._nearest_baseline.from_folder(os.path.dirname(file))
        if path is None:
            return result
        from dclint.lint.baseline import Baseline
        from dclint.lint.debt import worsened

        if path not in self._baselines:
            self._baselines[path] = Baseline(path).load()
        debt = self._baselines[path].debts.get(self._baselines[path].key(file))
        return worsened(result, debt) if debt else result
