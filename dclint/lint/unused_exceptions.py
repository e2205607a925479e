"""Exceptions that hide nothing any more."""

import os
from collections.abc import Collection, Iterator

from dclint import catalogue
from dclint.config.file import Config
from dclint.files.disk import shown
from dclint.lint.selection import Selection
from dclint.model.exceptions import Exceptions
from dclint.model.settings import Settings


class _Use:
    """Of one group of exceptions, over the files that it applies to."""

    def __init__(self, enabled_rules: Collection[str]) -> None:
        self.rules_always_on = set(enabled_rules)
        self.met_unreadable_file = False


class UnusedExceptions:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._uses: dict[str | None, dict[Exceptions, _Use]] = {}  # by config file
        self._lines_used: dict[str | None, set[int]] = {}

    def record(self, config: Config, settings: Settings, lines_used: Collection[int] | None) -> None:
        """Takes one linted target. `lines_used` is None when it could not be read."""
        self._lines_used.setdefault(config.path, set()).update(lines_used or ())
        uses = self._uses.setdefault(config.path, {})
        for group in settings.exceptions:
            use = uses.setdefault(group, _Use(settings.rules))
            use.rules_always_on.intersection_update(settings.rules)
            use.met_unreadable_file |= lines_used is None

    def notes(self, saw_whole_folders: bool) -> list[str]:
        """An exception is judged only by a run that has seen every file that it could apply to."""
        configs = (config for config in self._selection.configs.loaded.values() if "exceptions" in config.data)
        return [note for config in configs for note in self._notes_on(config, saw_whole_folders)]

    def _notes_on(self, config: Config, saw_whole_folders: bool) -> Iterator[str]:
        folder = os.path.dirname(config.path or "")
        saw_all = saw_whole_folders and any(_holds_all_of(given, folder) for given in self._selection.folders)
        applied, excused = self._applied_and_excused(config)
        for exception in config.data["exceptions"]:
            line = exception["line"]
            if line in excused:
                continue
            if saw_all or (line in applied and os.path.isfile(os.path.join(folder, exception.get("file", "")))):
                subject = " ".join(exception[key] for key in ("rule", "file", "node") if key in exception)
                values = {"path": shown(config.path or ""), "line": line, "subject": subject}
                yield catalogue.words(self._selection.lang, "lint.unused-exception", **values)

    def _applied_and_excused(self, config: Config) -> tuple[set[int], set[int]]:
        """By line: those that applied to a linted file, and those that hid something or had no chance to."""
        applied = set()
        excused = set(self._lines_used.get(config.path, ()))
        for group, use in self._uses.get(config.path, {}).items():
            for entry in group.entries:
                applied.add(entry.line)
                if use.met_unreadable_file or (entry.rule and entry.rule not in use.rules_always_on):
                    excused.add(entry.line)
        return applied, excused


def _holds_all_of(given: str, folder: str) -> bool:
    is_assets = os.path.dirname(given) == folder and os.path.basename(given).lower() == "assets"
    return is_assets or os.path.join(folder, "").startswith(os.path.join(given, ""))
