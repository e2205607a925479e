"""What the sources of attached scripts say about the UI."""

import re
from typing import NamedTuple

from dclint.engines.unity.assets.index import Index
from dclint.engines.unity.assets.source_text import quoted_names, without_comments_or_strings
from dclint.engines.unity.scene.document import Ref
from dclint.model.place import Place
from dclint.model.text import InputError

# The usual way to make a click area that costs no draw.
_EMPTY_MESH = re.compile(
    r"\bOnPopulateMesh\s*\(\s*VertexHelper\s+(\w+)\s*\)\s*(?:\{|=>)\s*\1\s*\.\s*Clear\(\)\s*;\s*\}"
)
_SETS_VALUE = re.compile(r"(?i:mat)\w*\s*\.\s*(?:Set(?:Float|Int|Integer|Color|Vector|Texture\w*)\s*\(|color\s*=[^=])")
# Reading the first, or setting one of the others, makes TextMeshPro copy the text's material.
_COPY = re.compile(
    r"(?<![\w.])(?:this\.)?(?:GetComponent<\w+>\(\)|(?P<name>\w+)(?:\[[^\]\n]*\])?)"
    r"\.(?:fontMaterial\b(?!\s*=[^=])|(?:outlineWidth|outlineColor|faceColor)(?=\s*=[^=]))"
)


class Copying(NamedTuple):
    place: Place
    expression: str
    field: str  # the script's field that holds the text; empty for the text on the script's own object


class Source(NamedTuple):
    draws_nothing: bool = False
    sets_material_values: bool = False
    names: frozenset[str] = frozenset()  # that its strings hold, alone or in a path
    copyings: tuple[Copying, ...] = ()


class Scripts:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._sources: dict[Ref, Source] = {}

    def source(self, script: Ref | None) -> Source:
        if not isinstance(script, Ref):
            return Source()
        if script not in self._sources:
            self._sources[script] = self._read(self._index.path(script) or "")
        return self._sources[script]

    def draws_nothing(self, script: Ref | None) -> bool:
        return self.source(script).draws_nothing

    def _read(self, path: str) -> Source:
        if not path.lower().endswith(".cs"):
            return Source()
        try:  # comments are often in a local code page
            text = self._index.tree.read(path).decode("utf-8-sig", "replace")
        except InputError:
            return Source()
        code = without_comments_or_strings(text)
        names = quoted_names(text)
        copyings = tuple(_copying(use, path) for use in _COPY.finditer(code))
        return Source(bool(_EMPTY_MESH.search(code)), bool(_SETS_VALUE.search(code)), names, copyings)


def _copying(use: re.Match[str], path: str) -> Copying:
    code, start, name = use.string, use.start(), use["name"] or ""
    place = Place(path, code.count("\n", 0, start) + 1, start - code.rfind("\n", 0, start))
    is_own = name and re.search(rf"\b{name}\s*=\s*(?:this\.|gameObject\.)?GetComponent<", code)
    return Copying(place, use[0], "" if is_own else name)
