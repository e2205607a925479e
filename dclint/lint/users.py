"""The scenes and prefabs that a changed file reaches."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from dclint.engines.registry import EngineKind
from dclint.files.tree import Tree
from dclint.model.engine import Engine
from dclint.model.text import InputError

_FEW = 8  # up to this many names are searched for one by one
_TOKEN = re.compile(rb"[\w+/-]{20,}")  # any engine's asset id


class Users:
    """Follows mentions of asset ids outward: an image to its sheet, that to a prefab, that to a scene."""

    def __init__(self, tree: Tree, kind: EngineKind, engine: Engine) -> None:
        self._tree = tree
        self._kind = kind
        self._engine = engine
        self._searches = 0
        self._indexes: dict[tuple[str, ...], dict[bytes, list[str]]] = {}

    def of(self, paths: Collection[str], *earlier: Engine) -> set[str]:
        """The engines are earlier states of the project, in which the paths may have had other ids."""
        documents = self._kind.documents
        only_documents = all(path.lower().endswith(documents) for path in paths)
        suffixes = documents if only_documents else (*documents, *self._kind.inputs)
        reached: set[str] = set()
        fresh = {name for engine in (self._engine, *earlier) for name in self._names_of(paths, engine)}
        if "" in fresh:  # a name that is in every file, which an engine gives for a setting
            return {path for path in self._tree.listing if path.lower().endswith(documents)}
        known = set(fresh)
        while fresh:
            found = self._mentioning({name.encode() for name in fresh}, suffixes) - reached
            reached |= found
            fresh = self._names_of(found, self._engine) - known
            known |= fresh
        return {path for path in reached if path.lower().endswith(documents)}

    def _names_of(self, paths: Iterable[str], engine: Engine) -> set[str]:
        """Nothing holds a scene, and a file that cannot be read has no names."""
        names: set[str] = set()
        for path in paths:
            if not path.lower().endswith(self._kind.scenes):
                with suppress(InputError):
                    names.update(engine.names_of(path))
        return names

    def _mentioning(self, names: set[bytes], suffixes: tuple[str, ...]) -> set[str]:
        """A few names are quicker to search for than an index is to build. Many questions are not."""
        self._searches += len(names)
        indexed = set() if self._searches <= _FEW else set(filter(_TOKEN.fullmatch, names))
        found = {path for name in indexed for path in self._index(suffixes).get(name, ())}
        if others := names - indexed:
            found.update(path for path, data in self._contents(suffixes) if any(name in data for name in others))
        return found

    def _index(self, suffixes: tuple[str, ...]) -> dict[bytes, list[str]]:
        if suffixes not in self._indexes:
            index = self._indexes[suffixes] = {}
            for path, data in self._contents(suffixes):
                for token in set(_TOKEN.findall(data)):
                    index.setdefault(token, []).append(path)
        return self._indexes[suffixes]

    def _contents(self, suffixes: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
        for path in self._tree.listing:
            if path.lower().endswith(suffixes):
                with suppress(InputError):
                    yield path, self._tree.read(path)
