"""What the rest of dclint needs from an engine."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # a run that the cache answers loads none of the model
    from dclint.model.frame import Frame
    from dclint.model.settings import Settings


class Engine(Protocol):
    """One project, opened by its engine's package. Paths are relative to the project."""

    def draw(self, path: str, settings: Settings) -> Frame:
        """Reads a scene or prefab, or raises InputError."""

    def names_of(self, path: str) -> Collection[str]:
        """The ids by which other files refer to the assets that a change to this file affects."""
