"""Adds Sorting2D components, so that like draws with like across parents."""

from binascii import b2a_base64
from collections.abc import Callable, Hashable, Iterator, Sequence

from dclint.engines.cocos.drawing import ROOTS, Drawing
from dclint.engines.cocos.safety.footprints import ANYWHERE, Footprints, footprints_of
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.ui.renderers import renderer_of
from dclint.engines.cocos.ui.sorting import SORTING_2D
from dclint.files.cache import digest
from dclint.fix.levels import Unit, assign_levels
from dclint.fix.reorder import merge_key
from dclint.fix.workspace import Edits
from dclint.model.item import Item
from dclint.model.node import Node
from dclint.model.precedence import precedence

Origin = tuple[str, int]
_SORTABLE = (
    "cc.Sprite",
    "cc.Label",
    "cc.Graphics",
    "sp.Skeleton",
    "dragonBones.ArmatureDisplay",
    "cc.ParticleSystem2D",
)


def sort_across_parents(drawing: Drawing, items: Sequence[Item], edits: Edits, own_only: bool) -> list[Item]:
    """Gives the items in their new order. Hidden nodes get their place too, for when they are shown."""
    drawn: dict[Node, list[Item]] = {}
    for item in items:
        if item.ordered:
            drawn.setdefault(item.node, []).append(item)
    if any(node.typed[SORTING_2D].data.get("_sortingLayer") for node in drawing.nodes if SORTING_2D in node.typed):
        return list(items)  # someone is already sorting by layer
    footprints = footprints_of(drawing)
    if footprints is None:
        return list(items)
    order: list[Item] = []
    levels: dict[Origin, int] = {}
    for stretch in _stretches(drawing):
        units = []
        for node in stretch:
            keys = {merge_key(drawing, item) for item in drawn.get(node, ())}
            key: Hashable = None if not keys else keys.pop() or node if len(keys) == 1 else node
            level = levels.get(_origin(node), _saved_level(node))
            pinned = _origin(node) in levels or not _can_take_one(node, drawing.draw_list.path if own_only else None)
            units.append(Unit(_origin(node), key, level, pinned))
        chosen = assign_levels(units, _overlaps(stretch, footprints))
        for node, unit in zip(stretch, units, strict=True):
            if unit.origin not in levels and chosen[unit.origin] != unit.level:
                _add_component(node, chosen[unit.origin], edits)
            levels[_origin(node)] = chosen[unit.origin]
        order += [
            item for node in sorted(stretch, key=lambda node: levels[_origin(node)]) for item in drawn.get(node, ())
        ]
    return order


def keeps_what_covers_what(before: Drawing) -> Callable[[Drawing], bool]:
    """The test for a drawing of the same tree with other Sorting2D components."""
    footprints = footprints_of(before)
    if footprints is None:
        return lambda after: False
    place = {node: number for number, node in enumerate(before.root.walk(hidden_too=True))}
    covering = [
        (place[stretch[first]], place[node])
        for stretch in _stretches(before)
        for node, firsts in zip(stretch, _overlaps(stretch, footprints), strict=True)
        for first in firsts
    ]

    def holds(after: Drawing) -> bool:
        levels = list(map(_saved_level, after.root.walk(hidden_too=True)))
        return all((levels[under], under) < (levels[over], over) for under, over in covering)

    return holds


def _stretches(drawing: Drawing) -> Iterator[list[SceneNode]]:
    """The nodes that can be seen, between the edges of Masks and render roots, in draw order."""
    stretch: list[SceneNode] = []
    pending: list[SceneNode | None] = [None, drawing.root]
    while pending:
        node = pending.pop()
        is_mask = node is not None and node.enabled("cc.Mask") is not None
        if node is None or is_mask or any(kind in node.typed for kind in ROOTS):
            yield sorted(stretch, key=_saved_level)
            stretch = []
            pending += [None] if node else []
        if node:
            if not is_mask and (renderer_of(node) or "cc.RichText" in node.typed):
                stretch.append(node)
            pending += node.children[::-1]


def _overlaps(stretch: list[SceneNode], footprints: Footprints) -> list[set[int]]:
    earlier: list[set[int]] = [set() for _ in stretch]
    precedence(enumerate(footprints.marks[node].seen or ANYWHERE for node in stretch), earlier)
    return earlier


def _origin(node: SceneNode) -> Origin:
    return node.file, node.entry


def _saved_level(node: SceneNode) -> int:
    sorter = node.enabled(SORTING_2D)
    return int(sorter.data.get("_sortingOrder", 0)) if sorter else 0


def _can_take_one(node: SceneNode, only_in: str | None) -> bool:
    renderer, saved = renderer_of(node), node.scope.document.entries[node.entry]
    if renderer is None or renderer.type not in _SORTABLE or renderer.entry < 0 or renderer.scope is not node.scope:
        return False
    is_free = SORTING_2D not in node.typed and "cc.RichText" not in node.typed and bool(saved.get("_components"))
    return is_free and only_in in (None, node.file) and bool(node.scope.document.data)


def _add_component(node: SceneNode, level: int, edits: Edits) -> None:
    """New entries go at the end of the file, so every `__id__` stays."""
    text, in_scene = edits.of(node.file), node.scope.document.is_scene
    seed = digest(f"{node.file} {node.entry} {node.key}".encode(errors="replace"))
    id = seed[:2] + b2a_base64(bytes.fromhex(seed[2:])).decode()[:20]
    info = None if in_scene else {"__id__": text.append([], {"__type__": "cc.CompPrefabInfo", "fileId": id})}
    component = {
        "__type__": SORTING_2D,
        "_name": "",
        "_objFlags": 0,
        "node": {"__id__": node.entry},
        "_enabled": True,
        "__prefab": info,
        "_sortingLayer": 0,
        "_sortingOrder": level,
        "_id": id if in_scene else "",
    }
    text.append([node.entry, "_components"], {"__id__": text.append([], component)})
