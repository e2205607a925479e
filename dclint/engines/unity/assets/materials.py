"""Materials, with what their shader and their saved values mean for batching."""

from collections.abc import Hashable

from dclint.engines.unity.assets.shaders import (
    ADDITIVE,
    ALPHA_TEST,
    CASTER,
    DEFERRED,
    FORWARD,
    LAST_OPAQUE,
    PLAIN,
    TRANSPARENT,
    Shader,
)
from dclint.engines.unity.scene.document import Fields, Ref, flag, integer
from dclint.model.item import Material

_BOOKKEEPING = (
    *("m_Name", "serializedVersion", "m_ObjectHideFlags", "m_LockedProperties"),
    *("m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal"),
)
DEFAULT_RESOURCES = "0000000000000000e000000000000000"
EXTRA_RESOURCES = "0000000000000000f000000000000000"
BUILT_IN = (DEFAULT_RESOURCES, EXTRA_RESOURCES)
DEFAULT_MATERIAL = Ref(10303, EXTRA_RESOURCES)
URP_MATERIAL = Ref(2100000, "31321ba15b8f8eb4c954353edc038b1d")
SPRITE_MATERIAL = Ref(10754, EXTRA_RESOURCES)
_MASK_MATERIAL = Ref(10758, EXTRA_RESOURCES)
STANDARD = Shader("Standard", (FORWARD, ADDITIVE, DEFERRED, CASTER), instancing=True)
URP_LIT = Shader("Universal Render Pipeline/Lit", (FORWARD, DEFERRED, CASTER), instancing=True, srp_batcher=True)
_BLENDED = Shader("", queue=TRANSPARENT)
_SPRITES = _BLENDED._replace(name="Sprites/Default", instancing=True)
_FAMILIES = (
    ((45, 46, 47), STANDARD),
    ((1, 2, 3, 4, 5, 7, 8, 9, 100, 10703, 10704, 10705), STANDARD),  # the legacy and mobile surface shaders
    ((51, 52, 53, 54), STANDARD._replace(queue=ALPHA_TEST)),
    ((30, 31, 32, 33, 35, 36), Shader("", (FORWARD, ADDITIVE), TRANSPARENT, instancing=True)),
    ((6, 10701, 10706, 10707), Shader("", (FORWARD, CASTER))),  # lit in one pass
    ((10708, 10752, 10755), Shader("", attributes=2)),  # unlit
    ((10751,), Shader("", queue=ALPHA_TEST, attributes=2)),
    ((10101, 10750, 10770, *range(200, 210), *range(10720, 10724)), _BLENDED),  # text, unlit, UI and particles
    ((210, 211, 103, 106, 108), Shader("")),  # particles, whose material sets the queue, and skyboxes
    ((104, 10700), Shader("", (PLAIN,) * 6)),  # six-sided skyboxes
    ((10753,), _SPRITES),
)
_BY_ID = {id: shader._replace(name=f"built-in shader {id}") for ids, shader in _FAMILIES for id in ids}
TEXT = _BY_ID[10101]
# Spine's runtime is often a package from git, which no checkout holds.
_SPINE = {
    "1e8a610c9e01c3648bac42585e5fc676": "Spine/Skeleton",
    "522f03282fd79be47b306e2ef4b593fd": "Spine/Skeleton Tint",
    "deee23ab4aa38564ead2ac05e112c169": "Spine/Skeleton Tint Black",
    "45495790b394f894a967dbf44489b57b": "Spine/Skeleton Fill",
    "53efa1d97f5d9f74285d4330cda14e36": "Spine/Blend Modes/Skeleton PMA Additive",
    "8bdcdc7ee298e594a9c20c61d25c33b6": "Spine/Blend Modes/Skeleton PMA Multiply",
    "4e8caa36c07aacf4ab270da00784e4d9": "Spine/Blend Modes/Skeleton PMA Screen",
}
_BY_GUID = {
    **{guid: Shader(name, (PLAIN, CASTER), TRANSPARENT) for guid, name in _SPINE.items()},
    "933532a4fcc9baf4fa0491de14d08ed7": URP_LIT,
    "8d2bb70cbf9db8d4da26e15b26e74248": URP_LIT._replace(name="Universal Render Pipeline/Simple Lit"),
    "650dd9526735d5b46b79224bc6e94025": URP_LIT._replace(name="Universal Render Pipeline/Unlit", light_modes=(PLAIN,)),
    "b7839dad95683814aa64166edc107ae2": Shader("Universal Render Pipeline/Particles/Lit"),
    "0406db5a14f94604a8c57ccfbc9f3b46": Shader("Universal Render Pipeline/Particles/Unlit"),
}
_MATERIALS: dict[int | str, tuple[str, Shader]] = {
    10100: ("Font Material", TEXT),
    10301: ("Default-Particle", _BY_ID[207]),
    10302: ("Default-Diffuse", _BY_ID[7]),
    10303: ("Default-Material", _BY_ID[46]),
    10304: ("Default-Skybox", _BY_ID[106]),
    10306: ("Default-Line", _BY_ID[203]),
    10308: ("Default-ParticleSystem", _BY_ID[211]._replace(queue=TRANSPARENT)),
    10754: ("Sprites-Default", _BY_ID[10753]),
    URP_MATERIAL.guid: ("Lit", URP_LIT),
    "a97c105638bdf8b4a8650670310a4cd3": ("Sprite-Lit-Default", _SPRITES._replace(name="Sprite-Lit-Default")),
    "9dfc825aed78fcd4ba02077103263b40": ("Sprite-Unlit-Default", _SPRITES._replace(name="Sprite-Unlit-Default")),
}


