"""Edits JSON in place. Every byte outside an edit stays, and new text follows the layout around it."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

Path = Sequence[str | int]

_BLANK = re.compile(r"[\s\ufeff]*")
_SKIP = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    key: str | int
    begin: int  # of the key, or in an array of the value
    start: int
    end: int


class JsonText:
    def __init__(self, data: bytes) -> None:
        self._text = data.decode()
        self._top = self._past_blank(0)
        self._members: dict[int, list[_Member]] = {}
        self._replacements: dict[tuple[int, int], str] = {}
        self._additions: dict[int, list[tuple[str | None, Any]]] = {}  # by the start of their container

    def set(self, path: Path, value: Any) -> None:
        """Objects that are missing on the way are added."""
        start = self._top
        for depth, step in enumerate(path):
            member = self._member(start, step)
            if member is None or depth == len(path) - 1 or self._text[member.start] not in "[{":
                for key in reversed(path[depth + 1 :]):
                    value = {key: value}
                if member:
                    self._replacements[member.start, member.end] = json.dumps(value)
                else:
                    self._additions.setdefault(start, []).append((step if isinstance(step, str) else None, value))
                return
            start = member.start

    def append(self, path: Path, value: Any) -> int:
        """Gives the new element's index."""
        start = self._start_of(path)
        additions = self._additions.setdefault(start, [])
        additions.append((None, value))
        return len(self._members_of(start)) + len(additions) - 1

    def permute(self, path: Path, order: Sequence[int]) -> None:
        members = self._members_of(self._start_of(path))
        for place, number in zip(members, order, strict=True):
            self._replacements[place.start, place.end] = self._text[members[number].start : members[number].end]

    def result(self) -> bytes:
        replacements = self._replacements | dict(map(self._insertion, self._additions))
        pieces, position = [], 0
        for (start, end), text in sorted(replacements.items()):
            pieces += [self._text[position:start], text]
            position = end
        return "".join([*pieces, self._text[position:]]).encode()

    def _insertion(self, container: int) -> tuple[tuple[int, int], str]:
        text, members = self._text, self._members_of(container)
        newline = "\r\n" if "\r\n" in text[:200] else "\n"
        unit = re.match(r"[\s\ufeff]*[\[{]\s*?\n([ \t]+)", text)
        indent = (
            self._indent_at(members[-1].begin) if members else self._indent_at(container) + (unit[1] if unit else "")
        )
        inline = unit is None or (bool(members) and "\n" not in text[container : members[0].begin])
        separators = (",", ":") if unit is None and '": ' not in text[:200] else (", " if inline else ",", ": ")
        lead, added = separators[0][1:] if inline else newline + indent, ""
        for key, value in self._additions[container]:
            dumped = json.dumps(value, indent=None if inline or not unit else unit[1], separators=separators)
            label = "" if key is None else json.dumps(key) + separators[1]
            added += f",{lead}{label}{dumped.replace(chr(10), newline + indent)}"
        if members:
            return (members[-1].end, members[-1].end), added
        closing = "" if inline else newline + self._indent_at(container)
        return (container + 1, self._past_blank(container + 1)), added[1:].lstrip(" ") + closing

    def _indent_at(self, offset: int) -> str:
        line = self._text[self._text.rfind("\n", max(0, offset - 200), offset) + 1 or offset : offset]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _start_of(self, path: Path) -> int:
        start = self._top
        for step in path:
            member = self._member(start, step)
            if member is None:
                raise KeyError(step)
            start = member.start
        return start

    def _member(self, container: int, step: str | int) -> _Member | None:
        members = self._members_of(container)
        if isinstance(step, int):
            return members[step] if step < len(members) else None
        return next((member for member in reversed(members) if member.key == step), None)

    def _members_of(self, container: int) -> list[_Member]:
        if container not in self._members:
            text, members = self._text, self._members.setdefault(container, [])
            position = self._past_blank(container + 1)
            while text[position] not in "]}":
                begin, key = position, len(members)
                if text[container] == "{":
                    key, position = _SKIP(text, position)
                    position = self._past_blank(self._past_blank(position) + 1)
                members.append(_Member(key, begin, position, _SKIP(text, position)[1]))
                position = self._past_blank(members[-1].end)
                position = self._past_blank(position + 1) if text[position] == "," else position
        return self._members[container]

    def _past_blank(self, offset: int) -> int:
        blank = _BLANK.match(self._text, offset)
        return blank.end() if blank else offset
