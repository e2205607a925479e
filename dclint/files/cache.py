"""A folder of JSON entries that can only save time: whatever is missing, stale or damaged is worked out again."""

import os
import sys
import zlib
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from typing import Any

from dclint import __version__
from dclint.files.decode import as_json
from dclint.files.disk import write_atomically
from dclint.files.listing import Listing
from dclint.files.stamp import stamp_of
from dclint.model.text import InputError

FOLDER = ".dclint_cache"
_MAX_ENTRIES = 20_000  # a large project has a few for each scene and prefab. Past this, all are dropped


def digest(data: bytes) -> str:
    import hashlib  # loads OpenSSL, which a run answered from the cache can do without

    return hashlib.blake2b(data, digest_size=16).hexdigest()


class Cache:
    def __init__(self, parent: str | None) -> None:
        """With no parent folder, nothing outlasts this object."""
        self._folder = os.path.join(parent, FOLDER) if parent else None
        self._is_prepared = False
        self._in_memory: dict[str, Any] = {}  # `fix` opens the project anew after each edit

    def __bool__(self) -> bool:
        return self._folder is not None

    def load(self, name: str) -> Any:
        """What `store` was given by this very installation of dclint, or None."""
        if not self._folder:
            return None
        try:
            with open(os.path.join(self._folder, name), "rb") as file:
                seal, payload = file.readline(), file.read()
            return as_json(payload) if seal == _seal(payload) else None
        except (OSError, InputError):
            return None

    def store(self, name: str, value: object) -> None:
        if not self._folder:
            return
        import json  # a run that the cache answers stores nothing

        payload = json.dumps(value, separators=(",", ":")).encode()
        try:
            if not self._is_prepared:
                self._prepare(self._folder)
                self._is_prepared = True
            write_atomically(os.path.join(self._folder, name), _seal(payload) + payload, durable=False)
        except OSError:
            pass  # a read-only checkout or a full disk

    def remember(self, kind: str, data: bytes, work: Callable[[], Any]) -> Any:
        """The JSON value that `work` derives from `data`, and from nothing else. Callers must not change it."""
        name = f"{kind}-{digest(data)}"
        value = self._in_memory[name] if name in self._in_memory else self.load(name)
        if value is None:
            value = work()
            self.store(name, value)
        self._in_memory[name] = value
        return value

    @staticmethod
    def _prepare(folder: str) -> None:
        os.makedirs(folder, exist_ok=True)
        names = os.listdir(folder)
        if ".gitignore" not in names:
            write_atomically(os.path.join(folder, ".gitignore"), b"*\n", durable=False)
        if len(names) > _MAX_ENTRIES:
            for name in names:
                if not name.startswith("."):
                    os.remove(os.path.join(folder, name))


def _seal(payload: bytes) -> bytes:
    return f"{_installation()} {zlib.crc32(payload)}\n".encode()


@cache
def _installation() -> str:
    """Changes with the version, dclint's own files, the optional model reader and the encoding of file names."""
    extras = [PathFinder.find_spec(name) is not None for name in ("assimp_py", "xxhash")]
    return f"{__version__} {_own_stamps()} {extras} {sys.getfilesystemencoding()}"


def _own_stamps() -> int:
    """An installer writes every file anew. In a checkout, any one may change."""
    package = os.path.dirname(os.path.dirname(__file__))
    is_checkout = os.path.exists(os.path.join(os.path.dirname(package), "pyproject.toml"))
    return hash(frozenset(Listing(package, [""]).stamps) if is_checkout else stamp_of(__file__))
