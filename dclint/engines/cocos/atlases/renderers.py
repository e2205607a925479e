"""The sprite frames that some scene or prefab draws in a way that an atlas would change."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.atlases.references import References, acts_on_other_nodes, node_of
from dclint.engines.cocos.atlases.scripts import ScriptFacts
from dclint.engines.cocos.scene.document import Entry
from dclint.model.graph import reachable
from dclint.model.text import Text

# It builds its mesh from the frame, whose pivot and pixels to a unit the packer drops.
_SPRITE_RENDERER = "cc.SpriteRenderer"
_FRAME_RENDERERS = ("cc.Sprite", "cc.SpriteComponent", "cc.ParticleSystem2D")


class Uses(NamedTuple):
    """What one file does. Each use is the end of a message's key: material, script or renderer."""

    assets: dict[str, str]  # sprite frames, clips that hold them, and whatever else was at hand
    shaded: list[str]  # the file ids of components with a material, whose frame another file may set


class Renderers:
    def __init__(self, library: Library, scripts: Mapping[str, ScriptFacts]) -> None:
        """`scripts` has those that handle textures, by class id."""
        self._library = library
        self._index = library.index
        self._mentions = library.images.atlases.mentions
        self._scripts = scripts

    def reasons(self) -> Iterator[tuple[str, Text]]:
        """The id of each such frame, and why it must stay as it is."""
        for path, suspects in self._suspects().items():
            for asset, use in self._uses_across_files(path, suspects).items():
                for frame in self._frames_of(asset):
                    yield frame, Text(f"missing-atlas.used-by-{use}", file=path)

    def _suspects(self) -> dict[str, list[str]]:
        """The files that are worth parsing, each with the materials and script classes that make it so."""
        by_file = self._mentions.by_file
        suspects: dict[str, list[str]] = {path: [] for path in by_file if by_file[path].has_sprite_renderer}
        for id, paths in self._mentions.files_by_id.items():
            if id in self._scripts or (self._index.path(id) or "").lower().endswith(".mtl"):
                for path in paths:
                    suspects.setdefault(path, []).append(id)
        return {
            path: sorted(suspects[path])
            for path in sorted(suspects)
            if by_file[path].has_sprites and path.lower().endswith((".prefab", *self._index.scene_suffixes))
        }

    def _uses_across_files(self, path: str, suspects: list[str]) -> dict[str, str]:
        try:
            data = self._index.tree.read(path)
            question = repr([(id, self._scripts.get(id)) for id in suspects]).encode()
            cache = self._index.tree.cache
            uses = Uses(*cache.remember("frame-uses", question + data, lambda: self._uses_in(path, data, suspects)))
        except UNUSABLE:
            return dict.fromkeys(self._mentions.by_file[path].ids, "unreadable")
        elsewhere = [self._assets_under(uses.shaded, other) for other in self._relatives(path)] if uses.shaded else []
        return dict.fromkeys(sorted(set().union(*elsewhere)), "material") | uses.assets

    def _uses_in(self, path: str, data: bytes, suspects: list[str]) -> Uses:
        references = References(self._library.parse(path, data))
        materials = {id for id in suspects if id not in self._scripts}
        uses = Uses({}, [])
        for component in references.components:
            use, nodes = self._use_by(component, references, materials)
            for node in nodes:
                uses.assets.update(dict.fromkeys(sorted(references.assets_for(node)), use))
                if use == "material":
                    uses.shaded.extend(references.file_ids_on(node))
        shaded = [file_id for file_id, assets in references.overrides() if assets & materials]
        for file_id, assets in references.overrides():
            if file_id in shaded:
                uses.assets.update(dict.fromkeys(sorted(assets), "material"))
        uses.shaded.extend(shaded)
        return uses

    def _use_by(self, component: Entry, references: References, materials: set[str]) -> tuple[str, set[int]]:
        """What the component does, and to which nodes."""
        kind, own_node = component.get("__type__", ""), node_of(component)
        if kind == _SPRITE_RENDERER:
            return "renderer", {own_node}
        if kind in self._scripts:
            return "script", _nodes_handled_by(component, self._scripts[kind], references)
        if materials and (kind in _FRAME_RENDERERS or acts_on_other_nodes(component)):
            held = references.held_by(component)
            if held.assets & materials:
                return "material", {own_node, *held.nodes}
        return "", set()

    def _relatives(self, path: str) -> list[str]:
        """The prefabs that the file holds, and the files that hold it, however deep."""
        return sorted(reachable(path, self._prefabs_in) | reachable(path, self._holders_of))

    def _prefabs_in(self, path: str) -> list[str]:
        paths = [self._index.path(id) or "" for id in self._mentions.by_file[path].ids]
        return [path for path in paths if path.lower().endswith(".prefab") and path in self._mentions.by_file]

    def _holders_of(self, path: str) -> list[str]:
        try:
            return self._mentions.files_by_id.get(self._index.at(f"{path}.meta").meta["uuid"], [])
        except UNUSABLE:
            return []

    def _assets_under(self, file_ids: list[str], path: str) -> list[str]:
        """What this file gives to the components with these file ids."""
        if not self._mentions.by_file[path].has_sprites:
            return []
        try:
            data = self._index.tree.read(path)
            present = [file_id for file_id in sorted(set(file_ids)) if file_id.encode() in data]
            if not present:
                return []
            question = repr(present).encode() + data
            found: list[str] = self._index.tree.cache.remember(
                "overridden-frames", question, lambda: _assets_of(present, References(self._library.parse(path, data)))
            )
        except UNUSABLE:
            return self._mentions.by_file[path].ids
        return found

    def _frames_of(self, asset: str) -> list[str]:
        path = self._index.path(asset) or ""
        is_clip = path.lower().endswith(".anim") and path in self._mentions.by_file
        return list(map(self._index.full_id, self._mentions.by_file[path].ids if is_clip else [asset]))


def _nodes_handled_by(script: Entry, facts: ScriptFacts, references: References) -> set[int]:
    """A line that names one of the script's properties acts on that. Any other may act on all that it can reach."""
    nodes: set[int] = set()
    for words in facts.handling:
        named = [word for word in words if word in script]
        targets = references.held_by(script, named).nodes if named else set()
        if not targets:
            targets = {node_of(script), *references.held_by(script).nodes}
            targets |= references.nodes_named(facts.names)
        nodes |= targets
    return nodes


def _assets_of(file_ids: list[str], references: References) -> list[str]:
    assets: set[str] = set()
    for file_id, overridden in references.overrides():
        if file_id in file_ids:
            assets |= overridden
    for file_id in references.node_by_file_id.keys() & file_ids:
        assets |= references.assets_for(references.node_by_file_id[file_id])
    return sorted(assets)
