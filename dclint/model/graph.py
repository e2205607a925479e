"""Follows references between files, however deep, and through circles."""

from collections.abc import Callable, Iterable


def reachable(start: str, neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    """The start is among them."""
    found, pending = {start}, [start]
    while pending:
        fresh = set(neighbours(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found
