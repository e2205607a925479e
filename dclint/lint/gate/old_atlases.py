"""An atlas that had too many pages before a change is not that change's debt.

Which image lands on which page is a guess, and any new image changes it. So counts go up and down in files that
nobody touched, and every file that uses the atlas gets the same finding.
"""

from dclint.files.paths import from_shown
from dclint.lint.gate.past import Past
from dclint.lint.outcome import lint_target
from dclint.lint.target import Target
from dclint.lint.users import Users
from dclint.model.draw_list import DrawList
from dclint.model.result import FileResult, Finding
from dclint.model.settings import Settings


class OldAtlases:
    def __init__(self, past: Past) -> None:
        self._past = past
        self._answers: dict[str, bool] = {}  # by the finding's identity, which is the same in every file

    def had(self, finding: Finding, draw_list: DrawList, settings: Settings) -> bool:
        """Whether it is about the pages of an atlas, and some file had it before the change."""
        if not _is_about_pages(finding, draw_list):
            return False
        if finding.identity not in self._answers:
            self._answers[finding.identity] = finding.was is not None or self._some_user_had(finding, settings)
        return self._answers[finding.identity]

    def _some_user_had(self, finding: Finding, settings: Settings) -> bool:
        past, project = self._past, self._past.project
        atlas = project.relative(from_shown(finding.steps[0].file))
        for user in sorted(Users(past.tree, project.kind, past.engine).of([atlas])):
            outcome = lint_target(past.engine, past.tree, Target(user, settings))
            if isinstance(outcome, FileResult) and any(old.identity == finding.identity for old in outcome.findings):
                return True
        return False


def _is_about_pages(finding: Finding, draw_list: DrawList) -> bool:
    if finding.rule != "missing-atlas" or not finding.steps:
        return False
    ids = set(finding.items)
    return all(item.texture and item.texture.folder is None for item in draw_list.items if item.id in ids)
