"""Which lights reach a renderer, and what each of them costs it."""

from typing import NamedTuple

from dclint.engines.unity.render.lights import AUTO, IMPORTANT, NOT_IMPORTANT, Light
from dclint.engines.unity.render.renderers import Renderer
from dclint.engines.unity.settings import ProjectSettings


class Lit(NamedTuple):
    renderer: Renderer
    main: Light | None  # the brightest directional light, which the first pass applies
    additive: list[Light]  # the further lights that cost a pass each
    shadowing: list[Light]  # the lights that reach it and render a shadow map


def lighting_of(renderer: Renderer, lights: list[Light], settings: ProjectSettings) -> Lit:
    reaching = [light for light in lights if light.reaches(renderer)]
    reaching.sort(key=lambda light: (light.render_mode != IMPORTANT, -light.brightness_at(renderer)))
    main = next((light for light in reaching if light.directional and light.render_mode != NOT_IMPORTANT), None)
    others = [light for light in reaching if light is not main]
    if settings.scriptable:
        additive, may_shadow = [], [light for light in others if not light.directional]
    else:
        additive = may_shadow = _per_pixel(others, settings.pixel_lights - bool(main))
    shadowing = [main] if main and settings.shadows.of_main_light else []
    if settings.shadows.of_other_lights:
        shadowing += may_shadow
    return Lit(renderer, main, additive, [light for light in shadowing if light.casts_shadows])


def _per_pixel(lights: list[Light], room: int) -> list[Light]:
    """Those that cost a pass in the built-in forward renderer. The lights come with the most important first."""
    return [
        light
        for place, light in enumerate(lights)
        if light.render_mode == IMPORTANT or (light.render_mode == AUTO and place < room)
    ]
