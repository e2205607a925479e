"""`dclint baseline`."""

import argparse
import os

from dclint.catalogue import words
from dclint.cli import console, options
from dclint.cli.check import conclude, lint_with_progress
from dclint.config.file import Configs, Upward
from dclint.files.disk import shown
from dclint.lint.baseline import Baseline
from dclint.lint.debt import Debt
from dclint.lint.run import BASELINE_NAME
from dclint.model.text import InputError, Text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_lint_options(parser)
    parser.add_argument("-o", "--output", "--baseline", metavar="FILE", help=f"default: {BASELINE_NAME}")


def run(args: argparse.Namespace) -> int:
    request = options.request(args)._replace(use_baseline=False)
    report = lint_with_progress(request)
    baseline = Baseline(args.output or _default_path(args, request.paths[0]))
    if os.path.exists(baseline.path):
        baseline.load()
    # Files that this run did not cover keep their entries, unless they are gone.
    folder = os.path.dirname(baseline.path)
    baseline.debts = {file: debt for file, debt in baseline.debts.items() if os.path.exists(os.path.join(folder, file))}
    for file in report.files:
        baseline.debts.pop(baseline.key(file.path), None)
        if file.findings:
            baseline.debts[baseline.key(file.path)] = Debt.of(file)
    try:
        baseline.save()
    except OSError as error:
        cause = Text("error.cannot-write", cause=error.strerror)
        raise InputError("error.in-file", path=shown(baseline.path), cause=cause) from None
    findings = sum(len(debt.costs) for debt in baseline.debts.values())
    done = words(
        report.lang, "lint.baseline-saved", path=shown(baseline.path), findings=findings, files=len(baseline.debts)
    )
    console.write(f"{console.style(args)(done)}\n")
    return conclude(report.errors, failed=False)


def _default_path(args: argparse.Namespace, first: str) -> str:
    """Where `check` will look: the config's choice, the nearest baseline, or a folder above the inputs."""
    first = os.path.abspath(first)
    folder = first if os.path.isdir(first) else os.path.dirname(first)
    config = Configs(args.config, not args.no_cache).of_folder(folder)
    above = (
        each
        for each in (os.path.dirname(config.path or ""), os.getcwd())
        if each and not shown(folder, each).startswith("..")
    )
    return (
        config.baseline or Upward(BASELINE_NAME).from_folder(folder) or os.path.join(next(above, folder), BASELINE_NAME)
    )
