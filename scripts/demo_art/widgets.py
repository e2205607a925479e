"""Panels, buttons and small icons."""

from math import cos, sin, tau

from demo_art.sheet import CREAM, GOLD, ORANGE, RED, WHITE, WOOD, Sheet


def panel() -> Sheet:
    sheet = Sheet(96, 96)
    sheet.box((0, 0, 96, 96), 22, WOOD)
    sheet.box((8, 8, 88, 85), 15, CREAM, edge=0)
    return sheet


def button() -> Sheet:
    sheet = Sheet(96, 64)
    sheet.box((0, 0, 96, 64), 18, ORANGE)
    sheet.box((3, 3, 93, 53), 15, GOLD, edge=0)
    sheet.box((12, 7, 84, 13), 3, "#ffeaa0", edge=0)
    return sheet


def arrow() -> Sheet:
    sheet = Sheet(64, 64)
    sheet.disc(32, 32, 31, ORANGE)
    sheet.line([(37, 18), (23, 32), (37, 46)], WHITE, 8)
    return sheet


def coin() -> Sheet:
    sheet = Sheet(48, 48, edge=2)
    sheet.disc(24, 24, 23, ORANGE)
    sheet.disc(24, 24, 17, GOLD, edge=0)
    sheet.star(24, 25, 13, CREAM, edge=0)
    return sheet


def heart() -> Sheet:
    sheet = Sheet(48, 48, edge=2)
    turns = [step * tau / 60 for step in range(60)]
    curve = [(16 * sin(t) ** 3, 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) for t in turns]
    sheet.polygon([(24 + 1.38 * x, 21 - 1.45 * y) for x, y in curve], RED)
    sheet.oval((9, 10, 17, 17), "#ffb3ad", edge=0)
    return sheet


def shine() -> Sheet:
    sheet = Sheet(128, 128, edge=0)
    for ray in range(12):
        ends = [(64 + 63 * cos(turn), 64 + 63 * sin(turn)) for turn in (ray * tau / 12, (ray + 0.45) * tau / 12)]
        sheet.polygon([(64, 64), *ends], "#ffd75e90")
    sheet.star(64, 66, 34, ORANGE)
    return sheet


IMAGES = {f"ui/{draw.__name__}": draw for draw in (panel, button, arrow, coin, heart, shine)}
