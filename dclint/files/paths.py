"""Paths as people type them, and where a project stands in its repository."""

import os
import sys
from functools import cache

from dclint.files.disk import shown

_WILDCARDS = frozenset("*?[")
# Windows' prefixes for long paths, and the ordinary start that each stands for.
_LONG_PREFIXES = {"\\\\?\\UNC\\": "\\\\", "\\\\?\\": "", "//?/": ""}


def expanded(given: str) -> list[str]:
    """The absolute paths that an argument means. Windows' shells leave wildcards to the program."""
    path = _without_long_prefix(given)
    if not os.path.lexists(path):
        path = path.replace("\\", "/")  # a path typed on Windows may reach a Linux runner as it is
    if os.path.lexists(path) or _WILDCARDS.isdisjoint(path):
        return [as_on_disk(path)]
    from glob import glob

    # Brackets are common in the names of folders, and no Windows shell gives them a meaning.
    matches = glob(path.replace("[", "[[]"), recursive=True) or glob(path, recursive=True)
    return [as_on_disk(match) for match in sorted(matches)] or [os.path.abspath(path)]


def is_wildcard(given: str) -> bool:
    return not _WILDCARDS.isdisjoint(_without_long_prefix(given)) and not os.path.lexists(given)


def as_on_disk(path: str) -> str:
    """The absolute path, in the letter case that the disk has. Links stay links: a project may be behind one."""
    path = os.path.abspath(_without_long_prefix(path))
    if sys.platform == "linux" or not os.path.lexists(path):
        return path
    return _in_saved_case(path)


def from_shown(path: str) -> str:
    """The absolute path for one in a report. The working folder, too, may have been typed in another letter case."""
    return os.path.normpath(os.path.join(_working_folder(os.getcwd()), path))


@cache
def _working_folder(as_typed: str) -> str:
    return as_on_disk(as_typed)


def _in_saved_case(path: str) -> str:
    folder, name = os.path.split(path)
    if not name:  # the root of a drive or of a network share
        return path.upper() if path[1:2] == ":" else path
    folder = _in_saved_case(folder)
    names = _names_in(folder)
    if name not in names:
        alike = [saved for saved in names if _folded(saved) == _folded(name)]
        # With none, it is a short name such as PREFAB~1.
        name = alike[0] if alike else os.path.basename(os.path.realpath(path))
    return os.path.join(folder, name)


def _names_in(folder: str) -> frozenset[str]:
    try:
        return _names_at(folder, os.stat(folder).st_mtime_ns)
    except OSError:
        return frozenset()


@cache
def _names_at(folder: str, last_change: int) -> frozenset[str]:
    """A hook may name thousands of files in one folder, and `watch` runs for long enough to see it change."""
    return frozenset(os.listdir(folder))


def _folded(name: str) -> str:
    """macOS also takes the composed and the decomposed form of a letter as the same."""
    from unicodedata import normalize

    return normalize("NFC", name).casefold()


def _without_long_prefix(path: str) -> str:
    for prefix, start in _LONG_PREFIXES.items():
        if path.startswith(prefix):
            return start + path.removeprefix(prefix)
    return path


def is_inside(path: str, folder: str) -> bool:
    """True for the folder itself too. Both are absolute."""
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def project_prefix(root: str) -> str:
    """The way from the top of the repository to the project, such as `client/`. Empty when they are one folder.

    Outside a repository the way starts in the working folder.
    """
    top = _repository_around(root) or from_shown(os.curdir)
    if top == root or not is_inside(root, top):
        return ""
    return f"{shown(root, start=top)}/"


@cache
def _repository_around(folder: str) -> str | None:
    """A submodule, whose `.git` is a file, counts as part of the repository that holds it."""
    marker, parent = os.path.join(folder, ".git"), os.path.dirname(folder)
    if os.path.isdir(marker):
        return folder
    above = None if parent == folder else _repository_around(parent)
    is_submodule = above and os.path.isfile(os.path.join(above, ".gitmodules"))
    return folder if os.path.isfile(marker) and not is_submodule else above
