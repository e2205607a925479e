"""Patterns for file paths and node paths, in the manner of .gitignore."""

import re
from functools import cache

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def matches(pattern: str, path: str) -> bool:
    """A pattern takes all that is below what it names. One without a slash may name any part of the path."""
    return _compiled(pattern).match(path) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    anywhere = "" if "/" in pattern.rstrip("/") else _WILDCARDS["**/"]
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", re.sub(r"\*{3,}", "**", pattern).removeprefix("./").strip("/"))
    return re.compile(anywhere + "".join(_WILDCARDS.get(part) or re.escape(part) for part in parts) + r"(?:/|\Z)", re.S)
