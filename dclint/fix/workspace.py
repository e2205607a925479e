"""A project with edits that are not on disk yet."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import partial

from dclint.engines.registry import EngineKind
from dclint.files.tree import Tree
from dclint.lint.memory import free_dropped_trees
from dclint.lint.users import Users
from dclint.model.batching import count
from dclint.model.draw_list import DrawList
from dclint.model.editor import Edit
from dclint.model.resorting import resort
from dclint.model.settings import Settings
from dclint.model.text import InputError


class Workspace:
    """It never changes: an edit gives a new one."""

    def __init__(self, kind: EngineKind, tree: Tree, settings_of: Callable[[str], Settings]) -> None:
        self.kind = kind
        self.tree = tree
        self.engine = kind.open(tree)
        self.settings_of = settings_of
        self.contents: dict[str, bytes] = {}  # of each edited file
        self.edits: list[Edit] = []
        self.reached: set[str] = set()  # the files whose counts the last edit may have changed
        self.counts: dict[str, int] = {}
        # Who mentions what is looked up in the files on disk, once for all the workspaces.
        self._users = Users(tree, kind, self.engine)

    def draw(self, path: str) -> DrawList:
        """Raises InputError. Drop the last draw list first: two large trees should never be held at once."""
        free_dropped_trees()
        return self.engine.draw(path, self.settings_of(path))

    def count(self, path: str) -> int:
        """Raises InputError."""
        if path not in self.counts:
            draw_list = self.draw(path)
            resort(draw_list, self.settings_of(path).resorted)
            self.counts[path] = count(draw_list.batcher.batches(draw_list.items))["total"]
        return self.counts[path]

    def is_readable(self, path: str) -> bool:
        try:
            self.count(path)
        except InputError:
            return False
        return True

    def is_document(self, path: str) -> bool:
        return path.lower().endswith(self.kind.documents)

    def reach(self, paths: Collection[str]) -> set[str]:
        """The scenes and prefabs that these files are part of, themselves included."""
        documents = set(filter(self.is_document, paths))
        if len(documents) < len(paths):
            documents |= self._new_users(set(paths) - documents)
        return documents | self._users.of({*paths, *documents}, self.engine)

    def _new_users(self, assets: set[str]) -> set[str]:
        """The files that an edit has made use one of these assets."""
        names = [name.encode() for asset in assets for name in self.engine.names_of(asset)]
        return {
            path
            for path, data in self.contents.items()
            if self.is_document(path) and any(name in data for name in names)
        }

    def edited(self, edits: Sequence[Edit]) -> Workspace:
        contents = self.engine.contents_after(edits)
        other = copy(self)
        other.tree = self.tree.replacing({path: partial(bytes, data) for path, data in contents.items()})
        other.engine = self.kind.open(other.tree)
        other.contents = self.contents | contents
        other.edits = [*self.edits, *edits]
        other.reached = other.reach(contents)
        other.counts = {path: total for path, total in self.counts.items() if path not in other.reached}
        return other
