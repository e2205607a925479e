"""What the rest of dclint needs from an engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Protocol

from dclint.model.text import InputError, Text

if TYPE_CHECKING:  # a run that the cache answers loads none of the model
    from dclint.model.draw_list import DrawList
    from dclint.model.editor import Edit, MayChange, Proposal, Withheld
    from dclint.model.intent import Intent
    from dclint.model.screen import Screen, Sighting
    from dclint.model.settings import Settings

IN_EVERY_FILE = ""  # what `Engine.names_of` gives for a setting that every count depends on


class Engine(Protocol):
    """One project, opened by its engine's package. Paths are relative to the project.

    `draw` and `names_of` are needed. An engine that extends this class gets the rest as "not supported".
    """

    def draw(self, path: str, settings: Settings) -> DrawList:
        """Reads a scene or prefab, or raises InputError."""

    def draw_screen(self, screen: Screen, settings: Settings) -> DrawList:
        """Like `draw`. The list's `path` is the base, its `composition` is set, and `locate` knows every part."""
        raise InputError("engine.no-screens")

    def surveys(self, settings: Settings) -> Sequence[Callable[[], object]]:
        """Those that a run over many files is likely to need, the slowest first. Each leaves its facts in the cache."""
        return ()

    def sightings(self, settings: Settings) -> Sequence[Sighting]:
        """Where the project's scripts instantiate prefabs. `init` makes screens of these."""
        return ()

    def config_notes(self, settings: Settings) -> Text:
        """What `init` writes, as comments, about the project's own settings."""
        return Text("engine.no-notes")

    def names_of(self, path: str) -> Collection[str]:
        """The ids by which other files refer to the assets that a change to this file affects."""

    def contents_after(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        """The bytes of each file that the edits change or create. Equal edits count once."""
        return {}

    def notes_on_edits(self, paths: Collection[str]) -> Sequence[Text]:
        """What else the user must know once these files are edited."""
        return ()

    def atlas_planner(self) -> AtlasPlanner | None:
        """A fresh one. None for an engine whose editor makes no atlases."""
        return None


class AtlasPlanner(Protocol):
    """Chooses atlases for a whole project, since one image is drawn in many files."""

    def add(self, draw_list: DrawList, intents: Sequence[Intent], may_change: MayChange, settings: Settings) -> None:
        """Takes one file or screen, and the atlas intents of the findings kept on it. Holds on to no node."""

    def proposals(self) -> Sequence[Proposal | Withheld]:
        """The best first. Any of them can be made without the others."""
