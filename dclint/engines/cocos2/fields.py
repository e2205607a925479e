"""The components of 2.x, and the names that 3.x gives to them and to their fields."""

from dclint.engines.cocos.ui.renderers import MESH_IN_WALK


def _notified(*names: str) -> dict[str, str]:
    """Properties with a `notify` function are saved with this prefix."""
    return {f"_{name}": f"_N${name}" for name in names}


def _public(*names: str) -> dict[str, str]:
    return {f"_{name}": name for name in names}


_BUTTON = {
    **_notified("target", "interactable", "enableAutoGrayEffect"),
    **_notified("normalColor", "disabledColor", "normalSprite", "disabledSprite"),
    **_public("transition", "zoomScale", "pressedSprite", "hoverSprite"),
}
_SCROLL_VIEW = _notified("verticalScrollBar", "horizontalScrollBar") | _public("content")
_PADDINGS = ("paddingLeft", "paddingRight", "paddingTop", "paddingBottom")

# For each 2.x type: the 3.x name of a field, and the name that the 2.x engine reads it from.
FIELDS: dict[str, dict[str, str]] = {
    "cc.Label": {
        **_notified("string", "cacheMode", "overflow", "horizontalAlign", "verticalAlign", "fontFamily"),
        "_font": "_N$file",
    },
    "cc.RichText": _notified(
        "string", "font", "fontSize", "lineHeight", "maxWidth", "imageAtlas", "cacheMode", "horizontalAlign"
    ),
    "cc.Mask": _notified("inverted", "alphaThreshold"),
    "cc.Camera": {"_visibility": "_cullingMask", "_priority": "_depth"},
    "cc.Button": _BUTTON,
    "cc.Toggle": _BUTTON | _notified("isChecked") | _public("checkMark"),
    "cc.ToggleContainer": _public("allowSwitchOff"),
    "cc.EditBox": _notified("textLabel", "placeholderLabel", "background"),
    "cc.ScrollView": _SCROLL_VIEW,
    "cc.PageView": _SCROLL_VIEW | _notified("indicator"),
    "cc.PageViewIndicator": _public("spriteFrame", "cellSize"),
    "cc.Scrollbar": _notified("handle", "direction") | _public("enableAutoHide", "autoHideTime"),
    "cc.Slider": _notified("handle"),
    "cc.ProgressBar": _notified("barSprite", "mode", "totalLength", "progress"),
    "cc.Layout": {
        **_notified("layoutType", "cellSize", "startAxis", "spacingX", "spacingY", *_PADDINGS),
        **_notified("verticalDirection", "horizontalDirection", "affectedByScale"),
        "_resizeMode": "_resize",
    },
    "sp.Skeleton": _notified("skeletonData", "enableBatch", "useTint") | _public("premultipliedAlpha", "timeScale"),
    "dragonBones.ArmatureDisplay": {
        **_notified("dragonAsset", "dragonAtlasAsset", "enableBatch", "timeScale"),
        "_defaultCacheModeValue": "_cacheMode",
    },
    "cc.ParticleSystem": _public("totalParticles"),
}
# The fields that are saved under a second name too, which the editor shows.
TWINS = {"_N$string": "_string", "transition": "_N$transition", "content": "_N$content", "groupIndex": "_groupIndex"}

TYPES = {
    "cc.Scrollbar": "cc.ScrollBar",
    "cc.ParticleSystem": "cc.ParticleSystem2D",
    "cc.SkeletonAnimation": "cc.SkeletalAnimation",
    "cc.RigidBody": "cc.RigidBody2D",
    "cc.RenderComponent": "cc.UIRenderer",
    **dict.fromkeys(("cc.MeshRenderer", "cc.SkinnedMeshRenderer", "cc.ParticleSystem3D"), MESH_IN_WALK),
}

# A script that extends a built-in component saves the inherited fields, and is told by them. The first match holds.
INHERITED = (
    ("cc.ParticleSystem", {"totalParticles", "emissionRate", "_custom"}),
    ("cc.Mask", {"_segments", "_N$inverted"}),
    ("cc.Sprite", {"_spriteFrame", "_sizeMode"}),
    ("cc.RichText", {"_N$string", "_N$maxWidth"}),
    ("cc.Label", {"_N$string", "_N$overflow"}),
    ("cc.Graphics", {"_lineWidth", "_fillColor"}),
    ("sp.Skeleton", {"_N$skeletonData", "defaultSkin"}),
    ("dragonBones.ArmatureDisplay", {"_N$dragonAsset", "_armatureName"}),
    ("cc.MotionStreak", {"_fadeTime", "_minSeg"}),
    ("cc.MeshRenderer", {"_mesh", "_materials"}),
    ("cc.RenderComponent", {"_materials"}),
    ("cc.TiledMap", {"_tmxFile"}),
    ("cc.Camera", {"_cullingMask", "_clearFlags"}),
    ("cc.Toggle", {"checkMark", "_N$isChecked"}),
    ("cc.Button", {"_N$interactable", "transition"}),
    ("cc.EditBox", {"_N$textLabel", "_N$placeholderLabel"}),
    ("cc.PageView", {"content", "_N$indicator"}),
    ("cc.ScrollView", {"content", "inertia", "brake"}),
    ("cc.Scrollbar", {"_N$handle", "enableAutoHide"}),
    ("cc.Slider", {"_N$handle", "slideEvents"}),
    ("cc.PageViewIndicator", {"_indicators", "cellSize"}),
    ("cc.ToggleContainer", {"allowSwitchOff"}),
    ("cc.ProgressBar", {"_N$barSprite", "_N$totalLength"}),
    ("cc.Layout", {"_N$layoutType", "_resize"}),
    ("cc.Widget", {"_alignFlags", "_isAbsLeft"}),
)

# Each GL blend factor, and its number in 3.x.
BLEND_FACTORS = {0: 0, 1: 1, 770: 2, 772: 3, 771: 4, 773: 5, 768: 6, 774: 7, 769: 8, 775: 9}
