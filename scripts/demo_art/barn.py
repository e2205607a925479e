"""The barn's panel. No atlas holds these images."""

from demo_art.sheet import CREAM, DARK_GREEN, DARK_WOOD, GREEN, INK, RED, WHITE, WOOD, Sheet


def board() -> Sheet:
    sheet = Sheet(128, 128, edge=4)
    sheet.box((0, 0, 128, 128), 28, "#c8463f")
    sheet.box((16, 16, 112, 112), 16, "#f6e3b8")
    return sheet


def roof() -> Sheet:
    sheet = Sheet(480, 150)
    gable: list[tuple[float, float]] = [(12, 138), (90, 48), (240, 12), (390, 48), (468, 138)]
    sheet.polygon(gable, "#c8463f")
    sheet.line(gable, INK, 22)
    sheet.line(gable, CREAM, 15)
    sheet.box((150, 62, 330, 126), 14, CREAM)
    return sheet


def close() -> Sheet:
    sheet = Sheet(72, 72)
    sheet.disc(36, 36, 35, RED)
    sheet.line([(24, 24), (48, 48)], WHITE, 9)
    sheet.line([(48, 24), (24, 48)], WHITE, 9)
    return sheet


def note() -> Sheet:
    sheet = Sheet(160, 160)
    sheet.box((2, 10, 158, 158), 12, WHITE)
    sheet.disc(80, 12, 11, RED)
    return sheet


def slot() -> Sheet:
    sheet = Sheet(64, 64)
    sheet.box((0, 0, 64, 64), 16, WOOD)
    sheet.box((6, 6, 58, 58), 11, CREAM, edge=0)
    return sheet


def trough() -> Sheet:
    sheet = Sheet(64, 44)
    sheet.box((0, 0, 64, 44), 20, DARK_WOOD)
    return sheet


def grain() -> Sheet:
    sheet = Sheet(500, 32, edge=0)
    sheet.box((0, 0, 500, 32), 16, GREEN)
    sheet.box((12, 5, 488, 11), 3, "#b9e896")
    return sheet


def sell() -> Sheet:
    sheet = Sheet(96, 64)
    sheet.box((0, 0, 96, 64), 18, DARK_GREEN)
    sheet.box((3, 3, 93, 53), 15, GREEN, edge=0)
    return sheet


IMAGES = {f"barn/{draw.__name__}": draw for draw in (board, roof, close, note, slot, trough, grain, sell)}
