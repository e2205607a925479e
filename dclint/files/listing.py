"""Walks folders, and stamps each file so that any later edit shows."""

import os
from collections.abc import Iterable

_SKIPPED_FOLDERS = ("node_modules", "__pycache__")
# Half of a project's files, and hardly ever read. They are stamped only when they are.
_MEDIA = (".png", ".jpg", ".jpeg", ".webp", ".psd", ".tga", ".mp3", ".ogg", ".wav", ".mp4", ".ttf")

Stamp = tuple[int, int, int]  # the times of the last write and the last change of status, and the size
UNSTAMPED: Stamp = (0, 0, -1)


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return UNSTAMPED
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def list_files(root: str, folders: Iterable[str]) -> dict[str, Stamp]:
    """The files under some folders of `root`, by relative path. Hidden names are skipped, as the editors do."""
    found: dict[str, Stamp] = {}
    pending = [f"{folder}/" if folder else "" for folder in folders]
    while pending:
        prefix = pending.pop()
        folder = os.path.join(root, prefix)
        try:
            entries = list(os.scandir(folder))
        except OSError:
            continue
        for entry in entries:
            name = entry.name
            try:
                if name[0] == ".":
                    continue
                if entry.is_dir():
                    if name not in _SKIPPED_FOLDERS and not (entry.is_symlink() and _loops(root, prefix, name)):
                        pending.append(f"{prefix}{name}/")
                elif name.endswith(_MEDIA):
                    found[prefix + name] = UNSTAMPED
                else:
                    status = entry.stat()
                    found[prefix + name] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
            except OSError:  # a link that leads nowhere
                found[prefix + name] = UNSTAMPED
    return found


def _loops(root: str, prefix: str, link: str) -> bool:
    """Whether a link leads back to, or above, a folder that the walk is already inside."""
    target = os.path.join(os.path.realpath(os.path.join(root, prefix, link)), "")
    parts = prefix.split("/")
    inside = (os.path.realpath(os.path.join(root, *parts[:depth])) for depth in range(len(parts)))
    return any(os.path.join(folder, "").startswith(target) for folder in inside)
