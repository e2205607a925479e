"""Materials, with what their shader and their saved values mean for batching."""

from collections.abc import Hashable

from dclint.engines.unity.assets.shaders import ALPHA_TEST, CASTER, LAST_OPAQUE, TRANSPARENT, Shader
from dclint.engines.unity.scene.document import Fields, Ref
from dclint.engines.unity.scene.values import flag, integer
from dclint.model.assets import Material

_BOOKKEEPING = (
    *("m_Name", "serializedVersion", "m_ObjectHideFlags", "m_LockedProperties"),
    *("m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal"),
)


class UnityMaterial(Material):
    __slots__ = ("attributes", "caster", "casts_shadows", "instancing", "queue", "reference", "shader", "variant")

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


def _queue(saved: Fields, shader: Shader) -> int:
    if (custom := integer(saved.get("m_CustomRenderQueue"), -1)) >= 0:
        return custom
    blends = (saved.get("stringTagMap") or {}).get("RenderType") == "Transparent"
    return max(shader.queue, TRANSPARENT) if blends else shader.queue
