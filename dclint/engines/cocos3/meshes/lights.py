"""The lights and shadow settings that add passes."""

from dclint.engines.cocos.scene.objects import Component, Saved, SceneNode
from dclint.engines.cocos.scene.transform import world_bounds, world_matrix
from dclint.engines.cocos.ui.cameras import DEFAULT_VISIBILITY
from dclint.engines.cocos3.meshes.parts import Model

_PUNCTUAL = ("cc.SphereLight", "cc.SpotLight", "cc.PointLight", "cc.RangedDirectionalLight")
_PLANAR, _SHADOW_MAP = 0, 1
_POINT = (0, 0, 0, 0, 0, 0)
_UNIT_BOX = (-0.5, -0.5, -0.5, 0.5, 0.5, 0.5)


class Lighting:
    def __init__(self, nodes: list[SceneNode], scene_globals: Saved) -> None:
        components = (component for node in nodes for component in node.components)
        lights = [component for component in components if component.type.endswith("Light") and component.enabled]
        suns = [light for light in lights if light.type == "cc.DirectionalLight"]
        self.extra = [
            light
            for light in lights
            if light.type in _PUNCTUAL and not light.part("_staticSettings").data.get("_baked")
        ]
        shadows = scene_globals.part("shadows").data
        kind = shadows.get("_type", _PLANAR) if shadows.get("_enabled") else None
        self.planar = kind == _PLANAR and bool(suns)
        # The lights that each redraw the casters into a shadow map.
        self.mapped: list[Component] = []
        if kind == _SHADOW_MAP:
            spots = [light for light in self.extra if light.type == "cc.SpotLight" and light.data.get("_shadowEnabled")]
            self.mapped = [sun for sun in suns[-1:] if sun.data.get("_shadowEnabled")]
            self.mapped += spots[: shadows.get("_maxReceived", 4)]
        self.skybox = bool(scene_globals.part("_skybox").data.get("_enabled"))


def has_cascades(light: Component) -> bool:
    fields = light.data
    return light.type == "cc.DirectionalLight" and fields.get("_csmLevel", 4) > 1 and not fields.get("_shadowFixedArea")


def reaches(light: Component, model: Model) -> bool:
    if light.type == "cc.DirectionalLight":
        return True
    layer = model.node.layer
    if light.data.get("_visibility", DEFAULT_VISIBILITY) & layer != layer:
        return False
    if light.type == "cc.RangedDirectionalLight":
        lit = world_bounds(light.node, _UNIT_BOX)
    else:
        centre, reach = world_matrix(light.node)[3::4], light.data.get("_range", 1)
        lit = (*[middle - reach for middle in centre], *[middle + reach for middle in centre])
    bounds = world_bounds(model.node, model.mesh.bounds or _POINT)
    return all(bounds[axis] <= lit[axis + 3] and lit[axis] <= bounds[axis + 3] for axis in range(3))
