"""One scene or prefab as its engine would draw it: all that the checks may read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dclint.model.assets import Material
from dclint.model.batching import Batch, Batcher
from dclint.model.editor import Editor
from dclint.model.item import Item
from dclint.model.node import Node, extents_of
from dclint.model.place import Place
from dclint.model.safety import Safety
from dclint.model.text import Text
from dclint.model.traits import Traits

if TYPE_CHECKING:
    from dclint.model.atlas import AtlasAdvisor
    from dclint.model.picture import Picture
    from dclint.model.screens.composition import Composition


class ScriptCopy(NamedTuple):
    """A line of an attached script that gives a renderer a private material."""

    renderer: Node
    place: Place
    expression: str


class StaticBatch(NamedTuple):
    node: Node
    works: bool  # False in the engine versions that ignore the component
    unbakeable: list[Node]


class Redraw(NamedTuple):
    """UI that is drawn more than once, and what each item would cost without the repeat."""

    cause: str  # a message of the drawn-twice rule
    node: Node
    other: Node
    calls: dict[int, int]


class Copy(NamedTuple):
    """An instance of a prefab."""

    root: Node
    prefab: str


class VertexBuffer(NamedTuple):
    kb: int
    vertex_bytes: int
    max_kb: int
    vertices: int  # all that the file takes
    set_in: str = "settings"  # the file that holds the size


class DrawList:
    def __init__(
        self, traits: Traits, path: str, root: Node, batcher: Batcher, locate: Callable[[str, int], Place]
    ) -> None:
        self.traits = traits
        self.path = path  # like every path in the model, relative to the project
        self.root = root  # a prefab's root, or the scene; findings on the whole file stand here
        self.batcher = batcher
        self.locate = locate  # from a node's file and entry
        self.is_prefab = path.lower().endswith(".prefab")
        self.items: Sequence[Item] = ()
        self.copies: list[Copy] = []
        self.script_copies: list[ScriptCopy] = []
        self.static_batches: list[StaticBatch] = []
        self.redraws: list[Redraw] = []
        self.vertex_buffer: VertexBuffer | None = None
        self.dynamic_atlas = False
        # The batcher of a platform on which the count can differ, by that platform's name.
        self.elsewhere: dict[str, Batcher] = {}
        # Further keys of `draw_calls`.
        self.extra_counts: Callable[[Sequence[Batch]], dict[str, int]] = lambda batches: {}
        self.layer_name: Callable[[int], str] = str
        # Hidden ones too, where the engine can tell.
        self.all_nodes: Callable[[], Iterable[Node]] = self._nodes_above_items
        # Whether a renderer that cannot be instanced, anywhere in the project, uses this material.
        self.must_stay_uninstanced: Callable[[Material], bool] = lambda material: False
        # The batcher under a decision that the team has not taken, by the id of the plan's option.
        self.options: dict[str, Batcher] = {}
        # How the file looks. Only the HTML report asks.
        self.picture: Callable[[], Picture | None] = lambda: None
        self.composition: Composition | None = None  # set for a screen
        self.calls_of_copies: int | None = None  # what `Settings.copies` filled copies of this prefab cost
        self.atlas_advisor: Callable[[], AtlasAdvisor | None] = lambda: None
        self.safety = Safety()
        self.editor = Editor()
        self.empty_renderers = 0  # Sprites and Labels that are saved empty, which a script may fill
        self._assumptions: dict[str, Text] = {}

    def file_of(self, node: Node) -> str:
        """The file in which `node.written_as` is an entry: the linted one, or a screen's base or added prefab."""
        return self.composition.file_of(node) if self.composition else self.path

    def path_in_file(self, node: Node) -> str:
        """The node's path with `file_of(node)` open."""
        return self.composition.path_in_file(node) if self.composition else node.path

    def _nodes_above_items(self) -> Iterable[Node]:
        return extents_of([item.node for item in self.items])

    def assume(self, key: str, /, **values: object) -> None:
        """Any assumption makes the count inexact."""
        self._assumptions.setdefault(f"{key}{list(map(str, values.values()))}", Text(key, **values))

    @property
    def assumptions(self) -> list[Text]:
        return list(self._assumptions.values())
