"""From the paths that were given to the projects and the files in each."""

import os
from functools import cached_property

from dclint.engines.registry import DEFAULT_ENGINE, DOCUMENTS, ENGINES, EngineKind, engine_by_content
from dclint.files.cache import Cache
from dclint.files.disk import shown
from dclint.files.tree import Tree
from dclint.model.engine import Engine
from dclint.model.text import Text

# What the editors and their builds generate beside a project's assets.
_GENERATED = ("library", "temp", "build", "builds", "local", "logs", "obj", "native", "profiles", "extensions")


class Project:
    """One project's share of a run. Paths are relative to its root."""

    def __init__(self, kind: EngineKind, root: str, real: bool, use_cache: bool) -> None:
        """A file with no project around it gets one that is not real: its folder, with nothing listed."""
        self.kind = kind
        self.folders = kind.folders(root) if real else []
        self.tree = Tree(root, self.folders, Cache(root if real and use_cache else None))
        self.named: set[str] = set()  # the scenes and prefabs given one by one
        self.found: set[str] = set()  # those under a given folder
        self.assets: set[str] = set()  # other files that were given, whose users are meant

    @cached_property
    def engine(self) -> Engine:
        return self.kind.open(self.tree)

    def relative(self, path: str) -> str:
        return shown(path, start=self.tree.root)

    def lists(self, path: str) -> bool:
        return f"{self.relative(path)}/".startswith(tuple(f"{folder}/" for folder in self.folders))


class Discovery:
    def __init__(self, use_cache: bool) -> None:
        self._use_cache = use_cache
        self._visited: set[str] = set()
        self._roots: dict[tuple[str, str], str | None] = {}
        self.projects: dict[tuple[str, str, bool], Project] = {}
        self.folders: list[str] = []
        self.errors: dict[str, Text] = {}

    def add(self, given: str) -> None:
        # A path typed on Windows may reach a Linux runner as it is.
        path = os.path.abspath(given if os.path.lexists(given) else given.replace("\\", "/"))
        if os.path.isdir(path):
            self.folders.append(path)
            self._add_folder(path)
        elif path.lower().endswith(DOCUMENTS) and os.path.isfile(path):
            project = self._project_of(path)
            project.named.add(project.relative(path))
        elif not os.path.exists(path):
            self.errors[path] = Text("error.no-such-file")
        elif (owner := self.enclosing(os.path.dirname(path))) and owner.lists(path):
            owner.assets.add(owner.relative(path))
        elif not any(path.lower().endswith(kind.inputs) for kind in ENGINES):
            self.errors[path] = Text("lint.not-lintable")

    def _add_folder(self, top: str) -> None:
        pending = [top]
        while pending:
            folder = pending.pop()
            if (real := os.path.realpath(folder)) in self._visited:
                continue
            self._visited.add(real)
            project = self.enclosing(folder)
            if project and project.lists(folder):
                self._add_listed(project, f"{project.relative(folder)}/")
                continue
            at_root = project is not None and project.tree.root == folder
            if project and at_root:
                self._add_listed(project, "")
            try:
                names = sorted(os.listdir(folder))
            except OSError as error:
                self.errors[folder] = Text("error.cannot-read", cause=error.strerror)
                continue
            for name in names:
                path = os.path.join(folder, name)
                if name.startswith(".") or name == "node_modules" or (project and project.lists(path)):
                    continue
                if not os.path.isdir(path):
                    self._add_found(path, None)
                elif not (at_root and name.lower() in _GENERATED):
                    pending.append(path)

    def _add_listed(self, project: Project, prefix: str) -> None:
        for path in project.tree.listing:
            if path.lower().endswith(DOCUMENTS) and path.startswith(prefix) and (prefix or not path.startswith("../")):
                self._add_found(project.tree.absolute(path), project, path)

    def _add_found(self, path: str, project: Project | None, relative: str = "") -> None:
        if not path.lower().endswith(DOCUMENTS):
            return
        if project and (not os.path.isfile(path) or engine_by_content(path) in (project.kind, None)):
            project.found.add(relative)
        else:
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
        roots = [(root, kind) for kind in ENGINES if (root := self._root(kind, folder))]
        root, kind = max(roots, key=lambda each: len(each[0]), default=(None, DEFAULT_ENGINE))
        return self._project(kind, root, real=True) if root else None

    def _root(self, kind: EngineKind, folder: str) -> str | None:
        if (kind.name, folder) not in self._roots:
            self._roots[kind.name, folder] = kind.find_root(folder)
        return self._roots[kind.name, folder]

    def _project(self, kind: EngineKind, root: str, real: bool) -> Project:
        if (kind.name, root, real) not in self.projects:
            self.projects[kind.name, root, real] = Project(kind, root, real, self._use_cache)
        return self.projects[kind.name, root, real]
