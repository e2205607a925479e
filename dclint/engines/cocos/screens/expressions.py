"""What the expressions in one file of an attached script stand for: a prefab, or nodes of the saved tree."""

import re

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.screens.prefabs import Prefabs
from dclint.engines.cocos.screens.spawns import ASSIGNS, Spawn, Spawns
from dclint.engines.cocos.scripts import trace
from dclint.formats.braces import Span

Original = str | SceneNode  # a prefab's path, or a node that serves as a template

_NAME = r"[\w$]+"
_PROPERTY = r"this\.(\w+)(?:\[[^\[\]]*\])?(?:\.data)?!?(?![\w.(])"
_COMPONENT_OF = r"(?s)(.+?)\s*\.getComponent\([^()]*\)"
_LOAD_CALL = r"(?i)load\w*(?:<[\w.]+>)?\(.*"
_MAX_ALIASES = 3


class Expressions:
    def __init__(self, script: Component, file: Spawns, prefabs: Prefabs) -> None:
        self.file = file
        self._script = script
        self._prefabs = prefabs

    def original_of(self, spawn: Spawn) -> Original | None:
        if not spawn.is_instantiate:
            return next(filter(None, map(self._prefab, spawn.arguments)), None)
        if not spawn.arguments:
            return None
        argument = spawn.arguments[0]
        if prefab := self._prefab(argument):
            return prefab
        templates = self.nodes(argument)
        return templates[0] if templates else self._loaded(argument)

    def nodes(self, span: Span, aliases: int = _MAX_ALIASES) -> list[SceneNode]:
        """Several only for a parameter, which each call may give another node."""
        file = self.file
        chain = re.compile(trace.CHAIN).match(file.source.code, *span)
        if chain is None or not aliases:
            return []
        if re.fullmatch(_NAME, chain[0]):
            # Later assignments are mostly fallbacks for a property that is not set.
            if values := file.values_of(chain[0], span.start):
                return next(filter(None, (self.nodes(value, aliases - 1) for value in values)), [])
            if arguments := file.arguments_for(chain[0], span.start):
                return [node for argument in arguments for node in self.nodes(argument, aliases - 1)]
        if nodes := trace.Trace(self._script, file.source).follow(trace.Span(*chain.span())):
            return nodes[:1]
        # A script's component stands for its node.
        if owner := re.fullmatch(_COMPONENT_OF, chain[0]):
            return self.nodes(Span(chain.start(), chain.start() + owner.end(1)), aliases - 1)
        return []

    def _prefab(self, span: Span, aliases: int = _MAX_ALIASES) -> str | None:
        expression = self.file.braces.text(span)
        if found := re.match(_PROPERTY, expression):
            return self._prefabs.in_property(self._script, found[1])
        if aliases and re.fullmatch(_NAME, expression):
            values = self.file.values_of(expression, span.start) or self.file.arguments_for(expression, span.start)
            return next(filter(None, (self._prefab(value, aliases - 1) for value in values)), None)
        return None

    def _loaded(self, argument: Span) -> str | None:
        """By a load path in the argument, where the argument is assigned, or in the `load` call before it."""
        pieces = [self.file.source.text[argument.start : argument.end]]
        if assignment := self._nearest_assignment(argument):
            pieces += [assignment[0], self._load_call_before(assignment.start())]
        pieces.append(self._load_call_before(argument.start))
        return next(filter(None, map(self._prefabs.loaded_by, pieces)), None)

    def _nearest_assignment(self, variable: Span) -> re.Match[str] | None:
        """Anywhere in the file: the last one before this use, or else the first."""
        name = re.match(rf"(?:this\.)?{_NAME}", self.file.braces.text(variable))
        if name is None:
            return None
        assignments = list(re.finditer(rf"(?<![\w$.]){re.escape(name[0])}{ASSIGNS}.*", self.file.source.text))
        earlier = [assignment for assignment in assignments if assignment.start() < variable.start]
        return earlier[-1] if earlier else next(iter(assignments), None)

    def _load_call_before(self, offset: int) -> str:
        method = self.file.braces.method_at(offset)
        calls = re.findall(_LOAD_CALL, self.file.source.text[method.body.start : offset]) if method else []
        return calls[-1] if calls else ""
