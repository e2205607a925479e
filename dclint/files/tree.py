"""The files of one project: as they are on disk, or with some of them replaced."""

from __future__ import annotations

import os
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any

from dclint.files.cache import Cache
from dclint.files.disk import read_bytes
from dclint.files.listing import SKIPPED_FOLDERS, Listing
from dclint.files.stamp import UNSTAMPED, Stamp, is_settled, recent, stamp_of
from dclint.files.survey import Surveys, Version
from dclint.model.text import InputError, Text

# Gives a replaced file's bytes. None stands for a file that is taken away.
Replacement = Callable[[], bytes] | None

_ENDING = 3  # letters, as in the shortest suffix that is asked for: ".ts"
_replacements = count()


class Tree:
    """Engines read through this and never from disk, so a git revision or a planned fix lints like any project."""

    def __init__(self, root: str, folders: Sequence[str], cache: Cache) -> None:
        self.root = root
        self.cache = cache
        self._prefixes = tuple(f"{folder}/" if folder else "" for folder in folders)
        self._began = time.time_ns()
        self._replaced: dict[str, Replacement] = {}
        self._versions_of_replaced: dict[str, Version] = {}
        self._surveys = Surveys(cache)
        self._by_suffixes: dict[tuple[str, ...], list[str]] = {}
        self._on_disk = self._list(folders)
        # What was read although `listing` has no stamp for it.
        self.also_read: dict[str, Stamp] = {}
        # The files and folders without which a count may be wrong, and why each could not be read. Any fails the run.
        self.unread = {path: Text("error.cannot-read", cause=cause) for path, cause in self._on_disk.unlistable.items()}
        # Set by `fix`, so that all its work rests on one state of each file.
        self.first_reads: dict[str, bytes] | None = None

    def _list(self, folders: Sequence[str]) -> Listing:
        if not folders:
            return Listing(self.root, ())
        name = f"folders-{zlib.crc32(repr(folders).encode())}"
        known = self.cache.load(name) or {}
        listing = Listing(self.root, folders, known, self.is_settled)
        if listing.names != known:
            self.cache.store(name, listing.names)
        return listing

    @cached_property
    def listing(self) -> dict[str, Stamp]:
        """Every file under `folders`, by its path from the root with forward slashes. In no set order."""
        return self._on_disk.files

    @property
    def links(self) -> list[str]:
        return self._on_disk.links

    @property
    def is_on_disk(self) -> bool:
        return not self._replaced

    @property
    def signature(self) -> list[int]:
        """Changes when any listed file does. Only for a tree that is on disk."""
        return self._on_disk.signature

    def would_list(self, path: str) -> bool:
        """Whether a file at this path, if there were one, would be in `listing`."""
        for prefix in self._prefixes:
            if path.startswith(prefix):
                names = path.removeprefix(prefix).split("/")
                if not any(name.startswith(".") or name in SKIPPED_FOLDERS for name in names):
                    return True
        return False

    def replacing(self, files: Mapping[str, Replacement]) -> Tree:
        other = Tree(self.root, (), self.cache)
        other._prefixes, other._began, other._surveys = self._prefixes, self._began, self._surveys
        other._on_disk, other.first_reads = self._on_disk, self.first_reads
        other._replaced = {**self._replaced, **files}
        other._versions_of_replaced = self._versions_of_replaced | dict.fromkeys(files, next(_replacements))
        other.listing = dict(self.listing)
        for path, replacement in files.items():
            if replacement is None:
                other.listing.pop(path, None)
            elif path in self.listing or self.would_list(path):
                other.listing[path] = UNSTAMPED
        return other

    def has(self, path: str) -> bool:
        """Also for a file that is in none of the listed folders."""
        if path in self._replaced:
            return self._replaced[path] is not None
        return path in self.listing or os.path.isfile(self.absolute(path))

    def absolute(self, path: str) -> str:
        return os.path.normpath(f"{self.root}/{path}")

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
        try:
            return read_bytes(location)
        except InputError as error:
            # An engine may go on with a guess, but a lock or a missing right says nothing about the content.
            if error.text.key == "error.cannot-read":
                self.unread[path] = error.text
            raise

    def is_settled(self, stamp: Stamp) -> bool:
        return is_settled(stamp, self._began)

    def are_settled(self, stamps: Iterable[Stamp]) -> bool:
        """For stamps from `listing`."""
        return not self._unsettled or self._unsettled.isdisjoint(stamps)

    @cached_property
    def _unsettled(self) -> set[Stamp]:
        return {stamp for stamp in recent(self._on_disk.stamps, self._began) if not self.is_settled(stamp)}

    def survey(
        self,
        name: str,
        suffixes: tuple[str, ...],
        extract: Callable[[bytes], Any],
        under: str = "",
        required: bool = False,
    ) -> dict[str, Any]:
        """A JSON fact about every readable file with one of these suffixes. Only files that changed are read.

        When the facts are `required`, a .meta for which `extract` raises InputError goes into `unread`.
        """

        def fact_of(path: str) -> Any:
            try:
                return extract(self.read(path))
            except InputError as error:
                if required and self._has_its_asset(path):
                    self.unread[path] = error.text
                raise

        paths = self.ending_in(suffixes)
        if under:
            paths = [path for path in paths if path.startswith(under)]
        return self._surveys.facts(name, paths, self._versions_of(paths), fact_of, to_disk=self.is_on_disk)

    def _versions_of(self, paths: list[str]) -> list[Version]:
        unreliable = {UNSTAMPED, *self._unsettled}
        on_disk = [None if stamp in unreliable else hash(stamp) for stamp in map(self.listing.__getitem__, paths)]
        return list(map(self._versions_of_replaced.get, paths, on_disk))

    def _has_its_asset(self, meta: str) -> bool:
        """The editors leave a .meta behind at times, which then harms no count."""
        asset, _ = os.path.splitext(meta)
        return asset in self.listing or os.path.isdir(self.absolute(asset))

    def ending_in(self, suffixes: tuple[str, ...]) -> list[str]:
        """The listed files with one of these suffixes, in any letter case."""
        if suffixes not in self._by_suffixes:
            endings = sorted({suffix[-_ENDING:] for suffix in suffixes})
            paths = [path for ending in endings for path in self._by_ending.get(ending, ())]
            self._by_suffixes[suffixes] = [path for path in paths if path.lower().endswith(suffixes)]
        return self._by_suffixes[suffixes]

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        """A run asks for about ten kinds of file. This walks the listing once for them all."""
        paths: dict[str, list[str]] = defaultdict(list)
        for path in self.listing:
            paths[path[-_ENDING:].lower()].append(path)
        return paths
