"""Walks folders and stamps their files. Most of a run that the cache answers is spent here."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from dclint.files.stamp import UNSTAMPED, Stamp, stamp_of

_SKIPPED_FOLDERS = ("node_modules", "__pycache__")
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
        pending = [f"{folder}/" if folder else "" for folder in folders]
        while pending:
            prefix = pending.pop()
            stamp, names = stamp_of(f"{root}/{prefix}"), known and known.get(prefix)
            inner = self._restamp(prefix, names) if names and names[0] == hash(stamp) else None
            pending += [f"{prefix}{name}/" for name in (self._scan(prefix, stamp) if inner is None else inner)]

    def _restamp(self, prefix: str, names: Names) -> list[str] | None:
        """Gives the inner folders, or None when the names do not hold after all."""
        inner, media, others = map(_split, names[1:])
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
        inner, media, others, statuses, has_links = [], [], [], [], False
        try:
            entries = [entry for entry in os.scandir(f"{self._root}/{prefix}") if entry.name[0] != "."]
        except OSError:
            return []
        for entry in entries:
            name = entry.name
            try:
                has_links = has_links or entry.is_symlink()
                if entry.is_dir():
                    if name not in _SKIPPED_FOLDERS and not (entry.is_symlink() and _loops(self._root, prefix, name)):
                        inner.append(name)
                elif name.endswith(_MEDIA):
                    media.append(name)
                else:
                    statuses.append(entry.stat())
                    others.append(name)
            except OSError:  # a link that leads nowhere
                media.append(name)
        self._add(prefix, media, others, statuses)
        # What a link leads to can change with no change to its folder.
        if _NAMES_HELP and not has_links and self._is_settled(stamp):
            self.names[prefix] = [hash(stamp), *map("/".join, (inner, media, others))]
        return inner

    def _add(self, prefix: str, media: list[str], others: list[str], statuses: list[os.stat_result]) -> None:
        files = self.files
        for name in media:
            files[prefix + name] = UNSTAMPED
        for name, status in zip(others, statuses, strict=True):
            files[prefix + name] = status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _split(joined: str) -> list[str]:
    return joined.split("/") if joined else []


def _loops(root: str, prefix: str, link: str) -> bool:
    """Whether a link leads back to, or above, a folder that the walk is already inside."""
    target = os.path.join(os.path.realpath(os.path.join(root, prefix, link)), "")
    parts = prefix.split("/")
    inside = (os.path.realpath(os.path.join(root, *parts[:depth])) for depth in range(len(parts)))
    return any(os.path.join(folder, "").startswith(target) for folder in inside)
