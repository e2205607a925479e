"""`dclint fix`."""

import argparse

from dclint.cli import console, options
from dclint.cli.check import conclude
from dclint.fix.run import DEFAULT_ATLAS_MEGABYTES, plan_fixes, write
from dclint.report.fixes import render_diff, render_json, render_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_lint_options(parser)
    options.add_output_options(parser)
    parser.add_argument("--unsafe", action="store_true", help="add the fixes that a player or a script might notice")
    parser.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    parser.add_argument(
        "--max-atlas-mb",
        type=float,
        default=DEFAULT_ATLAS_MEGABYTES,
        metavar="MB",
        help="the most texture memory that one new atlas may take (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    fixes, style = plan_fixes(options.request(args), args.unsafe, args.max_atlas_mb), console.style(args)
    if not args.diff:
        write(fixes.changes)
    if args.format == "json":
        output = render_json(fixes, written=not args.diff)
    else:
        output = (render_diff(fixes, style) if args.diff else "") + render_text(fixes, not args.diff, style)
    console.write(output, args.output, for_machines=args.format == "json" or (args.diff and not style.terminal))
    return conclude(fixes.errors, failed=False)
