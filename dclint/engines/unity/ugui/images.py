"""The Image component: the part of its rectangle that it fills, and the size that it prefers."""

from dclint.engines.unity.assets.sprites import Sprite
from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.values import flag, integer, number
from dclint.engines.unity.ugui.layout.element import AXES, Element, X, Y
from dclint.engines.unity.ugui.paints import BUILT_IN_SPRITES
from dclint.model.geometry import Box

SIMPLE, SLICED, TILED, FILLED = range(4)  # Image.Type
_EMPTY_FILL = 0.001  # below this Fill Amount an Image makes no mesh
# Three built-in sprites are trimmed by this many pixels, at each side and at the top and bottom. Measured.
_TRIM = 0.027, 0.051
_TRIMMED = {
    sprite.texture
    for sprite in BUILT_IN_SPRITES.values()
    if sprite.texture.name in ("UISprite", "Background", "InputFieldBackground")
}


class Image:
    """One that has a sprite."""

    def __init__(self, element: Element, fields: Fields, sprite: Sprite, reference_pixels: float) -> None:
        self._element = element
        self._fields = fields
        self._sprite = sprite
        self._units_per_pixel = reference_pixels / sprite.pixels_per_unit
        self.type = integer(fields.get("m_Type"))

    def preferred_size(self, axis: int) -> float:
        if self.type in (SLICED, TILED):
            return (self._sprite.border[axis] + self._sprite.border[axis + 2]) * self._units_per_pixel
        if not self._sprite.pixels:
            return self._element.spans[axis].size_delta
        return self._sprite.pixels[axis] * self._units_per_pixel

    def box(self) -> Box | None:
        if self.type == FILLED and self._fill_amount() < _EMPTY_FILL:
            return None
        (left, right), (bottom, top) = (self._extent(axis) for axis in AXES)
        return left, bottom, right, top

    def _extent(self, axis: int) -> tuple[float, float]:
        size = self._size(axis)
        start, trim = -self._element.spans[axis].pivot * size, self._trim(axis, size)
        start, end = start + trim, start + size - trim
        if self.type != FILLED or integer(self._fields.get("m_FillMethod")) != axis:  # a radial fill counts whole
            return start, end
        filled = (end - start) * min(self._fill_amount(), 1.0)
        return (end - filled, end) if flag(self._fields.get("m_FillOrigin")) else (start, start + filled)

    def _size(self, axis: int) -> float:
        spans, pixels = self._element.spans, self._sprite.pixels
        keeps_aspect = self.type in (SIMPLE, FILLED) and flag(self._fields.get("m_PreserveAspect"))
        if not (keeps_aspect and pixels and all(pixels)):
            return spans[axis].size
        return pixels[axis] * min(spans[X].size / pixels[X], spans[Y].size / pixels[Y])

    def _trim(self, axis: int, size: float) -> float:
        if self._sprite.texture not in _TRIMMED or self.type == TILED or not self._sprite.pixels or not size:
            return 0.0
        if self.type == SLICED:
            return _TRIM[axis] * self._units_per_pixel
        return _TRIM[axis] * size / self._sprite.pixels[axis]

    def _fill_amount(self) -> float:
        if self._element.fill_amount is None:
            return number(self._fields.get("m_FillAmount"), 1.0)
        return self._element.fill_amount
