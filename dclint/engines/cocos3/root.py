"""Recognises Cocos projects and their files. Every run imports this, so it stays small."""

import os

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
ROOT_FILES = ("package.json",)
SCENES = (".scene", ".fire")
DOCUMENTS = (*SCENES, ".prefab")
# Other files that refer to assets by uuid.
INPUTS = (".meta", ".mtl", ".pac", ".effect")


def recognises(head: bytes) -> bool:
    return head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")


def find_root(path: str) -> str | None:
    """The nearest folder with `assets` and a sign of the editor; failing that, the parent of an enclosing `assets`."""
    fallback = None
    folder = path
    while True:
        parent, name = os.path.split(folder)
        if _is_project(folder) and os.path.basename(parent) != "extensions":
            return folder
        if name == "assets":
            fallback = parent
        if parent == folder:
            return fallback
        folder = parent


def _is_project(folder: str) -> bool:
    signs = ("settings", "package.json", "project.json")
    return os.path.isdir(f"{folder}/assets") and any(os.path.exists(f"{folder}/{sign}") for sign in signs)


def folders(root: str) -> list[str]:
    """Where the project's assets and settings are, the folders that extensions mount included."""
    found = ["assets", "settings"]
    for name in sorted(os.listdir(f"{root}/extensions")) if os.path.isdir(f"{root}/extensions") else ():
        try:
            manifest = as_json(read_bytes(f"{root}/extensions/{name}/package.json"))
            mount = manifest["contributions"]["asset-db"]["mount"]["path"]
            found.append(os.path.normpath(f"extensions/{name}/{mount}").replace(os.sep, "/"))
        except (InputError, *WRONG_SHAPE):
            continue
    return found
