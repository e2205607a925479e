"""Finds a Unity project and tells its files from others. Every run imports this, so it stays small."""

import os

from dclint.files.decode import as_json
from dclint.files.disk import read_bytes
from dclint.model.text import WRONG_SHAPE, InputError
from dclint.model.traits import Traits

TRAITS = Traits("unity", default_platform="native", assets_folder="Assets")
SCENES = (".unity", ".scene")  # the second in Tuanjie
DOCUMENTS = (*SCENES, ".prefab")
MODELS = (".fbx", ".obj", ".dae", ".3ds", ".blend", ".gltf", ".glb")
FONTS = (".ttf", ".otf", ".ttc", ".dfont")
ATLASES = (".spriteatlas", ".spriteatlasv2")
INPUTS = (".meta", ".mat", ".asset", ".shader", ".cs", *ATLASES, *MODELS)
GENERATED = ("library", "temp", "build", "builds", "logs", "obj")  # what Unity writes beside Assets, in lower case

_TAGS = (b"tag:unity3d.com", b"tag:yousandi.cn")  # Unity's and Tuanjie's
_FOLDERS = ("Assets", "ProjectSettings", "Packages")
_VERSION_OFFSETS = (20, 48)  # of the editor's version in a binary file, before and since Unity 2020


def find_root(path: str) -> str | None:
    """The project around a path. For a package outside any: the project nearby that uses it, or else the package."""
    lineage = [path]
    while os.path.dirname(lineage[-1]) != lineage[-1]:
        lineage.append(os.path.dirname(lineage[-1]))
    if project := next(filter(_is_project, lineage), None):
        return project
    for folder in lineage:
        if os.path.basename(folder) == "Assets" and not os.path.exists(f"{folder}.meta"):
            return os.path.dirname(folder)
        if _is_package(folder):
            return _user_of(folder) or folder
    return None


def folders(root: str) -> list[str]:
    if not os.path.isdir(os.path.join(root, "Assets")):
        return [""]
    local = {os.path.relpath(package, root).replace(os.sep, "/") for package in _local_packages(root)}
    return [*_FOLDERS, *sorted(folder for folder in local if folder.partition("/")[0] not in _FOLDERS)]


def recognises(head: bytes) -> bool:
    return any(tag in head[:200] for tag in _TAGS) or b"\n--- !u!" in b"\n" + head or is_binary(head)


def is_binary(head: bytes) -> bool:
    versions = (head[offset : offset + 6] for offset in _VERSION_OFFSETS)
    return head[:1] == b"\0" and any(version[:1].isdigit() and b"." in version for version in versions)


def _is_project(folder: str) -> bool:
    return os.path.isdir(os.path.join(folder, "ProjectSettings")) and os.path.isdir(os.path.join(folder, "Assets"))


def _is_package(folder: str) -> bool:
    try:
        return b"fileFormatVersion" in read_bytes(os.path.join(folder, "package.json.meta"))
    except InputError:
        return False


def _local_packages(root: str) -> list[str]:
    """The packages that the project's manifest takes from a folder on disk."""
    try:
        sources = as_json(read_bytes(os.path.join(root, "Packages", "manifest.json")))["dependencies"].values()
        paths = [source.removeprefix("file:") for source in sources if source.startswith("file:")]
    except (InputError, *WRONG_SHAPE):
        return []
    return [os.path.normpath(os.path.join(root, "Packages", path)) for path in paths]


def _user_of(package: str) -> str | None:
    from glob import escape, glob

    beside = escape(os.path.dirname(package))
    projects = sorted(found for depth in ("*", "*/*") for found in glob(f"{beside}/{depth}/ProjectSettings"))
    return next((root for root in map(os.path.dirname, projects) if package in _local_packages(root)), None)
