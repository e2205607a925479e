"""The hooks that run inside a game editor. Their files are the same on every computer, so a team can commit them."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dclint.catalogue import words
from dclint.editors.target import Target
from dclint.files.disk import read_bytes, shown
from dclint.model.settings import LANGUAGES
from dclint.model.text import InputError, Text

_LOCAL = ".dclint_local"  # what differs between computers; the folder ignores itself in git


class Hook(NamedTuple):
    editor: str
    assets: str  # the folder that marks a project's root
    home: str
    files: Callable[[], dict[str, str]]


def install(hook: Hook, folder: str, python: str | None) -> Iterator[Text]:
    """Adds what is missing, and says what became of each file."""
    root = _project_root(hook, folder)
    for name, content in hook.files().items():
        yield _add(Target(root, hook.home, name), content)
    _add(Target(root, _LOCAL, ".gitignore"), "*\n")
    yield _record_python(Target(root, _LOCAL, "python.txt"), python)


def _project_root(hook: Hook, folder: str) -> str:
    root = os.path.abspath(folder)
    while not os.path.isdir(os.path.join(root, hook.assets)):
        if root == os.path.dirname(root):
            cause = Text("editors.no-project", editor=hook.editor, folder=hook.assets)
            raise InputError("error.in-file", path=shown(folder), cause=cause)
        root = os.path.dirname(root)
    return root


def _add(target: Target, content: str) -> Text:
    present = target.read()
    if present is None:
        return target.write(content)
    same = present.splitlines() == content.splitlines()  # git may have changed the line ends
    return target.note("editors.current" if same else "editors.kept")


def _record_python(target: Target, chosen: str | None) -> Text:
    recorded, python = (target.read() or "").strip("\ufeff \r\n"), chosen or sys.executable
    if recorded == python:
        return target.note("editors.current")
    if not chosen and shutil.which(recorded):
        return target.note("editors.kept-python", python=recorded)
    return target.write(f"{python}\n")


def _source(*path: str) -> str:
    return read_bytes(os.path.join(os.path.dirname(__file__), *path)).decode()


def _cocos_files() -> dict[str, str]:
    blanks = {name: f"{{{name}}}" for name in ("count", "achievable", "python", "cause")}
    keys = {"more": "formats.more"} | {name: f"editors.hook-{name}" for name in ("count", "skipped", "failed")}
    templates = {
        lang: {name: words(lang, key, editor="cocos", **blanks) for name, key in keys.items()} for lang in LANGUAGES
    }
    files = {name: _source("cocos", name) for name in ("package.json", "main.js")}
    return files | {"words.json": json.dumps(templates, ensure_ascii=False, indent=2) + "\n"}


def _unity_files() -> dict[str, str]:
    values = {"editor": "unity", "python": "python", "cause": "{cause}"}
    failed = "\n".join(words(lang, "editors.hook-failed", **values) for lang in LANGUAGES)
    return {"DclintOnImport.cs": _source("unity", "DclintOnImport.cs").replace('"%FAILED%"', json.dumps(failed))}


HOOKS = {
    "cocos": Hook("Cocos Creator", "assets", "extensions/dclint", _cocos_files),
    "unity": Hook("Unity", "Assets", "Assets/Editor", _unity_files),
}
