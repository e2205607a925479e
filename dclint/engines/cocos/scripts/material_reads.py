"""Finds the lines that make a material instance, and follows each back to the renderer that it reads from."""

import re
from collections.abc import Iterator

from dclint.engines.cocos.scene.objects import Component, SceneNode, present_name
from dclint.engines.cocos.scripts.attached import nodes_in
from dclint.engines.cocos.scripts.source import Source
from dclint.model.draw_list import ScriptCopy
from dclint.model.place import Place

# An assignment to `.material` sets the shared material, and makes no copy.
_READ = re.compile(r"\.(?:materials?\b(?!\s*(?:=(?!=)|\())|getMaterialInstance(?=\s*\())")
_ARGUMENTS = r"\((?:[^()]|\([^()]*\))*\)"
_STEP = rf"\s*[!?]*\.\s*(\w+)(?:<[\w.]+>)?({_ARGUMENTS})?(\[[^\[\]]*\])?"
_CHAIN = rf"[\w$]+(?:{_ARGUMENTS})?(?:\[[^\[\]]*\])?(?:{_STEP})*"
_RECEIVER = re.compile(rf"(?<![\w$.])({_CHAIN})(?:\s+as\s+[\w.]+\)|\))?\s*[!?]*\Z")
_FIRST_STEP = re.compile(rf"([\w$]+)({_ARGUMENTS})?(?:\[[^\[\]]*\])?")
_RENDERER_NAME = re.compile("sprite|label|render|mesh|model|skeleton|spine", re.IGNORECASE)
_LONGEST_RECEIVER = 200
_MAX_ALIASES = 4


def copies_made_by(script: Component, source: Source) -> Iterator[ScriptCopy]:
    seen: set[SceneNode] = set()
    for read in _READ.finditer(source.code):
        receiver = _RECEIVER.search(source.code, max(0, read.start() - _LONGEST_RECEIVER), read.start())
        # `this.material` is the script's own property, unless the script extends a renderer.
        if receiver is None or (receiver[1] == "this" and script.type == script.script):
            continue
        place = Place(source.path, *source.line_and_column(read.start() + 1))
        for node in _Trace(script, source).follow(*receiver.span(1), _MAX_ALIASES):
            if node not in seen:
                seen.add(node)
                yield ScriptCopy(node, place, read[0].removeprefix(".") if "Instance" in read[0] else read[0])


class _Trace:
    """Evaluates a chain such as `this.card.getChildByName("Icon").getComponent(Sprite)` on the saved tree."""

    def __init__(self, script: Component, source: Source) -> None:
        self._script = script
        self._source = source

    def follow(self, start: int, end: int, aliases: int) -> list[SceneNode]:
        code = self._source.code
        first = _FIRST_STEP.match(code, start, end)
        if first is None or not aliases:
            return []
        steps = list(re.compile(_STEP).finditer(code, first.end(), end))
        if first[1] == "find":
            nodes = self._found(*first.span(2))
        elif first[1] != "this":
            nodes = self._assigned(re.escape(first[1]), start, aliases)
        elif steps and steps[0][1] != "node" and not steps[0][2]:
            name = steps.pop(0)[1]
            saved = [*nodes_in(self._script, name), *nodes_in(self._script, f"_{name}")]
            nodes = saved or self._assigned(rf"this\.{name}", len(code), aliases) or self._inherited(name)
        else:
            nodes = [self._script.node]
        for step in steps:
            nodes = [reached for node in nodes for reached in self._step(node, step)]
        return nodes

    def _assigned(self, name: str, before: int, aliases: int) -> list[SceneNode]:
        """What a variable was last given: by assignment, by `for ... of`, or as a `forEach` callback's argument."""
        given = rf"(?<![\w$.]){name}\s*(?::[\w.<>\[\]| ]+)?(?:=(?![=>])|\bof\b)\s*\(?(?P<value>{_CHAIN})"
        iterated = rf"(?<![\w$.])(?P<value>{_CHAIN})\s*[!?]*\.(?:forEach|map)\(\s*\(?\s*{name}\b"
        matches = [each for pattern in (given, iterated) for each in re.finditer(pattern, self._source.code[:before])]
        for match in sorted(matches, key=lambda match: -match.start()):
            if match["value"] != "null" and (nodes := self.follow(*match.span("value"), aliases - 1)):
                return nodes
            if not name.startswith("this"):
                break
        return []

    def _inherited(self, name: str) -> list[SceneNode]:
        """A base class's field that is named like a renderer most likely holds the one beside the script."""
        declared = re.search(rf"(?<![\w$]){name}\s*(?:[!?]?:|=(?!=)|\()", self._source.code)
        is_own = declared or name in self._script.data
        return [self._script.node] if _RENDERER_NAME.search(name) and not is_own else []

    def _step(self, node: SceneNode, step: re.Match[str]) -> list[SceneNode]:
        name, argument = step[1], self._source.text[step.start(2) : step.end(2)].strip("()\"'` ")
        if name in ("getChildByName", "getChildByPath"):
            return _at_path(node, argument)
        if name == "children":
            index = (step[3] or "").strip("[] ")
            return node.children[int(index) :][:1] if index.isdecimal() else node.children
        if name == "parent":
            return [node.parent] if node.parent else []
        if name in ("node", "getComponent", "getComponents"):
            return [node] if name == "node" or _holds(node, argument) else []
        if name in ("getComponentInChildren", "getComponentsInChildren"):
            holders = [each for each in node.walk(hidden_too=True) if _holds(each, argument)]
            return holders if name.startswith("getComponents") else holders[:1]
        return []

    def _found(self, start: int, end: int) -> list[SceneNode]:
        """`find("a/b")` starts at the scene, and `find("a/b", this.node)` at the script's node."""
        path, _, base = self._source.text[start:end].strip("() ").partition(",")
        *_, top = self._script.node.lineage()
        assert isinstance(top, SceneNode)
        return _at_path(self._script.node if base else top, path.strip("\"'` "))


def _at_path(node: SceneNode, path: str) -> list[SceneNode]:
    nodes = [node]
    for name in path.strip("/").split("/"):
        nodes = [child for each in nodes for child in each.children if child.name == name][:1]
    return nodes


def _holds(node: SceneNode, class_name: str) -> bool:
    """Whether the node has a renderer of this class. A base class, such as UIRenderer, matches any."""
    name = present_name(f"cc.{class_name.rpartition('.')[2]}").removeprefix("cc.")
    if name in ("UIRenderer", "Renderer", "ModelRenderer", "Renderable2D", "Renderable"):
        return any("_customMaterial" in each.data or "_materials" in each.data for each in node.components)
    return any(not each.script and each.type.endswith(name) for each in node.components)
