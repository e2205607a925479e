"""Vertex buffers and the dynamic atlas in 2.x."""

from collections.abc import Sequence

from dclint.engines.cocos.allocation import Allocation
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.ui.painter import Load
from dclint.engines.cocos.vertex_buffers import streamed_buffers
from dclint.model.item import LABEL, Item


class Allocation2(Allocation):
    def _buffers(self, items: Sequence[Item], loads: list[Load], buffer_kb: int | None) -> dict[int, int]:
        """Sprites and Labels on 3D nodes fill buffers of their own, which get negative numbers."""
        in_3d = [item for item in items if item.vertices and _is_on_a_3d_node(item)]
        if not in_3d:
            return streamed_buffers(items)
        later = streamed_buffers(in_3d)
        buffers = {item.id: -1 - later.get(item.id, 0) for item in in_3d}
        return buffers | streamed_buffers([item for item in items if item.id not in buffers])

    def _packing_order(self, loads: list[Load]) -> list[int]:
        """Labels take their room when they are enabled, even at opacity 0. Sprites take it when first drawn."""
        labels = [number for number, load in enumerate(loads) if load.item and load.item.kind == LABEL]
        return list(dict.fromkeys([*labels, *self.load_of]))


def _is_on_a_3d_node(item: Item) -> bool:
    return isinstance(item.node, SceneNode) and bool(item.node.data.get("_is3DNode"))
