"""The materials that must not be instanced: the engine cannot instance a skinned mesh whose animation is not baked."""

from collections.abc import Iterator

from dclint.engines.cocos.assets.index import Index
from dclint.engines.cocos.scene.objects import Component, SceneNode, uuid_of
from dclint.engines.cocos.users import DOCUMENTS, Users
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError

_SKINS = ("cc.SkinnedMeshRenderer", "cc.SkinnedMeshBatchRenderer")


def materials_of_live_skins(index: Index, users: Users, settings: Settings) -> set[str]:
    """Their uuids, over the whole project and hidden nodes too."""
    tree = index.tree
    scripts_unbake = any(
        tree.survey("cocos-unbaking", (".ts", ".js"), lambda data: b"useBakedAnimation" in data).values()
    )
    skinned = [path for path, found in tree.survey("cocos-skins", DOCUMENTS, _may_hold_a_skin).items() if found]
    materials: set[str] = set()
    for path in {*skinned, *[user for prefab in skinned for user in users.of(prefab)]}:
        try:
            for skin in _skins_under(users.drawing_of(path, settings).root):
                if scripts_unbake or not _is_baked(skin.node):
                    materials.update(filter(None, map(uuid_of, skin.data.get("_materials") or ())))
        except (InputError, *WRONG_SHAPE):  # `fix` refuses any edit that reaches such a file
            continue
    return materials


def _may_hold_a_skin(data: bytes) -> bool:
    """Its own, or that of a model's prefab whose baking it overrides or replaces."""
    return any(word in data for word in (b'"cc.Skinn', b"useBakedAnimation", b"AnimationController"))


def _skins_under(root: SceneNode) -> Iterator[Component]:
    for node in root.walk(hidden_too=True):
        yield from (component for component in node.components if component.type in _SKINS)


def _is_baked(node: SceneNode | None) -> bool:
    while node is not None:
        if animation := node.typed.get("cc.SkeletalAnimation"):
            return bool(animation.data.get("_useBakedAnimation", True))
        node = node.parent
    return False
