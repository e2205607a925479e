"""The engines, and which of them a file belongs to."""

from collections.abc import Callable
from typing import NamedTuple

from dclint.cocos import root as cocos
from dclint.files.tree import Tree
from dclint.model.engine import Engine
from dclint.unity import root as unity


class EngineKind(NamedTuple):
    name: str
    find_root: Callable[[str], str | None]
    folders: Callable[[str], list[str]]
    documents: tuple[str, ...]
    inputs: tuple[str, ...]

    def open(self, tree: Tree) -> Engine:
        """Only now is the engine's code loaded."""
        from importlib import import_module

        project: Engine = import_module(f"dclint.{self.name}.project").Project(tree)
        return project


COCOS = EngineKind("cocos", cocos.find_root, cocos.folders, cocos.DOCUMENTS, cocos.INPUTS)
UNITY = EngineKind("unity", unity.find_root, unity.folders, unity.DOCUMENTS, unity.INPUTS)
ENGINES = (COCOS, UNITY)
DOCUMENTS = tuple({suffix: None for engine in ENGINES for suffix in engine.documents})


def engine_by_content(path: str) -> EngineKind | None:
    """Both engines save `.prefab`, and only the content tells them apart. None when it does not."""
    if not path.lower().endswith(".prefab"):
        return next((engine for engine in ENGINES if path.lower().endswith(engine.documents)), None)
    try:
        with open(path, "rb", buffering=0) as file:
            head = file.read(4096)
    except OSError:
        return None
    return UNITY if unity.recognises(head) else COCOS if head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[") else None
