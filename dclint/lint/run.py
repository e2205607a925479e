"""Carries a request out."""

import os
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from dclint import catalogue
from dclint.catalogue import words
from dclint.config.file import Config
from dclint.files.disk import shown
from dclint.lint.gate.comparison import Comparison
from dclint.lint.outcome import Outcomes
from dclint.lint.project import Project
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.lint.target import Target
from dclint.model.result import Failure, FileResult, Finding, Outcome, Report
from dclint.model.settings import Exceptions, Settings


class _Use:
    """Of one group of exceptions, over the files that it applies to."""

    def __init__(self, enabled_rules: Collection[str]) -> None:
        self.rules_always_on = set(enabled_rules)
        self.met_unreadable_file = False


class UnusedExceptions:
    """Exceptions that hide nothing any more."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._uses: dict[str | None, dict[Exceptions, _Use]] = {}  # by config file
        self._lines_used: dict[str | None, set[int]] = {}

    def record(self, config: Config, settings: Settings, lines_used: Collection[int] | None) -> None:
        """Takes one linted target. `lines_used` is None when it could not be read."""
        self._lines_used.setdefault(config.path, set()).update(lines_used or ())
        uses = self._uses.setdefault(config.path, {})
        for group in settings.exceptions:
            use = uses.setdefault(group, _Use(settings.rules))
            use.rules_always_on.intersection_update(settings.rules)
            use.met_unreadable_file |= lines_used is None

    def notes(self, saw_whole_folders: bool) -> list[str]:
        """An exception is judged only by a run that has seen every file that it could apply to."""
        configs = (config for config in self._selection.configs.loaded.values() if "exceptions" in config.data)
        return [note for config in configs for note in self._notes_on(config, saw_whole_folders)]

    def _notes_on(self, config: Config, saw_whole_folders: bool) -> Iterator[str]:
        folder = os.path.dirname(config.path or "")
        saw_all = saw_whole_folders and any(_holds_all_of(given, folder) for given in self._selection.folders)
        applied, excused = self._applied_and_excused(config)
        for exception in config.data["exceptions"]:
            line = exception["line"]
            if line in excused:
                continue
            if saw_all or (line in applied and os.path.isfile(os.path.join(folder, exception.get("file", "")))):
                subject = " ".join(exception[key] for key in ("rule", "file", "node") if key in exception)
                values = {"path": shown(config.path or ""), "line": line, "subject": subject}
                yield catalogue.words(self._selection.lang, "lint.unused-exception", **values)

    def _applied_and_excused(self, config: Config) -> tuple[set[int], set[int]]:
        """By line: those that applied to a linted file, and those that hid something or had no chance to."""
        applied = set()
        excused = set(self._lines_used.get(config.path, ()))
        for group, use in self._uses.get(config.path, {}).items():
            for entry in group.entries:
                applied.add(entry.line)
                if use.met_unreadable_file or (entry.rule and entry.rule not in use.rules_always_on):
                    excused.add(entry.line)
        return applied, excused


def _holds_all_of(given: str, folder: str) -> bool:
    is_assets = os.path.dirname(given) == folder and os.path.basename(given).lower() == "assets"
    return is_assets or os.path.join(folder, "").startswith(os.path.join(given, ""))


def lint(request: Request) -> Report:
    """Raises InputError for bad usage or a bad config. A file that cannot be read becomes one of `Report.errors`."""
    return _Run(request).report()


class _Run:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._selection = Selection(request)
        self._comparison = Comparison(request, self._selection)
        self._results: list[FileResult] = []
        self._errors = set(self._selection.errors)
        self._accepted = 0
        self._exceptions = UnusedExceptions(self._selection)

    def report(self) -> Report:
        request, selection = self._request, self._selection
        for project in selection.projects:
            self._lint_project(project)
        files = sorted((result for result in self._results if result.screen is None), key=lambda file: file.path)
        if request.folds_switches and len(files) > 1:
            files = one_finding_per_switch(files, selection.lang)
        notes = self._exceptions.notes(saw_whole_folders=not request.since and not request.screens)
        if unmeasured := sum(result.has_unmeasured_images for result in self._results):
            notes.append(words(selection.lang, "lint.unmeasured-images", files=unmeasured))
        return Report(
            files=files,
            errors=sorted(self._errors),
            notes=[*selection.notes(), *_note_on_left_out(files, selection.lang), *notes, *self._comparison.notes()],
            lang=selection.lang,
            fail_on=selection.fail_on,
            compared_with=self._comparison.label,
            accepted=self._accepted,
            screens=[result for result in self._results if result.screen is not None],
            roots=[project.tree.root for project in selection.projects],
        )

    def _lint_project(self, project: Project) -> None:
        targets = self._selection.targets_of(project, self._comparison.paths(project))
        outcomes = self._outcomes(project, targets)
        can_tell = bool(targets) and not any(isinstance(outcome, Failure) for outcome in outcomes)
        left_out, unshipped = self._dead_files(project) if can_tell else (set(), set())
        for target, outcome in zip(targets, outcomes, strict=True):
            file = project.tree.absolute(target.path)
            self._record_exceptions(file, target.settings, outcome)
            if isinstance(outcome, Failure):
                self._errors.add(outcome)
                continue
            marked = outcome._replace(ships=target.path not in unshipped, is_left_out=target.path in left_out)
            result = self._comparison.compare(project, target, marked)
            self._accepted += len(outcome.findings) - len(result.findings)
            self._results.append(_with_guesses_as_info(result, self._selection.lang))
        for path, text in project.tree.unread.items():
            file = project.tree.absolute(path)
            if self._selection.covers(file):
                self._errors.add(self._selection.failure(file, text))
        project.index.save()

    def _dead_files(self, project: Project) -> tuple[set[str], set[str]]:
        """Those that are left out, and all that do not ship. A file that only this cannot read is no error."""
        unread = set(project.tree.unread)
        left_out = self._selection.left_out(project)
        unshipped = project.unshipped() if self._request.with_ships else left_out
        for path in project.tree.unread.keys() - unread:
            del project.tree.unread[path]
        return left_out, unshipped

    def _record_exceptions(self, file: str, settings: Settings, outcome: Outcome) -> None:
        lines_used = None if isinstance(outcome, Failure) else outcome.exemptions_used
        for own in (settings, *settings.of_parts.values()):
            if own.exceptions:
                self._exceptions.record(self._selection.config_of(file), own, lines_used)

    def _outcomes(self, project: Project, targets: list[Target]) -> list[Outcome]:
        request = self._request
        known = Outcomes(project.index, project.kind, request.with_batches)
        outcomes: list[Outcome | None] = list(map(known.if_stored, targets))
        missing = [number for number, outcome in enumerate(outcomes) if outcome is None]
        if missing:
            from dclint.lint.workers import Job, Workers

            waiting = [targets[number] for number in missing]
            job = Job(project.index, project.kind, waiting, request.with_batches, request.with_pictures)
            workers = Workers(job, request.parallel, request.progress)
            for done, (position, outcome) in enumerate(workers.lint(), 1):
                outcomes[missing[position]] = outcome
                if request.progress:
                    request.progress(done, len(missing))
        return list(filter(None, outcomes))


def _note_on_left_out(files: Sequence[FileResult], lang: str) -> list[str]:
    left_out = [file for file in files if file.is_left_out]
    findings = sum(len(file.findings) for file in left_out)
    paths = [file.path for file in left_out]
    return [words(lang, "lint.left-out", findings=findings, files=len(paths), paths=paths)] if paths else []


def _with_guesses_as_info(result: FileResult, lang: str) -> FileResult:
    def as_info(finding: Finding) -> Finding:
        return finding._replace(severity="info", message=words(lang, "finding.guess", message=finding.message))

    if not any(finding.is_guess for finding in result.findings):
        return result
    return result._replace(findings=[as_info(each) if each.is_guess else each for each in result.findings])


class _Case(NamedTuple):
    file: int
    finding: Finding


def one_finding_per_switch(files: Sequence[FileResult], lang: str) -> list[FileResult]:
    """It stays on the file that needs most of the switch, and says what the others would save."""
    by_switch: dict[tuple[str, ...], list[_Case]] = {}
    for number, file in enumerate(files):
        for finding in file.findings:
            if _is_about_a_switch(finding) and not file.is_left_out:
                key = finding.identity, finding.severity, *[step.file for step in finding.steps]
                by_switch.setdefault(key, []).append(_Case(number, finding))
    folded = list(files)
    for cases in by_switch.values():
        if len(cases) > 1:
            kept = max(cases, key=_demand)
            for case in cases:
                stand_in = _for_all(kept.finding, cases, lang) if case is kept else None
                folded[case.file] = _with(folded[case.file], case.finding, stand_in)
    return folded


def _is_about_a_switch(finding: Finding) -> bool:
    """Its remedy changes no node, and names no asset: only a file of settings."""
    steps = finding.steps
    return bool(steps) and all(
        step.action == "set" and step.file != finding.path and not step.nodes and not step.assets for step in steps
    )


def _demand(case: _Case) -> tuple[int, str, int]:
    """The remedies differ at most in a number, so the longer and later text asks for the value that serves all."""
    remedy = case.finding.remedy
    return len(remedy), remedy, case.finding.extra_draw_calls


def _for_all(kept: Finding, cases: list[_Case], lang: str) -> Finding:
    saving = sum(case.finding.extra_draw_calls for case in cases) - kept.extra_draw_calls
    key = "finding.also-saves" if saving else "finding.also-in"
    return kept._replace(message=words(lang, key, message=kept.message, saving=saving, files=len(cases) - 1))


def _with(file: FileResult, old: Finding, new: Finding | None) -> FileResult:
    findings = (new if finding is old else finding for finding in file.findings)
    return file._replace(findings=[finding for finding in findings if finding])
