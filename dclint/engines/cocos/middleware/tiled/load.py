"""Builds the child nodes that a TiledMap makes on load. Saved children of the same names are taken over."""

import math
import re

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.middleware.reading import companion, content, read_once
from dclint.engines.cocos.middleware.tiled.layer import TILED_MAP, UNREADABLE, Tiles, frame_of
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.ui.painter import Painter
from dclint.formats.tiled.model import ImageLayer, Layer, MapObject, ObjectGroup, TileLayer, TileMap

Pair = tuple[float, float]

_OBJECT_NAME = re.compile(r"(img|text)\d+")
_SHRINK = 2


def load_tiled_map(component: Component, painter: Painter) -> None:
    node, uuid = component.node, component.uuid("_tmxFile")
    if uuid is None:
        return
    tile_map = read_once(painter, TILED_MAP, uuid, lambda: _read(painter.library, uuid))
    if tile_map is None:
        node.add_child("(missing map)").add_component("cc.TiledLayer", tiles=UNREADABLE)
        return
    anchor = _ensure(node, "cc.UITransform").data.get("_anchorPoint") or {}
    (width, height), anchor_x, anchor_y = tile_map.size, anchor.get("x", 0.5), anchor.get("y", 0.5)
    _shape(node, tile_map.size, (anchor_x, anchor_y))
    layers = {layer.name: layer for layer in tile_map.layers}
    for layer, child in zip(layers.values(), _children(node, list(layers)), strict=True):
        child.read({**child.data, "_active": layer.visible})
        if isinstance(layer.content, TileLayer):
            _shape(child, tile_map.size, (anchor_x, anchor_y))
            culled = bool(component.data.get("_enableCulling", True))
            _ensure(child, "cc.TiledLayer").set(tiles=Tiles(tile_map, layer.content, layer.offset, culled))
            if not painter.has_whole_tile_layers:
                child.children = []  # a layer draws only the nodes that a script hands to addUserNode
            continue
        left, top = layer.offset[0] - width * anchor_x, layer.offset[1] + height * (1 - anchor_y)
        size = (layer.content.width, layer.content.height) if isinstance(layer.content, ImageLayer) else tile_map.size
        _shape(child, size, (0.5, 0.5))
        child.read({**child.data, "_lpos": {"x": left + size[0] / 2, "y": top - size[1] / 2}})
        if isinstance(layer.content, ImageLayer):
            _show(child, layer, "cc.Sprite", _spriteFrame={"__uuid__": frame_of(layer.content.image, painter.library)})
        else:
            _fill_group(child, tile_map, layer, layer.content, painter.library)


def _read(library: Library, uuid: str) -> TileMap:
    from dclint.formats.tiled.tmx import read_tmx

    path = library.index.asset(uuid).path
    return read_tmx(path, content(library, path), lambda tileset: companion(library, tileset))


def _children(parent: SceneNode, names: list[str]) -> list[SceneNode]:
    """The children with these names, made where missing and put first."""
    saved = {child.name: child for child in reversed(parent.children)}
    named = [saved.get(name) or parent.add_child(name) for name in names]
    parent.children = list(dict.fromkeys([*named, *parent.children]))
    return named


def _ensure(node: SceneNode, type: str) -> Component:
    return node.typed.get(type) or node.add_component(type)


def _shape(node: SceneNode, size: Pair, anchor: Pair) -> None:
    _ensure(node, "cc.UITransform").set(
        _contentSize={"width": size[0], "height": size[1]}, _anchorPoint={"x": anchor[0], "y": anchor[1]}
    )


def _show(node: SceneNode, layer: Layer, type: str, **fields: object) -> None:
    _ensure(node, type).set(**fields, **({} if layer.opacity else {"_color": {"a": 0}}))


def _fill_group(group: SceneNode, tile_map: TileMap, layer: Layer, objects: ObjectGroup, library: Library) -> None:
    _ensure(group, "cc.TiledObjectGroup")
    drawn = {
        f"{'img' if each.gid else 'text'}{each.id}": each
        for each in objects.objects
        if tile_map.tileset(each.gid) or (each.text is not None and not each.gid)
    }
    group.children = [
        child for child in group.children if child.name in drawn or not _OBJECT_NAME.fullmatch(child.name)
    ]
    for each, node in zip(drawn.values(), _children(group, list(drawn)), strict=True):
        (x, y), half_turn = _position(tile_map, each), math.radians(-each.rotation) / 2
        rotation = {"z": math.sin(half_turn), "w": math.cos(half_turn)}
        node.read(
            {**node.data, "_active": each.visible, "_layer": group.layer, "_lpos": {"x": x, "y": y}, "_lrot": rotation}
        )
        if tileset := tile_map.tileset(each.gid):
            size = each.width or tileset.tile_width, each.height or tileset.tile_height
            _shape(node, size, (0.5 if tile_map.isometric else 0, 0))
            _show(node, layer, "cc.Sprite", _spriteFrame={"__uuid__": frame_of(tileset.image, library)})
        else:
            _shape(node, (each.width, each.height), (0, 1))
            _show(node, layer, "cc.Label", _string=each.text, _overflow=_SHRINK)


def _position(tile_map: TileMap, each: MapObject) -> Pair:
    """From the middle of the map."""
    (width, height), (step_x, step_y) = tile_map.size, tile_map.step
    if not tile_map.isometric:
        return each.x - width / 2, height / 2 - each.y
    column, row = each.x / (2 * step_y), each.y / (2 * step_y)
    return step_x * (tile_map.cells[1] + column - row) - width / 2, height / 2 - step_y * (column + row)
