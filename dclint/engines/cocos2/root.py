"""Recognises 2.x projects and their files. Every run imports this, so it stays small."""

import os

from dclint.engines.cocos import root as cocos
from dclint.files.decode import as_json
from dclint.files.disk import read_bytes
from dclint.model.text import WRONG_SHAPE, InputError
from dclint.model.traits import Traits

TRAITS = Traits(
    "cocos2",
    default_platform="minigame",
    dynamic_atlas_side=512,
    glyph_sheet_side=2048,
    options=("multi-texture", "layered-lists", "bitmap-font", "dynamic-atlas"),
)
SCENES = (".fire",)
DOCUMENTS = (*SCENES, ".prefab")
INPUTS = cocos.INPUTS
GENERATED = (*cocos.GENERATED, "packages")
ROOT_FILES = ("project.json",)


def recognises(head: bytes) -> bool:
    return cocos.is_json_array(head) and (b'"_trs"' in head or b'"groupIndex"' in head)


def find_root(path: str) -> str | None:
    return cocos.root_of_version(path, 2)


def folders(root: str) -> list[str]:
    """Where the project's assets and settings are, the folders that its packages mount included."""
    mounted = (_mounted_by(root, f"packages/{name}") for name in cocos.names_in(f"{root}/packages"))
    return ["assets", "settings", *filter(None, mounted)]


def _mounted_by(root: str, package: str) -> str | None:
    try:
        mount = as_json(read_bytes(f"{root}/{package}/package.json"))["runtime-resource"]["path"]
    except (InputError, *WRONG_SHAPE):
        return None
    return os.path.normpath(f"{package}/{mount}").replace(os.sep, "/")
