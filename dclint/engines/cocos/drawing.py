"""Takes one expanded scene or prefab through loading and rendering, and fills its DrawList."""

from collections.abc import Callable

from dclint.engines.cocos.allocation import MAX_BUFFER_KB, VERTEX_BYTES, Allocation
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.assumptions import record_assumptions
from dclint.engines.cocos.batcher import CocosBatcher
from dclint.engines.cocos.load.arrange import arrange, reset
from dclint.engines.cocos.load.controls import CONTROLS
from dclint.engines.cocos.load.scroll_bars import show_scroll_bars
from dclint.engines.cocos.meshes.parts import MODEL_RENDERERS
from dclint.engines.cocos.platform import Runtime
from dclint.engines.cocos.scene.objects import Saved, SceneNode
from dclint.engines.cocos.scripts.attached import AttachedScripts
from dclint.engines.cocos.settings import ProjectSettings
from dclint.engines.cocos.ui.cameras import ALL_SEEING, Camera, cameras_of
from dclint.engines.cocos.ui.painter import Painter
from dclint.engines.cocos.ui.redraws import redraws
from dclint.engines.cocos.ui.sorting import sort_key
from dclint.engines.cocos.ui.walk import Walk
from dclint.model.draw_list import Copy, DrawList, StaticBatch, VertexBuffer
from dclint.model.item import Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.node import Node
from dclint.model.place import Place
from dclint.model.text import InputError
from dclint.model.traits import Traits

ROOTS = ("cc.Canvas", "cc.RenderRoot2D")
_UNBAKEABLE = ("cc.Mask", "cc.Graphics", "cc.RichText", "sp.Skeleton", "cc.ParticleSystem2D", "cc.UIMeshRenderer")


class Drawing:
    def __init__(
        self,
        root: SceneNode,
        path: str,
        library: Library,
        project: ProjectSettings,
        runtime: Runtime,
        locate: Callable[[str, int], Place],
        traits: Traits,
    ) -> None:
        self.root = root
        self.project = project
        self.library = library
        self.scripts = AttachedScripts(root, library)
        self.types = {kind for node in root.walk(hidden_too=True) for kind in node.typed}
        self._allocation = Allocation(runtime.buffer_kb, runtime.dynamic_atlas)
        self._root_starts: set[int] = set()
        self.draw_list = draw_list = DrawList(
            traits, path, root, CocosBatcher(self._allocation, self._root_starts), locate
        )
        draw_list.is_prefab = root.data.get("__type__") != "cc.Scene"
        draw_list.dynamic_atlas, draw_list.layer_name = runtime.dynamic_atlas, project.layer_name
        self._painter = Painter(draw_list, library, self.scripts, self._allocation.loads)

        self.nodes = self._load()
        cameras = cameras_of(self.nodes) if "cc.Camera" in self.types else [ALL_SEEING]
        ui = self._draw_ui(cameras)
        draw_list.items = self._allocation.settle(ui + self._draw_models(ui, cameras))
        for assumption in runtime.assumptions if ui else ():
            self._painter.note(assumption)
        if draw_list.items and not draw_list.is_prefab and "cc.Camera" not in self.types:
            draw_list.assume("cocos.no-camera")
        record_assumptions(draw_list, self.types, self.scripts.all, self._allocation.loads)
        self._describe()

    def _load(self) -> list[SceneNode]:
        """The nodes that are active once the engine has loaded the tree, parents first."""
        self.root.active = True
        for node in self.root.walk():
            for component in tuple(node.components):
                if component.type in CONTROLS:
                    CONTROLS[component.type](component)
                elif component.type == "cc.TiledMap":
                    from dclint.engines.cocos.middleware import load_tiled_map

                    load_tiled_map(component, self._painter)
        nodes = list(self.root.walk())
        if "cc.ScrollBar" in self.types:
            for node in self.root.walk(hidden_too=True):
                reset(node)
            for bar in show_scroll_bars(nodes, self.project.screen):
                self.draw_list.assume("cocos.scroll-bar", node=bar)
        arrange(nodes)
        return nodes

    def _draw_ui(self, cameras: list[Camera]) -> list[Item]:
        draw_list, has_canvas = self.draw_list, not self.types.isdisjoint(ROOTS)
        if not has_canvas and not draw_list.is_prefab:
            cameras = [ALL_SEEING]
        roots = [node for node in self.nodes for kind in ROOTS if kind in node.typed and node.enabled(kind)]
        roots.sort(key=lambda node: node.parent.children.index(node) if node.parent else 0)
        walk = Walk(self.nodes, self._painter, cameras, sort_key(self.nodes, self.project, draw_list))
        drawn = {}
        for root in roots if has_canvas else [self.root]:
            self._root_starts.add(len(walk.items))
            drawn[root] = walk.render(root)
        self._allocation.load_of += walk.load_of
        draw_list.redraws = list(redraws(drawn, cameras))
        if walk.items and not has_canvas and not draw_list.is_prefab:
            draw_list.assume("cocos.no-canvas")
        elif draw_list.is_prefab and (
            walk.unreached(roots) if has_canvas else walk.items and "cc.Camera" in self.types
        ):
            draw_list.assume("cocos.partly-own-stage")
        return walk.items

    def _draw_models(self, ui: list[Item], cameras: list[Camera]) -> list[Item]:
        if self.draw_list.is_prefab and self.types.isdisjoint(MODEL_RENDERERS):
            return []
        from dclint.engines.cocos.meshes.passes import draw_models, models_of

        in_ui = {item.node for item in ui if item.kind == "UIMeshRenderer"}
        models = models_of(self.nodes, in_ui, self.library, self.draw_list)
        scene_globals = Saved(self.root.data, self.root.scope).part("_globals")
        items = []
        for id, item in enumerate(draw_models(models, self.nodes, cameras, scene_globals, self.draw_list), len(ui)):
            if id > MAX_DRAW_ITEMS:
                raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)
            items.append(item._replace(id=id))
        return items

    def _describe(self) -> None:
        """What the checks need beside the items."""
        draw_list, allocation = self.draw_list, self._allocation
        draw_list.copies = [Copy(node, node.instance_of) for node in self.nodes if node.instance_of]
        draw_list.script_copies = list(self.scripts.material_copies())
        if not allocation.dynamic_atlas and any(item.packable for item in draw_list.items):
            draw_list.elsewhere["web"] = CocosBatcher(allocation.with_dynamic_atlas(), self._root_starts)
        if not self.project.old_batcher:
            vertices = sum([load.vertices for load in allocation.loads])
            draw_list.vertex_buffer = VertexBuffer(allocation.buffer_kb, VERTEX_BYTES, MAX_BUFFER_KB, vertices)
        for node in self.nodes if "cc.UIStaticBatch" in self.types else ():
            if "cc.UIStaticBatch" in node.typed:
                unbakeable: list[Node] = [each for each in node.walk() if not each.typed.keys().isdisjoint(_UNBAKEABLE)]
                draw_list.static_batches.append(StaticBatch(node, self.project.old_batcher, unbakeable))
