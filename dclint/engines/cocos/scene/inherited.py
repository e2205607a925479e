"""The built-in type of a component of 3.x, whatever name it is saved under."""

from dclint.engines.cocos.scene.document import Entry

# A script that extends a built-in component saves the inherited fields, and is told by them.
_INHERITED_FIELDS = (
    ("cc.ParticleSystem2D", {"_totalParticles", "emissionRate"}),
    ("cc.Mask", {"_inverted", "_segments"}),
    ("cc.Sprite", {"_spriteFrame", "_customMaterial"}),
    ("cc.Sprite", {"_spriteFrame", "_sizeMode"}),
    ("cc.RichText", {"_string", "_maxWidth"}),
    ("cc.Label", {"_string", "_customMaterial"}),
    ("cc.Label", {"_string", "_cacheMode"}),
    ("cc.Graphics", {"_lineWidth", "_fillColor"}),
    ("sp.Skeleton", {"_skeletonData", "_customMaterial"}),
    ("dragonBones.ArmatureDisplay", {"_dragonAsset", "_customMaterial"}),
    ("cc.MotionStreak", {"_fadeTime", "_minSeg"}),
    ("cc.UIRenderer", {"_customMaterial", "_srcBlendFactor"}),
    ("cc.MeshRenderer", {"_mesh", "_materials"}),
    ("cc.Toggle", {"_checkMark", "_isChecked"}),
    ("cc.Button", {"_interactable", "_transition"}),
    ("cc.EditBox", {"_textLabel", "_placeholderLabel"}),
    ("cc.PageView", {"_content", "_indicator"}),
    ("cc.ScrollView", {"_content", "_verticalScrollBar"}),
    ("cc.ToggleContainer", {"_allowSwitchOff"}),
    ("cc.ProgressBar", {"_barSprite", "_totalLength"}),
    ("cc.Layout", {"_layoutType", "_resizeMode"}),
    ("cc.Widget", {"_alignFlags", "_alignMode"}),
    ("cc.UITransform", {"_contentSize", "_anchorPoint"}),
    ("cc.Canvas", {"_cameraComponent", "_alignCanvasWithScreen"}),
)
# The names that these components had in 3.0 and before.
_RENAMED = {"cc.ModelComponent": "cc.MeshRenderer", "cc.SkinningModelComponent": "cc.SkinnedMeshRenderer"}


def base_of_script(saved: Entry) -> str | None:
    names = saved.keys()
    for base, fields in _INHERITED_FIELDS:
        if fields <= names:
            return base
    return None


def present_name(kind: str) -> str:
    return _RENAMED.get(kind) or kind.removesuffix("Component")
