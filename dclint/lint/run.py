"""Carries a request out."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from dclint import catalogue
from dclint.config.file import Upward
from dclint.files.disk import shown
from dclint.lint.discover import Project
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.lint.stored import Outcomes, StoredResults
from dclint.model.result import FileResult, Report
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
        self._files: list[FileResult] = []
        self._errors = list(self._selection.errors)
        self._accepted = 0
        # By config file and line: whether an exception that applies to a linted file has hidden anything.
        self._exceptions: dict[tuple[str, int], bool] = {}

    def report(self) -> Report:
        selection = self._selection
        for project in selection.projects:
            self._lint_project(project)
        compared_with = self._request.since or next(map(shown, self._baselines), None)
        files, errors = sorted(self._files, key=lambda file: file.path), sorted(self._errors)
        return Report(
            files, errors, self._unused_exceptions(), selection.lang, selection.fail_on, compared_with, self._accepted
        )

    def _lint_project(self, project: Project) -> None:
        past = None
        if self._request.since:
            from dclint.lint.since import Past

            past = Past(project, self._request.since)
        files = self._selection.files_of(project, past.affected() if past else None)
        for path, outcome in self._outcomes(project, files).items():
            file = project.tree.absolute(path)
            config = self._selection.config_of(file).path or ""
            for exemption in files[path].exemptions:
                used = not isinstance(outcome, FileResult) or exemption.line in outcome.exemptions_used
                used = used or (bool(exemption.rule) and exemption.rule not in files[path].rules)
                self._exceptions[config, exemption.line] = used or self._exceptions.get((config, exemption.line), False)
            if isinstance(outcome, FileResult):
                result = past.compare(path, outcome, files[path]) if past else self._against_baseline(file, outcome)
                self._accepted += len(outcome.findings) - len(result.findings)
                self._files.append(result if self._request.with_batches else result._replace(batches=None))
            else:
                self._errors.append(outcome)

    def _outcomes(self, project: Project, files: dict[str, Settings]) -> Outcomes:
        request = self._request
        with_batches = request.with_batches or bool(request.since)
        stored = StoredResults(project.tree, files) if project.tree.cache and not with_batches else None
        if stored and (known := stored.load()) is not None:
            return known
        from dclint.lint.workers import Job, lint_files

        outcomes: Outcomes = {}
        job = Job(project.tree, project.kind, files, with_batches, request.parallel)
        for path, outcome in lint_files(job, project.engine):
            outcomes[path] = outcome
            if request.progress:
                request.progress(len(outcomes), len(files))
        if stored:
            stored.store(outcomes)
        return outcomes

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

    def _unused_exceptions(self) -> list[str]:
        """An exception is judged only by a run that has seen every file that it could apply to."""
        selection, notes = self._selection, []
        for config in selection.configs.loaded.values():
            folder = os.path.dirname(config.path or "")
            saw_all = not self._request.since and any(_holds_all_of(given, folder) for given in selection.folders)
            for exception in config.data.get("exceptions", ()):
                used = self._exceptions.get((config.path or "", exception["line"]))
                one_file = os.path.isfile(os.path.join(folder, exception.get("file", "")))
                if not used and (saw_all or (one_file and used is False)):
                    subject = " ".join(exception[key] for key in ("rule", "file", "node") if key in exception)
                    values = {"path": shown(config.path or ""), "line": exception["line"], "subject": subject}
                    notes.append(catalogue.words(selection.lang, "lint.unused-exception", **values))
        return notes


def _holds_all_of(given: str, folder: str) -> bool:
    is_assets = os.path.dirname(given) == folder and os.path.basename(given).lower() == "assets"
    return is_assets or os.path.join(folder, "").startswith(os.path.join(given, ""))
