"""Unified diffs of edited files, in linear time. On a large scene difflib alone takes minutes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise, zip_longest

_CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")

Line = tuple[str, str]  # its mark (a space, a minus or a plus), and its text


def unified_diff(path: str, old: bytes | None, new: bytes) -> Iterator[str]:
    """`old` is None for a new file."""
    yield "--- /dev/null\n" if old is None else f"--- a/{path}\n"
    yield f"+++ b/{path}\n"
    entries = zip_longest(_entries(old or b""), _entries(new), fillvalue=())
    growth = 0
    for start, hunk in _hunks(line for before, after in entries for line in _compared(before, after)):
        old_size, new_size = (sum(mark != absent for mark, _ in hunk) for absent in "+-")
        yield f"@@ -{start + bool(old_size)},{old_size} +{start + growth + 1},{new_size} @@\n"
        for mark, text in hunk:
            yield mark + text if text.endswith("\n") else f"{mark}{text}\n\\ No newline at end of file\n"
        growth += new_size - old_size


def _hunks(lines: Iterable[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Each with the number of old lines before it."""
    held: list[Line] = []
    start = unchanged = 0
    for line in lines:
        held.append(line)
        unchanged = unchanged + 1 if line[0] == " " else 0
        if unchanged > (_CONTEXT if unchanged == len(held) else 2 * _CONTEXT):
            if unchanged < len(held):
                yield start, held[: -_CONTEXT - 1]
            start += sum(mark != "+" for mark, _ in held[:-_CONTEXT])
            held, unchanged = held[-_CONTEXT:], _CONTEXT
    if unchanged < len(held):
        yield start, held[: len(held) - max(0, unchanged - _CONTEXT)]


def _entries(data: bytes) -> Iterator[Sequence[str]]:
    """The lines of each entry of a JSON array, or each YAML document. A fix keeps them in place, and may add more."""
    opening = re.match(rb"[^\n]*(\n[ \t]*\{)", data) or re.search(rb"(\n--- )", data)
    starts = [found.start() + 1 for found in re.finditer(re.escape(opening[1]), data)] if opening else []
    for start, stop in pairwise([0, *starts, len(data)]):
        yield _LINE.findall(data[start:stop].decode())


def _compared(before: Sequence[str], after: Sequence[str]) -> Iterator[Line]:
    if before == after:
        yield from _marked(True, before, after)
    elif len(before) == len(after):
        for same, group in groupby(zip(before, after, strict=True), lambda pair: pair[0] == pair[1]):
            removed, added = zip(*group, strict=True)
            yield from _marked(same, removed, added)
    else:
        for tag, start, stop, new_start, new_stop in SequenceMatcher(None, before, after).get_opcodes():
            yield from _marked(tag == "equal", before[start:stop], after[new_start:new_stop])


def _marked(same: bool, before: Sequence[str], after: Sequence[str]) -> list[Line]:
    if same:
        return [(" ", line) for line in before]
    return [*[("-", line) for line in before], *[("+", line) for line in after]]
