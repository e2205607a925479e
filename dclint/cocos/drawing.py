"""Takes one expanded scene or prefab through loading and rendering, and fills its Frame."""

from collections.abc import Callable

from dclint.cocos.allocation import MAX_BUFFER_KB, VERTEX_BYTES, Allocation
from dclint.cocos.assets.library import Library
from dclint.cocos.batcher import CocosBatcher
from dclint.cocos.doubts import record_doubts
from dclint.cocos.load.arrange import arrange, reset
from dclint.cocos.load.controls import CONTROLS
from dclint.cocos.load.scroll_bars import show_scroll_bars
from dclint.cocos.meshes.parts import MODEL_RENDERERS
from dclint.cocos.platform import Runtime
from dclint.cocos.scene.objects import Saved, SceneNode
from dclint.cocos.scripts.attached import AttachedScripts
from dclint.cocos.settings import ProjectSettings
from dclint.cocos.ui.cameras import ALL_SEEING, Camera, cameras_of
from dclint.cocos.ui.painter import Painter
from dclint.cocos.ui.redraws import redraws
from dclint.cocos.ui.sorting import sort_key
from dclint.cocos.ui.walk import Walk
from dclint.model.frame import Copy, Frame, StaticBatch, VertexBuffer
from dclint.model.item import Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.node import Node
from dclint.model.place import Place
from dclint.model.text import InputError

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
    ) -> None:
        self.root = root
        self.project = project
        self.library = library
        self.scripts = AttachedScripts(root, library)
        self.types = {kind for node in root.walk(hidden_too=True) for kind in node.typed}
        self._allocation = Allocation(runtime.buffer_kb, runtime.dynamic_atlas)
        self._root_starts: set[int] = set()
        self.frame = frame = Frame("cocos", path, root, CocosBatcher(self._allocation, self._root_starts), locate)
        frame.is_prefab = root.data.get("__type__") != "cc.Scene"
        frame.dynamic_atlas, frame.layer_name = runtime.dynamic_atlas, project.layer_name
        self._painter = Painter(frame, library, self.scripts, self._allocation.loads)

        self.nodes = self._load()
        cameras = cameras_of(self.nodes) if "cc.Camera" in self.types else [ALL_SEEING]
        ui = self._draw_ui(cameras)
        frame.items = self._allocation.settle(ui + self._draw_models(ui, cameras))
        for guess in runtime.guesses if ui else ():
            self._painter.note(guess)
        if frame.items and not frame.is_prefab and "cc.Camera" not in self.types:
            frame.assume("cocos.no-camera")
        record_doubts(frame, self.types, self.scripts.all, self._allocation.loads)
        self._describe()

    def _load(self) -> list[SceneNode]:
        """The nodes that are active once the engine has loaded the tree, parents first."""
        self.root.active = True
        for node in self.root.walk():
            for component in tuple(node.components):
                if component.type in CONTROLS:
                    CONTROLS[component.type](component)
                elif component.type == "cc.TiledMap":
                    from dclint.cocos.middleware import load_tiled_map

                    load_tiled_map(component, self._painter)
        nodes = list(self.root.walk())
        if "cc.ScrollBar" in self.types:
            for node in self.root.walk(hidden_too=True):
                reset(node)
            for bar in show_scroll_bars(nodes, self.project.screen):
                self.frame.assume("cocos.scroll-bar", node=bar)
        arrange(nodes)
        return nodes

    def _draw_ui(self, cameras: list[Camera]) -> list[Item]:
        frame, has_canvas = self.frame, not self.types.isdisjoint(ROOTS)
        if not has_canvas and not frame.is_prefab:
            cameras = [ALL_SEEING]
        roots = [node for node in self.nodes for kind in ROOTS if kind in node.typed and node.enabled(kind)]
        roots.sort(key=lambda node: node.parent.children.index(node) if node.parent else 0)
        walk = Walk(self.nodes, self._painter, cameras, sort_key(self.nodes, self.project, frame))
        drawn = {}
        for root in roots if has_canvas else [self.root]:
            self._root_starts.add(len(walk.items))
            drawn[root] = walk.render(root)
        self._allocation.load_of += walk.load_of
        frame.redraws = list(redraws(drawn, cameras))
        if walk.items and not has_canvas and not frame.is_prefab:
            frame.assume("cocos.no-canvas")
        elif frame.is_prefab and (walk.unreached(roots) if has_canvas else walk.items and "cc.Camera" in self.types):
            frame.assume("cocos.partly-own-stage")
        return walk.items

    def _draw_models(self, ui: list[Item], cameras: list[Camera]) -> list[Item]:
        if self.frame.is_prefab and self.types.isdisjoint(MODEL_RENDERERS):
            return []
        from dclint.cocos.meshes.passes import draw_models, models_of

        in_ui = {item.node for item in ui if item.kind == "UIMeshRenderer"}
        models = models_of(self.nodes, in_ui, self.library, self.frame)
        scene_globals = Saved(self.root.data, self.root.scope).part("_globals")
        items = []
        for id, item in enumerate(draw_models(models, self.nodes, cameras, scene_globals, self.frame), len(ui)):
            if id > MAX_DRAW_ITEMS:
                raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)
            items.append(item._replace(id=id))
        return items

    def _describe(self) -> None:
        """What the checks need beside the items."""
        frame, allocation = self.frame, self._allocation
        frame.copies = [Copy(node, node.instance_of) for node in self.nodes if node.instance_of]
        frame.script_copies = list(self.scripts.material_copies())
        if not allocation.dynamic_atlas and any(item.packable for item in frame.items):
            frame.elsewhere["web"] = CocosBatcher(allocation.with_dynamic_atlas(), self._root_starts)
        if not self.project.old_batcher:
            vertices = sum([load.vertices for load in allocation.loads])
            frame.vertex_buffer = VertexBuffer(allocation.buffer_kb, VERTEX_BYTES, MAX_BUFFER_KB, vertices)
        for node in self.nodes if "cc.UIStaticBatch" in self.types else ():
            if "cc.UIStaticBatch" in node.typed:
                unbakeable: list[Node] = [each for each in node.walk() if not each.typed.keys().isdisjoint(_UNBAKEABLE)]
                frame.static_batches.append(StaticBatch(node, self.project.old_batcher, unbakeable))
