"""`dclint baseline`."""

import argparse
import os

from dclint.catalogue import words
from dclint.cli import console, options
from dclint.cli.check import conclude, lint_with_progress
from dclint.config.file import Upward
from dclint.files.disk import shown
from dclint.files.paths import as_on_disk, is_inside
from dclint.lint.gate.baseline import VERSION, Baseline
from dclint.lint.gate.comparison import BASELINE_NAME
from dclint.lint.gate.debt import Debt
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.model.result import FileResult, Report
from dclint.model.text import InputError, Text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_lint_options(parser)
    parser.add_argument("-o", "--output", "--baseline", metavar="FILE", help=f"default: {BASELINE_NAME}")


def run(args: argparse.Namespace) -> int:
    request = options.request(args)._replace(use_baseline=False, folds_switches=False)
    selection = Selection(request)
    path = as_on_disk(args.output or _default_path(selection))
    is_update = os.path.exists(path)
    baseline = Baseline.load(path) if is_update else Baseline(path)
    report = lint_with_progress(request)
    if baseline.version < VERSION:
        _migrate(baseline, request._replace(paths=[project.tree.root for project in selection.projects]))
    # Files that this run did not cover keep their entries, unless they are gone.
    baseline.drop_missing_files()
    for result in report.results:
        baseline.accept(result, Debt.of(result))
    _save(baseline)
    if is_update:
        _accept_again(baseline, request)
    console.write(f"{console.style(args)(_summary(baseline, report))}\n")
    return conclude(report.errors, failed=False)


def _migrate(baseline: Baseline, request: Request) -> None:
    """Old numbers cannot stand among new ones. What passes against them gets today's; what fails goes on failing."""
    named = [os.path.join(baseline.folder, key) for key in baseline.files]
    request = request._replace(paths=[*request.paths, *filter(os.path.exists, named)])
    compared = lint_with_progress(request._replace(use_baseline=True, baseline=baseline.path))
    for result, verdict in zip(lint_with_progress(request).results, compared.results, strict=True):
        if not _is_failing(verdict):
            baseline.accept(result, Debt.of(result))
        elif debt := baseline.debt_of(result):
            baseline.accept(result, debt._replace(total=verdict.before or 0))


def _accept_again(baseline: Baseline, request: Request) -> None:
    """A file may return to the state in its stale entry. `--changed` accepts that only if the entry changes."""
    try:
        report = lint_with_progress(request._replace(since="HEAD", use_baseline=True, baseline=baseline.path))
    except InputError:  # no git here
        return
    for result in filter(_is_failing, report.results):
        if debt := baseline.debt_of(result):
            baseline.accept(result, debt._replace(accepted_again=True))
    _save(baseline)


def _is_failing(result: FileResult) -> bool:
    return any(finding.reaches("warning") for finding in result.findings)


def _save(baseline: Baseline) -> None:
    try:
        baseline.save()
    except OSError as error:
        cause = Text("error.cannot-write", cause=error.strerror)
        raise InputError("error.in-file", path=shown(baseline.path), cause=cause) from None


def _summary(baseline: Baseline, report: Report) -> str:
    counts = [len(debt.costs) for debt in baseline.files.values() if debt.costs]
    return words(report.lang, "lint.baseline-saved", path=shown(baseline.path), findings=sum(counts), files=len(counts))


def _default_path(selection: Selection) -> str:
    """Where `check` will look: the config's choice, the nearest baseline, or a folder above the inputs."""
    config, folder = selection.config, selection.folder
    if existing := config.baseline or Upward(BASELINE_NAME).from_folder(folder):
        return existing
    above = [place for place in (config.folder, as_on_disk(os.curdir)) if place and is_inside(folder, place)]
    return os.path.join(above[0] if above else folder, BASELINE_NAME)
