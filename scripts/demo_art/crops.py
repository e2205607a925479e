"""What the barn stores. No atlas holds these images."""

from demo_art.sheet import DARK_GREEN, GREEN, ORANGE, RED, Sheet


def carrot() -> Sheet:
    sheet = Sheet(96, 96)
    sheet.oval((56, 2, 74, 36), GREEN)
    sheet.oval((60, 20, 94, 38), GREEN)
    sheet.polygon([(8, 88), (40, 30), (52, 24), (66, 32), (73, 46), (66, 57)], ORANGE)
    sheet.line([(36, 48), (45, 55)], "#c96a17", 3)
    sheet.line([(33, 66), (38, 71)], "#c96a17", 3)
    return sheet


def tomato() -> Sheet:
    sheet = Sheet(96, 96)
    sheet.oval((6, 18, 90, 92), RED)
    sheet.star(48, 25, 22, GREEN)
    sheet.oval((18, 42, 29, 58), "#ffb3ad", edge=0)
    return sheet


def pumpkin() -> Sheet:
    sheet = Sheet(96, 96)
    sheet.box((42, 6, 55, 30), 4, DARK_GREEN)
    for left, right in ((2, 48), (48, 94), (26, 70)):
        sheet.oval((left, 22, right, 90), ORANGE)
    return sheet


IMAGES = {f"barn/{draw.__name__}": draw for draw in (carrot, tomato, pumpkin)}
