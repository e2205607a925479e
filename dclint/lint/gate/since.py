"""`--since` and `--changed`: one project against itself at earlier commits."""

from copy import copy
from functools import cached_property

from dclint.catalogue import Voice
from dclint.config.file import Config, parse
from dclint.files.disk import shown
from dclint.lint.gate.debt import BUDGET, Debt
from dclint.lint.gate.history import History
from dclint.lint.gate.past import Past, revision_of
from dclint.lint.gate.verdict import Rise, findings_to_report
from dclint.lint.outcome import lint_target
from dclint.lint.project import Project
from dclint.lint.selection import Selection
from dclint.lint.target import Target
from dclint.model.result import FileResult, Finding
from dclint.model.text import InputError, Text

_MAX_CAUSES = 5


class Since:
    def __init__(self, project: Project, history: History, selection: Selection) -> None:
        self._project = project
        self._history = history
        self._selection = selection
        self.notes: list[Text] = []
        bases = [revision_of(project, changes, with_untracked=not history.is_hook) for changes in history.bases]
        tip = revision_of(project, history.tip, with_untracked=not history.is_hook) if history.tip else None
        self._pasts = [Past(project, base, tip) for base in bases]
        if tip and tip.replaced:
            project.move_to(tip.replaced)

    def affected(self) -> set[str]:
        """The files given by name, and those that differ from every parent or use a file that does."""
        reached = set.intersection(*map(self._reached_from, self._pasts))
        if self._earlier_selection:
            reached |= self._project.found
        return self._project.named | (reached - self._pasts[0].untracked)

    def _reached_from(self, past: Past) -> set[str]:
        project = self._project
        given = project.named | project.assets
        if self._history.is_hook:
            # pre-commit's names respect the user's `exclude`, but these are never among them.
            given |= past.deleted | past.indirect | set(project.root_files)
        reached = past.reach(past.changed & given)
        if project.found and not self._history.is_hook:
            reached |= project.found & past.reach(past.changed)
        return {path for path in reached if path in project.tree.listing or path in project.named | project.found}

    def compare(self, target: Target, result: FileResult) -> FileResult:
        self._note_deleted_prefabs(target)
        debts = [self._debt_at(past, target) for past in self._pasts]
        rises = [
            Rise(self._project, past, target, result, debt)
            for past, debt in zip(self._pasts, debts, strict=True)
            if debt or not past.had(target.path)
        ]
        if len(rises) < len(debts):
            return self._uncompared(target, result)
        findings, causes = findings_to_report(rises), rises[0].causes()
        before = debts[0].total if debts[0] else None
        compared = result._replace(
            findings=findings, before=before, causes=self._worded(causes, target, result, before)
        )
        return self._with_earlier_config(target, result, compared)

    def _debt_at(self, past: Past, target: Target) -> Debt | None:
        """None for a file that was not there, or could not be read."""
        if not all(map(past.had, target.files)):
            return None
        target = target.renamed(past.renamed)
        outcome = lint_target(past.engine, past.tree, target)
        if isinstance(outcome, FileResult):
            return Debt.of(outcome)
        _raise_unless_broken_then(past, target)
        return None

    def _uncompared(self, target: Target, result: FileResult) -> FileResult:
        """Mending a broken file is not adding its old findings. A screen's new prefab is judged as a file."""
        if not target.screen:
            self.notes.append(Text("gate.was-unreadable", path=result.path))
        findings = [finding if finding.rule == BUDGET else _as_info(finding) for finding in result.findings]
        return self._with_earlier_config(target, result, result._replace(findings=findings))

    def _note_deleted_prefabs(self, target: Target) -> None:
        if not target.screen:
            tree = self._project.tree
            for prefab in self._pasts[0].deleted_prefabs_in(target.path):
                tree.unread[target.path] = Text("gate.prefab-deleted", prefab=shown(tree.absolute(prefab)))

    def _with_earlier_config(self, target: Target, result: FileResult, compared: FileResult) -> FileResult:
        """A changed config, such as a longer list in a screen, can raise the count. Only a budget can fail on that."""
        earlier_target = self._earlier_target(target)
        debt = self._debt_at(self._pasts[0], earlier_target) if earlier_target else None
        if debt is None or debt.total == compared.before:
            return compared
        findings = [finding for finding in compared.findings if finding.rule != BUDGET]
        if result.total > debt.total:
            findings[:0] = [finding for finding in result.findings if finding.rule == BUDGET]
        config = self._selection.config_of(self._project.tree.absolute(target.path))
        cause = Voice(target.settings.lang).say(Text("gate.changed", subject=shown(target.config or config.path or "")))
        return compared._replace(findings=findings, before=debt.total, causes=[*compared.causes, cause])

    def _earlier_target(self, target: Target) -> Target | None:
        selection, project = self._earlier_selection, self._project
        if selection is None or len(self._pasts) > 1:
            return None
        if target.screen is None:
            return target._replace(settings=selection.settings_of(project.tree.absolute(target.path)))
        screens = selection.screens_of(project, set(project.tree.listing))
        return next((old for old in screens if old.screen and old.screen.name == target.screen.name), None)

    @cached_property
    def _earlier_selection(self) -> Selection | None:
        """With each changed config as it was. None when there is none."""
        selection, project = self._selection, self._project
        for path in project.named | project.found:
            selection.config_of(project.tree.absolute(path))
        changed = [path for path in selection.configs.loaded if path and self._history.is_changed(path)]
        if not changed:
            return None
        earlier = copy(selection)
        earlier.configs = copy(selection.configs)
        earlier.configs.loaded = selection.configs.loaded | dict(filter(None, map(self._config_then, changed)))
        return earlier

    def _config_then(self, path: str) -> tuple[str, Config] | None:
        blob = self._history.earlier(path)
        try:
            return (path, Config(path, parse(blob()))) if blob else None
        except InputError:
            return None

    def _worded(self, causes: list[Text], target: Target, result: FileResult, before: int | None) -> list[str]:
        if not causes and before is not None and result.total > before:
            causes = [
                Text("gate.changed", subject=shown(self._project.tree.absolute(path)))
                for path in self._suspects(target)
            ]
        voice = Voice(target.settings.lang)
        worded = list(dict.fromkeys(map(voice.say, causes)))
        if len(worded) > _MAX_CAUSES + 1 and not target.settings.whole_lists:
            worded[_MAX_CAUSES:] = [voice.say(Text("gate.more-causes", count=len(worded) - _MAX_CAUSES))]
        return worded

    def _suspects(self, target: Target) -> list[str]:
        """For a rise that no draw item accounts for."""
        changed = self._pasts[0].changed
        own = [path for path in target.files if path in changed]
        return own or sorted(path for path in changed if not self._project.is_document(path))


def _raise_unless_broken_then(past: Past, target: Target) -> None:
    """A file that git cannot deliver must not pass for one that was broken. That, and lack of memory, raise again."""
    try:
        target.draw(past.engine)
    except InputError as error:
        if "error.lfs-pointer" in repr(error.text):
            raise InputError("git.lfs-missing", path=shown(past.tree.absolute(target.path))) from None


def _as_info(finding: Finding) -> Finding:
    return finding._replace(severity="info")
