"""A Cocos Creator 3.x project."""

from dclint.engines.cocos.assets.index import Index
from dclint.engines.cocos.project import CocosProject
from dclint.engines.cocos.settings import on_or_off
from dclint.engines.cocos3.drawing import Drawing3
from dclint.engines.cocos3.library import Library3
from dclint.engines.cocos3.root import ROOT_FILES, TRAITS
from dclint.engines.cocos3.settings import read_settings
from dclint.files.tree import Tree
from dclint.model.settings import Settings
from dclint.model.text import Text


class Project(CocosProject):
    traits = TRAITS
    major_version = 3
    root_files = ROOT_FILES
    library_type = Library3
    drawing_type = Drawing3

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree, Index(tree, in_project=bool(tree.listing)), read_settings(tree))

    def config_notes(self, settings: Settings) -> Text:
        runtime = self.runtime(settings)
        return Text(
            "init.cocos",
            version=self.settings.version_name or "3.x",
            kb=runtime.buffer_kb,
            sorting=on_or_off(self.settings.has_sorting_2d),
            dynamic=on_or_off(runtime.dynamic_atlas),
            forced=str(runtime.dynamic_atlas).lower(),
        )
