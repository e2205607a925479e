"""The one way in to a project's files. It notes what each answer reads, and keeps each file's facts."""

from __future__ import annotations

import os
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from dclint.files.cache import Cache
from dclint.files.listing import DOCUMENTS
from dclint.files.tree import Replacement, Tree, Version
from dclint.model.text import InputError, Text
from dclint.project.queries import Queries, Subject, memo, query
from dclint.project.store import Store, Stored

Facts = TypeVar("Facts")
Listed = TypeVar("Listed")

_Table = dict[str, tuple[Version, Any]]  # by path


class FileType(Generic[Facts]):
    """Files that are read alike. `read` gives all that any question about many of them needs, as plain data."""

    def __init__(
        self,
        suffixes: tuple[str, ...],
        read: Callable[[bytes], Facts],
        is_needed: Callable[[Tree, str], bool] | None = None,
    ) -> None:
        """`is_needed` tells whether a count may be wrong without a file for which `read` raises InputError."""
        self.suffixes = suffixes
        self.read = read
        self.is_needed = is_needed
        self.name = f"facts-{read.__module__}.{read.__name__}-{suffixes[0].lstrip('.')}"


class News(NamedTuple):
    """What a worker has found out, for the process that saves it."""

    answers: dict[str, Stored]
    unread: dict[str, Text]


class _Shared:
    """What all the states of one project have in common. Only what is about the files on disk is ever saved."""

    def __init__(self, on_disk: Tree) -> None:
        self.on_disk = on_disk
        self.store, self.store_of_replaced = Store(on_disk.cache), Store(Cache(None))
        self.facts_of_replaced: dict[tuple[str, str, Version], Any] = {}
        self.parsed: dict[tuple[object, str], tuple[int, Any]] = {}  # with a checksum of the bytes
        self.tables: dict[str, _Table] = {}
        self.unsaved: dict[str, FileType[Any]] = {}
        self.file_types: dict[str, FileType[Any]] = {}  # those of the tables

    def table(self, file_type: FileType[Any]) -> _Table:
        if file_type.name not in self.tables:
            self.file_types[file_type.name] = file_type
            self.tables[file_type.name] = self.on_disk.cache.load(file_type.name) or {}
        return self.tables[file_type.name]


