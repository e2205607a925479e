"""The answers that outlast a run, each with a list of what it read."""

import zlib
from collections.abc import Hashable
from typing import NamedTuple

from dclint.files.cache import Cache
from dclint.files.tree import Version

Versions = dict[str, Version]  # by path

# For each package. A run on one file loads a few of these, and a run on all files writes no more than these.
_BUCKETS = 16
_MAX_BUCKET_BYTES = 8 * 1024 * 1024  # past this, the answers that were stored longest ago go


class Stored(NamedTuple):
    value: bytes  # packed, as are `reads`: most runs need only one of the two
    reads: bytes
    fingerprint: Hashable
    unsigned: Versions  # of the files behind it that a signature leaves out
    signature: object = None  # that of the tree on which it was last found to hold


class Store:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._buckets: dict[str, dict[str, Stored]] = {}
        self.unsaved: dict[str, Stored] = {}

    def get(self, key: str) -> Stored | None:
        return self.unsaved.get(key) or self._bucket(_bucket_of(key)).get(key)

    def hand_over(self) -> dict[str, Stored]:
        """What is unsaved, for another process to save. It can still be got here."""
        unsaved, self.unsaved = self.unsaved, {}
        for key, stored in unsaved.items():
            self._bucket(_bucket_of(key))[key] = stored
        return unsaved

    def save(self, signature: object) -> None:
        """All that is unsaved holds on the tree with this signature."""
        if not self._cache:
            return
        touched = set()
        for key, stored in self.unsaved.items():
            name = _bucket_of(key)
            bucket = self._bucket(name)
            signed = stored._replace(signature=signature)
            if bucket.pop(key, None) != signed:
                touched.add(name)
            bucket[key] = signed
        for name in touched:
            self._cache.store(name, _newest(self._buckets[name]))
        self.unsaved.clear()

    def _bucket(self, name: str) -> dict[str, Stored]:
        if name not in self._buckets:
            self._buckets[name] = self._cache.load(name) or {}
        return self._buckets[name]


def key_of(question: object, module: str) -> str:
    """Each package has its own buckets, so that a run which prints stored results loads no record of a script."""
    _, package, *_ = module.split(".")
    return f"{package} {question!r}"


def _bucket_of(key: str) -> str:
    package, _, _ = key.partition(" ")
    return f"{package}-{zlib.crc32(key.encode(errors='replace')) % _BUCKETS}"


def _newest(bucket: dict[str, Stored]) -> dict[str, Stored]:
    size = sum(map(_size_of, bucket.items()))
    kept = dict(bucket)
    for key, stored in bucket.items():
        if size <= _MAX_BUCKET_BYTES or len(kept) == 1:
            break
        size -= _size_of((key, stored))
        del kept[key]
    return kept


def _size_of(entry: tuple[str, Stored]) -> int:
    key, stored = entry
    return len(key) + len(stored.value) + len(stored.reads)
