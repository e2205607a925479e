"""One project's share of a run."""

from collections.abc import Mapping
from functools import cached_property

from dclint.engines.registry import EngineKind
from dclint.files.cache import Cache
from dclint.files.disk import shown
from dclint.files.tree import Replacement, Tree
from dclint.model.engine import Engine
from dclint.model.text import Text


class Project:
    """Paths are relative to its root."""

    def __init__(self, kind: EngineKind, root: str, real: bool, use_cache: bool) -> None:
        """A file with no project around it gets one that is not real: its folder, with nothing listed."""
        self.kind = kind
        self.folders = kind.folders(root) if real else []
        self.root_files = kind.root_files if real else ()
        self.tree = Tree(root, self.folders, Cache(root if real and use_cache else None))
        self.named: set[str] = set()  # the scenes and prefabs given one by one
        self.found: set[str] = set()  # those under a given folder
        self.assets: set[str] = set()  # other files that were given, whose users are meant
        self.searched: set[str] = set()  # the given folders, each with a slash at its end; "" for all of them
        self.with_all_screens = False  # True when its config was given

    @cached_property
    def engine(self) -> Engine:
        return self.kind.open(self.tree)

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

    def move_to(self, files: Mapping[str, Replacement]) -> None:
        """Makes this the project as it is at a git revision, given how that differs from the working files."""
        self.tree = self.tree.replacing(files)
        self.engine = self.kind.open(self.tree)
        gone = {path for path, replacement in files.items() if replacement is None}
        come = {path for path in files if path in self.tree.listing and self.is_document(path)}
        self.named -= gone
        self.found = (self.found - gone) | set(filter(self.is_searched, come))

    def unread(self) -> dict[str, Text]:
        """What could not be read so far, and why."""
        return self.tree.unread
