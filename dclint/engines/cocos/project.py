"""A Cocos Creator project: the way in for the rest of dclint. Each major version extends it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING

from dclint.engines.cocos.assets.atlas_format import CREATOR_3
from dclint.engines.cocos.assets.build import Build
from dclint.engines.cocos.assets.index import Index
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.atlases import advisor_of, planner_of
from dclint.engines.cocos.drawing import Drawing, Prepare
from dclint.engines.cocos.editing.editor import CocosEditor
from dclint.engines.cocos.platform import Runtime, runtime
from dclint.engines.cocos.root import root_of_any_version, root_of_version
from dclint.engines.cocos.safety.guard import CocosSafety
from dclint.engines.cocos.scene.document import Document
from dclint.engines.cocos.scene.expand import Expansion
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.scripts.switches import Switch, switches
from dclint.engines.cocos.settings import ProjectSettings
from dclint.engines.cocos.users import Users
from dclint.files.tree import Tree
from dclint.model.draw_list import DrawList
from dclint.model.engine import IN_EVERY_FILE
from dclint.model.place import Place
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError, Text
from dclint.model.traits import Traits

if TYPE_CHECKING:
    from dclint.engines.cocos.reach import Reach
    from dclint.model.editor import Edit
    from dclint.model.engine import AtlasPlanner
    from dclint.model.screen import Screen, Sighting


class CocosProject(ABC):
    traits: Traits
    major_version: int
    library_type: type[Library]
    drawing_type: type[Drawing]
    expansion_type = Expansion
    atlas_format = CREATOR_3
    root_files: tuple[str, ...]  # those outside its folders that every count depends on

    def __init__(self, tree: Tree, index: Index, settings: ProjectSettings) -> None:
        self.tree = tree
        self.index = index
        self.settings = settings
        self.users = Users(index, self.drawing)
        self._libraries: dict[Build, Library] = {}
        self._runtimes: dict[tuple[str, bool | None], Runtime] = {}

    @cached_property
    def _switches(self) -> list[Switch]:
        return switches(self.tree)

    def library(self, settings: Settings) -> Library:
        runtime = self.runtime(settings)
        build = Build(
            settings.auto_atlas, runtime.dynamic_atlas, settings.platform, runtime.max_frame_size, self.atlas_format
        )
        if build not in self._libraries:
            self._libraries[build] = self.library_type(self.index, build)
        return self._libraries[build]

    def runtime(self, settings: Settings) -> Runtime:
        key = settings.platform, settings.dynamic_atlas
        if key not in self._runtimes:
            self._runtimes[key] = runtime(settings, self.settings, self._switches, self.traits)
        return self._runtimes[key]

    def document(self, path: str, settings: Settings) -> Document:
        if not self.index.in_project:
            self._refuse_a_project_of_the_other_version()
        library = self.library(settings)
        with _refusing_wrong_shapes():
            return library.documents.get(path) or library.parse(path, self.tree.read(path))

    def _refuse_a_project_of_the_other_version(self) -> None:
        folder, own = self.tree.root, self.major_version
        if root_of_any_version(folder) and not root_of_version(folder, own):
            raise InputError("cocos.other-version", found=own, project=3 if own == 2 else 2)

    def expand(self, document: Document, settings: Settings, prefix: str = "") -> Expansion:
        """`prefix` begins the key of each node."""
        with _refusing_wrong_shapes():
            return self.expansion_type(document, self.library(settings).prefab, prefix)

    def draw(self, path: str, settings: Settings) -> DrawList:
        return self.drawing(path, settings).draw_list

    def drawing(self, path: str, settings: Settings) -> Drawing:
        document = self.document(path, settings)
        expansion = self.expand(document, settings)
        nested = self.library(settings).documents

        def locate(file: str, entry: int) -> Place:
            holder = document if file == path else nested[file]
            return Place(file, *holder.place(entry))

        drawing = self.drawing_of(expansion.root, path, settings, locate)
        for assumption in expansion.notes:
            drawing.painter.note(assumption)
        return drawing

    def drawing_of(
        self,
        root: SceneNode,
        path: str,
        settings: Settings,
        locate: Callable[[str, int], Place],
        prepare: Prepare | None = None,
    ) -> Drawing:
        """Of any expanded tree, such as a screen's."""
        with _refusing_wrong_shapes():
            drawing = self.drawing_type(self, root, path, settings, locate)
            drawing.draw(prepare)
        draw_list = drawing.draw_list
        draw_list.safety = CocosSafety(drawing, self.users, settings)
        draw_list.editor = CocosEditor(drawing, self.users)
        draw_list.must_stay_uninstanced = partial(self.users.has_live_skin, settings)
        draw_list.atlas_advisor = partial(advisor_of, drawing.library)
        if not self.index.in_project:
            draw_list.assume("cocos.no-project")
        return drawing

    def draw_screen(self, screen: Screen, settings: Settings) -> DrawList:
        from dclint.engines.cocos.screens.compose import draw_screen

        return draw_screen(self, screen, settings)

    def surveys(self, settings: Settings) -> Sequence[Callable[[], object]]:
        from dclint.engines.cocos.surveys import surveys

        return surveys(self.library(settings), self.users)

    def sightings(self, settings: Settings) -> Sequence[Sighting]:
        from dclint.engines.cocos.screens.sightings import sightings

        return sightings(self, settings)

    @abstractmethod
    def config_notes(self, settings: Settings) -> Text:
        """What `dclint init` found in the project's settings."""

    def contents_after(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        from dclint.engines.cocos.editing.edits import contents_after

        return contents_after(edits, self.tree)

    def notes_on_edits(self, paths: Collection[str]) -> Sequence[Text]:
        return ()

    def atlas_planner(self) -> AtlasPlanner | None:
        return planner_of(self.library(Settings()))

    def names_of(self, path: str) -> Collection[str]:
        asset = path[: -len(".meta")] if path.lower().endswith(".meta") else path
        if path in self.root_files or any(switch.path == asset for switch in self._switches):
            return {IN_EVERY_FILE}
        return self._reach.names_of(path, asset)

    @cached_property
    def _reach(self) -> Reach:
        from dclint.engines.cocos.reach import Reach

        return Reach(self.index)


@contextmanager
def _refusing_wrong_shapes() -> Iterator[None]:
    try:
        yield
    except WRONG_SHAPE as error:
        raise InputError("error.wrong-shape", cause=f"{type(error).__name__}: {error}") from error
