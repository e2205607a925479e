"""`--since`: one project against itself at a git revision."""

from collections.abc import Collection

from dclint.files.git import Revision
from dclint.lint.debt import Debt, worsened
from dclint.lint.discover import Project
from dclint.lint.users import Users
from dclint.lint.workers import lint_file
from dclint.model.result import FileResult, Finding
from dclint.model.settings import Settings


class Past:
    def __init__(self, project: Project, ref: str) -> None:
        self._project = project
        self._revision = Revision(project.tree.root, ref)
        self._changed = {path for path in self._revision.replaced if self._matters(path)}
        self._tree = project.tree.replacing({path: self._revision.replaced[path] for path in self._changed})
        self._engine = project.kind.open(self._tree)

    def _matters(self, path: str) -> bool:
        project = self._project
        listed = path.startswith(tuple(f"{folder}/" for folder in project.folders)) and "/." not in path
        return listed or path in project.named or path in project.found or path == "package.json"

    def affected(self) -> set[str]:
        """The files given by name with their users, and those under a given folder that any change reaches."""
        project = self._project
        files = project.named | self._users((project.named | project.assets) & self._changed)
        if project.found:
            files |= project.found & (self._changed | self._users(self._changed))
        return files

    def _users(self, paths: Collection[str]) -> set[str]:
        project = self._project
        return Users(project.tree, project.kind, project.engine).of(paths, self._engine)

    def compare(self, path: str, result: FileResult, settings: Settings) -> FileResult:
        """The result must hold its batches."""
        earlier = lint_file(
            self._engine, self._tree, self._revision.renamed.get(path, path), settings, with_batches=True
        )
        if not isinstance(earlier, FileResult):
            return result  # a new file, or one that was broken then
        result = worsened(result, Debt.of(earlier))
        # A break that only a change of overlap could mend is info. One that this edit adds can be left out instead.
        return result._replace(
            findings=[
                each._replace(severity=settings.rules[each.rule]["severity"]) if each.extra_draw_calls else each
                for each in _behind_the_rise(result, earlier)
            ]
        )


def _behind_the_rise(result: FileResult, earlier: FileResult) -> list[Finding]:
    """An edit can pass an old break to another rule. That finding is new, but the edit's own breaks are not in it."""
    old = {batch.items[0].identity for batch in earlier.batches or ()}
    new = {batch.items[0].id for batch in result.batches or () if batch.items[0].identity not in old}
    unmended = new.difference(*(finding.mends for finding in result.findings))
    return [
        each
        for each in result.findings
        if not (new and each.mends) or not new.isdisjoint(each.mends) or not unmended.isdisjoint(each.items)
    ]
