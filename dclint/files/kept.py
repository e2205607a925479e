"""An answer that rests on many of a project's files, kept in the cache until one of them changes."""

from collections.abc import Sequence
from typing import Any

from dclint.files.stamp import stamp_of
from dclint.files.tree import Tree


class Kept:
    def __init__(self, tree: Tree, name: str, signature: Sequence[object]) -> None:
        """`signature` stands for the listed files that the answer rests on. What else was read is looked after here."""
        self._tree = tree
        self._name = name
        self._signature = list(signature)

    def load(self) -> Any:
        """None when there is no answer, or it may no longer hold."""
        tree = self._tree
        stored = tree.cache.load(self._name)
        if not stored or stored["signature"] != self._signature:
            return None
        also_read = {path: stamp_of(tree.absolute(path)) for path in stored["also_read"]}
        if any(list(stamp) != stored["also_read"][path] for path, stamp in also_read.items()):
            return None
        tree.also_read.update(also_read)  # whatever uses the answer rests on them too
        return stored["answer"]

    def store(self, answer: object) -> None:
        tree = self._tree
        # A file may become readable without changing, as when the editor lets go of its lock.
        if not tree.unread and all(map(tree.is_settled, tree.also_read.values())):
            tree.cache.store(self._name, {"signature": self._signature, "also_read": tree.also_read, "answer": answer})
