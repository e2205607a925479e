"""A Cocos Creator 2.x project."""

from collections.abc import Collection, Sequence

from dclint.engines.cocos.assets.atlas_format import CREATOR_2
from dclint.engines.cocos.project import CocosProject
from dclint.engines.cocos.settings import on_or_off
from dclint.engines.cocos2.drawing import Drawing2
from dclint.engines.cocos2.expand import Expansion2
from dclint.engines.cocos2.index import Index2
from dclint.engines.cocos2.library import Library2
from dclint.engines.cocos2.root import ROOT_FILES, TRAITS
from dclint.engines.cocos2.settings import read_settings
from dclint.files.tree import Tree
from dclint.model.settings import Settings
from dclint.model.text import Text


class Project(CocosProject):
    traits = TRAITS
    major_version = 2
    root_files = ROOT_FILES
    library_type = Library2
    drawing_type = Drawing2
    expansion_type = Expansion2
    atlas_format = CREATOR_2

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree, Index2(tree, in_project=bool(tree.listing)), read_settings(tree))

    def notes_on_edits(self, paths: Collection[str]) -> Sequence[Text]:
        from dclint.engines.cocos2.copies import files_with_copies

        holders = {path: files_with_copies(path, self.index, self.users) for path in sorted(paths)}
        return [Text("cocos2.copies-stay", prefab=path, files=files) for path, files in holders.items() if files]

    def config_notes(self, settings: Settings) -> Text:
        is_on = self.runtime(settings).dynamic_atlas
        version = self.settings.version_name or "2.x"
        return Text("cocos2.config-notes", version=version, dynamic=on_or_off(is_on), forced=str(is_on).lower())
