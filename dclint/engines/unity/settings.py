"""The project settings that bear on batching, for one platform."""

import re
from typing import NamedTuple

from dclint.engines.unity.assets.index import Index
from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.values import Vector, flag, integer, vector
from dclint.model.text import InputError, Text

BUILT_IN, URP, HDRP, CUSTOM = "built-in", "URP", "HDRP", "custom"
DEFERRED_PATH = 3
SETTINGS_FILES = _PLAYER, _GRAPHICS, _QUALITY, _EDITOR, _TAGS = tuple(
    f"ProjectSettings/{name}.asset"
    for name in ("ProjectSettings", "GraphicsSettings", "QualitySettings", "EditorSettings", "TagManager")
)

# Unity's names and numbers for each platform's build targets, the likeliest first.
_TARGETS = {
    "minigame": {"WeixinMiniGame": "", "MiniGame": "", "WebGL": "13"},
    "web": {"WebGL": "13"},
    "native": {"Android": "7", "iPhone": "4", "Standalone": "1"},
}
_PIPELINE_SCRIPTS = {"bf2edee5c58d82540a51f03df9d42094": URP, "0cf1dab834d4ec34195b920ea7bbf9ec": HDRP}
# Custom pipelines name these fields much as URP does.
_SWITCH_FIELDS = {"srp-batcher": "srpbatch", "dynamic-batching": "dynamicbatch", "instancing": "instancing"}
_PACKS_ATLASES = 4
_PER_PIXEL = 1


class ProjectSettings(NamedTuple):
    pipeline: str
    switches: dict[str, bool]  # by their names in the config
    deferred: bool
    pixel_lights: int
    main_shadows: bool
    other_shadows: bool
    sorting_layers: dict[int, int]  # the place of each, by its id
    sort_mode: int
    sort_axis: Vector
    sprite_packer: int
    build_targets: tuple[str, ...]  # the likeliest first
    assumptions: list[Text]

    @property
    def scriptable(self) -> bool:
        return self.pipeline != BUILT_IN


class SettingsReader:
    def __init__(self, index: Index, platform: str) -> None:
        self._index = index
        self._targets = _TARGETS[platform]
        self._assumptions: list[Text] = []

    def read(self) -> ProjectSettings:
        graphics, quality = self._file(_GRAPHICS), self._quality_level()
        layers = self._file(_TAGS).get("m_SortingLayers") or ()
        built_in = ProjectSettings(
            BUILT_IN,
            self._player_switches(),
            self._rendering_path(graphics) == DEFERRED_PATH,
            integer(quality.get("pixelLightCount"), 4),
            flag(quality.get("shadows"), True),
            flag(quality.get("shadows"), True),
            {integer(layer.get("uniqueID")) % 2**32: place for place, layer in enumerate(layers)},
            integer(graphics.get("m_TransparencySortMode")),
            vector(graphics.get("m_TransparencySortAxis"), (0.0, 0.0, 1.0)),
            integer(self._file(_EDITOR).get("m_SpritePackerMode"), _PACKS_ATLASES),
            tuple(self._targets),
            self._assumptions,
        )
        reference = quality.get("customRenderPipeline") or graphics.get("m_CustomRenderPipeline")
        if not reference:
            return built_in
        asset = self._index.optional_asset(reference, "MonoBehaviour") or {}
        script = asset.get("m_Script")
        pipeline = _PIPELINE_SCRIPTS.get(script.guid, CUSTOM) if script else CUSTOM
        if pipeline != URP:
            self._assumptions.append(Text("unity.other-pipeline", path=self._index.path(reference) or reference.guid))
        return self._under_pipeline(built_in._replace(pipeline=pipeline), asset)

    def _under_pipeline(self, settings: ProjectSettings, asset: Fields) -> ProjectSettings:
        switches = settings.switches | {"srp-batcher": True, "dynamic-batching": False}
        for switch, word in _SWITCH_FIELDS.items():
            for name, value in asset.items():
                if word in re.sub("[^a-z]", "", name.lower()) and value in ("0", "1"):
                    switches[switch] = flag(value)
        renderers = asset.get("m_RendererDataList") or [None]
        default = renderers[min(integer(asset.get("m_DefaultRendererIndex")), len(renderers) - 1)]
        renderer = (default and self._index.optional_asset(default, "MonoBehaviour")) or {}
        if flag(asset.get("m_GPUResidentDrawerMode")):
            self._assumptions.append(Text("unity.resident-drawer"))
        per_pixel = integer(asset.get("m_AdditionalLightsRenderingMode"), _PER_PIXEL) == _PER_PIXEL
        return settings._replace(
            switches=switches,
            deferred=renderer.get("m_RenderingMode") == "1",
            main_shadows=flag(asset.get("m_MainLightShadowsSupported"), True),
            other_shadows=per_pixel and flag(asset.get("m_AdditionalLightShadowsSupported")),
            sort_mode=integer(renderer.get("m_TransparencySortMode"), settings.sort_mode),
            sort_axis=vector(renderer.get("m_TransparencySortAxis"), settings.sort_axis),
        )

    def _player_switches(self) -> dict[str, bool]:
        """A target has an entry only once someone has changed it. Without one, another target shows the intent."""
        entries = self._file(_PLAYER).get("m_BuildTargetBatching") or ()
        saved = {entry["m_BuildTarget"]: entry for entry in entries}
        target = next((name for name in (*self._targets, "Standalone", *saved) if name in saved), None)
        if target and target not in self._targets:
            self._assumptions.append(Text("unity.other-target", target=target))
        entry = saved.get(target, {})
        return {
            "static-batching": flag(entry.get("m_StaticBatching"), True),
            "dynamic-batching": flag(entry.get("m_DynamicBatching")),
            "instancing": True,
            "srp-batcher": False,
        }

    def _quality_level(self) -> Fields:
        quality = self._file(_QUALITY)
        levels: list[Fields] = quality.get("m_QualitySettings") or [{}]
        defaults = quality.get("m_PerPlatformDefaultQuality") or {}
        level = next((defaults[name] for name in self._targets if name in defaults), quality.get("m_CurrentQuality"))
        return levels[min(max(integer(level), 0), len(levels) - 1)]

    def _rendering_path(self, graphics: Fields) -> int:
        tiers = [
            tier for tier in graphics.get("m_TierSettings") or () if tier["m_BuildTarget"] in self._targets.values()
        ]
        return integer(
            tiers[-1]["m_Settings"].get("renderingPath") if tiers else graphics.get("m_DefaultRenderingPath")
        )

    def _file(self, path: str) -> Fields:
        if not self._index.exists(path):
            return {}
        try:
            return self._index.documents(path)[0].fields
        except InputError as error:
            self._assumptions.append(Text("unity.settings-unread", path=path, cause=error.text))
            return {}
