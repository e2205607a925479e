"""The materials that must not be instanced: the engine cannot instance a skinned mesh whose animation is not baked."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property

from dclint.engines.cocos.assets.index import Index
from dclint.engines.cocos.scene.objects import Component, SceneNode, uuid_of
from dclint.engines.cocos.users import DOCUMENTS, Users
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError

_SKINS = ("cc.SkinnedMeshRenderer", "cc.SkinnedMeshBatchRenderer")
_UUID = re.compile(rb'"__uuid__"\s*:\s*"([^"]+)')
_MODEL_INSTANCE = re.compile(rb'"asset"\s*:\s*\{\s*"__uuid__"\s*:\s*"[^"@]+@')
_ANY_MATERIAL = "*"


class LiveSkins:
    """Over the whole project, and hidden nodes too. Only files that may hold the answer are expanded."""

    def __init__(self, index: Index, users: Users) -> None:
        self._tree = index.tree
        self._users = users
        self._materials: dict[str, set[str]] = {}  # by file

    def use(self, material: str, settings: Settings) -> bool:
        for path, uuids in self._suspects.items():
            if material in uuids or _ANY_MATERIAL in uuids:
                if path not in self._materials:
                    self._materials[path] = self._materials_in(path, settings)
                if material in self._materials[path]:
                    return True
        return False

    @cached_property
    def _suspects(self) -> dict[str, Collection[str]]:
        """The files with a skin, and those that hold them, each with the assets that a skin there could have."""
        surveyed = self._tree.survey("cocos-skins", DOCUMENTS, _assets_beside_a_skin)
        suspects: dict[str, Collection[str]] = {path: set(uuids) for path, uuids in surveyed.items() if uuids}
        for prefab, uuids in list(suspects.items()):
            for user in self._users.of(prefab):
                with suppress(InputError):
                    suspects[user] = {*suspects.get(user, ()), *self._changed_by(user, uuids)}
        return suspects

    def _changed_by(self, user: str, inherited: Collection[str]) -> Collection[str]:
        """What the overrides of a user could give a skin, or take the baking from."""
        data = self._tree.read(user)
        return {*inherited, *_uuids_in(data)} if _may_change_baking(data) else _uuids_in(data)

    @cached_property
    def _scripts_unbake(self) -> bool:
        return any(self._tree.survey("cocos-unbaking", (".ts", ".js"), _may_change_baking).values())

    def _materials_in(self, path: str, settings: Settings) -> set[str]:
        try:
            skins = _skins_under(self._users.drawing_of(path, settings).root)
            live = [skin for skin in skins if not _is_baked(skin.node) or self._scripts_unbake]
            return {uuid for skin in live for uuid in map(uuid_of, skin.data.get("_materials") or ()) if uuid}
        except (InputError, *WRONG_SHAPE):  # `fix` refuses any edit that reaches such a file
            return set()


def _assets_beside_a_skin(data: bytes) -> list[str]:
    may_change_baking = _may_change_baking(data)
    if may_change_baking and _MODEL_INSTANCE.search(data):
        return [_ANY_MATERIAL]  # the model file names its skin's materials
    return sorted(_uuids_in(data)) if may_change_baking or b'"cc.Skinn' in data else []


def _may_change_baking(data: bytes) -> bool:
    return b"useBakedAnimation" in data or b"AnimationController" in data


def _uuids_in(data: bytes) -> set[str]:
    return {uuid.decode(errors="replace") for uuid in _UUID.findall(data)}


def _skins_under(root: SceneNode) -> Iterator[Component]:
    for node in root.walk(hidden_too=True):
        yield from (component for component in node.components if component.type in _SKINS)


def _is_baked(node: SceneNode | None) -> bool:
    while node is not None:
        if animation := node.typed.get("cc.SkeletalAnimation"):
            return bool(animation.data.get("_useBakedAnimation", True))
        node = node.parent
    return False
