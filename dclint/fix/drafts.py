"""Files that wait to be renamed into place. They wait outside the assets, where no editor or commit picks them up."""

import os
import shutil
import time
from contextlib import suppress

from dclint.files.cache import FOLDER

_PREFIX = ".drafts-"
_ABANDONED_AFTER = 600  # seconds; only a run that was killed outright leaves its folder behind


class Drafts:
    def __init__(self, project: str) -> None:
        self._cache = os.path.join(project, FOLDER)
        self._made_folders: list[str] = []
        self._holders: dict[int, str] = {}  # by device: a rename is one step only within a file system
        self._count = 0

    def add(self, target: str, data: bytes) -> str:
        """Gives the draft's path. It has the target's permissions."""
        target = os.path.realpath(target)
        self._make(os.path.dirname(target))
        self._count += 1
        draft = os.path.join(self._holder_for(os.path.dirname(target)), str(self._count))
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            shutil.copymode(target, draft)
        return draft

    def _holder_for(self, folder: str) -> str:
        device = os.stat(folder).st_dev
        if device not in self._holders:
            parent = self._cache if self._has_cache_on(device) else folder
            _remove_abandoned(parent)
            holder = self._holders[device] = os.path.join(parent, f"{_PREFIX}{os.getpid()}")
            # Not mkdtemp: on Windows its files would keep their owner-only access after the rename.
            os.makedirs(holder, exist_ok=True)
            with open(os.path.join(holder, ".gitignore"), "wb") as file:
                file.write(b"*\n")
        return self._holders[device]

    def _has_cache_on(self, device: int) -> bool:
        try:
            self._make(self._cache)
        except OSError:  # the assets may be all that can be written
            return False
        return os.stat(self._cache).st_dev == device and os.access(self._cache, os.W_OK)

    def _make(self, folder: str) -> None:
        if not os.path.isdir(folder):
            self._make(os.path.dirname(folder))
            os.mkdir(folder)
            self._made_folders.append(folder)

    def __enter__(self) -> "Drafts":
        return self

    def __exit__(self, *_: object) -> None:
        for holder in self._holders.values():
            shutil.rmtree(holder, ignore_errors=True)
        for folder in reversed(self._made_folders):
            with suppress(OSError):  # it holds a new file
                os.rmdir(folder)


def _remove_abandoned(parent: str) -> None:
    for entry in os.scandir(parent):
        if entry.name.startswith(_PREFIX) and entry.stat().st_mtime < time.time() - _ABANDONED_AFTER:
            shutil.rmtree(entry.path, ignore_errors=True)
