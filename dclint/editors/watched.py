"""What `dclint watch` remembers between saves, and how much each save makes it lint again."""

import os

from dclint.config.file import NAME as CONFIG_NAME
from dclint.engines.registry import DOCUMENTS
from dclint.lint.gate.comparison import BASELINE_NAME
from dclint.lint.request import Request
from dclint.lint.run import lint
from dclint.lint.selection import Selection
from dclint.model.result import Failure, FileResult, Report


class Watched:
    def __init__(self, request: Request, selection: Selection) -> None:
        self._request = request
        self._projects = [project for project in selection.projects if project.folders]
        self._configs = (CONFIG_NAME, BASELINE_NAME, os.path.basename(request.config or CONFIG_NAME))
        self._given = tuple(os.path.join(folder, "") for folder in selection.folders)
        self._files: dict[str, FileResult] = {}  # the last result of each file, even if it is unreadable now
        self._errors: dict[str, Failure] = {}
        self._up_to_date = False
        # A file's count depends on assets anywhere in its project.
        self.folders = sorted(
            {*selection.folders, *[project.tree.root for project in selection.projects]} or {selection.folder}
        )

    def matters(self, path: str) -> bool:
        """False for what the editors generate, and for the drafts that a save leaves for a moment."""
        name = os.path.basename(path)
        if name in self._configs:
            return True
        if name.startswith(".") or name.endswith(("~", ".tmp")):
            return False
        around = [project for project in self._projects if not project.relative(path).startswith("../")]
        return any(project.lists(path) for project in self._projects) or (
            not around and name.lower().endswith(DOCUMENTS)
        )

    def lint(self, changed: set[str], everything: bool) -> Report:
        """The files that these changes reach, or all, each with its total of the round before."""
        whole = not self._up_to_date or not all(map(_is_asset, changed))
        self._up_to_date = False
        report = lint(self._request if whole else self._request._replace(paths=sorted(changed), with_users=True))
        self._up_to_date = True

        files = [file for file in report.files if whole or self._is_wanted(file.path)]
        compared = {file.path: self._with_change(file) for file in files}
        if whole:
            self._files, self._errors = {}, {}
        self._files |= {file.path: file for file in files}
        self._errors = {path: error for path, error in self._errors.items() if path not in compared}
        self._errors |= {error.path: error for error in report.errors}
        if not everything:
            return report._replace(files=list(compared.values()))
        known = [file for path, file in sorted((self._files | compared).items()) if path not in self._errors]
        return report._replace(files=known, errors=sorted(self._errors.values()))

    def _is_wanted(self, path: str) -> bool:
        return path in self._files or path in self._errors or os.path.abspath(path).startswith(self._given)

    def _with_change(self, file: FileResult) -> FileResult:
        earlier = self._files.get(file.path)
        return file._replace(before=earlier.total) if earlier else file


def _is_asset(path: str) -> bool:
    """Only an asset's users can be looked up. Settings have no .meta, and a deleted file no longer has an id."""
    asset = path.removesuffix(".meta")
    return os.path.isfile(asset) and os.path.isfile(f"{asset}.meta")
