"""From the paths that were given to the projects and the files in each."""

import os

from dclint.config.file import NAME as CONFIG_NAME
from dclint.config.file import is_capture
from dclint.engines.registry import DEFAULT_ENGINE, DOCUMENTS, ENGINES, EngineKind, engine_by_content
from dclint.files.disk import expanded, is_wildcard
from dclint.files.listing import SKIPPED_FOLDERS
from dclint.lint.project import OpenIndex, Project, new_index
from dclint.lint.request import Request
from dclint.model.text import Text


def in_pre_commit() -> bool:
    return os.environ.get("PRE_COMMIT") == "1"


def discover(request: Request) -> "Discovery":
    discovery = Discovery(request.use_cache, request.changed or in_pre_commit(), request.open_index)
    for given in request.paths:
        if os.path.basename(given).lower() == CONFIG_NAME and os.path.isfile(given):
            discovery.add_config(given, with_files=bool(request.since))
        else:
            discovery.add(given)
    if request.changed and in_pre_commit():
        # pre-commit names no deleted file, link or submodule, and those may reach any project of the repository.
        discovery.add(os.curdir)
    return discovery


class Discovery:
    def __init__(self, use_cache: bool, owned_only: bool = False, open_index: OpenIndex = new_index) -> None:
        """A hook picks files by their names alone. With `owned_only`, those that no project owns are left out."""
        self._use_cache = use_cache
        self._owned_only = owned_only
        self._open_index = open_index
        self._visited: set[str] = set()
        self._roots: dict[tuple[EngineKind, str], str | None] = {}
        self.projects: dict[tuple[EngineKind, str, bool], Project] = {}
        self.paths: list[str] = []  # all that were given, absolute and with wildcards expanded
        self.folders: list[str] = []  # those of them that are folders
        self.errors: dict[str, Text] = {}

    @property
    def first_folder(self) -> str:
        first = self.paths[0] if self.paths else os.getcwd()
        return first if os.path.isdir(first) else os.path.dirname(first)

    def selected(self) -> list[Project]:
        """Without those that were only met on the way."""
        return [project for project in self.projects.values() if project.is_selected]

    def add_config(self, given: str, with_files: bool) -> None:
        """A config stands for the screens of the projects beside it, or for all that is in its folder."""
        folder = os.path.dirname(given) or os.curdir
        if with_files:
            self.add(folder)
            return
        self.paths += expanded(given)
        beside = Discovery(self._use_cache, owned_only=True)
        beside.add(folder)
        for key in beside.projects:
            self._project(*key).with_all_screens = True

    def add(self, given: str) -> None:
        for path in expanded(given):
            self.paths.append(path)
            if os.path.isdir(path):
                self.folders.append(path)
                self._add_folder(path)
            elif os.path.exists(path):
                self._add_file(path)
            elif (owner := self.enclosing(os.path.dirname(path))) and owner.relative(path) in owner.tree.lacking:
                self.errors[path] = Text("error.not-checked-out")
            else:
                self.errors[path] = Text("lint.no-match" if is_wildcard(given) else "error.no-such-file")

    def _add_file(self, path: str) -> None:
        if path.lower().endswith(DOCUMENTS) and os.path.isfile(path):
            project = self._project_of(path)
            if project.lists(path) or not self._owned_only:
                project.named.add(project.relative(path))
            return
        owner = self.enclosing(os.path.dirname(path))
        if owner and (owner.lists(path) or owner.relative(path) in owner.root_files or is_capture(path)):
            owner.assets.add(owner.relative(path))
        elif not self._owned_only and not any(path.lower().endswith(kind.inputs) for kind in ENGINES):
            self.errors[path] = Text("lint.not-lintable")

    def _add_folder(self, top: str) -> None:
        pending = [top]
        while pending:
            folder = pending.pop()
            real = os.path.realpath(folder)
            if real not in self._visited:
                self._visited.add(real)
                pending += self._search(folder)

    def _search(self, folder: str) -> list[str]:
        """Adds the folder's files, and gives the inner folders that are still to be searched."""
        project = self.enclosing(folder)
        generated: tuple[str, ...] = ()
        if project and project.tree.root == folder:
            self._add_listed(project, "")
            generated = project.kind.generated
        elif project and project.lists(folder):
            self._add_listed(project, f"{project.relative(folder)}/")
            return []
        inner = []
        for name in self._names_in(folder):
            path = os.path.join(folder, name)
            if project and project.lists(path):
                continue
            if not os.path.isdir(path):
                self._add_unlisted(path)
            elif name.lower() not in generated:
                inner.append(path)
        return inner

    def _names_in(self, folder: str) -> list[str]:
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            if not in_pre_commit():  # the hook searches the whole repository, unasked
                self.errors[folder] = Text("error.cannot-read", cause=error.strerror)
            return []
        return [name for name in names if not name.startswith(".") and name not in SKIPPED_FOLDERS]

    def _add_listed(self, project: Project, prefix: str) -> None:
        project.searched.add(prefix)
        for path, is_own in project.documents_under(prefix).items():
            if not project.is_searched(path):
                continue
            if is_own:
                project.found.add(path)
            else:
                self._add_unlisted(project.tree.absolute(path))

    def _add_unlisted(self, path: str) -> None:
        """A file that is in no folder of its own engine's project."""
        if path.lower().endswith(DOCUMENTS) and not self._owned_only:
            project = self._project_of(path)
            project.found.add(project.relative(path))

    def _project_of(self, file: str) -> Project:
        folder = os.path.dirname(file)
        kind = engine_by_content(file) if os.path.isfile(file) else None
        if kind is None:
            return self.enclosing(folder) or self._project(DEFAULT_ENGINE, folder, real=False)
        root = self._root(kind, folder)
        return self._project(kind, root or folder, real=root is not None)

    def enclosing(self, folder: str) -> Project | None:
        """The nearest project around a folder."""
        roots = {kind: root for kind in ENGINES if (root := self._root(kind, folder))}
        if not roots:
            return None
        kind = max(roots, key=lambda kind: len(roots[kind]))
        return self._project(kind, roots[kind], real=True)

    def _root(self, kind: EngineKind, folder: str) -> str | None:
        if (kind, folder) not in self._roots:
            self._roots[kind, folder] = kind.find_root(folder)
        return self._roots[kind, folder]

    def _project(self, kind: EngineKind, root: str, real: bool) -> Project:
        if (kind, root, real) not in self.projects:
            self.projects[kind, root, real] = Project(kind, root, real, self._use_cache, self._open_index)
        return self.projects[kind, root, real]
