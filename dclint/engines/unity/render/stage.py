"""All that takes part in drawing one scene or prefab."""

from collections.abc import Iterable

from dclint.engines.unity.assets.built_in import BUILT_IN
from dclint.engines.unity.assets.materials import UnityMaterial
from dclint.engines.unity.assumptions import Assumptions
from dclint.engines.unity.render.cameras import Camera, read_camera
from dclint.engines.unity.render.lights import Light, read_light
from dclint.engines.unity.render.renderers import KINDS, Renderer, RendererReader, lower_detail
from dclint.engines.unity.scene.document import Document
from dclint.engines.unity.scene.objects import Component
from dclint.engines.unity.scene.walk import Placed
from dclint.engines.unity.settings import ProjectSettings
from dclint.model.node import Node

_PROBES = ("ReflectionProbe", "LightProbeGroup")
_NOT_COUNTED = (
    *("Terrain", "VisualEffect", "Projector", "BillboardRenderer"),
    *("SpriteMask", "SpriteShapeRenderer", "LensFlare", "Halo"),
)


class Stage:
    def __init__(
        self, documents: list[Document], settings: ProjectSettings, reader: RendererReader, assumptions: Assumptions
    ) -> None:
        own = {document.kind: document.fields for document in documents if document.kind.endswith("Settings")}
        baked_data = own.get("LightmapSettings", {}).get("m_LightingDataAsset")
        self.is_baked = baked_data is not None and baked_data.guid not in BUILT_IN
        self.settings = settings
        self.assumptions = assumptions
        self.cameras: list[Camera] = []
        self.lights: list[Light] = []
        self.renderers: list[Renderer] = []
        self.scripts: list[Component] = []
        self._skybox = own.get("RenderSettings", {}).get("m_SkyboxMaterial")
        self._reader = reader

    def populate(self, nodes: Iterable[Placed]) -> None:
        renderers: list[tuple[Placed, Component]] = []
        hidden: set[object] = set()
        for placed in nodes:
            for component in placed.components:
                if component.kind in KINDS:
                    renderers.append((placed, component))
                elif component.kind == "LODGroup":
                    hidden |= lower_detail(component)
                else:
                    self._add(placed, component)
        self.renderers = [self._reader.read(*pair) for pair in renderers if pair[1] not in hidden]
        if hidden - {None}:
            self.assumptions.add("unity.lod")
        self.cameras = sorted(self.cameras, key=lambda camera: camera.depth) or [Camera(None)]

    def skybox(self, camera: Camera) -> tuple[Node, UnityMaterial] | None:
        if not (camera.placed and camera.draws_skybox):
            return None
        own = (other.fields.get("m_CustomSkybox") for other in camera.placed.components if other.kind == "Skybox")
        material = next(own, None) or self._skybox
        return (camera.placed.node, self._reader.material(material)) if material else None

    def _add(self, placed: Placed, component: Component) -> None:
        kind = component.kind
        if kind == "MonoBehaviour":
            self.scripts.append(component)
        elif kind == "Camera":
            self.cameras.append(read_camera(placed, component, self.settings))
        elif kind == "Light" and (light := read_light(placed, component, self.is_baked)):
            self.lights.append(light)
        elif kind == "Canvas":
            self.assumptions.add("unity.canvas", placed.node)
        elif kind in _PROBES:
            self.assumptions.add("unity.probes", placed.node)
        elif kind in _NOT_COUNTED:
            self.assumptions.add("unity.not-counted", kind)
