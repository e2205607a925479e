"""The objects that an attached script can move or give a property block. Static batching does not suit them."""

from collections.abc import Iterable, Iterator

from dclint.engines.unity.assets.library import Library
from dclint.engines.unity.assets.script_effects import Effects
from dclint.engines.unity.scene.objects import Component, GameObject, node_of


def reached_by_scripts(nodes: list[GameObject], library: Library) -> set[GameObject]:
    """`nodes` has parents first. A script that is switched off counts, since another may switch it on."""
    held: set[object] = set()
    names: set[str] = set()
    for script, effects in _scripts(nodes, library):
        if effects.searches_scene:
            return set(nodes)
        names |= effects.names
        held.add(script.node.parent if effects.reaches_parent and script.node.parent else script.node)
        held.update(map(node_of, script.references()))
    reached: set[GameObject] = set()
    for node in nodes:
        if node in held or node.parent in reached or node.name in names or node.fields.get("m_TagString") in names:
            reached.add(node)
    return reached


def _scripts(nodes: Iterable[GameObject], library: Library) -> Iterator[tuple[Component, Effects]]:
    for node in nodes:
        for script in node.components:
            if script.kind != "MonoBehaviour" or script.removed:
                continue
            # Scripts from packages, such as a camera's extra data, are in no checkout and mostly move nothing.
            if (path := library.script_path(script)) and (effects := library.effects(path)).moves_or_sets_blocks:
                yield script, effects
