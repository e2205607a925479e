"""From a priced remedy to a finding in the reader's language."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import cast

from dclint.catalogue import Voice
from dclint.checks.shared.pricing import Priced
from dclint.files.cache import digest
from dclint.files.disk import project_prefix, shown
from dclint.lint.findings import fix_for, intents_of, is_asked_for
from dclint.lint.spots import Spots
from dclint.model.advisor import Refusal
from dclint.model.batching import Move, swapped_in
from dclint.model.draw_list import DrawList
from dclint.model.node import Node
from dclint.model.place import Place
from dclint.model.remedy import Remedy, Step
from dclint.model.result import Finding, NamedNode, StepResult
from dclint.model.settings import DRAG, Settings
from dclint.model.text import Text
from dclint.project.index import Index

_LONGEST = 4  # a name that needs more parts than this is given whole
_IDENTITY_DIGITS = 12
_ABOUT_PAGES = "missing-atlas.pages"


class ShortNames:
    """The shortest names by which a reader can tell a file's nodes apart."""

    def __init__(self, draw_list: DrawList) -> None:
        self._draw_list = draw_list
        self._names: dict[Node, str] = {}
        self._tails: dict[tuple[str, int], Counter[tuple[str, ...]]] = {}  # by name and length

    def __call__(self, value: object) -> str:
        if not isinstance(value, Node):
            return str(value)
        if value not in self._names:
            self._names[value] = self._shortest(value)
        return self._names[value]

    def _shortest(self, node: Node) -> str:
        if len(self._by_name.get(node.name, ())) <= 1:
            return node.name or node.path
        for length in range(1, _LONGEST + 1):
            tail = _tail(node, length)
            if len(tail) == length and self._tails_of(node.name, length)[tail] <= 1:
                return min("/".join(reversed(tail)), node.path, key=len)
        return node.path

    def _tails_of(self, name: str, length: int) -> Counter[tuple[str, ...]]:
        if (name, length) not in self._tails:
            # The copies of one prefab node are one node to whoever edits it.
            saved = {(_tail(node, length), (node.file, node.entry)) for node in self._by_name.get(name, ())}
            self._tails[name, length] = Counter(tail for tail, _ in saved)
        return self._tails[name, length]

    @cached_property
    def _by_name(self) -> dict[str, list[Node]]:
        nodes: dict[str, list[Node]] = {}
        for node in self._draw_list.all_nodes():
            nodes.setdefault(node.name, []).append(node)
        return nodes


def _tail(node: Node, length: int) -> tuple[str, ...]:
    """The names of the node and of those above it."""
    return tuple([outer.name for outer in islice(node.lineage(), length)])


def _siblings_of_one_name(nodes: Iterable[Node]) -> list[list[Node]]:
    siblings: dict[tuple[Node | None, str], list[Node]] = {}
    for node in nodes:
        siblings.setdefault((node.parent, node.name), []).append(node)
    return [group for group in siblings.values() if len(group) > 1]


class ExactNames:
    """Short names that also tell apart the copies of a prefab. Of siblings with one name, the second is `Name #2`."""

    def __init__(self, draw_list: DrawList) -> None:
        self._by_name: dict[str, list[Node]] = {}
        for node in draw_list.all_nodes():
            self._by_name.setdefault(node.name, []).append(node)
        namesakes = _siblings_of_one_name(draw_list.all_nodes())
        self._numbered = {node: f"{node.name} #{n}" for group in namesakes for n, node in enumerate(group, 1)}

    def __call__(self, value: object) -> str:
        if not isinstance(value, Node):
            return str(value)
        rivals = [node for node in self._by_name.get(value.name, ()) if node is not value]
        names: list[str] = []
        for node in value.lineage():
            names.append(self._name(node))
            alike = [rival for rival in rivals if self._name(rival) == names[-1]]
            if not alike:
                break
            rivals = [rival.parent for rival in alike if rival.parent]
        return "/".join(reversed(names))

    def _name(self, node: Node) -> str:
        return self._numbered.get(node, node.name)


