"""`dclint explain`."""

import argparse

from dclint.cli import console, options
from dclint.cli.check import conclude, lint_with_progress
from dclint.report import batches, json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_lint_options(parser)
    options.add_output_options(parser, ("text", "json", "html"))


def run(args: argparse.Namespace) -> int:
    request = options.request(args)._replace(with_batches=True, with_pictures=args.format == "html", use_baseline=False)
    report = lint_with_progress(request)
    if args.format == "text":
        output = batches.render(report, args.verbose, console.style(args))
    elif args.format == "json":
        output = json.render(report)
    else:
        from dclint.cli.page import page

        output = page(report, request, args.images)
    console.write(output, args.output, for_machines=args.format != "text")
    return conclude(report.errors, failed=False)
