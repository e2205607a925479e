"""The files of one project: as they are on disk, or with some of them replaced."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dclint.files.cache import Cache
from dclint.files.disk import read_bytes
from dclint.files.listing import UNSTAMPED, Stamp, list_files, stamp_of
from dclint.model.text import InputError

# Gives a replaced file's bytes. None stands for a file that is taken away.
Replacement = Callable[[], bytes] | None

_SECOND = 1_000_000_000
_CLOCK_TICK = _SECOND // 50


class Tree:
    """Engines read through this and never from disk, so a git revision or a planned fix lints like any project."""

    def __init__(self, root: str, folders: Sequence[str], cache: Cache) -> None:
        self.root = root
        self.cache = cache
        self._began = time.time_ns()
        self._replaced: dict[str, Replacement] = {}
        self._surveys: dict[str, dict[str, Any]] = {}
        # Every file under `folders`, by its path from the root with forward slashes. In no set order.
        self.listing = list_files(root, folders)
        # What was read although `listing` has no stamp for it.
        self.also_read: dict[str, Stamp] = {}

    def replacing(self, files: Mapping[str, Replacement]) -> Tree:
        other = Tree(self.root, (), self.cache)
        other._began, other._surveys = self._began, self._surveys
        other._replaced = {**self._replaced, **files}
        other.listing = {**self.listing, **dict.fromkeys(files, UNSTAMPED)}
        for path, replacement in files.items():
            if replacement is None:
                del other.listing[path]
        return other

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.root, path))

    def read(self, path: str) -> bytes:
        if path in self._replaced:
            if replacement := self._replaced[path]:
                return replacement()
            raise InputError("error.no-such-file")
        location = f"{self.root}/{path}"
        if self.listing.get(path, UNSTAMPED) == UNSTAMPED:
            self.also_read[path] = stamp_of(location)
        return read_bytes(location)

    def is_settled(self, stamp: Stamp) -> bool:
        """False for a file so fresh that a second write could still get the same stamp."""
        changed = max(stamp[0], stamp[1]) if stamp[0] < self._began + 2 * _SECOND else stamp[1]
        return changed + (_CLOCK_TICK if changed % _SECOND else 2 * _SECOND) < self._began

    def survey(
        self, name: str, suffixes: tuple[str, ...], extract: Callable[[bytes], Any], under: str = ""
    ) -> dict[str, Any]:
        """A JSON fact about every readable file with one of these suffixes. Only files that changed are read."""
        known = self._surveys.get(name) or self.cache.load(name) or {}
        kept, facts, learnt = {}, {}, False
        for path, stamp in self.listing.items():
            if not (path.startswith(under) and path.lower().endswith(suffixes)):
                continue
            entry = known.get(path)
            if entry and entry[0] == hash(stamp):
                kept[path], facts[path] = entry, entry[1]
                continue
            try:
                facts[path] = extract(self.read(path))
            except InputError:
                continue
            if stamp != UNSTAMPED and self.is_settled(stamp):
                kept[path], learnt = (hash(stamp), facts[path]), True
        self._surveys[name] = kept
        if learnt and not self._replaced:
            self.cache.store(name, kept)
        return facts
