"""Walks folders and stamps their files. Most of a run that the cache answers is spent here."""

import os
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress, repeat
from operator import attrgetter, not_
from typing import Any

Stamp = tuple[int, int, int]  # the times of the last write and the last change of status, and the size
UNSTAMPED: Stamp = (0, 0, -1)

_SECOND = 1_000_000_000
_CLOCK_TICK = _SECOND // 50  # more than the 15.6 ms of Windows, and the 10 ms of Linux
_COARSEST_TICK = 2 * _SECOND  # of FAT

stamp_in: Callable[[os.stat_result], Stamp] = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size")

SKIPPED_FOLDERS = ("node_modules", "__pycache__")
# Half of a project's files, and hardly ever read. They are stamped only when they are.
_MEDIA = (".png", ".jpg", ".jpeg", ".webp", ".psd", ".tga", ".mp3", ".ogg", ".wav", ".mp4", ".ttf")
# What most saves change. They are signed apart, so that all which is known of the other files outlasts such a save.
DOCUMENTS = (".scene", ".fire", ".unity", ".prefab")
# On Windows a scan brings the stamps along, so knowing the names saves nothing.
_NAMES_HELP = os.stat in os.supports_dir_fd

# A folder's hashed stamp, then the names of its folders, its media and its other files, each joined by slashes.
Names = Sequence[Any]


def stamp_of(path: str) -> Stamp:
    try:
        return stamp_in(os.stat(path))
    except OSError:
        return UNSTAMPED


def is_settled(stamp: Stamp, now: int) -> bool:
    """False for a file so fresh that a second write could still get the same stamp."""
    written, changed, _ = stamp
    # On Windows the second time is that of creation. A write in the far future was not stamped by this clock.
    if changed < written < now + _COARSEST_TICK:
        changed = written
    tick = _CLOCK_TICK if changed % _SECOND else _COARSEST_TICK
    return changed + tick < now


def recent(stamps: Iterable[Stamp], now: int) -> list[Stamp]:
    """All the others are settled. This is quicker than asking `is_settled` about thousands of files."""
    limit = now - _COARSEST_TICK
    return [(written, changed, size) for written, changed, size in stamps if written >= limit or changed >= limit]


def written_at(path: str) -> int:
    """In nanoseconds. 0 for a missing file."""
    written, _, _ = stamp_of(path)
    return written


