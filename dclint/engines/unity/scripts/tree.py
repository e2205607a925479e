"""One expanded scene or prefab as its scripts see it, and what they do to its objects."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from dclint.engines.unity.assets.clips import Clips
from dclint.engines.unity.assets.database import AssetDatabase
from dclint.engines.unity.render.renderers import KINDS
from dclint.engines.unity.scene.document import Ref
from dclint.engines.unity.scene.hierarchy import Hierarchy
from dclint.engines.unity.scene.objects import TRANSFORMS, Component, GameObject, node_of
from dclint.engines.unity.scripts.api import SET_BLOCK, TAGGED, ScriptEffects, UnityScripts, animates, is_move
from dclint.engines.unity.ugui.components import GRAPHICS, SELECTABLES, class_of, stock_class
from dclint.model.node import Node, ScriptCopy
from dclint.model.ugui import TEXT_MESH_PRO
from dclint.scripts.script import (
    COMPONENT,
    HAND_OVER,
    NODE,
    READ,
    THIS,
    WRITE,
    Hop,
    Route,
    Script,
    Use,
    is_literal,
    may_be,
)
from dclint.scripts.targets import Holder, Targets

# By a name in a script: what `class_of` calls the components that have it as their class or as a base class.
_STOCK_CLASSES = {
    **dict.fromkeys(("TMP_Text", "TextMeshProUGUI"), (TEXT_MESH_PRO,)),
    **dict.fromkeys(("Graphic", "MaskableGraphic"), GRAPHICS),
    "Button": ("Selectable",),
    "Selectable": SELECTABLES,
}
# The uses that make Unity copy a renderer's material, and those that make TextMeshPro copy a text's.
_COPYING_FOR_RENDERER = {"material": READ, "materials": READ}
_COPYING_FOR_TEXT = {"fontMaterial": READ, "outlineWidth": WRITE, "outlineColor": WRITE, "faceColor": WRITE}


def follow_those_that_may_copy(scripts: UnityScripts, paths: Collection[str]) -> None:
    """Ahead of the counts that need them."""
    questions = [_as_words(_COPYING_FOR_RENDERER), _as_words(_COPYING_FOR_TEXT)]
    scripts.follow_ahead(path for path in paths if any(scripts.may_name(path, words) for words in questions))


def _as_words(members: Iterable[str]) -> tuple[str, ...]:
    return tuple(f" {member} " for member in members)


class _Struct:
    """An object of a serialisable class, which is saved inside a component."""

    def __init__(self, component: Component, fields: dict[str, Any]) -> None:
        self.component = component
        self.fields = fields


class UnityTree:
    def __init__(self, hierarchy: Hierarchy, database: AssetDatabase) -> None:
        self.hierarchy = hierarchy
        self.root = hierarchy.root
        self.is_scene = not hierarchy.is_prefab
        self.effects = ScriptEffects(database)
        self.targets = Targets(self)
        self._database = database
        self._index = database.index
        self._scripts = UnityScripts(database.index)

    def children(self, node: GameObject) -> Sequence[GameObject]:
        return self.hierarchy.children(node)

    def searched(self, node: GameObject) -> Iterator[GameObject]:
        pending = [node]
        while pending:
            yield pending[-1]
            pending += [child for child in reversed(pending.pop().children) if child.active_self]

    def node_of(self, thing: object) -> GameObject | None:
        return node_of(thing) if isinstance(thing, GameObject | Component) else None

    def components(self, node: GameObject, class_name: str) -> Sequence[Component]:
        transform = [node.transform] if node.transform else []
        if class_name.startswith(TAGGED):
            return transform if may_be(class_name, f"{TAGGED}{node.fields.get('m_TagString')}") else []
        if class_name in ("GameObject", *TRANSFORMS):
            return transform
        present = [component for component in node.components if not component.removed]
        if not is_literal(class_name) or class_name in ("Component", "Behaviour"):
            return present
        if class_name.endswith("Renderer") and class_name in (*KINDS, "Renderer"):
            return [each for each in present if each.kind in KINDS and class_name in (each.kind, "Renderer")]
        return [component for component in present if self._is_of(component, class_name)]

    def _is_of(self, component: Component, class_name: str) -> bool:
        if component.kind.endswith(class_name) or class_of(component) in _STOCK_CLASSES.get(class_name, (class_name,)):
            return True
        script = self.script_of(component)
        return script is not None and (class_name in script.classes or script.path.endswith(f"/{class_name}.cs"))

    def saved_in(self, thing: object, field: str) -> Sequence[GameObject | Component | _Struct]:
        if not isinstance(thing, Component | _Struct):
            return ()
        component = thing.component if isinstance(thing, _Struct) else thing
        values = [value for name in saved_names(thing.fields, field) for value in _elements(thing.fields[name])]
        found = (_Struct(component, value) if isinstance(value, dict) else component.follow(value) for value in values)
        return list(filter(None, found))

    def script_of(self, thing: object) -> Script | None:
        path = self.path_of(thing) if isinstance(thing, Component) else None
        return self._scripts.at(path) if path else None

    def path_of(self, component: Component) -> str | None:
        if component.kind != "MonoBehaviour" or stock_class(component):
            return None
        # Without its .meta, any script that the checkout lacks may be this one.
        return self.effects.path_of(component.fields.get("m_Script")) or next(iter(self._index.lacking((".cs",))), None)

    @cached_property
    def attached(self) -> dict[str, list[Component]]:
        """The components of each script whose source the project has. One that is switched off may be switched on."""
        attached: dict[str, list[Component]] = {}
        for node in self.hierarchy.nodes():
            for component in node.components:
                if not component.removed and (path := self.path_of(component)):
                    attached.setdefault(path, []).append(component)
        return attached

    @cached_property
    def holders(self) -> list[Holder]:
        return [Holder(script, self.attached[path]) for path, script in self._scripts.at_each(self.attached).items()]

    def moving(self) -> set[Node]:
        """The objects that a script may move or give a property block. Static batching does not suit them."""
        tops: list[Node] = []
        for holder in self.holders:
            script = holder.script
            moves = list(filter(is_move, script.uses))
            if moves or not script.is_whole or not script.classes:
                tops += [*self.targets.starts(holder), *self._found_by_name(script)]
            # What another script does to a singleton is in that script's own record.
            let_go = [use for use in script.uses if use.action == HAND_OVER and use.receiver != Route(THIS)]
            tops += self.reached_by([*moves, *let_go], holder)
        return set(self.targets.subtrees(tops))

    def with_blocks(self) -> set[Node]:
        """The objects that a script may give a property block."""
        nodes: set[Node | None] = set()
        for holder in self.holders:
            for use in holder.script.uses:
                if use.member == SET_BLOCK:
                    things = self.targets.of(use.receiver, holder).things
                    nodes.update(map(self.node_of, things))
        return set(filter(None, nodes))

    def reached_by(self, uses: Iterable[Use], holder: Holder) -> list[Node]:
        things: list[object] = []
        for use in uses:
            for thing in self.targets.saved(use.receiver, holder):
                is_handed_over = use.action == HAND_OVER and isinstance(thing, _Struct)
                things += self.targets.held_by(thing) if is_handed_over else [thing]
        return list(filter(None, map(self.node_of, things)))

    def _found_by_name(self, script: Script) -> list[GameObject]:
        if not any(use.member.startswith("Find") for use in script.uses):
            return []
        names = set(script.strings)
        return [
            node for node in self.hierarchy.nodes() if node.name in names or node.fields.get("m_TagString") in names
        ]

    def reads_textures(self, component: Component) -> bool:
        """Whether its script takes the texture of a sprite."""
        path = self.path_of(component)
        if not path or path not in self._scripts.naming((" texture ",)):
            return False
        reads = self._scripts.at(path).uses_of(READ, "texture")
        holder = Holder(self._scripts.at(path), [component])
        return any(not self.targets.saved(read.receiver, holder) for read in reads)  # or it is a Raw Image's

    def given_sprites(self) -> set[Node]:
        """The objects whose saved sprite an attached script may replace, or a clip with one of another image."""
        nodes: set[Node] = {target for node in self.hierarchy.nodes() for target in self._given_frames(node)}
        for path, components in self.attached.items():
            if self._scripts.may_name(path, (" sprite ", " overrideSprite ")):
                holder = Holder(self._scripts.at(path), components)
                nodes.update(self.reached_by(holder.script.uses_of(WRITE, "sprite", "overrideSprite"), holder))
        return nodes

    def _given_frames(self, node: GameObject) -> Iterator[GameObject]:
        """Those at or below an Animator or an Animation."""
        players = (each for each in node.components if each.kind in ("Animator", "Animation") and not each.removed)
        played = {self._database.path(value) for each in players for value in each.values() if isinstance(value, Ref)}
        for asset in filter(None, played):
            for path, guids in Clips(self._database).frames(asset).items():
                for target in self.targets.saved(Route(THIS, (Hop(NODE),)).down(path), Holder(Script(""), [node])):
                    saved = (each.fields.get("m_Sprite") for each in target.components)
                    if not {sprite.guid for sprite in saved if isinstance(sprite, Ref)}.issuperset(guids):
                        yield target

    def renderer_copies(self, components: Iterable[Component]) -> Iterator[ScriptCopy]:
        """An assignment to `material` makes no copy."""
        return self._copies(components, _COPYING_FOR_RENDERER, lambda target: target.kind in KINDS)

    def text_copies(self, components: Iterable[Component]) -> Iterator[ScriptCopy]:
        return self._copies(components, _COPYING_FOR_TEXT, lambda target: class_of(target) == TEXT_MESH_PRO)

    def _copies(
        self, components: Iterable[Component], copying: dict[str, str], has_material: Callable[[Component], bool]
    ) -> Iterator[ScriptCopy]:
        words = _as_words(copying)
        for component in components:
            path = self.path_of(component)
            if path and self._scripts.may_name(path, words):
                holder = Holder(self._scripts.at(path), [component])
                for use in (use for use in holder.script.uses if copying.get(use.member) == use.action):
                    for target in self.targets.certain(use.receiver, holder) if _names_its_classes(use) else ():
                        if isinstance(target, Component) and has_material(target):
                            yield ScriptCopy(target.node, use.start, _up_to_member(use), animates(holder.script, use))


def saved_names(fields: dict[str, Any], field: str) -> list[str]:
    """Those under which a member that a script calls `field` may be saved."""
    if not is_literal(field):
        return [name for name in fields if may_be(field, name) and name != "m_GameObject"]
    names = field, f"<{field}>k__BackingField", f"m_{field[:1].upper()}{field[1:]}"
    return [name for name in names if name in fields]


def _elements(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _names_its_classes(use: Use) -> bool:
    """A component of a class that cannot be told may be no renderer at all."""
    return all(is_literal(step.name) for step in use.receiver.steps if step.kind == COMPONENT)


def _up_to_member(use: Use) -> str:
    receiver, _, _ = "".join(use.source.split()).partition(f".{use.member}")
    return f"{receiver}.{use.member}"
