"""Plans the fixes for a request, and writes them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from dclint import catalogue
from dclint.engines.cocos3.project import Project
from dclint.files.disk import read_bytes, shown, write_atomically
from dclint.fix import atlases
from dclint.fix.assets import with_engine_setting
from dclint.fix.stages import SAFE, UNSAFE, Scope, run_stages
from dclint.fix.workspace import Workspace
from dclint.lint import discover
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.model.result import Failure
from dclint.model.text import InputError, Text

DEFAULT_ATLAS_MEGABYTES = 16  # one full page of 2048 x 2048


class Change(NamedTuple):
    path: str
    old: bytes | None  # None for a new file
    new: bytes


class Count(NamedTuple):
    path: str
    before: int
    after: int


class HeldBack(NamedTuple):
    kind: str
    saving: int
    message: str


class Fixes(NamedTuple):
    changes: list[Change]
    counts: list[Count]  # of the files asked for, and of any other that the changes reach
    held_back: list[HeldBack]
    notes: list[str]
    errors: list[Failure]
    lang: str


def plan_fixes(request: Request, unsafe: bool = False, max_atlas_megabytes: float = DEFAULT_ATLAS_MEGABYTES) -> Fixes:
    """Nothing is written."""
    selection = Selection(request)
    fixes = Fixes([], [], [], [], list(selection.errors), selection.lang)
    for project in selection.projects:
        if isinstance(project.engine, Project):
            _plan_project(selection, project, project.engine, fixes, unsafe, max_atlas_megabytes)
        else:
            fixes.notes.append(catalogue.words(selection.lang, "fix.cocos-only", path=shown(project.tree.root)))
    return fixes._replace(changes=sorted(fixes.changes), counts=sorted(fixes.counts))


def _plan_project(
    selection: Selection, project: discover.Project, engine: Project, fixes: Fixes, unsafe: bool, megabytes: float
) -> None:
    tree = project.tree
    settings_of = cache(lambda path: selection.settings_of(tree.absolute(path)))
    start = Workspace(engine, settings_of, lambda path: selection.covers(tree.absolute(path)))
    asked, nesting = [], {}
    for path in selection.files_of(project):
        try:
            nesting[path] = _nested_prefabs(start, path)
            start.count(path)
            asked.append(path)
        except InputError as error:
            fixes.errors.append(selection.failure(tree.absolute(path), error.text))
    nesting |= {path: _nested_prefabs(start, path) for path in set().union(*nesting.values()) - nesting.keys()}
    scope = Scope(sorted(nesting, key=lambda path: (len(nesting[path]), path)), megabytes)

    space, saved = run_stages(start, scope, SAFE | UNSAFE if unsafe else SAFE)
    for path, data in space.contents.items():
        fixes.changes.append(
            Change(
                shown(tree.absolute(path)), tree.read(path) if path in tree.listing or path in nesting else None, data
            )
        )
    for path in {*asked, *space.before}:
        before, after = start.count(path) or 0, space.count(path) or 0
        if path in asked or before != after:
            fixes.counts.append(Count(shown(tree.absolute(path)), before, after))
    fixes.notes.extend(catalogue.words(selection.lang, f"fix.caution-{name}") for name in UNSAFE if saved.get(name))
    fixes.held_back.extend(
        HeldBack(kind, saving, catalogue.say(text, selection.lang))
        for kind, saving, text in _held_back(space, scope, unsafe)
    )


def _nested_prefabs(space: Workspace, path: str) -> set[str]:
    nodes = space.drawing(path).root.walk(hidden_too=True)
    return {node.instance_of for node in nodes if node.instance_of and node.scope.document.data}


def _held_back(space: Workspace, scope: Scope, unsafe: bool) -> Iterator[tuple[str, int, Text]]:
    """What further fixes would save, each measured on top of those before it."""
    if not unsafe:
        space, saved = run_stages(space, scope, UNSAFE)
        yield from ((name, saving, Text(f"fix.needs-unsafe-{name}")) for name, saving in saved.items() if saving)
    named: list[str] = []
    for folder, saving, refusal in atlases.proposals(space, scope.paths, scope.max_atlas_megabytes):
        if refusal and not atlases.nests_with(folder, named):
            named.append(folder)
            yield "atlases", saving, refusal
    settings = space.project.settings
    if settings.in_project and not settings.has_sorting_2d and not settings.unreadable:
        enabled = space.with_contents(
            with_engine_setting(space, ["modules"], {"includeModules": ["sorting-2d"]}).results()
        )
        if saving := run_stages(enabled, scope, {"sorting": UNSAFE["sorting"]})[1]["sorting"]:
            yield "sorting", saving, Text("fix.needs-sorting-module")


def write(changes: list[Change]) -> None:
    """The changes were proved together, so they are written together: after a failure, those written are undone."""
    for change in changes:
        exists = os.path.exists(change.path)
        if (read_bytes(change.path) if exists else None) != change.old:
            raise InputError("error.in-file", path=change.path, cause=Text("fix.changed-meanwhile"))
        if exists and not os.access(change.path, os.W_OK):
            raise InputError("error.in-file", path=change.path, cause=Text("fix.read-only"))
    done: list[Change] = []
    try:
        for change in changes:
            os.makedirs(os.path.dirname(os.path.abspath(change.path)), exist_ok=True)
            write_atomically(change.path, change.new)
            done.append(change)
    except OSError as error:
        cause = Text("error.cannot-write", cause=error.strerror or error)
        raise InputError("error.in-file", path=changes[len(done)].path, cause=cause) from None
    finally:
        for change in done if len(done) < len(changes) else ():
            with suppress(OSError):
                os.remove(change.path) if change.old is None else write_atomically(change.path, change.old)