class Listing:
    """The files under some folders of `root`. Hidden names are skipped, as the editors do."""

    def __init__(
        self,
        root: str,
        folders: Iterable[str],
        known: Mapping[str, Names] | None = None,
        is_settled: Callable[[Stamp], bool] = lambda stamp: False,
    ) -> None:
        """`known` is the `names` of an earlier listing. A folder whose stamp is the same still holds the same names."""
        self._root = root
        self._is_settled = is_settled
        # The names of each folder's files, joined by slashes.
        self._stamped: dict[str, str] = {}
        self._unstamped: dict[str, str] = {}
        self.stamps: list[Stamp] = []  # in the order of `_stamped`
        self.names: dict[str, Names] = {}
        self.links: list[str] = []  # to files and to folders
        self.unlistable: dict[str, str] = {}  # each such folder, with the system's reason
        pending = [f"{folder}/" if folder else "" for folder in folders]
        while pending:
            prefix = pending.pop()
            if prefix in self._stamped:  # one of `folders` lies inside another
                continue
            stamp = stamp_of(f"{root}/{prefix}")
            inner = self._restamp(prefix, stamp, known[prefix]) if known and prefix in known else None
            if inner is None:
                inner = self._scan(prefix, stamp)
            pending += [f"{prefix}{name}/" for name in inner]

    @cached_property
    def files(self) -> dict[str, Stamp]:
        """By relative path. A run that the cache answers needs only the signature."""
        files = dict(zip(_paths(self._stamped), self.stamps, strict=True))
        files.update(zip(_paths(self._unstamped), repeat(UNSTAMPED)))
        return files

    @property
    def checksum_of_names(self) -> int:
        names = "\0".join([*self._stamped, *self._stamped.values(), *self._unstamped.values()])
        return zlib.crc32(names.encode(errors="surrogatepass"))

    @cached_property
    def stamps_apart(self) -> tuple[tuple[Stamp, ...], tuple[Stamp, ...]]:
        """Those of the scenes and prefabs, and the others."""
        names = _split("/".join(filter(None, self._stamped.values())))
        are_documents = list(map(str.endswith, names, repeat(DOCUMENTS)))
        return tuple(compress(self.stamps, are_documents)), tuple(compress(self.stamps, map(not_, are_documents)))

    def _restamp(self, prefix: str, stamp: Stamp, names: Names) -> list[str] | None:
        """Gives the inner folders, or None when the names no longer hold."""
        known_stamp, inner, unstamped, stamped = names
        if known_stamp != hash(stamp):
            return None
        try:
            folder = os.open(f"{self._root}/{prefix}", os.O_RDONLY)
            try:
                stamps = [stamp_in(os.stat(name, dir_fd=folder)) for name in _split(stamped)]
            finally:
                os.close(folder)
        except OSError:
            return None
        self._add(prefix, unstamped, stamped, stamps)
        self.names[prefix] = names
        return _split(inner)

    def _scan(self, prefix: str, stamp: Stamp) -> list[str]:
        inner, unstamped, stamped, stamps = [], [], [], []
        is_plain = True  # what a link leads to can change with no change to its folder
        for entry in self._entries(prefix):
            name = entry.name
            try:
                if _is_link(entry):
                    is_plain = False
                    self.links.append(prefix + name)
                if entry.is_dir():
                    if self._should_enter(prefix, entry):
                        inner.append(name)
                elif name.endswith(_MEDIA):
                    unstamped.append(name)
                else:
                    stamps.append(stamp_in(entry.stat()))
                    stamped.append(name)
            except OSError:  # a link that leads nowhere, or a folder that shows its names and nothing else
                is_plain = False
                unstamped.append(name)
        self._add(prefix, "/".join(unstamped), "/".join(stamped), stamps)
        if _NAMES_HELP and is_plain and prefix[:-1] not in self.unlistable and self._is_settled(stamp):
            self.names[prefix] = [hash(stamp), "/".join(inner), self._unstamped[prefix], self._stamped[prefix]]
        return inner

    def _entries(self, prefix: str) -> list[os.DirEntry[str]]:
        try:
            return [entry for entry in os.scandir(f"{self._root}/{prefix}") if entry.name[0] != "."]
        except (FileNotFoundError, NotADirectoryError):  # a project need not have all of its engine's folders
            return []
        except OSError as error:
            self.unlistable[prefix[:-1]] = error.strerror or ""
            return []

    def _should_enter(self, prefix: str, folder: os.DirEntry[str]) -> bool:
        if folder.name in SKIPPED_FOLDERS:
            return False
        return not (_is_link(folder) and _loops(self._root, prefix, folder.name))

    def _add(self, prefix: str, unstamped: str, stamped: str, stamps: list[Stamp]) -> None:
        self._unstamped[prefix], self._stamped[prefix] = unstamped, stamped
        self.stamps += stamps


if sys.platform == "win32":
    from stat import IO_REPARSE_TAG_MOUNT_POINT

    def _is_link(entry: os.DirEntry[str]) -> bool:
        """Teams on Windows share folders by junctions, which need no special rights."""
        return entry.is_symlink() or entry.stat(follow_symlinks=False).st_reparse_tag == IO_REPARSE_TAG_MOUNT_POINT

else:
    _is_link = os.DirEntry.is_symlink


def _split(joined: str) -> list[str]:
    return joined.split("/") if joined else []


def _paths(names_by_folder: Mapping[str, str]) -> list[str]:
    return [prefix + name for prefix, names in names_by_folder.items() for name in _split(names)]


def _loops(root: str, prefix: str, link: str) -> bool:
    """Whether a link leads back to, or above, a folder that the walk is already inside."""
    target = os.path.join(os.path.realpath(os.path.join(root, prefix, link)), "")
    parts = prefix.split("/")
    inside = (os.path.realpath(os.path.join(root, *parts[:depth])) for depth in range(len(parts)))
    return any(os.path.join(folder, "").startswith(target) for folder in inside)
