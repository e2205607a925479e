"""Takes one expanded scene or prefab through loading and rendering, and fills its Frame."""

from collections.abc import Callable

from dclint.cocos.allocation import MAX_BUFFER_KB, VERTEX_BYTES, Allocation
from dclint.cocos.assets.library import Library
from dclint.cocos.batcher import CocosBatcher
from dclint.cocos.load.arrange import arrange, reset
from dclint.cocos.load.controls import CONTROLS, scroll_bars, show_scroll_bar
from dclint.cocos.meshes.passes import draw_models, models_of
from dclint.cocos.platform import Runtime
from dclint.cocos.scene.objects import Saved, SceneNode
from dclint.cocos.scripts.attached import AttachedScripts
from dclint.cocos.settings import ProjectSettings
from dclint.cocos.ui.cameras import ALL_SEEING, Camera
from dclint.cocos.ui.painter import Painter
from dclint.cocos.ui.redraws import redraws
from dclint.cocos.ui.walk import SortKey, Walk
from dclint.model.batching import Batcher
from dclint.model.frame import Copy, Frame, Place, StaticBatch, VertexBuffer
from dclint.model.item import LABEL, Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.node import Node
from dclint.model.text import InputError

ROOTS = ("cc.Canvas", "cc.RenderRoot2D")
ORDERED_CONTAINERS = ("cc.Layout", "cc.PageView", "cc.ToggleContainer")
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
        self.is_scene = root.data.get("__type__") == "cc.Scene"
        self.scripts = AttachedScripts(root, library)
        self.frame = frame = Frame("cocos", path, root, _NOT_YET, locate)
        frame.is_prefab, frame.dynamic_atlas = not self.is_scene, runtime.dynamic_atlas
        frame.can_reorder, frame.layer_name = _can_reorder, project.layer_name
        self._painter = Painter(frame, library, self.scripts)
        self._types = {kind for node in root.walk(hidden_too=True) for kind in node.typed}
        self.nodes = self._load()
        self._render(runtime)
        self._take_notes()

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
        if "cc.ScrollBar" in self._types:
            self._show_scroll_bars(nodes)
        arrange(nodes)
        return nodes

    def _show_scroll_bars(self, nodes: list[SceneNode]) -> None:
        for node in self.root.walk(hidden_too=True):
            reset(node)
        width, height = self.project.screen
        arrange(nodes, (height, width))
        on_another_screen = scroll_bars(nodes)
        arrange(nodes, self.project.screen)
        for (bar, shown), (_, shown_there) in zip(scroll_bars(nodes), on_another_screen, strict=True):
            show_scroll_bar(bar, shown)
            if shown != shown_there:
                self.frame.assume("cocos.scroll-bar", node=bar.node)

    def _render(self, runtime: Runtime) -> None:
        frame, nodes = self.frame, self.nodes
        cameras = [
            Camera.of(each) for node in nodes for each in node.components if each.type == "cc.Camera" and each.enabled
        ]
        cameras.sort(key=lambda camera: camera.component.data.get("_priority", 0) if camera.component else 0)
        has_camera, has_canvas = "cc.Camera" in self._types, not self._types.isdisjoint(ROOTS)
        cameras = cameras if has_camera else [ALL_SEEING]
        ui_cameras = [ALL_SEEING] if self.is_scene and not has_canvas else cameras

        walk = Walk(nodes, self._painter, ui_cameras, self._sort_key())
        spans = {root: walk.render(root) for root in (self._roots() if has_canvas else [self.root])}
        frame.redraws = list(
            redraws({root: walk.items[span.start : span.stop] for root, span in spans.items()}, ui_cameras)
        )
        items = walk.items + self._meshes(walk.items, cameras)

        starts = {span.start for span in spans.values()}
        allocation = Allocation(self._painter.loads, walk.load_of, starts, runtime.buffer_kb, runtime.dynamic_atlas)
        frame.batcher = CocosBatcher(allocation)
        frame.items = allocation.settle(items)
        if not runtime.dynamic_atlas:
            frame.elsewhere["web"] = CocosBatcher(allocation.with_dynamic_atlas())
        if not self.project.old_batcher:
            vertices = sum([load.vertices for load in self._painter.loads])
            frame.vertex_buffer = VertexBuffer(runtime.buffer_kb, VERTEX_BYTES, MAX_BUFFER_KB, vertices)
        for guess in runtime.guesses if walk.items else ():
            self._painter.note(guess)
        if self.is_scene and walk.items and not has_canvas:
            frame.assume("cocos.no-canvas")
        if self.is_scene and items and not has_camera:
            frame.assume("cocos.no-camera")

    def _roots(self) -> list[SceneNode]:
        roots = [node for node in self.nodes for kind in ROOTS if kind in node.typed and node.enabled(kind)]
        return sorted(roots, key=lambda node: node.parent.children.index(node) if node.parent else 0)

    def _meshes(self, ui_items: list[Item], cameras: list[Camera]) -> list[Item]:
        in_ui = {item.node for item in ui_items if item.kind == "UIMeshRenderer"}
        models = models_of(self.nodes, in_ui, self.library, self.frame)
        scene_globals = Saved(self.root.data, self.root.scope).part("_globals")
        items = []
        for id, item in enumerate(draw_models(models, self.nodes, cameras, scene_globals, self.frame), len(ui_items)):
            if id > MAX_DRAW_ITEMS:
                raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)
            items.append(item._replace(id=id))
        return items

    def _sort_key(self) -> SortKey | None:
        sorters = (
            {node: each for node in self.nodes if (each := node.enabled("cc.Sorting2D"))}
            if "cc.Sorting2D" in self._types
            else {}
        )
        if not sorters:
            return None
        if self.project.in_project and not self.project.has_sorting_2d:
            self.frame.assume("cocos.sorting-module-off", nodes=list(sorters))
            return None
        layers = self.project.sorting_layers
        orders: dict[Node, tuple[int, int]] = {
            node: (layers.get(each.data.get("_sortingLayer", 0), 0), int(each.data.get("_sortingOrder", 0)))
            for node, each in sorters.items()
        }
        return lambda item: orders.get(item.node, (layers.get(0, 0), 0))

    def _take_notes(self) -> None:
        frame = self.frame
        frame.copies = [Copy(node, node.instance_of) for node in self.nodes if node.instance_of]
        frame.script_copies = list(self.scripts.material_copies())
        for node in self.nodes if "cc.UIStaticBatch" in self._types else ():
            if "cc.UIStaticBatch" in node.typed:
                unbakeable: list[Node] = [each for each in node.walk() if not each.typed.keys().isdisjoint(_UNBAKEABLE)]
                frame.static_batches.append(StaticBatch(node, self.project.old_batcher, unbakeable))
        if "cc.ReflectionProbe" in self._types and any(item.part for item in frame.items):
            frame.assume("cocos.reflection-probes")
        if any(item.buffer and item.kind == LABEL and not item.label for item in frame.items):
            frame.assume("cocos.glyph-buffers")
        if any(item.page > 1 for item in frame.items) and any(item.label and item.page for item in frame.items):
            frame.assume("cocos.label-pages")


def _can_reorder(node: Node) -> bool:
    parent = node.parent
    assert isinstance(node, SceneNode)
    if not isinstance(parent, SceneNode) or "cc.Sorting2D" in node.typed:
        return False
    return not any(map(parent.enabled, ORDERED_CONTAINERS))


_NOT_YET: Batcher = CocosBatcher(Allocation([], [], (), 1, False))
