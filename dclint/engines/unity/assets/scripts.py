"""Finds where a C# script reads a renderer's `material` or `materials`, which makes Unity copy them."""

import re
from bisect import bisect_right
from typing import NamedTuple

from dclint.engines.unity.assets.source_text import without_comments_or_strings

_READ = re.compile(r"\.\s*materials?\b(?!\s*(?:=[^=]|\())")
_TYPE = r"(?:UnityEngine\.)?(?P<type>(?:Mesh|SkinnedMesh|Sprite|Line|Trail|ParticleSystem|Tilemap)?Renderer)\b"
_OWNER = r"(?<![\w.)\]])(?:this\.)?(?:(?P<owner>\w+)\s*\.\s*)??(?:(?:gameObject|transform)\s*\.\s*)?"
_LOOKUP = _OWNER + rf"GetComponent(?P<every>s)?(?P<where>InChildren|InParent)?\s*<\s*{_TYPE}\s*>\s*\([^()]*\)"
_INDEX = r"\s*(?:\[[^\]]*\])?\s*$"
_LOOKED_UP = re.compile(_LOOKUP + _INDEX)
_NAMED = re.compile(r"(?<![\w.)\]])(?:this\.)?(?P<name>\w+)" + _INDEX)
_ASSIGNED = re.compile(rf"\b(?P<name>\w+)\s*(?:\?\?=|=>?|\bin\b)\s*{_LOOKUP}")
_TRIED = re.compile(rf"{_OWNER}TryGetComponent(?P<every>)(?P<where>)\s*(?:<\w+>)?\(\s*out\s+{_TYPE}\s+(?P<name>\w+)")
_LOOPED = re.compile(r"\b(\w+)\s+in\s+(?:this\.)?(\w+)\s*\)")
_DECLARED = re.compile(rf"\b{_TYPE}(?:\s*\[\]|\s*>)?\s+(\w+(?:\s*,\s*\w+)*)\s*[;=]")
_RECEIVER_LENGTH = 200  # how many characters before `.material` are searched for what it belongs to


class Origin(NamedTuple):
    """Where a script gets a renderer from."""

    kind: str  # the renderer's class
    field: str = ""  # a serialised field that may hold it
    looks_up: bool = False  # whether the script calls a GetComponent method for it
    owner: str = ""  # the serialised field whose GameObject that call searches, in place of the script's own
    where: str = ""  # "InChildren" or "InParent"
    every: bool = False


class MaterialRead(NamedTuple):
    line: int
    column: int
    expression: str
    origin: Origin


def material_reads(source: str) -> list[MaterialRead]:
    if "material" not in source or "Renderer" not in source:
        return []
    code = without_comments_or_strings(source)
    variables = _Variables(code)
    line_starts = [0, *(newline.end() for newline in re.finditer("\n", code))]
    reads = []
    for dot in _READ.finditer(code):
        start = max(0, dot.start() - _RECEIVER_LENGTH)
        before = code[start : dot.start()].rstrip("?!")
        receiver = _LOOKED_UP.search(before) or _NAMED.search(before)
        if not receiver:
            continue
        is_call = receiver.re is _LOOKED_UP
        origin = _looked_up(receiver) if is_call else variables.origin(receiver["name"], dot.start())
        if origin:
            start += receiver.start()
            line = bisect_right(line_starts, start)
            expression = "".join(code[start : dot.end()].split())
            reads.append(MaterialRead(line, start - line_starts[line - 1] + 1, expression, origin))
    return reads


def _looked_up(call: re.Match[str]) -> Origin:
    return Origin(
        call["type"], looks_up=True, owner=call["owner"] or "", where=call["where"] or "", every=bool(call["every"])
    )


class _Variables:
    """The variables of a script that hold renderers."""

    def __init__(self, code: str) -> None:
        self._assignments: dict[str, list[re.Match[str]]] = {}
        for call in sorted((*_ASSIGNED.finditer(code), *_TRIED.finditer(code)), key=re.Match.start):
            self._assignments.setdefault(call["name"], []).append(call)
        self._collections = dict(_LOOPED.findall(code))
        self._types = {name: kind for kind, names in _DECLARED.findall(code) for name in re.findall(r"\w+", names)}

    def origin(self, name: str, used_at: int) -> Origin | None:
        """By the nearest statement that gives the variable a renderer, or else by its declaration."""
        if name not in self._assignments:
            name = self._collections.get(name, name)
        if calls := self._assignments.get(name):
            nearest = calls[max(bisect_right(calls, used_at, key=re.Match.start) - 1, 0)]
            return _looked_up(nearest)._replace(field=name)
        return Origin(self._types[name], name) if name in self._types else None
