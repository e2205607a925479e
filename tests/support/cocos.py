"""Writes small Cocos Creator projects, in the layout that the editor saves."""

import json
import struct
import uuid
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from dclint import api
from dclint.engines.cocos.assets.database import class_of_uuid

UI_2D, DEFAULT = 1 << 25, 1 << 30
BOX = "1263d74c-8167-4928-91a6-4e2672411f47@a804a"
SPHERE = "1263d74c-8167-4928-91a6-4e2672411f47@17020"
SPRITE_EFFECT = "60f7195c-ec2a-45eb-ba94-8955f60e81d0"
STANDARD_EFFECT = "c8f66d17-351a-48da-a12c-0212d28575c4"
NONE, BITMAP, CHAR = range(3)


@dataclass
class Node:
    name: str
    components: list
    children: list
    fields: dict = field(default_factory=dict)


@dataclass
class Instance:
    """`overrides` maps (fileId, property) to a value. A fileId is a node's name, or `name.Type` for a component."""

    prefab: dict
    name: str
    overrides: dict


@dataclass
class Ref:
    """The node of this name, or its component of this type."""

    node: str
    type: str = ""


def ref(id):
    return {"__uuid__": id}


def component(type, **fields):
    return {"__type__": type if "." in type or len(type) == 23 else f"cc.{type}", **fields}


def node(name, *parts, x=0, y=0, size=(40, 40), **fields):
    components = [component("UITransform", _contentSize={"width": size[0], "height": size[1]})] if size else []
    components += [part for part in parts if isinstance(part, dict)]
    children = [part for part in parts if not isinstance(part, dict)]
    return Node(name, components, children, {"_lpos": {"x": x, "y": y, "z": 0}, "_layer": UI_2D, **fields})


def _renderer(type, defaults, name, parts, fields):
    placing = {
        key: fields.pop(key) for key in ("x", "y", "size", "_active", "_layer", "_lscale", "_lrot") if key in fields
    }
    return node(name, component(type, **defaults | fields), *parts, **placing)


def sprite(name, frame, *parts, **fields):
    return _renderer("Sprite", {"_spriteFrame": frame}, name, parts, fields)


def label(name, *parts, text="Hi", mode=NONE, **fields):
    defaults = {"_string": text, "_cacheMode": mode, "_fontSize": 20, "_lineHeight": 24}
    return _renderer("Label", defaults, name, parts, fields)


def mask(name, *parts, **placing):
    return node(name, component("Mask", _type=0), component("Graphics"), *parts, **placing)


def mesh(name, *materials, shape=BOX, **fields):
    renderer = component("MeshRenderer", _mesh=ref(shape), _materials=list(materials), **fields)
    return node(name, renderer, size=None, _layer=DEFAULT)


def camera(name="Camera", visibility=UI_2D | DEFAULT, **fields):
    return node(name, component("Camera", _visibility=visibility, **fields), size=None)


def canvas(*children, name="Canvas"):
    own = component("Canvas", _cameraComponent=Ref(f"{name}Camera", "cc.Camera"))
    return node(name, own, camera(f"{name}Camera"), *children, size=(1280, 720))


def row(*nodes, step=100):
    """Side by side, so that none overlaps another."""
    for number, each in enumerate(nodes):
        if isinstance(each, Instance):
            each.overrides[each.prefab["root"], "_lpos"] = {"x": number * step, "y": 0, "z": 0}
        else:
            each.fields["_lpos"]["x"] = number * step
    return nodes


def instance(prefab, name, overrides=None):
    return Instance(prefab, name, {(prefab["root"], "_name"): name, **(overrides or {})})


class _Document:
    def __init__(self, head, in_scene):
        self.entries, self.in_scene, self.named = [head], in_scene, {}

    def add(self, entry):
        self.entries.append(entry)
        return {"__id__": len(self.entries) - 1}

    def tree(self, root, type="cc.Node"):
        pending = [(root, {"_children": []}, None)]
        while pending:
            each, parent, parent_ref = pending.pop()
            entry = {"__type__": type if each is root else "cc.Node", "_parent": parent_ref}
            me = self.add(entry)
            parent["_children"].append(me)
            if isinstance(each, Instance):
                self._instance(each, entry)
            else:
                self._node(each, entry, me)
                pending += [(child, entry, me) for child in reversed(each.children)]
        return json.dumps(self.entries, indent=2, ensure_ascii=False, default=lambda to: self.named[to.node, to.type])

    def _node(self, each, entry, me):
        self.named[each.name, ""] = me
        entry |= {"_name": each.name, "_children": [], "_components": [], **each.fields}
        for fields in each.components:
            saved = {**fields, "node": me}
            entry["_components"].append(self.add(saved))
            self.named[each.name, saved["__type__"]] = entry["_components"][-1]
            if not self.in_scene:
                file_id = f"{each.name}.{saved['__type__'].removeprefix('cc.')}"
                saved["__prefab"] = self.add({"__type__": "cc.CompPrefabInfo", "fileId": file_id})
        if self.in_scene:
            entry["_id"] = f"id-{each.name}"
        else:
            entry["_prefab"] = self.add({"__type__": "cc.PrefabInfo", "fileId": each.name})

    def _instance(self, each, entry):
        overrides = [
            self.add(
                {
                    "__type__": "CCPropertyOverrideInfo",
                    "targetInfo": self.add({"__type__": "cc.TargetInfo", "localID": target.split(">")}),
                    "propertyPath": path.split("."),
                    "value": value,
                }
            )
            for (target, path), value in each.overrides.items()
        ]
        use = self.add({"__type__": "cc.PrefabInstance", "fileId": each.name, "propertyOverrides": overrides})
        entry["_prefab"] = self.add({"__type__": "cc.PrefabInfo", "asset": ref(each.prefab["uuid"]), "instance": use})


