"""What one attached script copies, and under which node: from its source, or else from its saved properties."""

import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.screens.prefabs import Prefabs
from dclint.engines.cocos.screens.spawns import ASSIGNS, Spawn, Spawns
from dclint.engines.cocos.screens.views import content_of, is_list, scrolled_contents
from dclint.engines.cocos.scripts.properties import nodes_in
from dclint.engines.cocos.scripts.trace import CHAIN, Trace
from dclint.engines.cocos.scripts.trace import Span as Chain
from dclint.formats.braces import Span
from dclint.model.text import Text

Original = str | SceneNode  # a prefab's path, or a node that serves as a template

_NAME = r"[\w$]+"
_PROPERTY = r"this\.(\w+)(?:\[[^\[\]]*\])?(?:\.data)?!?(?![\w.(])"
_COUNTED_LOOP = (
    r"for\s*\([^;=]*=\s*(?P<first>\d+)\s*;[^;<]*<(?P<inclusive>=?)\s*(?:(?P<number>\d+)|this\.(?P<field>\w+))\s*;"
)
_CLEARS = rf"(?<![\w$.])({CHAIN})[!?]*\.(?:removeAllChildren|destroyAllChildren)\("
_ITEM_NAME = r"(?i)item|cell|row|slot|entry|card|tmp|templ"
_TEMPLATE_NAME = r"(?i)tmp|temp(?!e)|prefab"
_MAX_ALIASES = 3


class Link(NamedTuple):
    original: Original
    parent: SceneNode
    evidence: Text
    repeats: bool
    times: int | None = None  # when the loop's bounds are written out
    clears: bool = False  # whether the script removes the saved children
    script: str = ""  # the file that shows it


