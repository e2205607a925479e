"""A project with edits that are not on disk yet."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from functools import partial
from io import BytesIO

from dclint.engines.registry import EngineKind
from dclint.files.tree import Tree
from dclint.lint.memory import free_dropped_trees
from dclint.lint.target import Target
from dclint.lint.users import Users
from dclint.model.batching import count
from dclint.model.draw_list import DrawList
from dclint.model.editor import Edit
from dclint.model.order.resorting import resort
from dclint.model.settings import Settings
from dclint.model.text import InputError


def key_of(target: Target) -> str:
    return f"screen {target.screen.name}" if target.screen else target.path


class Workspace:
    """It never changes: an edit gives a new one. A target is known by its path, or a screen by `key_of`."""

    def __init__(
        self, kind: EngineKind, tree: Tree, settings_of: Callable[[str], Settings], screens: Iterable[Target]
    ) -> None:
        self.kind = kind
        self.tree = tree
        self.engine = kind.open(tree)
        self.settings_of = settings_of
        self.screens = {key_of(screen): screen for screen in screens}
        self.contents: dict[str, bytes] = {}  # of each edited file
        self._new_lines: dict[str, bytes] = {}  # of each edited scene or prefab
        self.edits: list[Edit] = []
        self.reached: set[str] = set()  # the files whose counts the last edit may have changed
        self.counts: dict[str, int] = {}
        # Who mentions what is looked up in the files on disk, once for all the workspaces.
        self._users = Users(tree, kind, self.engine)

    def target(self, key: str) -> Target:
        return self.screens.get(key) or Target(key, self.settings_of(key))

    def draw(self, key: str) -> DrawList:
        """Raises InputError. Drop the last draw list first: two large trees should never be held at once."""
        free_dropped_trees()
        return self.target(key).draw(self.engine)

    def count(self, key: str) -> int:
        """Raises InputError."""
        if key not in self.counts:
            draw_list = self.draw(key)
            resort(draw_list, self.target(key).settings.resorted)
            self.counts[key] = count(draw_list.batcher.batches(draw_list.items))["total"]
        return self.counts[key]

    def is_readable(self, key: str) -> bool:
        try:
            self.count(key)
        except InputError:
            return False
        return True

    def is_document(self, path: str) -> bool:
        return path.lower().endswith(self.kind.documents)

    def reach(self, paths: Collection[str]) -> set[str]:
        """The scenes, prefabs and screens that these files are part of, themselves included."""
        documents = set(filter(self.is_document, paths))
        if len(documents) < len(paths):
            documents |= self._new_users(set(paths) - documents)
        documents |= self._users.of({*paths, *documents}, self.engine)
        return documents | {key for key, screen in self.screens.items() if not documents.isdisjoint(screen.files)}

    def _new_users(self, assets: set[str]) -> set[str]:
        """The files that an edit has made use one of these assets."""
        names = [name.encode() for asset in assets for name in self.engine.names_of(asset)]
        return {path for path, lines in self._new_lines.items() if any(name in lines for name in names)}

    def edited(self, edits: Sequence[Edit]) -> Workspace:
        contents = self.engine.contents_after(edits)
        other = copy(self)
        other.tree = self.tree.replacing({path: partial(bytes, data) for path, data in contents.items()})
        other.engine = self.kind.open(other.tree)
        other.contents = self.contents | contents
        other._new_lines = self._new_lines | {
            path: self._lines_added_to(path, data) for path, data in contents.items() if self.is_document(path)
        }
        other.edits = [*self.edits, *edits]
        other.reached = other.reach(contents)
        other.counts = {path: total for path, total in self.counts.items() if path not in other.reached}
        return other

    def _lines_added_to(self, path: str, data: bytes) -> bytes:
        known = set(BytesIO(self.tree.read(path)))
        added = (line for line in BytesIO(data) if line not in known)
        return b"".join([self._new_lines.get(path, b""), *added])
