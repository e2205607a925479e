"""Scripts that change batching for the whole game."""

import re
from typing import NamedTuple

from dclint.files.tree import Tree

SUFFIXES = (".ts", ".js")
_WORDS = (b"ynamicAtlasManager", b"CLEANUP_IMAGE_CACHE", b"BATCHER2D_MEM_INCREMENT", b".packable")
_ASSIGNMENT = (
    r"(?:[dD]ynamicAtlasManager(?:\.instance)?!?\.(enabled|maxFrameSize|maxAtlasCount|textureSize)"
    r"|\.(CLEANUP_IMAGE_CACHE|BATCHER2D_MEM_INCREMENT|packable))\s*=(?!=)\s*([^;,\r\n})]{0,40})"
)


class Switch(NamedTuple):
    path: str
    line: int
    name: str
    value: str


def switches(tree: Tree) -> list[Switch]:
    found = tree.survey("cocos-switches", SUFFIXES, _assignments)
    paths = sorted(path for path, lines in found.items() if lines and not path.endswith(".d.ts"))
    return [Switch(path, *assignment) for path in paths for assignment in found[path]]


def _assignments(data: bytes) -> list[tuple[int, str, str]]:
    if not any(word in data for word in _WORDS):
        return []
    from dclint.engines.cocos.scripts.source import Source

    source = Source("", data)
    return [
        (source.line_and_column(match.start())[0], match[1] or match[2], match[3].strip())
        for match in re.finditer(_ASSIGNMENT, source.code)
    ]