class UnityMaterial(Material):
    __slots__ = (
        *("attributes", "caster", "casts_shadows", "instancing", "main_texture"),
        *("queue", "reference", "shader", "variant"),
    )

    def __init__(
        self, id: str, name: str, shader: Shader, fields: Fields | None = None, reference: Ref | None = None
    ) -> None:
        """Without fields: one that is built in, inside a model, or missing."""
        saved = fields or {}
        values = {field: value for field, value in saved.items() if field not in _BOOKKEEPING}
        super().__init__(id, name, repr(values) if fields else None, custom=bool(fields))
        keywords = frozenset(saved.get("m_ValidKeywords") or (saved.get("m_ShaderKeywords") or "").split())
        self.shader = shader
        self.reference = reference
        self.instancing = flag(saved.get("m_EnableInstancingVariants"))
        self.main_texture = _main_texture(saved)
        self.queue = _queue(saved, shader)
        self.attributes = shader.attributes + ("_NORMALMAP" in keywords)  # a normal map takes the tangent
        self.variant: Hashable = shader.name, keywords  # what the SRP Batcher groups by
        switched_off = CASTER in map(str.lower, saved.get("disabledShaderPasses") or ())
        self.casts_shadows = CASTER in shader.light_modes and not switched_off and (self.opaque or not shader.guessed)
        # Equal for materials that give the shadow pass the same values. One that clips or blends reads its own.
        reads_alpha = "_ALPHATEST_ON" in keywords or self.queue >= ALPHA_TEST
        self.caster: Hashable = self if reads_alpha else shader.name

    @property
    def editable(self) -> bool:
        return self.content is not None

    @property
    def opaque(self) -> bool:
        return self.queue <= LAST_OPAQUE


def _main_texture(saved: Fields) -> Ref | None:
    properties = (saved.get("m_SavedProperties") or {}).get("m_TexEnvs")
    if not isinstance(properties, list):
        return None
    return next((each["_MainTex"].get("m_Texture") for each in properties if each.get("_MainTex")), None)


def _queue(saved: Fields, shader: Shader) -> int:
    if (custom := integer(saved.get("m_CustomRenderQueue"), -1)) >= 0:
        return custom
    blends = (saved.get("stringTagMap") or {}).get("RenderType") == "Transparent"
    return max(shader.queue, TRANSPARENT) if blends else shader.queue


def built_in_shader(reference: Ref) -> Shader | None:
    return _BY_ID.get(reference.id) if reference.guid in BUILT_IN else _BY_GUID.get(reference.guid)


def built_in_material(reference: Ref) -> tuple[str, Shader] | None:
    return _MATERIALS.get(reference.id if reference.guid in BUILT_IN else reference.guid)


def is_stock_sprite_material(reference: Ref) -> bool:
    name, _ = built_in_material(reference) or ("", None)
    return name.startswith("Sprite") or reference == _MASK_MATERIAL
