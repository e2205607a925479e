"""A screen: what a player sees at once, put together from several files. Paths are relative to the project."""

from collections.abc import Sequence
from typing import NamedTuple


class Part(NamedTuple):
    prefab: str
    under: str | None = None  # a node path in the screen so far
    copies: int = 1
    replace: bool = False  # whether the saved children of `under` go first
    line: int = 0  # in the config


class Screen(NamedTuple):
    name: str
    base: str
    parts: Sequence[Part] = ()
    show: Sequence[str] = ()
    hide: Sequence[str] = ()
    fill: bool = True  # whether Sprites and Labels that are saved empty draw
    line: int = 0