class Game:
    def __init__(self, root, version="3.8.5"):
        self.root = Path(root)
        (self.root / "assets").mkdir(parents=True, exist_ok=True)
        self.write("package.json", json.dumps({"creator": {"version": version}}))

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    @staticmethod
    def uuid_of(path):
        return str(uuid.uuid5(uuid.NAMESPACE_URL, path))

    def asset(self, path, importer, content, subs=None, **settings):
        meta = {"importer": importer, "uuid": self.uuid_of(path), "subMetas": subs or {}, "userData": settings}
        text, file = json.dumps(meta, indent=2), self.root / f"assets/{path}.meta"
        if not file.is_file() or file.read_bytes() != text.encode():  # a second save changes the asset alone
            self.write(f"assets/{path}.meta", text)
        self.write(f"assets/{path}", content)
        return self.uuid_of(path)

    def image(self, path, size=(32, 32), packable=True, filter="linear"):
        sides = {"width": size[0], "height": size[1], "rawWidth": size[0], "rawHeight": size[1]}
        subs = {
            "6c48a": {"importer": "texture", "userData": {"minfilter": filter, "magfilter": filter}},
            "f9941": {"importer": "sprite-frame", "userData": {**sides, "packable": packable}},
        }
        return ref(f"{self.asset(path, 'image', png(*size), subs)}@f9941")

    def sheet(self, path, size=(1024, 1024)):
        """A frame of a sprite sheet, which is too large for the dynamic atlas and is never a loose image."""
        image = self.image(f"{path}.png", size)["__uuid__"].replace("f9941", "6c48a")
        subs = {"00001": {"importer": "sprite-frame", "name": "one", "userData": {"width": 32, "height": 32}}}
        return ref(f"{self.asset(f'{path}.plist', 'sprite-atlas', '', subs, textureUuid=image)}@00001")

    def atlas(self, folder, **settings):
        self.asset(f"{folder}/auto.pac", "auto-atlas", "{}", **settings)

    def bitmap_font(self, path):
        page = self.image(f"{path}.png")["__uuid__"].partition("@")[0]
        glyphs = {str(ord(each)): {"rect": {"width": 8, "height": 8}} for each in "0123456789"}
        config = {"fontDefDictionary": glyphs}
        return ref(self.asset(f"{path}.fnt", "bitmap-font", "", _fntConfig=config, textureUuid=page))

    def material(self, path, effect=SPRITE_EFFECT, defines=None, **props):
        saved = {"__type__": "cc.Material", "_effectAsset": ref(effect), "_defines": [defines or {}], "_props": [props]}
        return ref(self.asset(f"{path}.mtl", "material", json.dumps(saved, indent=2)))

    def script(self, path, source, **properties):
        return component(class_of_uuid(self.asset(f"{path}.ts", "typescript", source)), **properties)

    def engine_settings(self, sorting=False, **macros):
        modules = {"includeModules": ["2d", *["sorting-2d"] * sorting]}
        self.write(
            "settings/v2/packages/engine.json", json.dumps({"macroConfig": macros, "modules": modules}, indent=2)
        )

    def scene(self, name, *children):
        """With a canvas around the children."""
        return self.bare_scene(name, canvas(*children))

    def bare_scene(self, name, *children, **fields):
        document = _Document({"__type__": "cc.SceneAsset", "scene": {"__id__": 1}}, in_scene=True)
        text = document.tree(Node(Path(name).name, [], list(children), fields), "cc.Scene")
        self.asset(f"{name}.scene", "scene", text)
        return self.root / f"assets/{name}.scene"

    def prefab(self, name, root):
        text = _Document({"__type__": "cc.Prefab", "data": {"__id__": 1}}, in_scene=False).tree(root)
        id = self.asset(f"{name}.prefab", "prefab", text)
        return {"uuid": id, "root": root.name, "path": self.root / f"assets/{name}.prefab"}


def lint(path, **options):
    report = api.lint(path, **{"cache": False, "lang": "en", **options})
    assert not report.errors, report.errors
    (result,) = report.files
    return result


def findings(path, **options):
    return [(each.rule, each.severity, each.extra_draw_calls, each.node) for each in lint(path, **options).findings]


def png(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    pixels = zlib.compress(bytes((1 + -(-width // 8)) * height))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")
