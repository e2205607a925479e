"""Patterns for file paths and node paths, in the manner of .gitignore."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_WORD = r"[^\W_]+"
_FEW = 8  # so few patterns are quicker to try than to index


def matches(pattern: str, path: str) -> bool:
    """A pattern takes all that is below what it names. One without a slash may name any part of the path."""
    return _compiled(pattern).match(path) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    anywhere = "" if "/" in pattern.rstrip("/") else _WILDCARDS["**/"]
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", re.sub(r"\*{3,}", "**", pattern).removeprefix("./").strip("/"))
    return re.compile(
        anywhere + "".join(_WILDCARDS.get(part) or re.escape(part) for part in parts) + r"(?:/|\Z)", re.DOTALL
    )


class Globs:
    """Many patterns. Each is filed under its rarest word, so a path is tried on only a few of them."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns
        self._by_word: dict[str, list[int]] = {}
        self._unfiled: list[int] = []
        words = [_whole_words(pattern) if len(patterns) > _FEW else [] for pattern in patterns]
        uses = Counter(word for of_pattern in words for word in of_pattern)
        for number, of_pattern in enumerate(words):
            if of_pattern:
                self._by_word.setdefault(min(of_pattern, key=uses.__getitem__), []).append(number)
            else:
                self._unfiled.append(number)

    def matching(self, path: str) -> list[int]:
        """The positions of the patterns that match, in order."""
        candidates = set(self._unfiled)
        if self._by_word:
            candidates.update(number for word in re.findall(_WORD, path) for number in self._by_word.get(word, ()))
        return sorted(number for number in candidates if matches(self._patterns[number], path))


def _whole_words(pattern: str) -> list[str]:
    """Those that touch no wildcard, and so are whole words of every path that matches."""
    joined = re.sub(r"\*\*/", "*", pattern)  # it may stand for nothing, and takes its slash along
    return [word for word in re.findall(r"(?:[^\W_]|[*?])+", joined) if re.fullmatch(_WORD, word)]
