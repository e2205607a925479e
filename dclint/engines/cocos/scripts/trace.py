"""Follows a chain such as `this.card.getChildByName("Icon").getComponent(Sprite)` to the nodes of the saved tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dclint.engines.cocos.scene.inherited import present_name
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scripts.properties import nodes_in
from dclint.engines.cocos.scripts.source import Source

_ARGUMENTS = r"\((?:[^()]|\([^()]*\))*\)"
_INDEX = r"\[[^\[\]]*\]"
_STEP = rf"\s*[!?]*\.\s*(?P<name>\w+)(?:<[\w.]+>)?(?P<arguments>{_ARGUMENTS})?(?P<index>{_INDEX})?"
CHAIN = rf"[\w$]+(?:{_ARGUMENTS})?(?:{_INDEX})?(?:\s*[!?]*\.\s*\w+(?:<[\w.]+>)?(?:{_ARGUMENTS})?(?:{_INDEX})?)*"
_RECEIVER = rf"(?<![\w$.])({CHAIN})(?:\s+as\s+[\w.]+\)|\))?\s*[!?]*\Z"
_FIRST_STEP = rf"(?:cc\.)?(?P<name>[\w$]+)(?P<arguments>{_ARGUMENTS})?(?:{_INDEX})?"
_ASSIGNED = rf"(?<![\w$.])((?:this\.)?[\w$]+)\s*(?::[\w.<>\[\]| ]+)?(?:=(?![=>])|\bof\b)\s*\(?(?=({CHAIN}))"
_CALLBACK = r"\.(?:forEach|map)\(\s*(?:function)?\s*\(?\s*([\w$]+)"
_RENDERER_NAME = "(?i)sprite|label|render|mesh|model|skeleton|spine"
_RENDERER_BASES = ("UIRenderer", "Renderer", "ModelRenderer", "Renderable2D", "Renderable")
_LONGEST_RECEIVER = 200  # characters
_MAX_ALIASES = 4


class Span(NamedTuple):
    start: int
    end: int


class Use(NamedTuple):
    """A place where a member of something is used."""

    receiver: Span
    member: re.Match[str]


def uses_of(member: str, source: Source) -> list[Use]:
    """`member` is a pattern that begins with the dot."""
    if member not in source.memo:
        source.memo[member] = list(_uses(member, source.code))
    uses: list[Use] = source.memo[member]
    return uses


def _uses(member: str, code: str) -> Iterator[Use]:
    for match in re.finditer(member, code):
        start = max(match.start() - _LONGEST_RECEIVER, code.rfind(";", 0, match.start()), 0)
        if receiver := re.compile(_RECEIVER).search(code, start, match.start()):
            yield Use(Span(*receiver.span(1)), match)


def _values_of(variable: str, source: Source) -> list[Span]:
    """What it is given, last first: by assignment, by `for ... of`, or as the argument of a `forEach` callback."""
    if _ASSIGNED not in source.memo:
        values = source.memo[_ASSIGNED] = {}
        for match in re.finditer(_ASSIGNED, source.code):
            values.setdefault(match[1], []).append(Span(*match.span(2)))
        for use in uses_of(_CALLBACK, source):
            values.setdefault(use.member[1], []).append(use.receiver)
    return sorted(source.memo[_ASSIGNED].get(variable, ()), reverse=True)


class Trace:
    def __init__(self, script: Component, source: Source) -> None:
        self._script = script
        self._source = source
        self._saved: dict[str, list[SceneNode]] = {}

    def is_this(self, chain: Span) -> bool:
        return self._source.code[chain.start : chain.end] == "this"

    def follow(self, chain: Span, aliases: int = _MAX_ALIASES) -> list[SceneNode]:
        """Empty when the chain cannot be followed."""
        code = self._source.code
        first = re.compile(_FIRST_STEP).match(code, *chain)
        if first is None or not aliases:
            return []
        steps = list(re.compile(_STEP).finditer(code, first.end(), chain.end))
        if first["name"] == "find":
            nodes = self._found(first, aliases)
        elif first["name"] != "this":
            nodes = self._variable(first["name"], chain.start, aliases)
        elif steps and steps[0]["name"] != "node" and not steps[0]["arguments"]:
            nodes = self._property(steps.pop(0)["name"], aliases)
        else:
            nodes = [self._script.node]
        for step in steps:
            nodes = [reached for node in nodes for reached in self._step(node, step)]
        return nodes

    def _variable(self, name: str, before: int, aliases: int) -> list[SceneNode]:
        latest = next((value for value in _values_of(name, self._source) if value.start < before), None)
        return self.follow(latest, aliases - 1) if latest else []

    def _property(self, name: str, aliases: int) -> list[SceneNode]:
        if name not in self._saved:
            self._saved[name] = nodes_in(self._script, name) + nodes_in(self._script, f"_{name}")
        if self._saved[name]:
            return self._saved[name]
        for value in _values_of(f"this.{name}", self._source):
            if nodes := self.follow(value, aliases - 1):
                return nodes
        return self._inherited(name)

    def _inherited(self, name: str) -> list[SceneNode]:
        """A base class's field that is named like a renderer most likely holds the one beside the script."""
        if name in self._script.data or not re.search(_RENDERER_NAME, name):
            return []
        is_declared = re.search(rf"(?<![\w$]){name}\s*(?:[!?]?:|=(?!=)|\()", self._source.code)
        return [] if is_declared else [self._script.node]

    def _arguments(self, step: re.Match[str]) -> str:
        return self._source.text[step.start("arguments") : step.end("arguments")].strip("() ")

    def _step(self, node: SceneNode, step: re.Match[str]) -> list[SceneNode]:
        name, argument = step["name"], self._arguments(step).strip("\"'` ")
        if name in ("getChildByName", "getChildByPath"):
            return _at_path(node, argument)
        if name == "children":
            index = (step["index"] or "").strip("[] ")
            return node.children[int(index) :][:1] if index.isdecimal() else node.children
        if name in ("parent", "content"):
            linked = node.parent if name == "parent" else _content_of(node)
            return [linked] if linked else []
        if name == "node" or (name in ("getComponent", "getComponents") and _holds(node, argument)):
            return [node]
        if name in ("getComponentInChildren", "getComponentsInChildren"):
            holders = [inner for inner in node.walk(hidden_too=True) if _holds(inner, argument)]
            return holders if name.startswith("getComponents") else holders[:1]
        return []

    def _found(self, call: re.Match[str], aliases: int) -> list[SceneNode]:
        """`find("a/b")` starts at the scene, and `find("a/b", base)` at that node."""
        path, _, base = self._arguments(call).partition(",")
        if base:
            end = self._source.text.index(base, call.start()) + len(base)
            starts = self.follow(Span(end - len(base.lstrip()), end), aliases - 1) or [self._script.node]
        else:
            *_, top = self._script.node.lineage()
            assert isinstance(top, SceneNode)
            starts = [top]
        return [node for start in starts for node in _at_path(start, path.strip("\"'` "))]


def _content_of(node: SceneNode) -> SceneNode | None:
    view = node.typed.get("cc.ScrollView") or node.typed.get("cc.PageView")
    return view.linked_node("_content") if view else None


def _at_path(node: SceneNode, path: str) -> list[SceneNode]:
    nodes = [node]
    for name in path.strip("/").split("/"):
        nodes = [child for parent in nodes for child in parent.children if child.name == name][:1]
    return nodes


def _holds(node: SceneNode, class_name: str) -> bool:
    """Whether the node has a built-in component of this class. A base class, such as UIRenderer, matches any."""
    name = present_name(f"cc.{class_name.rpartition('.')[2]}").removeprefix("cc.")
    if name in _RENDERER_BASES:
        return any("_customMaterial" in part.data or "_materials" in part.data for part in node.components)
    return any(not part.script and part.type.endswith(name) for part in node.components)