class Index(Subject):
    """One state of a project: as it is on disk, at a git revision, or with edits that are not written yet."""

    def __new__(cls, tree: Tree, shared: _Shared | None = None) -> Index:
        return object.__new__(cls)

    def __init__(self, tree: Tree, shared: _Shared | None = None) -> None:
        self.tree = tree  # what is read there is not noted
        self._shared = shared = shared or _Shared(tree)
        self.address, self.answers = (), {}
        stores = (shared.store,) if tree.is_on_disk else (shared.store_of_replaced, shared.store)
        self.queries = Queries(tree, self, stores)
        # By type and path, for a file that was saved with the same facts: the version that first had them.
        self._first_versions: dict[str, dict[str, Version]] = {}

    def __reduce__(self) -> tuple[type, tuple[Tree, _Shared]]:
        """For a worker that is not forked."""
        return Index, (self.tree, self._shared)

    def replacing(self, files: Mapping[str, Replacement]) -> Index:
        return Index(self.tree.replacing(files), self._shared)

    def brought_up_to(self, tree: Tree) -> Index:
        """The index of a later listing of the same folders. It is this one, unless files have come or gone."""
        self.save()
        changed = tree.carry_on_from(self.tree)
        if changed is None:
            return Index(tree)
        self.tree = self._shared.on_disk = tree
        self.queries.move_to(tree)
        for file_type in self._shared.file_types.values():
            for path in changed:
                self._read_again(path, file_type)
        return self

    def _read_again(self, path: str, file_type: FileType[Any]) -> None:
        """Most saves leave a file's facts as they are, and then no answer about the whole project is redone."""
        table, first_versions = self._shared.table(file_type), self._first_versions.setdefault(file_type.name, {})
        if path not in table:
            return
        version, facts = table.pop(path)
        first_version = first_versions.pop(path, version)
        with suppress(InputError):  # `facts` meets it again
            if self._facts_of(path, file_type) == facts and first_version is not None:
                first_versions[path] = first_version

    def read(self, path: str) -> bytes:
        self.queries.note_file(path)
        try:
            return self.tree.read(path)
        finally:
            if path in self.tree.unread:
                self.queries.note_unreliable()

    def parsed(self, path: str, parse: Callable[[bytes, str], Facts]) -> Facts:
        """Nobody may change the result: `fix` makes a state for every edit, and all that have these bytes share it."""
        data, known = self.read(path), self._shared.parsed
        if (parse, path) not in known or known[parse, path][0] != hash(data):
            known[parse, path] = hash(data), parse(data, path)
        parsed: Facts = known[parse, path][1]
        return parsed

    def note_unread(self, path: str, cause: Text) -> None:
        """Fails the run for a file without which a count may be wrong."""
        if path not in self.tree.lacking:
            self.tree.unread[path] = cause
            self.queries.note_unreliable()

    @query
    def has(self, path: str) -> bool:
        """Whether it is among the project's files, though it may be unreadable."""
        return path in self.tree.listing

    @query
    def has_folder(self, path: str) -> bool:
        return path in self.tree.folders

    @query
    def is_project(self) -> bool:
        """False around a file that is in none."""
        return bool(self.tree.listing)

    @query
    def ending_in(self, suffixes: tuple[str, ...]) -> list[str]:
        """The files with one of these suffixes, in any letter case. In order."""
        return sorted(self.tree.ending_in(suffixes))

    @query
    def lacking(self, suffixes: tuple[str, ...]) -> list[str]:
        """Such files that git tracks and the checkout lacks, and the submodules that may hold some. In order."""
        files = [path for path in self.tree.lacking if path.lower().endswith(suffixes)]
        return sorted([*files, *self.tree.lacking_folders])

    def paths(self) -> Mapping[str, object]:
        """All the files, for an answer that looks at too many of them to ask for each."""
        self._names()
        return self.tree.listing

    @query
    def _names(self) -> int:
        return _checksum(sorted(self.tree.listing))

    def watched(self, suffixes: tuple[str, ...], file_type: str = "") -> list[str]:
        """As `ending_in`, for an answer that looks into these files by itself. It holds until one of them changes."""
        if self._versions(file_type, suffixes) is None:
            self.queries.note_unreliable()
        return self.ending_in(suffixes)

    @memo
    def facts(self, file_type: FileType[Facts]) -> dict[str, Facts]:
        """Of each such file that can be read, in the order of their paths."""
        facts = {}
        for path in self.watched(file_type.suffixes, file_type.name):
            try:
                facts[path] = self._facts_of(path, file_type)
            except InputError as error:
                is_needed = file_type.is_needed and file_type.is_needed(self.tree, path)
                if is_needed or path in self.tree.unread:
                    self.note_unread(path, error.text)
        return facts

    @query
    def _versions(self, file_type: str, suffixes: tuple[str, ...]) -> int | None:
        self.queries.note_unreliable()  # it notes no file, so it is asked again in each state
        if not set(suffixes).isdisjoint(DOCUMENTS):
            self.queries.note_documents()
        paths, first_versions = self.ending_in(suffixes), self._first_versions.get(file_type, {})
        versions = tuple(map(first_versions.get, paths, self.tree.versions(paths)))
        return None if None in versions else hash(versions)

    def _facts_of(self, path: str, file_type: FileType[Facts]) -> Facts:
        shared, version = self._shared, self.tree.version(path)
        facts: Facts
        if self.tree.is_replaced(path):
            key = file_type.name, path, version
            if key not in shared.facts_of_replaced:
                shared.facts_of_replaced[key] = file_type.read(self.tree.read(path))
            facts = shared.facts_of_replaced[key]
        elif self._is_stale(path, file_type):
            facts = file_type.read(self.tree.read(path))
            self.add_facts(file_type, {path: facts})
        else:
            _, facts = shared.table(file_type)[path]
        return facts

    def _is_stale(self, path: str, file_type: FileType[Any]) -> bool:
        known = self._shared.table(file_type).get(path)
        return known is None or known[0] != self.tree.version(path)

    def stale(self, file_type: FileType[Any]) -> Sequence[str]:
        """The files on disk whose facts have yet to be read. Workers can do that, and hand them to `add_facts`."""
        paths = self.tree.ending_in(file_type.suffixes)
        return [path for path in paths if not self.tree.is_replaced(path) and self._is_stale(path, file_type)]

    def add_facts(self, file_type: FileType[Facts], facts: Mapping[str, Facts]) -> None:
        table = self._shared.table(file_type)
        for path in facts:
            table[path] = self.tree.version(path), facts[path]
            self._shared.unsaved[file_type.name] = file_type

    def take_news(self) -> News:
        return News(self._shared.store.hand_over(), self.tree.unread)

    def add_news(self, news: News) -> None:
        self._shared.store.unsaved.update(news.answers)
        self.tree.unread.update(news.unread)

    def save(self) -> None:
        """Puts what is new about the files on disk into the cache."""
        shared, tree = self._shared, self._shared.on_disk
        for name in shared.unsaved if tree.cache else ():
            known = shared.tables[name].items()
            tree.cache.store(
                name, {path: entry for path, entry in known if path in tree.listing and entry[0] is not None}
            )
        shared.unsaved.clear()
        # With no signature, the next run asks everything again, and so meets the unreadable file again.
        shared.store.save(None if tree.unread else tree.signature)


def under_folder(folder: str, ordered: Sequence[Listed], path_of: Callable[[Listed], str] = str) -> Sequence[Listed]:
    """Found by bisection, since it may be asked for every folder. The character after the slash is "0"."""
    start, end = (bisect_left(ordered, folder + mark, key=path_of) for mark in "/0")
    return ordered[start:end]


def has_its_asset(tree: Tree, meta: str) -> bool:
    """The editors leave a .meta behind at times, which then harms no count."""
    asset, _ = os.path.splitext(meta)
    return asset in tree.listing or os.path.isdir(tree.absolute(asset))


def _checksum(paths: Iterable[str]) -> int:
    return zlib.crc32("\0".join(paths).encode(errors="surrogatepass"))
