"""Numbers from serialised strings. A field that is absent or blank has its default."""

import math
import struct
from typing import Any

Vector = tuple[float, float, float]

ORIGIN: Vector = (0.0, 0.0, 0.0)
_ALL_LAYERS = 0xFFFFFFFF


def integer(value: Any, default: int = 0) -> int:
    return int(value) if value else default


def flag(value: Any, default: bool = False) -> bool:
    return bool(integer(value, default))


def number(value: Any, default: float = 0.0) -> float:
    if not value:
        return default
    found = _from_hex(value) if value[:2] == "0x" else float(value)
    # Unity's floats have 32 bits, so products of what passes here stay finite for a long while.
    return found if math.isfinite(found) and abs(found) < 1e39 else default


def _from_hex(text: str) -> float:
    """Old files can give a float's bits, as in `0x3f800000(1)`."""
    (found,) = struct.unpack(">f", bytes.fromhex(text[2:10].zfill(8)))
    return float(found)


def vector(value: Any, default: Vector = ORIGIN) -> Vector:
    if not value:
        return default
    return number(value.get("x"), default[0]), number(value.get("y"), default[1]), number(value.get("z"), default[2])


def layer_mask(value: Any) -> int:
    return integer(value["m_Bits"]) if value else _ALL_LAYERS
