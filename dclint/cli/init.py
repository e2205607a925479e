"""`dclint init`."""

import argparse
import os

from dclint.catalogue import words
from dclint.cli import console
from dclint.cli.status import PASSED
from dclint.config.file import NAME
from dclint.engines.cocos3.project import Project
from dclint.files.disk import shown
from dclint.lint.discover import Discovery
from dclint.model.settings import PLATFORMS, TIERS, Settings
from dclint.model.text import InputError, Text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER", help="a project, or a folder inside one")
    parser.add_argument("--platform", choices=PLATFORMS, help="default: minigame, or native for Unity")
    parser.add_argument("--tier", choices=TIERS, default="mid")


def run(args: argparse.Namespace) -> int:
    folder, lang = os.path.abspath(args.folder), console.language(args)
    if not os.path.isdir(folder):
        raise InputError("error.in-file", path=args.folder, cause=Text("error.no-such-file"))
    project = Discovery(use_cache=False).enclosing(folder)
    path = os.path.join(project.tree.root if project else folder, NAME)
    if os.path.lexists(path):
        raise InputError("error.in-file", path=shown(path), cause=Text("init.exists"))
    is_unity = project is not None and project.kind.name == "unity"
    platform = args.platform or ("native" if is_unity else "minigame")
    engine: Text | str = Text("init.unity") if is_unity else ""
    if project and isinstance(project.engine, Project):
        engine = _cocos_settings(project.engine, platform)
    text = words(
        lang, "init.config", platform=platform, tier=args.tier, engine=engine, assets="Assets" if is_unity else "assets"
    )
    console.write(text, path)
    console.write(f"{console.style(args)(words(lang, 'init.written', path=shown(path)))}\n")
    return PASSED


def _cocos_settings(project: Project, platform: str) -> Text:
    runtime, settings = project.runtime(Settings(platform)), project.settings
    return Text(
        "init.cocos",
        version=".".join(map(str, settings.version or (3, "x"))),
        kb=runtime.buffer_kb,
        sorting=Text("init.on" if settings.has_sorting_2d else "init.off"),
        dynamic=Text("init.on" if runtime.dynamic_atlas else "init.off"),
        forced=str(runtime.dynamic_atlas).lower(),
    )
