"""What scripts do with images that an atlas would break."""

from collections.abc import Mapping
from typing import NamedTuple

from dclint.files.tree import Tree


class TextureLoad(NamedTuple):
    line: int
    path: str = ""  # in a bundle
    is_whole_path: bool = False  # False when it is only the beginning, which may be empty
    is_from_resources: bool = False  # False when it may be from any bundle


class ScriptFacts(NamedTuple):
    loads: list[TextureLoad]
    handling: list[list[str]]  # the words of each line that reads a frame's texture, or gives a Sprite a material
    names: list[str]  # its strings, which may name the nodes that those lines act on
    asks_atlas: bool  # for a frame by its name
    bases: dict[str, str]  # by class, where a class could hand its handling down or inherit some


def script_facts(tree: Tree) -> dict[str, ScriptFacts]:
    """By path, for the scripts that have any."""
    found = tree.survey("cocos-image-scripts", (".ts", ".js"), _facts_in)
    paths = sorted(path for path in found if found[path] and not path.endswith(".d.ts"))
    return {path: _restored(ScriptFacts(*found[path])) for path in paths}


def handlers_among(scripts: Mapping[str, ScriptFacts]) -> dict[str, ScriptFacts]:
    """By path: those that handle textures, and those that extend one that does, with its facts."""
    handlers = {path: facts for path, facts in scripts.items() if facts.handling}
    fresh = dict(handlers)
    while fresh:
        by_class = {name: handlers[path] for path in fresh for name in scripts[path].bases}
        fresh = {
            path: by_class[base]
            for path, facts in scripts.items()
            for base in facts.bases.values()
            if base in by_class and path not in handlers
        }
        handlers |= fresh
    return handlers


def _restored(facts: ScriptFacts) -> ScriptFacts:
    """The cache gives plain lists back."""
    return facts._replace(loads=[TextureLoad(*load) for load in facts.loads])


def _facts_in(data: bytes) -> ScriptFacts | None:
    from dclint.engines.cocos.atlases.script_reading import facts_in

    return facts_in(data)
