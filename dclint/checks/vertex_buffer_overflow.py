"""Batches that end because a vertex buffer is full."""

from collections.abc import Iterator
from itertools import pairwise

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.model.remedy import Enlarge, Remedy
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    frame, buffer = inspection.frame, inspection.frame.vertex_buffer
    if buffer is None or not frame.items:
        return
    enough = min(buffer.max_kb, -(-buffer.vertices * buffer.vertex_bytes // 1024))
    enlarge = Remedy([Enlarge(enough)], Text("vertex-buffer-overflow.raise", kb=enough))
    if buffer.kb > buffer.max_kb:
        message = Text("vertex-buffer-overflow.too-high", kb=buffer.kb, most=buffer.max_kb)
        lower = Remedy([], Text("vertex-buffer-overflow.lower", most=buffer.max_kb))
        yield Suggestion(frame.root, message, [lower], always=True, standalone=True, about="too-high")
    elif enough > buffer.kb:
        capacity = buffer.kb * 1024 // buffer.vertex_bytes
        if items := [item for item in frame.items if item.vertices > capacity]:
            nodes = nodes_of(items)
            message = Text("vertex-buffer-overflow.too-large", nodes=nodes, capacity=capacity)
            yield Suggestion(nodes[0], message, [enlarge], nodes[1:], items, always=True, about="too-large")
        elif items := [
            item for before, item in pairwise(frame.items) if item.vertices and before.buffer != item.buffer
        ]:
            nodes = nodes_of(items)
            message = Text("vertex-buffer-overflow.full", nodes=nodes, vertices=buffer.vertices, capacity=capacity)
            yield Suggestion(nodes[0], message, [enlarge], nodes[1:], items, about="full")
