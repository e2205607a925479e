"""Flat shapes with smooth edges and a cartoon outline."""

from math import cos, pi, sin

from PIL import Image, ImageColor, ImageDraw, ImageFont

Point = tuple[float, float]
Rect = tuple[float, float, float, float]  # left, top, right, bottom

INK, CREAM, WHITE = "#5b3a22", "#fff6dd", "#ffffff"
GOLD, ORANGE, RED = "#ffcf3f", "#f79532", "#e8504a"
GREEN, DARK_GREEN, BLUE = "#7cc74d", "#4c9c3c", "#5fb7e5"
WOOD, DARK_WOOD = "#d9a05f", "#a96f3a"
_FINE = 4  # Pillow draws hard edges, so everything is drawn this much larger and then reduced


class Sheet:
    """Every shape takes `edge`, the width of its outline."""

    def __init__(self, width: int, height: int, edge: float = 3) -> None:
        self._image = Image.new("RGBA", (width * _FINE, height * _FINE))
        self._draw = ImageDraw.Draw(self._image)
        self._edge = edge

    def oval(self, rect: Rect, colour: str, edge: float | None = None) -> None:
        self._draw.ellipse([side * _FINE for side in rect], colour, INK, self._width(edge))

    def disc(self, x: float, y: float, radius: float, colour: str, edge: float | None = None) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), colour, edge)

    def box(self, rect: Rect, radius: float, colour: str, edge: float | None = None) -> None:
        sides = [side * _FINE for side in rect]
        self._draw.rounded_rectangle(sides, radius * _FINE, colour, INK, self._width(edge))

    def polygon(self, points: list[Point], colour: str, edge: float | None = None) -> None:
        self._draw.polygon([(x * _FINE, y * _FINE) for x, y in points], colour)
        if width := self._width(edge):
            self.line([*points, points[0]], INK, width / _FINE)

    def line(self, points: list[Point], colour: str, width: float) -> None:
        self._draw.line([(x * _FINE, y * _FINE) for x, y in points], colour, round(width * _FINE))
        for x, y in points:
            self.disc(x, y, width / 2, colour, edge=0)

    def star(self, x: float, y: float, radius: float, colour: str, edge: float | None = None) -> None:
        reaches = [radius, radius / 2] * 5
        points = [(x + reach * sin(n * pi / 5), y - reach * cos(n * pi / 5)) for n, reach in enumerate(reaches)]
        self.polygon(points, colour, edge)

    def word(self, x: float, y: float, text: str, size: float, colour: str) -> None:
        font = ImageFont.load_default(size * _FINE)
        for fill, weight in ((INK, 0.1), (colour, 0.035)):
            stroke = round(size * weight * _FINE)
            self._draw.text((x * _FINE, y * _FINE), text, fill, font, "mm", stroke_width=stroke, stroke_fill=fill)

    def sky(self, height: int, above: str, below: str) -> None:
        size = self._image.width, height * _FINE
        upper, lower = (Image.new("RGBA", size, ImageColor.getrgb(colour)) for colour in (above, below))
        self._image.paste(Image.composite(lower, upper, Image.linear_gradient("L").resize(size)))

    def finished(self) -> Image.Image:
        return self._image.reduce(_FINE)

    def _width(self, edge: float | None) -> int:
        return round((self._edge if edge is None else edge) * _FINE)
