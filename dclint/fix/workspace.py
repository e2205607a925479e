"""A project with edits that are not on disk yet."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from functools import partial

from dclint.engines.registry import EngineKind
from dclint.files.cache import digest
from dclint.lint.garbage import free_dropped_trees
from dclint.lint.target import Target
from dclint.model.advisor import Edit
from dclint.model.draw_list import DrawList
from dclint.model.settings import Settings
from dclint.model.text import InputError
from dclint.project.graph import grouped
from dclint.project.index import Index


def key_of(target: Target) -> str:
    return f"screen {target.screen.name}" if target.screen else target.path


class Workspace:
    """It never changes: an edit gives a new one. A target is known by its path, or a screen by `key_of`."""

    def __init__(
        self, kind: EngineKind, index: Index, settings_of: Callable[[str], Settings], screens: Iterable[Target]
    ) -> None:
        self.kind = kind
        self.tree = index.tree
        self.engine = kind.open(index)
        self.settings_of = settings_of
        self.screens = {key_of(screen): screen for screen in screens}
        self.state = ""  # equal in workspaces whose files are
        self._packed: dict[str, bytes] = {}  # each edited file
        self._counts_by_state: dict[str, dict[str, int]] = {}  # a plan comes to one state in several ways
        self.edits: list[Edit] = []
        self.reached: set[str] = set()  # the files whose counts the last edit may have changed
        self.counts: dict[str, int] = {}
        self._graph_on_disk = self.engine.graph
        shown = {key: target.screen for key, target in self.screens.items() if target.screen}
        self._screens_naming = grouped((path, key) for key, screen in shown.items() for path in screen.named)
        self._screens_with_globs = {key: screen for key, screen in shown.items() if screen.images}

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
            self.counts[key] = draw_list.total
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
        assets = self._graph_on_disk.reach(paths)
        # No edit nests a prefab. But one may have made an atlas or a material, or given that new users.
        if self.edits and not all(map(self.is_document, paths)):
            # An image that a new atlas takes leaves the one that had it, whose other images may then move.
            assets = self._graph_on_disk.reach(self.engine.graph.reach(assets))
        return self._targets_with(assets)

    def drawn_in(self, paths: Collection[str]) -> set[str]:
        """Those of them that can draw something of these files, as the project is on disk."""
        return self._targets_with(self._graph_on_disk.drawn_in(paths))

    def _targets_with(self, assets: Collection[str]) -> set[str]:
        screens = {key for asset in assets for key in self._screens_naming.get(asset, ())}
        screens |= {key for key, screen in self._screens_with_globs.items() if screen.shows_any(assets)}
        return screens.union(filter(self.is_document, assets))

    @property
    def contents(self) -> dict[str, bytes]:
        """Of each edited file."""
        return {path: zlib.decompress(packed) for path, packed in self._packed.items()}

    def edited(self, edits: Sequence[Edit]) -> Workspace:
        packed = dict(self._packed_after(edits))
        other = copy(self)
        index = self.engine.index.replacing({path: partial(zlib.decompress, data) for path, data in packed.items()})
        other.tree, other.engine = index.tree, self.kind.open(index)
        other._packed = self._packed | packed
        other.state = digest(
            "".join(sorted(f"{path!a}{digest(data)}" for path, data in other._packed.items())).encode()
        )
        other.edits = [*self.edits, *edits]
        other.reached = other.reach(packed)
        unchanged = {path: total for path, total in self.counts.items() if path not in other.reached}
        other.counts = self._counts_by_state.setdefault(other.state, unchanged)
        return other

    def _packed_after(self, edits: Sequence[Edit]) -> Iterator[tuple[str, bytes]]:
        """File by file, and compressed: a step may edit every prefab, and a plan holds several workspaces."""
        by_path: dict[str, list[Edit]] = {}
        for edit in edits:
            by_path.setdefault(edit.path, []).append(edit)
        for own in by_path.values():
            yield from ((path, zlib.compress(data, 1)) for path, data in self.engine.contents_after(own).items())
