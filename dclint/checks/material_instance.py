"""Renderers with a private copy of their material."""

from collections.abc import Hashable, Iterator
from itertools import groupby

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.moves import closing
from dclint.checks.shared.runs import BY_INSTANCE
from dclint.model.assets import Material
from dclint.model.change import Swap
from dclint.model.draw_list import ScriptCopy
from dclint.model.item import Instance, Item
from dclint.model.node import Node
from dclint.model.place import Place
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    if any(item.instance for item in inspection.items):
        yield from _saved(inspection)
    if inspection.draw_list.script_copies:
        yield from _scripted(inspection)


def _saved(inspection: Inspection) -> Iterator[Suggestion]:
    """Every remedy keeps the blending: a shared material that blends alike, and a move out of the run."""
    shared: dict[Hashable, Material] = {}
    for split in inspection.splits:
        if split.culprit == BY_INSTANCE:
            suggestion = _share(split.blamed, shared)
            share, moves = suggestion.remedies[0], closing(inspection, split)
            both = [Remedy([*share.steps, *move.steps]) for move in moves]
            yield suggestion._replace(
                remedies=[*moves, *both],
                related=[*suggestion.related, split.before.items[-1].node, split.after.items[0].node],
                always=False,
                across_overlap=True,
                aside=Text("material-instance.or-default") if share.advice.key.endswith("blend") else None,
            )
    for stretch in inspection.stretches:
        for instance, neighbours in groupby((run.items[0] for run in stretch), lambda item: item.instance):
            if instance:
                yield _share(list(neighbours), shared)


def _share(items: list[Item], shared: dict[Hashable, Material]) -> Suggestion:
    swapped = [
        item._replace(instance=None, material=shared.setdefault(item.instance.shared, Material("", "shared material")))
        for item in items
        if item.instance
    ]
    nodes, cause = nodes_of(items), items[0].instance.cause if items[0].instance else ""
    remedy = Remedy.of(Step("set", Text(f"material-instance.share-{cause}"), [Swap(swapped)], nodes))
    return Suggestion(
        nodes[0], Text(f"material-instance.{cause}", nodes=nodes), [remedy], nodes[1:], items, always=True
    )


def _scripted(inspection: Inspection) -> Iterator[Suggestion]:
    """The saved count holds no script's copy, so the cost is what making the copy would add."""
    drawn: dict[Node, list[Item]] = {}
    for item in inspection.items:
        drawn.setdefault(item.node, []).append(item)
    by_line: dict[Place, list[ScriptCopy]] = {}
    for copy in inspection.draw_list.script_copies:
        if copy.renderer in drawn:
            by_line.setdefault(copy.place, []).append(copy)
    for place, copies in by_line.items():
        nodes, expression = list(dict.fromkeys(copy.renderer for copy in copies)), copies[0].expression
        items = [item for node in nodes for item in drawn[node]]
        copied = Swap([item._replace(instance=Instance("script", None)) for item in items])
        yield Suggestion(
            nodes[0],
            Text("material-instance.script", nodes=nodes, path=place.path, line=place.line, expression=expression),
            [Remedy.of(Step("edit", Text("material-instance.share-script", expression=expression), file=place.path))],
            nodes[1:],
            items,
            always=True,
            cost=-inspection.recount.price([copied]).saving,
            likely=True,
            source=place,
        )
