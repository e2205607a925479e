"""Images that another asset cuts up: fonts, sprite sheets, skeletons, particle effects and tile maps."""

import posixpath
import re
from collections.abc import Iterator

from dclint.engines.cocos.assets.index import Index

# A .meta of these kinds names its image by uuid.
_METAS = (".fnt.meta", ".labelatlas.meta", ".plist.meta", ".json.meta", ".skel.meta", ".tmx.meta")
_UUID = re.compile(rb'"(?:(?:raw)?[tT]extureUuid|spriteFrameUuid)"\s*:\s*"([^"]+)|"textures"\s*:\s*\[([^\]]*)')
# A file of these kinds names its image by path.
_FILES = (".atlas", ".atlas.txt", ".fnt", ".tmx", ".tsx", "_tex.json", ".plist")
_IMAGE = rb"([^\"<>\r\n]+\.(?:png|jpe?g|webp))"
_FIELD = re.compile(rb'(?:source=|file=|"imagePath"\s*:\s*)"' + _IMAGE + rb"|extureFileName</key>\s*<string>" + _IMAGE)
_PAGE_LINE = re.compile(rb"^" + _IMAGE + rb"\s*$", re.MULTILINE)


def cut_images(index: Index) -> Iterator[tuple[str, str]]:
    """The path of each such image, and that of the asset which uses it."""
    for meta, uuids in index.tree.survey("cocos-image-uuids", _METAS, _uuids_in).items():
        images = filter(None, map(index.path, uuids))
        yield from ((image, meta.removesuffix(".meta")) for image in images)
    for path, names in index.tree.survey("cocos-image-names", _FILES, _names_in).items():
        folder = posixpath.dirname(path)
        for name in names:
            yield posixpath.normpath(posixpath.join(folder, name)), path
            yield posixpath.join(folder, posixpath.basename(name)), path  # the editor also looks beside the file


def _uuids_in(data: bytes) -> list[str]:
    found = b",".join(single or several for single, several in _UUID.findall(data))
    return sorted(set(re.findall(r"[\w@-]+", found.decode(errors="replace"))))


def _names_in(data: bytes) -> list[str]:
    names = [field or particle for field, particle in _FIELD.findall(data)]
    if b"filter:" in data or b"size:" in data:  # Spine's .atlas
        names += _PAGE_LINE.findall(data)
    return sorted({name.decode("utf-8-sig", errors="replace").strip().replace("\\", "/") for name in names})
