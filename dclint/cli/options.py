"""The flags that several commands share."""

import argparse
from collections.abc import Sequence

from dclint.lint.request import Request
from dclint.model.settings import EFFORTS, PLATFORMS, SEVERITIES, TIERS

_LONGEST_SIDE = 99_999  # as in the config's schema
_FLAGS = (
    "platform",
    "tier",
    "dynamic-atlas",
    "auto-atlas",
    "lang",
    "fail-on",
    "max-effort",
    "max-atlas-mb",
    "resolution",
    "cull",
)


def add_lint_options(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add(
        "paths",
        nargs="*",
        metavar="PATH",
        help="scenes, prefabs, folders, or assets whose users are meant (default: .)",
    )
    add("--platform", choices=PLATFORMS, help="default: minigame")
    add("--tier", choices=TIERS, help="the class of device (default: mid)")
    add("--dynamic-atlas", action=switch, help="default: from the platform and the project's settings")
    add("--auto-atlas", action=switch, help="on, as in a build (default), or off, as in the editor's preview")
    add("--resolution", type=resolution, metavar="WxH", help="Unity: the screen's size (default: the canvas's own)")
    add("--cull", action=switch, help="Unity: count only what the saved cameras see (default: count everything)")
    add("--max-effort", choices=EFFORTS, help="findings that take more work than this are info (default: drag)")
    add("--max-atlas-mb", type=float, metavar="MB", help="the most memory that one new atlas may take (default: 16)")
    add("--config", metavar="FILE", help="default: the nearest .dclint.yaml above each input")
    add("--screen", action="append", default=[], metavar="NAME", help="count only this screen of the config")
    add("--select", action="append", default=[], metavar="RULES", help="run only these rules, separated by commas")
    add("--ignore", action="append", default=[], metavar="RULES", help="do not run these rules")
    add("--fail-on", choices=SEVERITIES, help="the least severity that fails the run (default: warning)")
    add("--exit-zero", action="store_true", help="exit 0 even with findings")
    add("--no-cache", action="store_true", help="neither read nor write .dclint_cache")
    add("-v", "--verbose", action="store_true", help="list every file and finding")
    add("--color", choices=("auto", "always", "never"), default="auto")


def add_output_options(parser: argparse.ArgumentParser, formats: Sequence[str] = ("text", "json")) -> None:
    parser.add_argument("--format", choices=formats, default="text")
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not to standard output")
    if "html" in formats:
        hint = "leave the game's art out of the HTML page"
        parser.add_argument("--no-images", dest="images", action="store_false", help=hint)


def request(args: argparse.Namespace) -> Request:
    flags = {name: value for name in _FLAGS if (value := getattr(args, name.replace("-", "_"))) is not None}
    flags["whole-lists"] = args.verbose or getattr(args, "format", "") in ("json", "html")
    return Request(
        args.paths or ["."],
        flags,
        _ids(args.select),
        _ids(args.ignore),
        args.config,
        not args.no_cache,
        screens=args.screen,
    )


def resolution(text: str) -> str:
    width, height = map(int, text.lower().split("x"))
    if not 0 < min(width, height) <= max(width, height) <= _LONGEST_SIDE:
        raise ValueError(text)
    return text


def _ids(lists: list[str]) -> list[str]:
    return [id for given in lists for id in given.replace(",", " ").split()]
