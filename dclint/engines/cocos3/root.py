"""Recognises 3.x projects and their files. Every run imports this, so it stays small."""

import os

from dclint.engines.cocos import root as cocos
from dclint.files.decode import as_json
from dclint.files.disk import read_bytes
from dclint.model.text import WRONG_SHAPE, InputError
from dclint.model.traits import Traits

TRAITS = Traits(
    "cocos",
    default_platform="minigame",
    dynamic_atlas_side=512,
    options=("sorting-2d", "multi-texture", "layered-lists", "bitmap-font", "dynamic-atlas"),
)
SCENES = (".scene",)
DOCUMENTS = (*SCENES, ".prefab")
INPUTS = cocos.INPUTS
GENERATED = (*cocos.GENERATED, "extensions")
ROOT_FILES = ("package.json",)


def recognises(head: bytes) -> bool:
    return cocos.is_json_array(head) and b'"_lpos"' in head


def find_root(path: str) -> str | None:
    return cocos.root_of_version(path, 3)


def folders(root: str) -> list[str]:
    """Where the project's assets and settings are, the folders that extensions mount included."""
    mounted = (_mounted_by(root, f"extensions/{name}") for name in cocos.names_in(f"{root}/extensions"))
    return ["assets", "settings", *filter(None, mounted)]


def _mounted_by(root: str, extension: str) -> str | None:
    try:
        manifest = as_json(read_bytes(f"{root}/{extension}/package.json"))
        mount = manifest["contributions"]["asset-db"]["mount"]["path"]
    except (InputError, *WRONG_SHAPE):
        return None
    return os.path.normpath(f"{extension}/{mount}").replace(os.sep, "/")
