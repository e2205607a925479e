"""Renderer components, each with the pieces that it submits."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from dclint.engines.unity.assets.built_in import DEFAULT_MATERIAL, SPRITE_MATERIAL
from dclint.engines.unity.assets.library import Library
from dclint.engines.unity.assets.materials import UnityMaterial
from dclint.engines.unity.assets.meshes import Mesh, SubMesh
from dclint.engines.unity.assets.sprites import Sprite, Sprites
from dclint.engines.unity.assumptions import Assumptions
from dclint.engines.unity.scene.document import Ref
from dclint.engines.unity.scene.objects import Component
from dclint.engines.unity.scene.values import integer
from dclint.engines.unity.scene.walk import Placed
from dclint.model.item import MESH, SPRITE

SKINNED, TILEMAP = "Skinned Mesh Renderer", "Tilemap Renderer"
KINDS = {
    "MeshRenderer": MESH,
    "SkinnedMeshRenderer": SKINNED,
    "SpriteRenderer": SPRITE,
    "TilemapRenderer": TILEMAP,
    "ParticleSystemRenderer": "Particle System",
    "LineRenderer": "Line Renderer",
    "TrailRenderer": "Trail Renderer",
}

_TEXT_MESH_PRO = "9541d86e2fd84c1d9990edf0852d74ab"
_NO_PARTICLES = 5  # the Render Mode None, which leaves only the trails
_UNKNOWN = SubMesh(0, 0)
_QUAD = SubMesh(4, 6)


class Piece(NamedTuple):
    slot: int
    material: UnityMaterial
    geometry: Hashable = None  # None for one that is generated, and so is never instanced
    size: SubMesh = _QUAD
    sprite: Sprite | None = None


class Renderer(NamedTuple):
    placed: Placed
    component: Component
    kind: str
    layer: int
    mesh: Mesh
    pieces: list[Piece]


class RendererReader:
    def __init__(self, library: Library, sprites: Sprites, scriptable: bool, assumptions: Assumptions) -> None:
        self._library = library
        self._sprites = sprites
        self._scriptable = scriptable
        self._assumptions = assumptions

    def read(self, placed: Placed, component: Component) -> Renderer:
        kind = KINDS[component.kind]
        default = DEFAULT_MATERIAL if kind in (MESH, SKINNED) else SPRITE_MATERIAL
        slots: list[Ref | None] = component.fields.get("m_Materials", [default]) or []
        mesh = Mesh(kind)
        if kind in (MESH, SKINNED):
            mesh, pieces = self._mesh_pieces(placed, component, slots)
        elif kind in (SPRITE, TILEMAP):
            sprites = _tiles(placed) if kind == TILEMAP else [component.fields.get("m_Sprite")]
            pieces = list(self._sprite_pieces(sprites, slots[0] if slots else default))
        else:
            first = int(integer(component.fields.get("m_RenderMode")) == _NO_PARTICLES)
            pieces = [Piece(slot, self.material(saved)) for slot, saved in enumerate(slots) if saved and slot >= first]
        return Renderer(placed, component, kind, integer(placed.node.fields.get("m_Layer")) % 32, mesh, pieces)

    def material(self, reference: Ref | None) -> UnityMaterial:
        material = self._library.material(reference, self._scriptable)
        if material.shader.guessed:
            self._assumptions.add(
                "unity.shader-unread" if material.editable else "unity.material-missing", material.shader.name
            )
        return material

    def _mesh_pieces(self, placed: Placed, component: Component, slots: list[Ref | None]) -> tuple[Mesh, list[Piece]]:
        holder = component if component.kind == "SkinnedMeshRenderer" else placed.node.find("MeshFilter")
        reference = holder.fields.get("m_Mesh") if holder else None
        if not reference:
            glyphs = _glyphs(placed)
            size = SubMesh(_QUAD.vertices * glyphs, _QUAD.indices * glyphs)
            return Mesh("Text"), [Piece(0, self.material(slots[0]), None, size)] if glyphs and slots else []
        mesh = self._library.mesh(reference)
        if not mesh.sub_meshes:
            self._assumptions.add("unity.mesh-unread", mesh.name)
        sizes = mesh.sub_meshes or (_UNKNOWN,) * len(slots)
        pieces = []
        for slot, material in enumerate(slots):
            sub_mesh = min(slot, len(sizes) - 1)  # surplus materials draw the last one again
            pieces.append(Piece(slot, self.material(material), (reference, sub_mesh), sizes[sub_mesh]))
        return mesh, pieces

    def _sprite_pieces(self, references: list[Ref | None], material: Ref | None) -> Iterator[Piece]:
        """One for each texture."""
        sprites = (self._sprites.sprite(reference) for reference in references if reference)
        for sprite in {sprite.texture: sprite for sprite in sprites}.values():
            sprite.note_assumption(self._assumptions)
            yield Piece(0, self.material(material), sprite=sprite)


def lower_detail(group: Component) -> set[object]:
    """The renderers of an LOD Group that its first level does not show."""
    first, *others = [
        {group.follow(entry["renderer"]) for entry in level.get("renderers") or () if entry}
        for level in group.fields.get("m_LODs") or [{}]
    ]
    return {renderer for level in others for renderer in level - first}


def _tiles(placed: Placed) -> list[Ref | None]:
    tilemap = placed.node.find("Tilemap")
    entries = tilemap.fields.get("m_TileSpriteArray") or () if tilemap else ()
    return [entry["m_Data"] for entry in entries if integer(entry.get("m_RefCount"), 1)]


def _glyphs(placed: Placed) -> int:
    """Of a Text Mesh or a TextMeshPro, which make their mesh at run time."""
    for component in placed.components:
        script = component.fields.get("m_Script")
        if component.kind == "TextMesh" or (script and script.guid == _TEXT_MESH_PRO):
            return len("".join((component.fields.get("m_Text") or component.fields.get("m_text") or "").split()))
    return 0
