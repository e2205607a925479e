"""The scenes and prefabs that a changed file reaches."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from dclint.engines.registry import EngineKind
from dclint.files.tree import Tree
from dclint.model.engine import IN_EVERY_FILE, Engine
from dclint.model.text import InputError

_FEW = 8  # up to this many names are searched for one by one
# Any engine's asset id is a word of letters, digits and these signs. A compressed uuid, the shortest, has 22.
_SIGNS, _SHORTEST_ID = b"+/-_", 20
_TO_SHAPES = b"".join(b"x" if bytes([code]).isalnum() or code in _SIGNS else b" " for code in range(256))
_LONG_WORD = re.compile(b"x" * _SHORTEST_ID + b"x*")


class Users:
    """Follows mentions of asset ids outward: an image to its sheet, that to a prefab, that to a scene."""

    def __init__(self, tree: Tree, kind: EngineKind, engine: Engine) -> None:
        self._tree = tree
        self._kind = kind
        self._engine = engine
        self._searches = 0
        self._index: dict[bytes, list[str]] = {}  # the files that mention each id
        self._indexed_suffixes: set[str] = set()

    def of(self, paths: Collection[str], *earlier: Engine) -> set[str]:
        """The engines are earlier states of the project, in which the paths may have had other ids."""
        documents = self._kind.documents
        only_documents = all(path.lower().endswith(documents) for path in paths)
        suffixes = documents if only_documents else (*documents, *self._kind.inputs)
        reached: set[str] = set()
        fresh = {name for engine in (self._engine, *earlier) for name in self._names_of(paths, engine)}
        if IN_EVERY_FILE in fresh:
            return set(self._tree.ending_in(documents))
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
        found = set()
        if self._searches > _FEW:
            ids = {name for name in names if _ids_in(name) == [name]}
            names = names - ids
            self._add_to_index(suffixes)
            found = {path for id in ids for path in self._index.get(id, ()) if path.lower().endswith(suffixes)}
        if names:
            found.update(path for path, data in self._contents(suffixes) if any(name in data for name in names))
        return found

    def _add_to_index(self, suffixes: tuple[str, ...]) -> None:
        if missing := tuple(set(suffixes) - self._indexed_suffixes):
            self._indexed_suffixes.update(missing)
            for path, data in self._contents(missing):
                for id in _ids_in(data):
                    self._index.setdefault(id, []).append(path)

    def _contents(self, suffixes: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
        for path in self._tree.ending_in(suffixes):
            with suppress(InputError):
                yield path, self._tree.read(path)


def _ids_in(data: bytes) -> list[bytes]:
    """Every word that could be one. A pattern with a class of characters takes eight times as long."""
    shapes = data.translate(_TO_SHAPES)
    return list({data[word.start() : word.end()] for word in _LONG_WORD.finditer(shapes)})
