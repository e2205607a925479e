"""The scripts that can get at one tree: those on its nodes, and those of other files that have a way in."""

import posixpath
from collections.abc import Iterator
from functools import partial

from dclint.engines.cocos.assets.database import AssetDatabase
from dclint.engines.cocos.graph import CocosGraph
from dclint.engines.cocos.scripts.api import SCENE_WORDS, CocosScripts
from dclint.engines.cocos.scripts.tree import CocosTree
from dclint.project.graph import INSTANCE, PROPERTY
from dclint.project.queries import Subject, ask_ahead, query, stored
from dclint.scripts.script import CHILD, COMPONENT, HAND_OVER, LOADED, SCENE, THIS, Route, Script, is_literal, may_be
from dclint.scripts.targets import DISTINCTIVE, Holder

_LOOK_UPS = ("find", "getComponent", "getComponents", "getChildByName", "getChildByPath")
_WAYS_TO_A_NODE = ("node", "getComponent", "getComponentInChildren", "getComponentsInChildren")


class Spawners(Subject):
    def __init__(self, database: AssetDatabase) -> None:
        self._database = database
        self._graph = CocosGraph(database)
        self._scripts = CocosScripts(database.index)

    @query
    def of(self, prefab: str) -> dict[str, list[str]]:
        """The scripts that may instantiate it, with the properties that hold it. "" is one that is missing."""
        if not prefab.lower().endswith(".prefab"):
            return {}
        table, documents = self._database.table(), self._database.documents()
        spawners: dict[str, set[str]] = {path: set() for path in self.naming(prefab)}
        nesting = set(self._graph.users_of(prefab, INSTANCE))
        for user in self._graph.users_of(prefab, PROPERTY):
            held = documents[user].held.items()
            fields = [
                (id, name) for id, by_name in held for name in by_name if prefab in map(table.path, by_name[name])
            ]
            for class_id, name in fields:
                spawners.setdefault(table.script(class_id), set()).add(name.lstrip("_"))
            if not fields and user not in nesting and user != prefab:  # an override puts it into a property
                spawners.setdefault("", set())
        return {path: sorted(spawners[path]) for path in sorted(spawners)}

    def naming(self, prefab: str) -> list[str]:
        """The scripts that quote its name, as they would to load it."""
        name = _name_of(prefab)
        return self._scripts.quoting((name,)).get(name, [])


def holders_of(tree: CocosTree, path: str, database: AssetDatabase) -> list[Holder]:
    scripts, spawners = tree.scripts, Spawners(database).of(path)
    scripts.follow_ahead(tree.attached)
    followed = scripts.at_each([*tree.attached, *spawners, *_knowing_a_script(tree), *_knowing_a_name(tree)])
    return [
        Holder(
            script,
            tree.attached.get(each, ()),
            partial(_may_be_prefab, path, spawners[each]) if each in spawners else None,
        )
        for each, script in followed.items()
    ]


def _may_be_prefab(prefab: str, properties: list[str], original: Route) -> bool:
    if original.start == THIS and len(original.steps) == len(original.fields) == 1:
        return any(may_be(original.fields[0].lstrip("_"), name) for name in properties)
    if original.start == LOADED:
        return may_be(original.fields[0].rpartition("/")[2].removesuffix(".prefab"), _name_of(prefab))
    return True


def _knowing_a_script(tree: CocosTree) -> Iterator[str]:
    """Those that may take a node from one of the tree's components."""
    scripts = tree.scripts
    for path, components in tree.attached.items():
        script = scripts.at(path)
        saved = {name for each in components for name in each.data if name != "node" and tree.saved_in(each, name)}
        members = tuple(sorted(saved.union(name for name, _ in script.members)))
        taking = scripts.taking(members) if members else []
        if _is_kept_elsewhere(script):
            yield from taking
        yield from sorted(
            set(taking).intersection(other for file in script.files[1:] for other in scripts.knowing(file))
        )
        if knowing := scripts.knowing(path):
            yield from sorted({*taking, *scripts.taking(_WAYS_TO_A_NODE)}.intersection(knowing))


def _is_kept_elsewhere(script: Script) -> bool:
    """As a singleton is. A script can then use it without naming its class."""
    return any(use.action == HAND_OVER and use.receiver == Route(THIS) for use in script.uses)


def _knowing_a_name(tree: CocosTree) -> Iterator[str]:
    """Those that search the scene for a name of the tree, and all that know a name which few nodes have."""
    scripts = tree.scripts
    names = tuple(sorted({node.name for node in tree.root.walk(hidden_too=True)}))
    yield from (path for name, paths in scripts.quoting(names).items() if len(name) >= DISTINCTIVE for path in paths)
    yield from scripts.building(names, DISTINCTIVE)
    classes = {name for path in tree.attached for name in (_name_of(path), *scripts.at(path).classes)}
    yield from _Searches(scripts).for_any_of(names, tuple(sorted(classes)))


class _Searches(Subject):
    """Nearly every scene has a Canvas. A script that looks there for another script concerns only that one's scenes."""

    def __init__(self, scripts: CocosScripts) -> None:
        self._scripts = scripts

    @query
    def for_any_of(self, names: tuple[str, ...], classes: tuple[str, ...]) -> list[str]:
        searching = set(self._scripts.naming(tuple(f" {word} " for word in SCENE_WORDS)))
        quoting = {path for paths in self._scripts.quoting(names).values() for path in paths}
        paths, nodes, scripts = sorted(searching & quoting), {*names, ""}, {*classes, ""}
        ask_ahead(self, self._goals, paths)
        return [path for path in paths if any(node in nodes and name in scripts for node, name in self._goals(path))]

    @stored
    def _goals(self, path: str) -> list[tuple[str, str]]:
        """The last node that each search names, and the script that it then asks for. Empty stands for any."""
        script = self._scripts.at(path)
        uses = [use for use in script.uses if use.member not in _LOOK_UPS]
        values = [*(use.receiver for use in uses), *(value for use in uses for value in use.value)]
        routes = {value for value in values if isinstance(value, Route) and value.start == SCENE}
        return sorted(set(map(self._goal_of, routes))) if script.is_whole else [("", "")]

    def _goal_of(self, route: Route) -> tuple[str, str]:
        nodes = [name for kind, name in route.steps if kind == CHILD and is_literal(name)]
        classes = [name for kind, name in route.steps if kind == COMPONENT and self._scripts.has_class(name)]
        return nodes[-1] if nodes else "", classes[0] if classes else ""


def _name_of(path: str) -> str:
    return posixpath.basename(path).rpartition(".")[0]