class Links:
    def __init__(self, script: Component, files: Sequence[Spawns], prefabs: Prefabs) -> None:
        """`files` are the script's own and those of its base classes."""
        self._script = script
        self._files = files
        self._prefabs = prefabs

    def all(self) -> list[Link]:
        links = [link for file in self._files for spawn in file.all for link in self._of_spawn(spawn, file)]
        return links + list(self._of_properties(links))

    def _of_spawn(self, spawn: Spawn, file: Spawns) -> Iterator[Link]:
        original = self._original(spawn, file)
        if original is None:
            return
        # A helper may take the parent as an argument.
        expressions = spawn.parents or spawn.arguments[1:]
        line, _ = file.source.line_and_column(spawn.offset)
        evidence = Text("init.instantiates", script=file.source.path, line=line)
        parents = [node for span in expressions for node in self._nodes(span, file)]
        for parent in dict.fromkeys(parents or self._likely_parents(original, spawn, file)):
            repeats, times = bool(spawn.loops), self._times(spawn)
            yield Link(original, parent, evidence, repeats, times, self._clears(parent), file.source.path)

    def _likely_parents(self, original: Original, spawn: Spawn, file: Spawns) -> list[SceneNode]:
        """The one list of the component that gets the copy, or the list in which its template is saved."""
        for span in spawn.delegates:
            for node in self._nodes(span, file):
                contents = scrolled_contents(node)
                if len(contents) == 1 and node is not self._script.node:
                    return contents
        if isinstance(original, SceneNode) and original.parent and spawn.loops:
            is_at_home = is_list(original.parent) or len(original.parent.children) == 1
            return [original.parent] if is_at_home else []
        return []

    def _original(self, spawn: Spawn, file: Spawns) -> Original | None:
        if not spawn.is_instantiate:
            return next(filter(None, (self._prefab(span, file) for span in spawn.arguments)), None)
        if not spawn.arguments:
            return None
        argument = spawn.arguments[0]
        return (
            self._prefab(argument, file) or next(iter(self._nodes(argument, file)), None) or self._loaded(spawn, file)
        )

    def _prefab(self, span: Span, file: Spawns, aliases: int = _MAX_ALIASES) -> str | None:
        expression = file.braces.text(span)
        if found := re.match(_PROPERTY, expression):
            return self._prefabs.in_property(self._script, found[1])
        if aliases and re.fullmatch(_NAME, expression):
            values = file.values_of(expression, span.start) or file.arguments_for(expression, span.start)
            return next(filter(None, (self._prefab(value, file, aliases - 1) for value in values)), None)
        return None

    def _loaded(self, spawn: Spawn, file: Spawns) -> str | None:
        """A load path in the argument, where the argument is assigned, or in the `load` call around it."""
        text, argument = file.source.text, spawn.arguments[0]
        pieces = [text[argument.start : argument.end]]
        if name := re.match(r"(?:this\.)?[\w$]+", file.braces.text(argument)):
            assignments = re.finditer(rf"(?<![\w$.]){re.escape(name[0])}{ASSIGNS}.*", text)
            if nearest := min(assignments, key=lambda match: _distance(match.start(), spawn.offset), default=None):
                pieces += [nearest[0], *self._load_call_before(nearest.start(), file)]
        pieces += self._load_call_before(spawn.offset, file)
        return next(filter(None, map(self._prefabs.loaded_by, pieces)), None)

    @staticmethod
    def _load_call_before(offset: int, file: Spawns) -> list[str]:
        method = file.braces.method_at(offset)
        start = method.body.start if method else offset
        return re.findall(r"(?i)load\w*(?:<[\w.]+>)?\(.*", file.source.text[start:offset])[-1:]

    def _nodes(self, span: Span, file: Spawns, aliases: int = _MAX_ALIASES) -> list[SceneNode]:
        chain = re.compile(CHAIN).match(file.source.code, *span)
        if chain is None or not aliases:
            return []
        if re.fullmatch(_NAME, chain[0]):
            # Later assignments are mostly fallbacks for a property that is not set.
            if values := file.values_of(chain[0], span.start):
                return next(filter(None, (self._nodes(value, file, aliases - 1) for value in values)), [])
            if arguments := file.arguments_for(chain[0], span.start):
                return [node for argument in arguments for node in self._nodes(argument, file, aliases - 1)]
        if nodes := Trace(self._script, file.source).follow(Chain(*chain.span())):
            return nodes[:1]
        # A script's component stands for its node.
        owner = re.fullmatch(r"(?s)(.+?)\s*\.getComponent\([^()]*\)", chain[0])
        return self._nodes(Span(chain.start(), chain.start() + owner.end(1)), file, aliases - 1) if owner else []

    def _times(self, spawn: Spawn) -> int | None:
        counts = []
        for header in spawn.loops:
            loop = re.match(_COUNTED_LOOP, header)
            if loop is None:
                return None
            end = int(loop["number"]) if loop["number"] else self._script.data.get(loop["field"])
            if type(end) is not int:
                return None
            counts.append(end - int(loop["first"]) + len(loop["inclusive"]))
        return prod(counts) if counts and min(counts) > 0 else None

    def _clears(self, parent: SceneNode) -> bool:
        for file in self._files:
            for call in re.finditer(_CLEARS, file.source.code) if "AllChildren" in file.source.code else []:
                if parent in self._nodes(Span(*call.span(1)), file):
                    return True
        return False

    def _of_properties(self, known: list[Link]) -> Iterator[Link]:
        """A list component, or a script that hands its item to one, holds just one item and one list."""
        used = {link.original for link in known} | {link.parent for link in known}
        fields = [field for field in self._script.data if field != "node" and not field.startswith("__")]
        items = {field: item for field in fields if (item := self._item_in(field)) and item not in used}
        nodes = [self._script.node, *(node for field in fields for node in nodes_in(self._script, field))]
        contents = {content for node in nodes if (content := content_of(node)) and content not in used}
        if len(set(items.values())) == len(contents) == 1:
            field, content = next(iter(items)), contents.pop()
            evidence = Text("init.links", node=self._script.node.path, field=field)
            yield Link(items[field], content, evidence, repeats=True, clears=self._clears(content))

    def _item_in(self, field: str) -> Original | None:
        is_unused = bool(self._files) and not any(field.lstrip("_") in file.source.code for file in self._files)
        if prefab := self._prefabs.in_property(self._script, field):
            return prefab if re.search(_ITEM_NAME, field + prefab.rpartition("/")[2]) and not is_unused else None
        nodes = nodes_in(self._script, field) if re.search(_TEMPLATE_NAME, field) else []
        return nodes[0] if nodes else None


def _distance(assignment: int, use: int) -> tuple[bool, int]:
    """Any assignment before the use is nearer than one after it."""
    return assignment > use, abs(use - assignment)
