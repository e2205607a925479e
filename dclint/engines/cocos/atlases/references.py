"""What the entries of one scene or prefab refer to, hidden nodes included."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from dclint.engines.cocos.scene.document import Document, Entry

_NODES = ("cc.Node", "cc.Scene", "cc.PrivateNode")
_BOOKKEEPING = ("node", "__prefab", "clickEvents", "checkEvents")
_PLAYERS = ("cc.Animation", "cc.AnimationComponent")


class Held(NamedTuple):
    assets: set[str]
    nodes: set[int]  # those that it refers to, or whose components it does


class References:
    def __init__(self, document: Document) -> None:
        self.entries = document.entries
        self.components = [entry for entry in self.entries if _id_in(entry.get("node")) is not None]

    def held_by(self, holder: Entry, fields: Iterable[str] | None = None) -> Held:
        """Follows the objects that only this component holds, but not other nodes and components."""
        held = Held(set(), set())
        pending = [holder[field] for field in fields or holder if field not in _BOOKKEEPING]
        followed: set[int] = set()
        while pending:
            value = pending.pop()
            if isinstance(value, list):
                pending += value
            elif not isinstance(value, dict):
                continue
            elif "__uuid__" in value:
                held.assets.add(value["__uuid__"])
            elif (number := _id_in(value)) is None:
                pending += value.values()
            elif (node := self._node_of(number)) is not None:
                held.nodes.add(node)
            elif number not in followed:
                followed.add(number)
                pending.append(self.entries[number])
        return held

    def assets_for(self, node: int) -> set[str]:
        """All that the node's renderer may be given: by its components, by those that refer to it, and by clips."""
        assets = set(self._assets_by_node.get(node, ()))
        for ancestor in self._lineage(node):
            assets |= self._clips_by_node.get(ancestor, set())
        return assets

    def nodes_named(self, names: Iterable[str]) -> set[int]:
        wanted = set(names)
        return {number for number, entry in enumerate(self.entries) if _is_node(entry) and entry.get("_name") in wanted}

    def file_ids_on(self, node: int) -> list[str]:
        """The ids by which the overrides of a prefab instance reach the node's components."""
        return [file_id for file_id, owner in self.node_by_file_id.items() if owner == node]

    @cached_property
    def node_by_file_id(self) -> dict[str, int]:
        infos = [(self._entry(component.get("__prefab")), component["node"]["__id__"]) for component in self.components]
        return {info["fileId"]: node for info, node in infos if "fileId" in info}

    def overrides(self) -> Iterator[tuple[str, set[str]]]:
        """The file id of each override's target, and the assets that it sets."""
        for entry in self.entries:
            if entry.get("__type__") == "CCPropertyOverrideInfo" and isinstance(entry.get("value"), dict | list):
                target = self._entry(entry.get("targetInfo")).get("localID")
                if target:
                    yield target[-1], self.held_by(entry, ["value"]).assets

    @cached_property
    def _assets_by_node(self) -> dict[int, set[str]]:
        found: dict[int, set[str]] = {}
        for component in self.components:
            held = self.held_by(component)
            for node in {component["node"]["__id__"], *held.nodes}:
                found.setdefault(node, set()).update(held.assets)
        return found

    @cached_property
    def _clips_by_node(self) -> dict[int, set[str]]:
        players = [component for component in self.components if component.get("__type__") in _PLAYERS]
        return {player["node"]["__id__"]: self.held_by(player).assets for player in players}

    def _lineage(self, node: int | None) -> set[int]:
        found: set[int] = set()
        while node is not None and node not in found:
            found.add(node)
            node = _id_in(self.entries[node].get("_parent"))
        return found

    def _node_of(self, number: int) -> int | None:
        entry = self.entries[number]
        return number if _is_node(entry) else _id_in(entry.get("node"))

    def _entry(self, reference: Any) -> Entry:
        number = _id_in(reference)
        return {} if number is None else self.entries[number]


def _id_in(reference: Any) -> int | None:
    return reference.get("__id__") if isinstance(reference, dict) else None


def _is_node(entry: Entry) -> bool:
    return entry.get("__type__") in _NODES
