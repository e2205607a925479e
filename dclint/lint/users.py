"""The scenes and prefabs that a changed file reaches."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress

from dclint.files.tree import Tree
from dclint.lint.engines import EngineKind
from dclint.model.engine import Engine
from dclint.model.text import InputError

_FEW = 8  # up to this many names are searched for one by one


def users_of(paths: Collection[str], tree: Tree, kind: EngineKind, *engines: Engine) -> set[str]:
    """Follows mentions of asset ids outward: an image to its sheet, that to a prefab, that to a scene.

    Further engines are earlier states of the project, in which the paths may have had other ids.
    """
    only_documents = all(path.lower().endswith(kind.documents) for path in paths)
    suffixes = kind.documents if only_documents else (*kind.documents, *kind.inputs)
    unreached = {path for path in tree.listing if path.lower().endswith(suffixes)}
    reached: set[str] = set()
    fresh = {name for engine in engines for name in _names_of(paths, engine)}
    known = set(fresh)
    while fresh:
        found = set(_mentioning(fresh, unreached, tree))
        unreached -= found
        reached |= found
        fresh = _names_of(found, engines[0]) - known
        known |= fresh
    return {path for path in reached if path.lower().endswith(kind.documents)}


def _names_of(paths: Iterable[str], engine: Engine) -> set[str]:
    """Nothing holds a scene, and a file that cannot be read has no names."""
    names: set[str] = set()
    for path in paths:
        with suppress(InputError):
            names.update(() if path.lower().endswith((".scene", ".unity")) else engine.names_of(path))
    return names


def _mentioning(names: set[str], paths: set[str], tree: Tree) -> Iterable[str]:
    wanted = {name.encode() for name in names}
    token = re.compile(rb"[\w+/-]{20,}")
    odd = [name for name in wanted if not token.fullmatch(name)] if len(wanted) > _FEW else wanted
    for path in paths:
        try:
            data = tree.read(path)
        except InputError:
            continue
        if any(name in data for name in odd) or (odd is not wanted and not wanted.isdisjoint(token.findall(data))):
            yield path
