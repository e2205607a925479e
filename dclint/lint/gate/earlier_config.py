"""Targets as the configs described them before a change."""

from contextlib import suppress
from copy import copy
from functools import cached_property

from dclint.config.file import Config, parse
from dclint.lint.gate.history import History
from dclint.lint.project import Project
from dclint.lint.selection import Selection
from dclint.lint.target import Target
from dclint.model.text import InputError


class EarlierConfig:
    def __init__(self, project: Project, history: History, selection: Selection) -> None:
        self._project = project
        self._history = history
        self._selection = selection
        for path in project.named | project.found:  # loads each file's config
            selection.config_of(project.tree.absolute(path))
        self._changed = [path for path in selection.configs.loaded if path and history.is_changed(path)]

    @property
    def has_changed(self) -> bool:
        return bool(self._changed)

    def earlier(self, target: Target) -> Target | None:
        """None when its config is as it was, and for a new screen."""
        if self.path_for(target) not in self._changed:
            return None
        if target.screen:
            return self._screens_then.get(target.screen.name)
        return target._replace(settings=self._selection_then.settings_of(self._project.tree.absolute(target.path)))

    def path_for(self, target: Target) -> str:
        return target.config or self._selection.config_of(self._project.tree.absolute(target.path)).path or ""

    @cached_property
    def _screens_then(self) -> dict[str, Target]:
        targets = self._selection_then.screens_of(self._project, set(self._project.tree.listing))
        return {target.screen.name: target for target in targets if target.screen}

    @cached_property
    def _selection_then(self) -> Selection:
        """A config that is new, or was broken then, stays as it is now."""
        selection = copy(self._selection)
        selection.configs = copy(selection.configs)
        selection.configs.loaded = dict(selection.configs.loaded)
        for path in self._changed:
            if read := self._history.earlier(path):
                with suppress(InputError):
                    selection.configs.loaded[path] = Config(path, parse(read()))
        return selection
