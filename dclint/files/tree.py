"""The files of one project: as they are on disk, or with some of them replaced."""

from __future__ import annotations

import os
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count, filterfalse

from dclint.files.cache import Cache
from dclint.files.disk import read_bytes
from dclint.files.git.checkout import Lacking, lacking_under
from dclint.files.listing import DOCUMENTS, SKIPPED_FOLDERS, UNSTAMPED, Listing, Stamp, is_settled, recent, stamp_of
from dclint.model.text import InputError, Text

# Gives a replaced file's bytes. None stands for a file that is taken away.
Replacement = Callable[[], bytes] | None
Version = int | None  # changes with a file's bytes. None when that cannot be relied on

ALL_DOCUMENTS = "/"  # no file has this path. Its version changes with that of any listed scene or prefab

_ENDING = 3  # letters, as in the shortest suffix that is asked for: ".ts"
_LACKING: Stamp = (0, 0, -2)
_replacements = count()


class Tree:
    """Nothing reads a project from disk but this, so a git revision or a planned fix lints like any project."""

    def __init__(self, root: str, folders: Sequence[str], cache: Cache, root_files: Sequence[str] = ()) -> None:
        """`root_files` are those outside the folders that a count depends on."""
        self.root = root
        self.cache = cache
        self._prefixes = tuple(f"{folder}/" if folder else "" for folder in folders)
        self._began = time.time_ns()
        self._replaced: dict[str, Replacement] = {}
        self._versions: dict[str, Version] = {}
        self._stamped_late: list[str] = []  # those of `_versions` that the listing has no stamp of
        self._by_suffixes: dict[tuple[str, ...], list[str]] = {}
        self._on_disk = self._list(folders)
        lacking = lacking_under(root) if folders else Lacking([], [])
        # git tracks these, and the checkout lacks them. They are listed, and cannot be read.
        self.lacking = {path for path in lacking.files if self.would_list(path) or path in root_files}
        self.lacking_folders = [folder for folder in lacking.folders if self.would_list(f"{folder}/")]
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
        """Every file under the folders, by its path from the root with forward slashes. In no set order."""
        return self._on_disk.files | dict.fromkeys(filter(self.would_list, self.lacking), _LACKING)

    @cached_property
    def folders(self) -> set[str]:
        """Those that hold a listed file, however deep."""
        found = {""}
        for path in self.listing:
            folder, _, _ = path.rpartition("/")
            while folder not in found:
                found.add(folder)
                folder, _, _ = folder.rpartition("/")
        return found

    @property
    def links(self) -> list[str]:
        return self._on_disk.links

    @property
    def is_on_disk(self) -> bool:
        return not self._replaced

    @cached_property
    def signature(self) -> object:
        """Changes when any name does, or any file with no `version_beside_signature`. None when it is unreliable."""
        _, signed = self._on_disk.stamps_apart
        version = self._version_of(signed)
        if version is None or self._on_disk.unlistable:
            return None
        lacking = "\0".join(sorted([*self.lacking, *self.lacking_folders]))
        return self._on_disk.checksum_of_names, version, zlib.crc32(lacking.encode(errors="surrogatepass"))

    def version_beside_signature(self, path: str) -> dict[str, Version]:
        """What else must stay the same for this file to be unchanged."""
        if not self._is_stamped(path):
            return {path: self.version(path)}
        return {ALL_DOCUMENTS: self._version_of_documents} if path.endswith(DOCUMENTS) else {}

    def _version_of(self, stamps: tuple[Stamp, ...]) -> Version:
        is_reliable = self.is_on_disk and (not self._unsettled or self._unsettled.isdisjoint(stamps))
        return hash(stamps) if is_reliable else None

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
        other._prefixes, other._began, other._on_disk = self._prefixes, self._began, self._on_disk
        other.first_reads = self.first_reads
        other.lacking, other.lacking_folders = self.lacking - files.keys(), self.lacking_folders
        other._replaced = {**self._replaced, **files}
        other._versions = self._versions | dict.fromkeys(files, next(_replacements))
        other.listing = dict(self.listing)
        for path, replacement in files.items():
            if replacement is None:
                other.listing.pop(path, None)
            elif path in self.listing or self.would_list(path):
                other.listing[path] = UNSTAMPED
        return other

    def carry_on_from(self, earlier: Tree) -> list[str] | None:
        """Takes over what an earlier tree has worked out, and gives the listed files that may have changed since.

        None when the two do not have the same files.
        """
        listing, before = self.listing, earlier.listing
        lacks_the_same = (self.lacking, self.lacking_folders) == (earlier.lacking, earlier.lacking_folders)
        if listing.keys() != before.keys() or not lacks_the_same:
            return None
        unsettled = earlier._unsettled
        changed = [path for path, stamp in listing.items() if stamp != before[path] or stamp in unsettled]
        self._by_suffixes, self._versions = earlier._by_suffixes, earlier._versions
        for path in (*changed, *earlier._stamped_late):
            self._versions.pop(path, None)
        return changed

    def is_replaced(self, path: str) -> bool:
        return path in self._replaced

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
        if path in self.lacking:
            raise InputError("error.not-checked-out")
        if self.first_reads is None:
            return self._read_from_disk(path)
        if path not in self.first_reads:
            self.first_reads[path] = self._read_from_disk(path)
        return self.first_reads[path]

    def _read_from_disk(self, path: str) -> bytes:
        try:
            return read_bytes(f"{self.root}/{path}")
        except InputError as error:
            # An engine may go on with a guess, but a lock or a missing right says nothing about the content.
            if error.text.key == "error.cannot-read":
                self.unread[path] = error.text
            raise

    def _is_stamped(self, path: str) -> bool:
        """False for media and for files outside the folders, whose stamps are taken only when they are read."""
        return self.listing.get(path, UNSTAMPED) != UNSTAMPED

    def version(self, path: str) -> Version:
        if path not in self._versions:
            if not self._is_stamped(path):
                return self.unsigned_version(path)
            stamp = self.listing[path]
            self._versions[path] = hash((stamp, path in self.lacking)) if stamp not in self._unsettled else None
        return self._versions[path]

    def unsigned_version(self, path: str) -> Version:
        """For a path that `version_beside_signature` gave. A run that the cache answers so needs no `listing`."""
        if path == ALL_DOCUMENTS:
            return self._version_of_documents
        if path not in self._versions:
            stamp = stamp_of(f"{self.root}/{path}")
            self._versions[path] = hash((stamp, path in self.lacking)) if self.is_settled(stamp) else None
            self._stamped_late.append(path)
        return self._versions[path]

    @cached_property
    def _version_of_documents(self) -> Version:
        documents, _ = self._on_disk.stamps_apart
        return self._version_of(documents)

    def versions(self, paths: Sequence[str]) -> Iterator[Version]:
        """Quicker than asking for each, when most are known."""
        for path in filterfalse(self._versions.__contains__, paths):
            self.version(path)
        return map(self._versions.__getitem__, paths)

    def is_settled(self, stamp: Stamp) -> bool:
        return is_settled(stamp, self._began)

    @cached_property
    def _unsettled(self) -> set[Stamp]:
        return {stamp for stamp in recent(self._on_disk.stamps, self._began) if not self.is_settled(stamp)}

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
