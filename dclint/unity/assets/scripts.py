"""Finds where a C# script reads a renderer's `material` or `materials`, which makes Unity copy them."""

import re
from typing import NamedTuple

from dclint.unity.assets.source_text import without_comments_or_strings

_READ = re.compile(r"\.\s*materials?\b(?!\s*(?:=[^=]|\())")
_TYPE = r"(?:UnityEngine\.)?(?P<type>(?:Mesh|SkinnedMesh|Sprite|Line|Trail|ParticleSystem|Tilemap)?Renderer)\b"
_OWNER = r"(?<![\w.)\]])(?:this\.)?(?:(?P<owner>\w+)\s*\.\s*)??(?:(?:gameObject|transform)\s*\.\s*)?"
_LOOKUP = _OWNER + rf"GetComponent(?P<every>s)?(?P<where>InChildren|InParent)?\s*<\s*{_TYPE}\s*>\s*\([^()]*\)"
_INDEX = r"\s*(?:\[[^\]]*\])?\s*$"
_LOOKED_UP = re.compile(_LOOKUP + _INDEX)
_NAMED = re.compile(r"(?<![\w.)\]])(?:this\.)?(\w+)" + _INDEX)
_RECEIVER_LENGTH = 200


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
    if "material" not in source:
        return []
    code = without_comments_or_strings(source)
    reads = []
    for dot in _READ.finditer(code):
        start = max(0, dot.start() - _RECEIVER_LENGTH)
        before = code[start : dot.start()].rstrip("?!")
        receiver = _LOOKED_UP.search(before) or _NAMED.search(before)
        if not receiver:
            continue
        if origin := _looked_up(receiver) if receiver.re is _LOOKED_UP else _origin_of(receiver[1], code, dot.start()):
            start += receiver.start()
            line, column = code.count("\n", 0, start) + 1, start - code.rfind("\n", 0, start)
            reads.append(MaterialRead(line, column, "".join(code[start : dot.end()].split()), origin))
    return reads


def _looked_up(call: re.Match[str]) -> Origin:
    return Origin(call["type"], "", True, call["owner"] or "", call["where"] or "", bool(call["every"]))


def _origin_of(name: str, code: str, used_at: int, follow: bool = True) -> Origin | None:
    """Follows a variable to the nearest statement that gives it a renderer, or else to its declaration."""
    sources = (
        rf"\b{name}\s*(?:\?\?=|=>?|\bin\b)\s*{_LOOKUP}",
        rf"{_OWNER}TryGetComponent(?P<every>)(?P<where>)\s*(?:<\w+>)?\(\s*out\s+{_TYPE}\s+{name}\b",
    )
    calls = [call for source in sources for call in re.finditer(source, code)]
    if calls:
        earlier = [call for call in calls if call.start() < used_at]
        return _looked_up(max(earlier, key=re.Match.start) if earlier else calls[0])._replace(field=name)
    if follow and (loop := re.search(rf"\b{name}\s+in\s+(?:this\.)?(\w+)\s*\)", code)):
        return _origin_of(loop[1], code, used_at, follow=False)
    declared = re.search(rf"\b{_TYPE}\s*(?:\[\s*\]|>)?\s*(?:\w+\s*,\s*){{0,8}}{name}\s*[;=,]", code)
    return Origin(declared["type"], name) if declared else None
