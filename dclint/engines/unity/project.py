"""A Unity project, as the rest of dclint sees it."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import cast

from dclint.engines.engine import AtlasPlanner, Engine
from dclint.engines.unity.advisor import UnityAdvisor
from dclint.engines.unity.assets.database import DOCUMENT_FILES, META_FILES, AssetDatabase
from dclint.engines.unity.drawing import Drawer
from dclint.engines.unity.graph import UnityGraph
from dclint.engines.unity.scene.hierarchy import Hierarchy
from dclint.engines.unity.scripts.api import UnityScripts
from dclint.engines.unity.scripts.tree import follow_those_that_may_copy
from dclint.engines.unity.settings import DrawOptions
from dclint.model.advisor import Edit
from dclint.model.draw_list import Addition, DrawList
from dclint.model.screen import Instantiation, Screen
from dclint.model.settings import Settings
from dclint.model.text import Text, refusing_wrong_shapes
from dclint.project.graph import PROPERTY
from dclint.project.index import Index


class Unity(Engine):
    file_types = DOCUMENT_FILES, META_FILES, UnityScripts.files

    def __init__(self, index: Index) -> None:
        super().__init__(index)
        self._database = AssetDatabase(index)
        self.graph = UnityGraph(self._database)

    def prepare(self, paths: Collection[str]) -> None:
        used = {asset for path in paths for asset in self.graph.used_by(path, PROPERTY)}
        scripts = UnityScripts(self.index)
        follow_those_that_may_copy(scripts, sorted(used.intersection(self.index.ending_in(scripts.files.suffixes))))

    def draw_file(self, path: str, settings: Settings) -> DrawList:
        drawer = Drawer(self._database, DrawOptions.of(settings))
        with refusing_wrong_shapes():
            hierarchy = Hierarchy(self._database, path)
            draw_list = drawer.draw(hierarchy)
        return draw_list._replace(advisor=UnityAdvisor(path, drawer), additions=partial(self._additions_to, hierarchy))

    def _additions_to(self, hierarchy: Hierarchy) -> list[Addition]:
        from dclint.engines.unity.instantiations import additions_to

        with refusing_wrong_shapes():
            return additions_to(hierarchy, self._database)

    def draw_screen(self, screen: Screen, settings: Settings) -> DrawList:
        from dclint.engines.unity.screens import compose, fill_sprite_renderers

        drawer = Drawer(self._database, DrawOptions.of(settings))
        with refusing_wrong_shapes():
            hierarchy = Hierarchy(self._database, screen.base)
            composition = compose(screen, hierarchy, self._database, drawer.sprites)
            filled = fill_sprite_renderers(hierarchy, composition)
            draw_list = drawer.draw(hierarchy, composition.may_fill)
        assumptions = [*draw_list.assumptions, *([Text("screen.filled-sprites", nodes=filled)] if filled else [])]
        advisor = UnityAdvisor(screen.base, drawer)
        return draw_list._replace(composition=composition, assumptions=assumptions, advisor=advisor)

    def id_of(self, path: str) -> str | None:
        return self._database.guid_of(path) or None

    def instantiations(self, settings: Settings) -> Sequence[Instantiation]:
        from dclint.engines.unity.instantiations import instantiations

        return instantiations(self._database)

    def unparsed_scripts(self) -> Sequence[str]:
        return UnityScripts(self.index).unparsed(lambda path: self.graph.users_of(path, PROPERTY))

    def config_notes(self, settings: Settings) -> Text:
        return Text("init.unity")

    def contents_after(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        from dclint.engines.unity.editing.edits import UnityEdit, contents_after

        return contents_after(cast("Sequence[UnityEdit]", edits), self.index)

    def atlas_planner(self, settings: Settings) -> AtlasPlanner | None:
        from dclint.engines.unity.atlases.planner import SpriteAtlasPlanner

        return SpriteAtlasPlanner(self._database)


ENGINE = Unity
