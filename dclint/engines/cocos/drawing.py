"""Takes one expanded scene or prefab through loading and rendering, and fills its DrawList."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from dclint.engines.cocos.allocation import Allocation
from dclint.engines.cocos.assumptions import record_assumptions
from dclint.engines.cocos.batcher import CocosBatcher
from dclint.engines.cocos.load.arrange import arrange, reset
from dclint.engines.cocos.load.controls import Control
from dclint.engines.cocos.multi_texture import USUAL_TEXTURES, MultiTextureBatcher
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.screens.empty import empty_renderers
from dclint.engines.cocos.scripts.attached import AttachedScripts
from dclint.engines.cocos.ui.painter import Painter
from dclint.model.draw_list import Copy, DrawList
from dclint.model.item import Item
from dclint.model.place import Place
from dclint.model.settings import Settings

if TYPE_CHECKING:
    from dclint.engines.cocos.project import CocosProject
    from dclint.model.picture import Picture

ROOTS = ("cc.Canvas", "cc.RenderRoot2D")

# Changes the active nodes as a script would: after the controls have loaded, and before anything is laid out.
Prepare = Callable[[list[SceneNode]], None]


class Drawing(ABC):
    """Each major version says how its engine loads and walks the tree."""

    def __init__(
        self, owner: CocosProject, root: SceneNode, path: str, settings: Settings, locate: Callable[[str, int], Place]
    ) -> None:
        self.root = root
        self.settings = settings
        self.project = owner.settings
        self.users = owner.users
        self.library = owner.library(settings)
        self.runtime = owner.runtime(settings)
        self.scripts = AttachedScripts(root, self.library)
        self.types = {kind for node in root.walk(hidden_too=True) for kind in node.typed}
        self.nodes: list[SceneNode] = []  # those that are active once the engine has loaded the tree, parents first
        self.allocation = self._new_allocation()
        self._root_starts: set[int] = set()
        self.draw_list = DrawList(owner.traits, path, root, self.batcher(self.runtime.dynamic_atlas), locate)
        self.draw_list.is_prefab = root.data.get("__type__") != "cc.Scene"
        self.draw_list.dynamic_atlas = self.runtime.dynamic_atlas
        self.painter = self._painter_type()(
            self.draw_list, self.library, self.allocation.loads, self.runtime.max_frame_size
        )

    def draw(self, prepare: Prepare | None) -> None:
        self._load(prepare)
        self.draw_list.empty_renderers = len(empty_renderers(self.nodes))
        self.draw_list.items = self._render()
        self._describe()
        record_assumptions(self)

    def batcher(self, dynamic_atlas: bool, textures: int | None = None) -> CocosBatcher:
        """`textures` is how many one batch may have; by default, what the config says."""
        allocation = self.allocation.with_dynamic_atlas(dynamic_atlas)
        textures = textures or self.settings.multi_texture
        if textures > 1:
            return MultiTextureBatcher(allocation, self._root_starts, textures)
        return CocosBatcher(allocation, self._root_starts)

    @abstractmethod
    def _new_allocation(self) -> Allocation: ...

    @abstractmethod
    def _painter_type(self) -> type[Painter]: ...

    @abstractmethod
    def _controls(self) -> Mapping[str, Control]:
        """What each type of component does to the tree on load."""

    @abstractmethod
    def _show_scroll_bars(self) -> list[SceneNode]:
        """Gives the bars for which another screen or font could decide otherwise."""

    @abstractmethod
    def _render(self) -> Sequence[Item]:
        """The items in draw order, with their buffers and pages settled."""

    def _load(self, prepare: Prepare | None) -> None:
        self.root.active = True
        self._run_controls()
        self.nodes = list(self.root.walk())
        if prepare:
            prepare(self.nodes)
        if "cc.ScrollBar" in self.types:
            for node in self.root.walk(hidden_too=True):
                reset(node)
            for bar in self._show_scroll_bars():
                self.draw_list.assume("cocos.scroll-bar", node=bar)
        arrange(self.nodes)

    def _run_controls(self) -> None:
        controls = self._controls()
        for node in self.root.walk():
            for component in tuple(node.components):
                if component.type in controls:
                    controls[component.type](component)
                elif component.type == "cc.TiledMap":
                    from dclint.engines.cocos.middleware.tiled.load import load_tiled_map

                    load_tiled_map(component, self.painter)

    def _describe(self) -> None:
        """What the checks, the plan and the reports need beside the items."""
        draw_list = self.draw_list
        draw_list.layer_name = self.project.layer_name
        draw_list.all_nodes = partial(self.root.walk, hidden_too=True)
        draw_list.picture = self._picture
        draw_list.copies = [Copy(node, node.instance_of) for node in self.nodes if node.instance_of]
        if not draw_list.dynamic_atlas:
            draw_list.options["dynamic-atlas"] = self.batcher(dynamic_atlas=True)
            if any(item.packable for item in draw_list.items):
                draw_list.elsewhere["web"] = draw_list.options["dynamic-atlas"]
        if self.settings.multi_texture == 1:
            draw_list.options["multi-texture"] = self.batcher(draw_list.dynamic_atlas, USUAL_TEXTURES)

    def _picture(self) -> Picture:
        from dclint.engines.cocos.picture import picture_of

        return picture_of(self)
