"""Synced prefab instances, which have no overrides."""

from dclint.engines.cocos.scene.document import Entry
from dclint.engines.cocos.scene.expand import Expansion
from dclint.engines.cocos.scene.objects import SceneNode

_KEPT_BY_THE_STUB = {"_name": "New Node", "_active": True, "_lpos": None, "_lrot": None}  # with their defaults


class Expansion2(Expansion):
    def _adopt(self, root: SceneNode, stub: Entry) -> None:
        root.read(root.data | {field: stub.get(field, default) for field, default in _KEPT_BY_THE_STUB.items()})
