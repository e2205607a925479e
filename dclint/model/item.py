"""The draw item: one thing that a renderer submits, with all that decides which batch it lands in."""

from collections.abc import Hashable
from typing import NamedTuple

from dclint.model.assets import Material, Texture
from dclint.model.geometry import EVERYWHERE, Box
from dclint.model.node import Node

SPRITE, LABEL, MASK, GRAPHICS, MESH = "Sprite", "Label", "Mask", "Graphics", "Mesh"
UI_STAGE, MESH_STAGE, SHADOW_STAGE = STAGES = "ui", "mesh", "shadow"


class OwnTexture(NamedTuple):
    """A Label that draws its text into a texture of its own, and which cache modes would suit it."""

    mode: str
    glyphs: int
    glyph_areas: dict[Hashable, int]  # the pixels that each distinct glyph would take on the glyph sheet
    suits_char: bool
    suits_bitmap: bool


class Instance(NamedTuple):
    """A private copy of a material, which merges with nothing."""

    cause: str  # a message of the material-instance rule
    shared: Hashable  # equal for the copies that one shared material could replace


class Candidacy(NamedTuple):
    """How a part stands with Unity's batching methods. Obstacles are break reasons; with none, a method applies."""

    static_obstacles: tuple[str, ...]
    dynamic_obstacles: tuple[str, ...]
    state: tuple[tuple[str, Hashable], ...] = ()  # what a batch must have in common, by the reason for a difference
    srp_batched: bool = False
    mirrored: bool = False
    may_move: bool = False  # whether physics, an animation or a script is in a position to move the renderer
    vertices: int = 0  # 0 when the mesh cannot be read
    indices: int = 0
    vertex_bytes: int = 0


class MeshPart(NamedTuple):
    """One sub-mesh in one pass."""

    mesh: str  # for people
    geometry: Hashable  # equal for parts that instancing could merge
    slot: int
    slots: int  # how many the renderer has
    instanced: bool = False
    can_instance: bool = False  # whether switching instancing on in the material would take effect
    casts_shadow: bool = False
    view: Hashable = None  # the camera, pass and light; parts merge only within one view
    candidacy: Candidacy | None = None  # Unity only


class Item(NamedTuple):
    id: int  # the item's first position in its frame; a remedy's replacement keeps it
    node: Node
    kind: str  # one of the constants above, or the Inspector's name for another renderer
    material: Material
    texture: Texture | None = None
    calls: int = 1  # what a batch that begins with this item costs: passes times cameras
    layer: int = 0
    box: Box = EVERYWHERE
    # Items of one scope share a render root and a stencil stage. No move leaves its scope.
    scope: int = 0
    span: int = 0  # how many of the following items a Mask encloses, and takes along when it moves
    solo: str = ""  # the break reason of an item that never merges
    instance: Instance | None = None
    label: OwnTexture | None = None
    vertices: int = 0
    packable: bool = False  # whether it asks the dynamic atlas for room
    buffer: int = 0  # the vertex buffer and the dynamic atlas page (0 for none), as the batcher settled them
    page: int = 0
    part: MeshPart | None = None
    stage: str = UI_STAGE
    # Ordered items merge with the item before them. The others merge with their equals, wherever those stand.
    ordered: bool = True
