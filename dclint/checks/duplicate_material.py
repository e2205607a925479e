"""Equal materials held as different assets."""

from collections import Counter
from collections.abc import Hashable, Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.model.assets import Material
from dclint.model.change import Swap
from dclint.model.intent import AssignMaterial
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    uses = Counter(item.material for item in inspection.items if item.material.content is not None)
    equals: dict[Hashable, list[Material]] = {}
    for material, _ in uses.most_common():
        equals.setdefault(material.content, []).append(material)
    for kept, *copies in equals.values():
        if copies:
            items = [
                item for item in inspection.items if item.material.content == kept.content and item.material is not kept
            ]
            nodes = nodes_of(items)
            swap = Swap([item._replace(material=kept) for item in items])
            advice = Text("duplicate-material.use-one", kept=kept)
            assign = Step("set", advice, [swap], nodes, AssignMaterial(items, kept), assets=[kept.name])
            yield Suggestion(
                nodes[0],
                Text("duplicate-material.equal", nodes=nodes, copies=copies, kept=kept),
                [Remedy.of(assign)],
                nodes[1:],
                items,
                always=True,
                about=min(material.id for material in (kept, *copies)),
            )
