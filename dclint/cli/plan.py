"""`dclint plan`."""

import argparse

from dclint.cli import console, options
from dclint.cli.check import conclude
from dclint.plan.run import plan_of
from dclint.report import plan as report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_lint_options(parser)
    options.add_output_options(parser, ("text", "json", "markdown"))


def run(args: argparse.Namespace) -> int:
    plan = plan_of(options.request(args))
    if args.format == "text":
        output = report.render_text(plan, args.verbose, console.style(args))
    elif args.format == "json":
        output = report.render_json(plan)
    else:
        output = report.render_markdown(plan)
    console.write(output, args.output, for_machines=args.format != "text")
    return conclude(plan.errors, failed=False)
