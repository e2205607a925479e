"""What the rest of dclint needs from an engine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from math import fsum
from typing import TYPE_CHECKING, Any, Protocol

from dclint.model.advisor import AtlasProposal, Edit, MayChange, Withheld
from dclint.model.atlas_chooser import PIXELS_PER_MB
from dclint.model.draw_list import DrawList
from dclint.model.intent import Intent
from dclint.model.order.resorting import resorted
from dclint.model.settings import Settings
from dclint.model.text import InputError, Text
from dclint.project.graph import Graph
from dclint.project.index import FileType, Index

if TYPE_CHECKING:
    from dclint.model.pages import PackedAtlas
    from dclint.model.screen import CapturedFiles, Instantiation, Linked, Screen


class Engine(ABC):
    """One state of one project, opened by its engine's package. Paths are relative to the project."""

    file_types: Sequence[FileType[Any]] = ()  # whose facts a run over many files is likely to need
    measures_atlas_pages = False  # whether `texture_mb` has them, beside the loose images

    def __init__(self, index: Index) -> None:
        self.index = index
        self.graph = Graph(index)

    def prepare(self, paths: Collection[str]) -> None:
        """Before workers count these scenes and prefabs: asks ahead what each of them would otherwise work out."""
        return

    def draw(self, subject: str | Screen, settings: Settings) -> DrawList:
        """Of a scene, a prefab or a screen. Raises InputError."""
        drawn = self.draw_file(subject, settings) if isinstance(subject, str) else self.draw_screen(subject, settings)
        return resorted(drawn, settings.resorted)

    @abstractmethod
    def draw_file(self, path: str, settings: Settings) -> DrawList: ...

    def draw_screen(self, screen: Screen, settings: Settings) -> DrawList:
        """The list's `path` is the base, its `composition` is set, and `locate` knows every part."""
        raise InputError("engine.no-screens")

    def editor_version(self) -> tuple[int, ...] | None:
        """None when the project does not name it, or when nothing needs to know."""
        return None

    def suits_captures(self) -> bool:
        """Whether `capture` is known to work for this project's version of the engine."""
        return False

    def linked(self, snapshot: bytes, settings: Settings, keeps_text: bool) -> Linked:
        """Ties a snapshot of the running game to the project's files. Raises InputError."""
        raise InputError("capture.only-cocos")

    def captured_files(self, capture: str) -> CapturedFiles:
        """Raises InputError."""
        raise InputError("capture.only-cocos")

    def id_of(self, path: str) -> str | None:
        """The one by which other files refer to the asset, and which it keeps when it moves."""
        return None

    def refuse_if_broken(self, path: str) -> None:
        """Raises InputError for an asset or a .meta that was given by name, and cannot be used."""
        return

    def packed_atlas(self, path: str, settings: Settings) -> PackedAtlas | None:
        """None when there is no such atlas, and in an engine that gives no advice on an atlas's pages."""
        return None

    def as_miscounted(self) -> Engine | None:
        """The project with the settings that earlier releases took it to have. Their baselines hold those counts."""
        return None

    def instantiations(self, settings: Settings) -> Sequence[Instantiation]:
        """Where the project's scripts instantiate prefabs. `init` makes screens of these."""
        return ()

    def unparsed_scripts(self) -> Sequence[str]:
        """Those for whose sake edits may be held back."""
        return ()

    def config_notes(self, settings: Settings) -> Text:
        """What `init` writes, as comments, about the project's own settings."""
        return Text("engine.no-notes")

    def contents_after(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        """The bytes of each file that the edits change or create. Equal edits count once."""
        return {}

    def notes_on_edits(self, paths: Collection[str]) -> Sequence[Text]:
        """What else the user must know once these files are edited."""
        return ()

    def texture_mb(self, draw_list: DrawList, images: Collection[str], settings: Settings) -> float:
        """The uncompressed memory of the textures through which a file or screen loads these images."""
        loose = {item.texture for item in draw_list.items if item.texture and item.texture.name in images}
        return fsum(texture.width * texture.height for texture in loose) / PIXELS_PER_MB

    def download_mb(self, images: Collection[str], settings: Settings) -> Mapping[str, float]:
        """What these images take in each bundle of a build. Empty in an engine whose builds encode them anew."""
        return {}

    def atlas_planner(self, settings: Settings) -> AtlasPlanner | None:
        """A fresh one. None for an engine whose advisor makes no atlases."""
        return None


class AtlasPlanner(Protocol):
    """Chooses atlases for a whole project, since one image is drawn in many files."""

    def add(self, draw_list: DrawList, intents: Sequence[Intent], may_change: MayChange, settings: Settings) -> None:
        """Takes one file or screen, and the atlas intents of the findings kept on it. Holds on to no node."""

    def proposals(self) -> Sequence[AtlasProposal | Withheld]:
        """The best first. Any of them can be made without the others."""
