"""The config's `exceptions` that no longer hide anything."""

import os

from dclint import catalogue
from dclint.config.file import Config
from dclint.files.disk import shown
from dclint.lint.selection import Selection
from dclint.lint.target import Target
from dclint.model.result import Failure, Outcome


class ExceptionUse:
    def __init__(self) -> None:
        # By config file and line: those that applied to a linted target, and those that may have hidden a finding.
        self._applied: set[tuple[str | None, int]] = set()
        self._used: set[tuple[str | None, int]] = set()

    def record(self, config: Config, target: Target, outcome: Outcome) -> None:
        for exemption in target.settings.exemptions:
            if not target.screen:  # the added prefabs may have findings that the screen does not
                self._applied.add((config.path, exemption.line))
            rule_was_off = exemption.rule and exemption.rule not in target.settings.rules
            if isinstance(outcome, Failure) or rule_was_off or exemption.line in outcome.exemptions_used:
                self._used.add((config.path, exemption.line))

    def notes(self, selection: Selection, saw_whole_folders: bool) -> list[str]:
        """An exception is judged only by a run that has seen every file that it could apply to."""
        notes = []
        for config in selection.configs.loaded.values():
            saw_all = saw_whole_folders and any(_holds_all_of(given, config.folder) for given in selection.folders)
            for exception in config.data.get("exceptions", ()):
                key = config.path, exception["line"]
                names_one_file = os.path.isfile(os.path.join(config.folder, exception.get("file", "")))
                can_judge = saw_all or (names_one_file and key in self._applied)
                if can_judge and key not in self._used:
                    subject = " ".join(exception[field] for field in ("rule", "file", "node") if field in exception)
                    values = {"path": shown(config.path or ""), "line": exception["line"], "subject": subject}
                    notes.append(catalogue.words(selection.lang, "lint.unused-exception", **values))
        return notes


def _holds_all_of(given: str, folder: str) -> bool:
    is_assets = os.path.dirname(given) == folder and os.path.basename(given).lower() == "assets"
    return is_assets or os.path.join(folder, "").startswith(os.path.join(given, ""))
