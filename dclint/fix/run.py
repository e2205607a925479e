"""Works out the fixes for a request. Nothing is written here."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from dclint.catalogue import Voice
from dclint.files.disk import shown
from dclint.fix.offers import Permissions, Refused
from dclint.fix.session import ALL_STEPS, ATLAS_PREFIX, ATLASES, Session, step_ids
from dclint.fix.steps import FixStep
from dclint.fix.workspace import Workspace, key_of
from dclint.fix.writing import FileChange
from dclint.lint.outcome import failure_of
from dclint.lint.project import Project
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.lint.shell import as_pattern
from dclint.model.result import Failure
from dclint.model.text import Text


class Count(NamedTuple):
    path: str
    before: int
    after: int


class HeldBack(NamedTuple):
    kind: str
    saving: int
    message: str


class Fixes(NamedTuple):
    changes: list[FileChange]
    counts: list[Count]  # of the files asked for, and of any other whose count the changes lower
    held_back: list[HeldBack]
    notes: list[str]
    errors: list[Failure]
    lang: str
    screens: list[Count]  # each with its name in place of a path


def work_out_fixes(request: Request, unsafe: bool = False, steps: Collection[str] = ()) -> Fixes:
    """With `steps`, those steps of the plan and no others."""
    selection = Selection(request)
    fixes = Fixes([], [], [], selection.notes(), list(selection.errors), selection.lang, [])
    steps = step_ids(steps, selection.projects)
    everything = unsafe or ALL_STEPS in steps
    offered: set[str] = set()

    def wanted(id: str, is_safe: bool) -> bool:
        names = {id, as_pattern(id)}
        offered.update(names)
        return everything or (not names.isdisjoint(steps) if steps else is_safe)

    for project in selection.projects:
        project.tree.first_reads = {}
        session = open_session(selection, project, follows_plan=bool(steps))
        on_disk = session.workspace
        session.run(wanted, with_atlases=everything or any(id.startswith(ATLAS_PREFIX) for id in steps))
        voice = Voice(selection.lang, project.kind.name)
        if unread := unread_in(project, selection):
            fixes.errors.extend(unread)
            fixes.notes.append(voice.say(Text("fix.project-unread", path=shown(project.tree.root))))
            continue
        _record(fixes, session, on_disk, voice)
        if not everything and not steps:
            fixes.held_back.extend(_held_for_unsafe(session, voice))
        fixes.held_back.extend(held_for_a_reason(session, voice))
        fixes.notes.extend(map(voice.say, notes_on_scripts(project)))
        fixes.errors.extend(failures_of(session))
        project.index.save()
    if unknown := sorted(set(steps) - offered - {ALL_STEPS}):
        fixes.notes.append(Voice(selection.lang).say(Text("fix.no-such-step", steps=unknown)))
    return fixes._replace(changes=sorted(fixes.changes), counts=sorted(fixes.counts))


def open_session(selection: Selection, project: Project, follows_plan: bool = True) -> Session:
    """The plan is for the files that ship. Without it, every finding that is called fixable is fixed."""
    tree = project.tree
    left_out = selection.left_out(project) if follows_plan else set()
    targets = [target for target in selection.targets_of(project) if target.screen or target.path not in left_out]
    settings_of = cache(lambda path: selection.settings_of(tree.absolute(path)))
    on_disk = Workspace(project.kind, project.index, settings_of, [target for target in targets if target.screen])
    has_exceptions = any(config.data.get("exceptions") for config in selection.configs.loaded.values())
    covers = cache(lambda path: selection.covers(tree.absolute(path)))
    return Session(on_disk, list(map(key_of, targets)), Permissions(on_disk, covers, has_exceptions))


def unread_in(project: Project, selection: Selection) -> list[Failure]:
    """What could not be read may be a user of anything, so no edit can be proved beside it."""
    files = {project.tree.absolute(path): cause for path, cause in project.tree.unread.items()}
    return [selection.failure(file, cause) for file, cause in files.items() if selection.covers(file)]


def notes_on_scripts(project: Project) -> list[Text]:
    paths = [shown(project.tree.absolute(path)) for path in project.engine.unparsed_scripts()]
    return [Text("fix.unparsed-scripts", paths=paths)] if paths else []


def failures_of(session: Session) -> list[Failure]:
    workspace = session.workspace
    return [failure_of(workspace.target(key), workspace.tree, error) for key, error in session.errors.items()]


def summary_of(step: FixStep) -> Text:
    return step.proposal.summary if step.proposal else Text(f"fix.kind-{step.kind}")


def cautions_of(step: FixStep) -> list[Text]:
    if step.proposal:
        return list(step.proposal.cautions)
    return [] if step.is_safe else [Text(f"fix.caution-{step.kind}")]


def _record(fixes: Fixes, session: Session, on_disk: Workspace, voice: Voice) -> None:
    fixed, tree = session.workspace, on_disk.tree
    nodes: dict[str, dict[str, None]] = {}
    for edit in fixed.edits:
        nodes.setdefault(edit.path, {}).update(dict.fromkeys(edit.nodes))
    for path, data in fixed.contents.items():
        old = _first_read(path, on_disk)
        fixes.changes.append(FileChange(shown(tree.absolute(path)), old, data, tree.root, list(nodes.get(path, ()))))
    asked = set(session.keys)
    for key in sorted(asked | session.reached):
        before, after = on_disk.count(key), fixed.count(key)
        if screen := fixed.target(key).screen:
            fixes.screens.append(Count(screen.name, before, after))
        elif key in asked or before != after:
            fixes.counts.append(Count(shown(tree.absolute(key)), before, after))
    cautions = (
        Text("fix.check", caution=caution) for step in session.steps.by_id.values() for caution in cautions_of(step)
    )
    notes = [*cautions, *on_disk.engine.notes_on_edits(fixed.contents)]
    fixes.notes.extend(dict.fromkeys(map(voice.say, notes)))


def _first_read(path: str, on_disk: Workspace) -> bytes | None:
    """None for a new file, even if someone has made one of that name since."""
    first_reads = on_disk.tree.first_reads or {}
    return on_disk.tree.read(path) if path in first_reads or path in on_disk.tree.listing else None


def _held_for_unsafe(session: Session, voice: Voice) -> Iterator[HeldBack]:
    """What the other steps would save, on top of the safe ones."""
    session.run(lambda id, is_safe: True, with_atlases=True)
    savings: dict[str, int] = {}
    for step in session.steps.by_id.values():
        if step.is_safe:
            continue
        kind = ATLASES if step.proposal else step.kind
        savings[kind] = savings.get(kind, 0) + sum(step.savings[path] for path in session.files)
    for kind, saving in savings.items():
        if saving:
            yield HeldBack(kind, saving, voice.say(Text("fix.needs-unsafe", kind=Text(f"fix.kind-{kind}"))))


def held_for_a_reason(session: Session, voice: Voice) -> Iterator[HeldBack]:
    """One line for each kind of reason, which gives the costliest case."""
    alike: dict[tuple[str, str], list[Refused]] = {}
    for refused in session.refusals():
        alike.setdefault((refused.kind, refused.reason.key), []).append(refused)
    for (kind, _), cases in alike.items():
        reason = max(cases, key=lambda case: case.saving).reason
        if len(cases) > 1:
            reason = Text("fix.and-more", reason=reason, more=len(cases) - 1)
        yield HeldBack(kind, sum(case.saving for case in cases), voice.say(reason))
