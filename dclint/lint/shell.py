"""Writes users' paths into a command so that POSIX shells, cmd and PowerShell all take them as text."""

import re

_PLAIN = re.compile(r"[\w./:-]+")
# What one of those shells acts on even between double quotes. PowerShell also ends a string at a curly quote.
_ACTIVE = frozenset('"$`\\%!\u201c\u201d\u201e')


def as_pattern(path: str) -> str:
    """A `?` stands for each character that cannot be quoted. dclint expands that wildcard itself."""
    return "".join("?" if character in _ACTIVE or not character.isprintable() else character for character in path)


def as_argument(path: str) -> str:
    pattern = as_pattern(f"./{path}" if path.startswith("-") else path)
    return pattern if _PLAIN.fullmatch(pattern) else f'"{pattern}"'
