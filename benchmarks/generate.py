"""Large projects for the benchmarks, made from the demo so that their files are as the editor saves them."""

import json
import shutil
import uuid
from pathlib import Path
from typing import Any

DEMO = Path(__file__).resolve().parent.parent / "fixtures/demo"
_FILES_PER_FOLDER = 25


def many_assets(project: Path, metas: int, screens: int) -> Path:
    """The demo with further images and copies of its shop. Gives the shop."""
    shutil.copytree(DEMO, project, ignore=shutil.ignore_patterns(".dclint_cache"))
    shop, image = project / "assets/prefabs/Shop.prefab", next(project.rglob("coin.png"))
    images = metas - len(list(project.rglob("*.meta"))) - screens + 1
    for number, source in enumerate([*[shop] * (screens - 1), *[image] * images]):
        copy = project / f"assets/more/{number // _FILES_PER_FOLDER}/{number}{source.suffix}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
        meta = Path(f"{source}.meta").read_text(encoding="utf-8")
        Path(f"{copy}.meta").write_text(meta.replace(json.loads(meta)["uuid"], str(uuid.UUID(int=number))), "utf-8")
    return shop


def long_scene(project: Path, nodes: int) -> Path:
    """A grid of sprites under one parent, with a Graphics for every tenth."""
    shutil.copytree(DEMO, project, ignore=shutil.ignore_patterns(".dclint_cache"))
    frame = json.loads(next(project.rglob("coin.png.meta")).read_bytes())["uuid"] + "@f9941"
    entries: list[dict[str, Any]] = [
        {"__type__": "cc.SceneAsset", "scene": {"__id__": 1}},
        {"__type__": "cc.Scene", "_children": [{"__id__": 2}]},
        {"__type__": "cc.Node", "_name": "Canvas", "_children": [], "_components": [{"__id__": 3}]},
        {"__type__": "cc.Canvas"},
    ]
    for number in range(nodes):
        at = len(entries)
        entries[2]["_children"].append({"__id__": at})
        owned = {"node": {"__id__": at}, "_enabled": True}
        node: dict[str, Any] = {"__type__": "cc.Node", "_name": f"Cell{number}", "_id": f"cell{number}"}
        node["_parent"] = {"__id__": 2}
        node["_components"] = [{"__id__": at + 1}, {"__id__": at + 2}]
        node["_lpos"] = {"__type__": "cc.Vec3", "x": number % 200 * 50, "y": number // 200 * 50, "z": 0}
        size = {"__type__": "cc.UITransform", "_contentSize": {"__type__": "cc.Size", "width": 40, "height": 40}}
        renderer = {"__type__": "cc.Sprite", "_spriteFrame": {"__uuid__": frame}}
        entries += [node, size | owned, ({"__type__": "cc.Graphics"} if number % 10 == 5 else renderer) | owned]
    scene = project / "assets/Long.scene"
    scene.write_text(json.dumps(entries, indent=2), encoding="utf-8")
    return scene
