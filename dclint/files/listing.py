"""Walks folders and stamps their files. Most of a run that the cache answers is spent here."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from dclint.files.stamp import UNSTAMPED, Stamp, stamp_of

SKIPPED_FOLDERS = ("node_modules", "__pycache__")
# Half of a project's files, and hardly ever read. They are stamped only when they are.
_MEDIA = (".png", ".jpg", ".jpeg", ".webp", ".psd", ".tga", ".mp3", ".ogg", ".wav", ".mp4", ".ttf")
# On Windows a scan brings the stamps along, so knowing the names saves nothing.
_NAMES_HELP = os.stat in os.supports_dir_fd

# A folder's hashed stamp, then the names of its folders, its media and its other files, each joined by slashes.
Names = Sequence[Any]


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
        self.files: dict[str, Stamp] = {}  # by relative path
        self.names: dict[str, Names] = {}
        self.links: list[str] = []  # to files and to folders
        self.unlistable: dict[str, str] = {}  # each such folder, with the system's reason
        pending = [f"{folder}/" if folder else "" for folder in folders]
        while pending:
            prefix = pending.pop()
            stamp = stamp_of(f"{root}/{prefix}")
            inner = self._restamp(prefix, stamp, known[prefix]) if known and prefix in known else None
            if inner is None:
                inner = self._scan(prefix, stamp)
            pending += [f"{prefix}{name}/" for name in inner]

    def _restamp(self, prefix: str, stamp: Stamp, names: Names) -> list[str] | None:
        """Gives the inner folders, or None when the names no longer hold."""
        known_stamp, *joined_names = names
        if known_stamp != hash(stamp):
            return None
        inner, media, others = map(_split, joined_names)
        try:
            folder = os.open(f"{self._root}/{prefix}", os.O_RDONLY)
            try:
                statuses = [os.stat(name, dir_fd=folder) for name in others]
            finally:
                os.close(folder)
        except OSError:
            return None
        self._add(prefix, media, others, statuses)
        self.names[prefix] = names
        return inner

    def _scan(self, prefix: str, stamp: Stamp) -> list[str]:
        inner, unstamped, others, statuses = [], [], [], []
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
                    statuses.append(entry.stat())
                    others.append(name)
            except OSError:  # a link that leads nowhere, or a folder that shows its names and nothing else
                is_plain = False
                unstamped.append(name)
        self._add(prefix, unstamped, others, statuses)
        if _NAMES_HELP and is_plain and prefix[:-1] not in self.unlistable and self._is_settled(stamp):
            self.names[prefix] = [hash(stamp), *map("/".join, (inner, unstamped, others))]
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

    def _add(self, prefix: str, unstamped: list[str], others: list[str], statuses: list[os.stat_result]) -> None:
        files = self.files
        for name in unstamped:
            files[prefix + name] = UNSTAMPED
        for name, status in zip(others, statuses, strict=True):
            files[prefix + name] = status.st_mtime_ns, status.st_ctime_ns, status.st_size


if sys.platform == "win32":
    from stat import IO_REPARSE_TAG_MOUNT_POINT

    def _is_link(entry: os.DirEntry[str]) -> bool:
        """Teams on Windows share folders by junctions, which need no special rights."""
        return entry.is_symlink() or entry.stat(follow_symlinks=False).st_reparse_tag == IO_REPARSE_TAG_MOUNT_POINT

else:
    _is_link = os.DirEntry.is_symlink


def _split(joined: str) -> list[str]:
    return joined.split("/") if joined else []


def _loops(root: str, prefix: str, link: str) -> bool:
    """Whether a link leads back to, or above, a folder that the walk is already inside."""
    target = os.path.join(os.path.realpath(os.path.join(root, prefix, link)), "")
    parts = prefix.split("/")
    inside = (os.path.realpath(os.path.join(root, *parts[:depth])) for depth in range(len(parts)))
    return any(os.path.join(folder, "").startswith(target) for folder in inside)
