"""The scenes and prefabs that a changed file reaches."""

import re
from collections.abc import Collection, Iterable

from dclint.files.tree import Tree
from dclint.lint.engines import EngineKind
from dclint.model.engine import Engine
from dclint.model.text import InputError

_FEW = 8  # up to this many names are searched for one by one


def names_of(paths: Iterable[str], engine: Engine) -> set[str]:
    """A file that cannot be read has none."""
    names: set[str] = set()
    for path in paths:
        try:
            names.update(engine.names_of(path))
        except InputError:
            continue
    return names


def users_of(names: Collection[str], tree: Tree, kind: EngineKind, engine: Engine) -> set[str]:
    """Follows mentions of asset ids outward: an image to its sheet, that to a prefab, that to a scene."""
    unreached = {path for path in tree.listing if path.lower().endswith((*kind.documents, *kind.inputs))}
    reached: set[str] = set()
    known, fresh = set(names), set(names)
    while fresh:
        found = set(_mentioning(fresh, unreached, tree))
        unreached -= found
        reached |= found
        # Every .meta mentions its own id, and that is known already.
        fresh = names_of(found, engine) - known
        known |= fresh
    return {path for path in reached if path.lower().endswith(kind.documents)}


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
