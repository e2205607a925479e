"""The Canvas Scaler: how many of the screen's pixels one unit of a root canvas takes."""

from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.values import integer, number, vector

Size = tuple[float, float]

_SCALE_WITH_SCREEN, _PHYSICAL_SIZE = 1, 2  # UI Scale Mode; 0 is Constant Pixel Size
_EXPAND, _SHRINK = 1, 2  # Screen Match Mode; 0 is Match Width Or Height
_UNITS_PER_INCH = {0: 2.54, 1: 25.4, 2: 1.0, 3: 72.0, 4: 6.0}  # centimetres, millimetres, inches, points, picas
_DEFAULT_DPI = 96.0


def reference_resolution(scaler: Fields) -> Size | None:
    width, height, _ = vector(scaler.get("m_ReferenceResolution"))
    scales = integer(scaler.get("m_UiScaleMode")) == _SCALE_WITH_SCREEN
    return (width, height) if scales and width > 0 and height > 0 else None


def scale_factor(scaler: Fields, screen: Size) -> float:
    if reference := reference_resolution(scaler):
        across, down = (side / designed for side, designed in zip(screen, reference, strict=True))
        mode = integer(scaler.get("m_ScreenMatchMode"))
        if mode == _EXPAND:
            return min(across, down)
        if mode == _SHRINK:
            return max(across, down)
        match = min(max(number(scaler.get("m_MatchWidthOrHeight")), 0.0), 1.0)
        return float(across ** (1 - match) * down**match)
    if _is_physical(scaler):
        return (number(scaler.get("m_FallbackScreenDPI")) or _DEFAULT_DPI) / _units_per_inch(scaler)
    return max(number(scaler.get("m_ScaleFactor"), 1.0), 0.01)


def reference_pixels(scaler: Fields) -> float:
    """Reference Pixels Per Unit: a sprite with this many pixels per unit has one pixel in each unit of the canvas."""
    pixels = number(scaler.get("m_ReferencePixelsPerUnit")) or 100.0
    if _is_physical(scaler):
        return pixels * _units_per_inch(scaler) / (number(scaler.get("m_DefaultSpriteDPI")) or _DEFAULT_DPI)
    return pixels


def _is_physical(scaler: Fields) -> bool:
    return integer(scaler.get("m_UiScaleMode")) == _PHYSICAL_SIZE


def _units_per_inch(scaler: Fields) -> float:
    return _UNITS_PER_INCH.get(integer(scaler.get("m_PhysicalUnit")), 72.0)
