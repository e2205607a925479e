"""A folder of entries that can only save time: whatever is missing, stale or damaged is worked out again."""

import os
import pickle
import sys
import zlib
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from io import BytesIO
from typing import Any

from dclint import __version__
from dclint.files.disk import write_atomically
from dclint.files.listing import Listing, stamp_of
from dclint.model.text import InputError, Sentence, Text

FOLDER = ".dclint_cache"


def digest(data: bytes) -> str:
    import hashlib  # loads OpenSSL, which a run answered from the cache can do without

    return hashlib.blake2b(data, digest_size=16).hexdigest()


class Cache:
    def __init__(self, parent: str | None) -> None:
        """With no parent folder, it holds nothing."""
        self._folder = os.path.join(parent, FOLDER) if parent else None
        self._is_prepared = False

    def __bool__(self) -> bool:
        return self._folder is not None

    def load(self, name: str) -> Any:
        """What `store` was given by this very installation of dclint, or None."""
        if not self._folder:
            return None
        try:
            with open(os.path.join(self._folder, name), "rb") as file:
                seal, payload = file.readline(), file.read()
            return unpacked(payload) if seal == _seal(payload) else None
        except (OSError, pickle.UnpicklingError):
            return None

    def store(self, name: str, value: object) -> None:
        if not self._folder:
            return
        payload = packed(value)
        try:
            if not self._is_prepared:
                make_ignored_folder(self._folder)
                self._is_prepared = True
            write_atomically(os.path.join(self._folder, name), _seal(payload) + payload, durable=False)
        except (OSError, InputError):
            pass  # a read-only checkout or a full disk


class Storable:
    """Marks a class that is as plain as a tuple: making one does nothing else."""

    __slots__ = ()


def packed(value: object) -> bytes:
    """The value is made of Python's own data types, and dclint's named tuples, Texts, Sentences and Storables."""
    return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)


def unpacked(payload: bytes) -> Any:
    return _DataUnpickler(BytesIO(payload)).load()


def own_class(module: str, name: str, base: type | tuple[type, ...]) -> type:
    """A class that the cache names. The folder lies in a checkout, so what it holds must never run anything."""
    is_own = module.startswith("dclint.") and "__" not in module
    found = getattr(import_module(module), name, None) if is_own else None
    if not (isinstance(found, type) and issubclass(found, base)):
        raise pickle.UnpicklingError(f"{module}.{name} has no place in the cache")
    return found


class _DataUnpickler(pickle.Unpickler):
    @staticmethod
    @cache
    def find_class(module: str, name: str) -> type:
        return own_class(module, name, (tuple, Text, Sentence, Storable))


def make_ignored_folder(folder: str) -> None:
    """One that git passes over."""
    os.makedirs(folder, exist_ok=True)
    path = os.path.join(folder, ".gitignore")
    if not (os.path.exists(path) and os.path.getsize(path)):  # a full disk leaves it empty
        with open(path, "wb") as file:
            file.write(b"*\n")


def _seal(payload: bytes) -> bytes:
    return f"{_installation()} {zlib.crc32(payload)}\n".encode()


def is_outdated() -> bool:
    """Whether dclint has been installed anew or edited since the first time that this process asked."""
    return _installation() != _installation.__wrapped__()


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
