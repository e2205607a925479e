"""The files of one project: as they are on disk, or with some of them replaced."""

from __future__ import annotations

import os
import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dclint.files.cache import Cache
from dclint.files.disk import read_bytes
from dclint.files.listing import Listing
from dclint.files.stamp import UNSTAMPED, Stamp, is_settled, stamp_of
from dclint.model.text import InputError

# Gives a replaced file's bytes. None stands for a file that is taken away.
Replacement = Callable[[], bytes] | None


class Tree:
    """Engines read through this and never from disk, so a git revision or a planned fix lints like any project."""

    def __init__(self, root: str, folders: Sequence[str], cache: Cache) -> None:
        self.root = root
        self.cache = cache
        self._began = time.time_ns()
        self._replaced: dict[str, Replacement] = {}
        self._surveys: dict[str, dict[str, Any]] = {}
        self._by_suffixes: dict[tuple[str, ...], list[str]] = {}
        # Every file under `folders`, by its path from the root with forward slashes. In no set order.
        self.listing = self._list(folders) if folders else {}
        # What was read although `listing` has no stamp for it.
        self.also_read: dict[str, Stamp] = {}
        # Set by `fix`, so that all its work rests on one state of each file.
        self.first_reads: dict[str, bytes] | None = None

    def _list(self, folders: Sequence[str]) -> dict[str, Stamp]:
        name = f"folders-{zlib.crc32(repr(folders).encode())}"
        known = self.cache.load(name) or {}
        listing = Listing(self.root, folders, known, self.is_settled)
        if listing.names != known:
            self.cache.store(name, listing.names)
        return listing.files

    def replacing(self, files: Mapping[str, Replacement]) -> Tree:
        other = Tree(self.root, (), self.cache)
        other._began, other._surveys = self._began, self._surveys
        other.first_reads = self.first_reads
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
        if self.first_reads is None:
            return self._read_from_disk(path)
        if path not in self.first_reads:
            self.first_reads[path] = self._read_from_disk(path)
        return self.first_reads[path]

    def _read_from_disk(self, path: str) -> bytes:
        location = f"{self.root}/{path}"
        if self.listing.get(path, UNSTAMPED) == UNSTAMPED:
            self.also_read[path] = stamp_of(location)
        return read_bytes(location)

    def is_settled(self, stamp: Stamp) -> bool:
        return is_settled(stamp, self._began)

    def survey(
        self, name: str, suffixes: tuple[str, ...], extract: Callable[[bytes], Any], under: str = ""
    ) -> dict[str, Any]:
        """A JSON fact about every readable file with one of these suffixes. Only files that changed are read."""
        known = self._surveys.get(name) or self.cache.load(name) or {}
        kept, facts, learnt = {}, {}, False
        for path in self._ending_in(suffixes):
            if under and not path.startswith(under):
                continue
            stamp, entry = self.listing[path], known.get(path)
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

    def _ending_in(self, suffixes: tuple[str, ...]) -> list[str]:
        if suffixes not in self._by_suffixes:
            self._by_suffixes[suffixes] = [path for path in self.listing if path.lower().endswith(suffixes)]
        return self._by_suffixes[suffixes]
