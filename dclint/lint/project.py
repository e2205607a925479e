"""One project's share of a run."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING

from dclint.engines.registry import DOCUMENTS, EngineKind, engine_by_content
from dclint.files.cache import Cache
from dclint.files.disk import shown
from dclint.files.tree import Replacement, Tree
from dclint.lint.garbage import free_dropped_trees
from dclint.project.index import Index
from dclint.project.queries import Subject, stored

if TYPE_CHECKING:
    from dclint.engines.engine import Engine
    from dclint.model.screen import CapturedFiles

OpenIndex = Callable[[EngineKind, Tree], Index]


def new_index(kind: EngineKind, tree: Tree) -> Index:
    return Index(tree)


class Project:
    """Paths are relative to its root."""

    def __init__(
        self, kind: EngineKind, root: str, real: bool, use_cache: bool, open_index: OpenIndex = new_index
    ) -> None:
        """A file with no project around it gets one that is not real: its folder, with nothing listed."""
        self.kind = kind
        self.folders = kind.folders(root) if real else []
        self.root_files = kind.root_files if real else ()
        tree = Tree(root, self.folders, Cache(root if real and use_cache else None), self.root_files)
        self.index = open_index(kind, tree) if real else Index(tree)
        self.named: set[str] = set()  # the scenes and prefabs given one by one
        self.found: set[str] = set()  # those under a given folder
        self.assets: set[str] = set()  # other files that were given, whose users are meant
        self.searched: set[str] = set()  # the given folders, each with a slash at its end; "" for all of them
        self.with_all_screens = False  # True when its config was given

    @property
    def tree(self) -> Tree:
        return self.index.tree

    @property
    def engine(self) -> "Engine":
        return self.kind.open(self.index)

    @property
    def is_selected(self) -> bool:
        return bool(self.named or self.found or self.assets or self.searched or self.with_all_screens)

    def relative(self, path: str) -> str:
        return shown(path, start=self.tree.root)

    def lists(self, path: str) -> bool:
        """Whether an absolute path is in one of the folders that the engine reads."""
        relative = self.relative(path)
        return self.tree.would_list("" if relative == "." else f"{relative}/")

    def is_searched(self, path: str) -> bool:
        """A folder outside the root, such as a Unity package that several projects use, must be given itself."""
        if "" in self.searched and not path.startswith("../"):
            return True
        return any(path.startswith(folder) for folder in self.searched if folder)

    def is_document(self, path: str) -> bool:
        return path.lower().endswith(self.kind.documents)

    def documents_under(self, prefix: str) -> dict[str, bool]:
        """The scenes and prefabs in the checkout, each with whether it is not another engine's."""
        return _Answers(self.index, self.kind).documents_under(prefix)

    def reach(self, changed: Collection[str]) -> set[str]:
        """The assets that a change to these files can show in, with themselves."""
        return set(_Answers(self.index, self.kind).reach(tuple(sorted(changed)))) if changed else set()

    def unshipped(self) -> set[str]:
        """The scenes and prefabs that no build reaches. None, beside a file that cannot be read and may use any."""
        try:
            found = _Answers(self.index, self.kind).unshipped() if self.folders else ()
        except (MemoryError, OSError):  # the run over that file reports it
            return set()
        return set() if self.tree.unread else set(found)

    @property
    def is_searched_whole(self) -> bool:
        return bool(self.folders) and self.is_searched(f"{self.folders[0]}/")

    def captured_files(self, capture: str) -> "CapturedFiles":
        """Raises InputError."""
        return _Answers(self.index, self.kind).captured_files(capture)

    def countable(self, paths: Collection[str]) -> set[str]:
        """The scenes and prefabs among them, but for those that the checkout lacks."""
        return set(filter(self.is_document, paths)) - self.tree.lacking

    def move_to(self, files: Mapping[str, Replacement]) -> None:
        """Makes this the project as it is at a git revision, given how that differs from the working files."""
        self.index = self.index.replacing(files)
        gone = {path for path, replacement in files.items() if replacement is None}
        come = {path for path in files if path in self.tree.listing and self.is_document(path)}
        self.named -= gone
        self.found = (self.found - gone) | set(filter(self.is_searched, come))


class _Answers(Subject):
    """Asks the engine, but loads none while the project stays as it is."""

    def __init__(self, index: Index, kind: EngineKind) -> None:
        self._index = index
        self._kind = kind

    @stored
    def documents_under(self, prefix: str) -> dict[str, bool]:
        tree = self._index.tree
        paths = [path for path in self._index.watched(DOCUMENTS) if path.startswith(prefix)]
        return {path: self._is_own(path) for path in paths if path not in tree.lacking}

    def _is_own(self, path: str) -> bool:
        tree = self._index.tree
        _, _, size = tree.listing[path]
        kind = engine_by_content(tree.absolute(path)) if size > 0 else self._kind  # a pipe would hang the reader
        if kind is None:  # it may be locked
            self.queries.note_unreliable()
        return kind in (self._kind, None)

    @stored
    def reach(self, changed: tuple[str, ...]) -> list[str]:
        return sorted(self._kind.open(self._index).graph.reach(changed))

    @stored
    def unshipped(self) -> list[str]:
        free_dropped_trees()  # the last file that was counted is about to be parsed again
        graph = self._kind.open(self._index).graph
        return [path for path in self._index.ending_in(self._kind.documents) if not graph.ships(path)]

    @stored
    def captured_files(self, capture: str) -> "CapturedFiles":
        return self._kind.open(self._index).captured_files(capture)
