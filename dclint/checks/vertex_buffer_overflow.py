"""Batches that end because a vertex buffer is full."""

from collections.abc import Iterator
from itertools import pairwise

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.model.change import Enlarge
from dclint.model.intent import ResizeVertexBuffers
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    draw_list, buffer = inspection.draw_list, inspection.draw_list.vertex_buffer
    if buffer is None or not draw_list.items:
        return
    enough = min(buffer.max_kb, -(-buffer.vertices * buffer.vertex_bytes // 1024))
    advice = Text("vertex-buffer-overflow.raise", kb=enough)
    enlarge = Remedy.of(Step("set", advice, [Enlarge(enough)], intent=ResizeVertexBuffers(enough)))
    if buffer.kb > buffer.max_kb:
        message = Text("vertex-buffer-overflow.too-high", kb=buffer.kb, most=buffer.max_kb)
        lower = Remedy.of(Step("set", Text("vertex-buffer-overflow.lower", most=buffer.max_kb)))
        yield Suggestion(draw_list.root, message, [lower], always=True, standalone=True, about="too-high")
    elif enough > buffer.kb:
        capacity = buffer.kb * 1024 // buffer.vertex_bytes
        if items := [item for item in draw_list.items if item.vertices > capacity]:
            nodes = nodes_of(items)
            message = Text("vertex-buffer-overflow.too-large", nodes=nodes, capacity=capacity)
            yield Suggestion(nodes[0], message, [enlarge], nodes[1:], items, always=True, about="too-large")
        elif items := [
            item for before, item in pairwise(draw_list.items) if item.vertices and before.buffer != item.buffer
        ]:
            nodes = nodes_of(items)
            message = Text("vertex-buffer-overflow.full", nodes=nodes, vertices=buffer.vertices, capacity=capacity)
            yield Suggestion(nodes[0], message, [enlarge], nodes[1:], items, about="full")