class Wording:
    def __init__(self, draw_list: DrawList, settings: Settings, index: Index, spots: Spots | None = None) -> None:
        self._draw_list = draw_list
        self._settings = settings
        self._index = index
        self._spots = spots
        self._root = index.tree.root
        self._identities: Counter[str] = Counter()
        self._paths: dict[str, str] = {}
        self.voice = Voice(settings.lang, draw_list.traits.name, settings.whole_lists, ShortNames(draw_list))

    def path(self, path: str) -> str:
        """From the project's root to the working folder."""
        if path not in self._paths:
            self._paths[path] = shown(os.path.join(self._root, path))
        return self._paths[path]

    def finding(self, priced: Priced) -> Finding:
        draw_list, suggestion = self._draw_list, priced.suggestion
        node, source = suggestion.node, self._source(priced)
        file = draw_list.file_of(node)
        place = draw_list.locate(file, node.written_as)
        identity = self.identity(priced)
        is_in_this_scene = not draw_list.is_prefab and node.file == draw_list.path
        voice = self.voice._replace(name=ExactNames(draw_list)) if suggestion.tells_copies_apart else self.voice
        mode, refusal = self._answer_of_editor(priced)
        return Finding(
            rule=priced.rule,
            severity=self._severity(priced),
            extra_draw_calls=priced.cost,
            node=node.path,
            related=[other.path for other in suggestion.related],
            line=place.line,
            column=place.column,
            message=voice.say(self._message(priced, source)),
            remedy=voice.say(_advice(priced)),
            fingerprint=_hashed(f"{project_prefix(self._root)}{file} {identity}"),
            identity=identity,
            likely=suggestion.likely,
            fix=mode,
            source=source._replace(path=self.path(source.path)) if source else None,
            node_id=node.key if is_in_this_scene else "",
            node_key=node.key,
            way=[(each.name, self._namesakes_before.get(each, 0)) for each in node.lineage()][::-1],
            items=[item.id for item in suggestion.items],
            mends=sorted(priced.outcome.healed),
            path=self.path(place.path),
            effort=priced.effort,
            steps=[
                result for step in priced.remedy.steps for result in self._step_in_each_file(step, priced.remedy, voice)
            ],
            refusal=refusal,
            aside=self.voice.say(suggestion.aside) if suggestion.aside else None,
            atlas=str(suggestion.message.values["atlas"]) if suggestion.message.key == _ABOUT_PAGES else None,
            lightens=self._drawn_fewer_times(priced.remedy),
            images=[self._asset(name) for name in cast("list[str]", suggestion.message.values.get("images", []))],
        )

    @cached_property
    def _namesakes_before(self) -> dict[Node, int]:
        siblings = _siblings_of_one_name(self._draw_list.all_nodes())
        return {node: number for group in siblings for number, node in enumerate(group)}

    def _drawn_fewer_times(self, remedy: Remedy) -> list[int]:
        return [item.id for item in swapped_in(remedy.changes) if item.calls < self._calls.get(item.id, 0)]

    @cached_property
    def _calls(self) -> dict[int, int]:
        return {item.id: item.calls for item in self._draw_list.items}

    def _severity(self, priced: Priced) -> str:
        severity: str = self._settings.rules[priced.rule]["severity"]
        return severity if is_asked_for(priced, self._settings) and not priced.suggestion.is_doubtful else "info"

    def _source(self, priced: Priced) -> Place | None:
        """The script, or the nested prefab that holds every node of the finding."""
        suggestion = priced.suggestion
        node = suggestion.node
        if suggestion.source or suggestion.tells_copies_apart or node.file == self._draw_list.file_of(node):
            return suggestion.source
        if all(item.node.file == node.file for item in suggestion.items):
            return self._draw_list.locate(node.file, node.entry)
        return None

    @staticmethod
    def _message(priced: Priced, source: Place | None) -> Text:
        message = priced.suggestion.message
        if source and not priced.suggestion.source and message.values.get("prefab") != source.path:
            message = Text("finding.in-prefab", message=message, prefab=source.path)
        if priced.cost and priced.outcome.crossing:
            first, second = priced.outcome.crossing
            message = Text("finding.crossing", message=message, first=first.node, second=second.node)
        return message

    def _answer_of_editor(self, priced: Priced) -> tuple[str | None, str | None]:
        """The mode of `fix` that carries the remedy out, or the reason why none does."""
        try:
            intents = intents_of(priced, self._draw_list, self._settings)
            if not intents:
                return None, None
            fix = fix_for(intents, self._draw_list.advisor)
        except Refusal as refusal:
            return None, self.voice.say(refusal.text)
        return "safe" if fix.is_safe else "unsafe", None

    def _step_in_each_file(self, step: Step, remedy: Remedy, voice: Voice) -> Iterator[StepResult]:
        spots = self._spots.of(step, remedy) if self._spots else {}
        by_file: dict[str, list[Node]] = {}
        for node in step.nodes:
            by_file.setdefault(step.file or self._file_to_open(node, step), []).append(node)
        if not by_file:
            by_file[step.file or self._draw_list.path] = []
        for file, nodes in by_file.items():
            named = _each_once(nodes, file)
            yield StepResult(
                action=step.action,
                file=self.path(file),
                nodes=list(dict.fromkeys([node.path_in(file) for node in nodes])),
                text=self._voice_in(file, voice).say(_about_only(step.text, named)),
                anchor=step.anchor.path_in(file) if step.anchor else None,
                assets=[self._asset(name) for name in step.assets],
                items=step.changed_items,
                named=[NamedNode(node.path_in(file), spots[node]) for node in named if spots],
            )

    @staticmethod
    def _file_to_open(node: Node, step: Step) -> str:
        """A node is moved in the file that holds both it and its anchor, and changed in the one that defines it."""
        if step.anchor is None:
            return node.file
        around_anchor = set(step.anchor.lineage())
        return next((outer for outer in node.lineage() if outer in around_anchor), node).file

    def _voice_in(self, file: str, voice: Voice) -> Voice:
        if file == self._draw_list.path:
            return voice
        return voice._replace(name=lambda value: value.path_in(file) if isinstance(value, Node) else str(value))

    def _asset(self, name: str) -> str:
        """A built-in asset has a name, and no path."""
        return self.path(name) if self._index.has(name) or self._index.has_folder(name) else name

    def identity(self, priced: Priced) -> str:
        """Ask once for each finding, in the order of the file."""
        subject = priced.suggestion.about or priced.suggestion.node.identity
        subject = f"{priced.rule} {priced.suggestion.likely} {subject}"
        self._identities[subject] += 1
        return f"{priced.rule}:{_hashed(f'{subject} {self._identities[subject]}')[:_IDENTITY_DIGITS]}"


def _advice(priced: Priced) -> Text:
    advice = priced.remedy.advice
    has_move = any(isinstance(change, Move) for change in priced.remedy.changes)
    if has_move and priced.effort == DRAG:
        advice = Text("move.harmless", advice=advice)
    if priced.suggestion.aside:
        advice = Text("finding.aside", advice=advice, aside=priced.suggestion.aside)
    return advice


def _each_once(nodes: list[Node], file: str) -> list[Node]:
    """The copies of one node are that one node in its own file."""
    return list({(node.entry, node.path_in(file)) if node.file == file else node: node for node in nodes}.values())


def _about_only(text: Text, nodes: list[Node]) -> Text:
    return Text(text.key, **text.values | {"nodes": nodes}) if nodes and "nodes" in text.values else text


def _hashed(text: str) -> str:
    return digest(text.encode(errors="replace"))
