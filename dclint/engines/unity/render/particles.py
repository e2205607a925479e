"""Whether a Particle System can have live particles as it is saved, and how far they can get."""

from typing import Any

from dclint.engines.unity.scene.bounds import Bounds
from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.objects import Component
from dclint.engines.unity.scene.values import ORIGIN, flag, integer, number, vector

_NONE = 5  # the Render Mode that leaves only the trails
_PARTICLE_SLOT, _TRAIL_SLOT = 0, 1
_BETWEEN_CONSTANTS = 3  # the minMaxState of a value that is random between two constants
_RATES = ("rateOverTime", "rateOverDistance", "rate")  # the last until Unity 5.5
_GRAVITY = 9.81


def slots_in_use(renderer: Component) -> list[int]:
    system = _system(renderer)
    if not _can_emit(system):
        return []
    slots = []
    if integer(renderer.fields.get("m_RenderMode")) != _NONE:
        slots.append(_PARTICLE_SLOT)
    if _is_enabled(system, "TrailModule"):
        slots.append(_TRAIL_SLOT)
    return slots


def plays_once(renderer: Component) -> bool:
    return not flag(_system(renderer).get("looping"), True)


def particle_bounds(renderer: Component) -> Bounds | None:
    """From the shape, the speed, the size and gravity. Forces and noise can take a particle further."""
    system = _system(renderer)
    if not (start := system.get("InitialModule")):
        return None
    lifetime = _largest(start.get("startLifetime"))
    travel = _largest(start.get("startSpeed")) * lifetime
    fall = _largest(start.get("gravityModifier")) * _GRAVITY * lifetime**2 / 2
    reach = _shape_reach(system) + travel + fall + _largest(start.get("startSize"))
    return Bounds(ORIGIN, (reach, reach, reach))


def _system(renderer: Component) -> Fields:
    system = renderer.node.find("ParticleSystem")
    return system.fields if system else {}


def _can_emit(system: Fields) -> bool:
    if not (flag(system.get("playOnAwake"), True) and _is_enabled(system, "EmissionModule")):
        return False
    if (system.get("InitialModule") or {}).get("maxNumParticles") == "0":
        return False
    emission = system.get("EmissionModule") or {}
    rates = [_largest(emission[name]) for name in _RATES if name in emission]
    return not rates or any(rates) or integer(emission.get("m_BurstCount")) > 0


def _is_enabled(system: Fields, module: str) -> bool:
    return flag((system.get(module) or {}).get("enabled"), True)


def _shape_reach(system: Fields) -> float:
    if not _is_enabled(system, "ShapeModule"):
        return 0.0
    shape = system.get("ShapeModule") or {}
    radius = shape.get("radius")
    radius = number(radius.get("value") if isinstance(radius, dict) else radius)
    scale = max(map(abs, vector(shape.get("m_Scale"), (1.0, 1.0, 1.0))))
    return max(map(abs, vector(shape.get("m_Position")))) + scale * max(radius, 1.0)


def _largest(value: Any) -> float:
    """Of a MinMaxCurve, whose curves are scaled by `scalar`. Old files have plain numbers for some."""
    if not isinstance(value, dict):
        return abs(number(value))
    other = number(value.get("minScalar")) if integer(value.get("minMaxState")) == _BETWEEN_CONSTANTS else 0.0
    return max(abs(number(value.get("scalar"))), abs(other))
