"""The meadow, and what stands on it."""

from demo_art.sheet import BLUE, CREAM, DARK_GREEN, DARK_WOOD, GOLD, GREEN, INK, ORANGE, RED, WHITE, WOOD, Sheet


def meadow() -> Sheet:
    sheet = Sheet(720, 1280, edge=0)
    sheet.sky(700, "#6cc5f2", "#e2f6ff")
    sheet.disc(90, 400, 60, "#fff2b0")
    for x, y in ((120, 430), (560, 380), (640, 170)):
        sheet.box((x - 80, y, x + 80, y + 44), 22, WHITE)
        sheet.disc(x - 22, y + 2, 34, WHITE)
        sheet.disc(x + 26, y + 8, 26, WHITE)
    sheet.oval((-300, 520, 420, 900), "#a9dc8a")
    sheet.oval((240, 490, 1040, 900), "#97d274")
    for x, y in ((60, 520), (130, 505), (660, 480)):
        sheet.box((x - 5, y, x + 5, y + 50), 3, DARK_WOOD)
        sheet.disc(x, y, 30, DARK_GREEN)
    sheet.box((0, 630, 720, 1280), 0, GREEN)
    sheet.box((0, 596, 720, 608), 0, "#eadbb8")
    for x in range(10, 720, 48):
        sheet.box((x, 574, x + 20, 640), 9, CREAM)
    sheet.oval((40, 690, 680, 800), "#6db843")
    sheet.oval((-200, 1170, 920, 1500), DARK_GREEN)
    for n in range(22):
        x, y = 30 + n * 277 % 670, 810 + n * n * 53 % 440
        sheet.star(x, y, 11, WHITE)
        sheet.disc(x, y, 4, GOLD)
    return sheet


def logo() -> Sheet:
    sheet = Sheet(480, 200, edge=5)
    sheet.box((6, 56, 474, 194), 36, DARK_WOOD)
    sheet.box((16, 66, 464, 176), 28, WOOD, edge=0)
    sheet.word(240, 128, "STAR FARM", 72, CREAM)
    for x, y, radius in ((170, 52, 26), (310, 52, 26), (240, 46, 42)):
        sheet.star(x, y, radius, GOLD)
    return sheet


def hen() -> Sheet:
    sheet = Sheet(256, 256, edge=5)
    for x in (112, 150):
        sheet.line([(x, 205), (x, 244), (x + 16, 246)], ORANGE, 9)
    sheet.oval((8, 70, 62, 160), CREAM)
    sheet.oval((30, 54, 84, 150), WHITE)
    for x, y in ((152, 34), (176, 26), (198, 38)):
        sheet.disc(x, y, 19, RED)
    sheet.oval((30, 96, 220, 222), WHITE)
    sheet.polygon([(216, 74), (251, 90), (216, 104)], GOLD)
    sheet.disc(174, 88, 52, WHITE)
    sheet.oval((96, 104, 206, 190), WHITE, edge=0)
    sheet.oval((200, 104, 224, 136), RED)
    sheet.oval((68, 134, 150, 190), CREAM)
    sheet.disc(192, 78, 8, INK)
    sheet.disc(172, 100, 11, "#ffc9c0", edge=0)
    return sheet


def seeds() -> Sheet:
    sheet = Sheet(128, 128)
    sheet.polygon([(46, 36), (34, 8), (64, 14), (94, 8), (82, 36)], WOOD)
    sheet.box((16, 32, 112, 124), 38, WOOD)
    sheet.box((42, 28, 86, 40), 6, RED)
    sheet.disc(64, 82, 28, CREAM, edge=0)
    sheet.line([(64, 100), (64, 78)], DARK_GREEN, 5)
    sheet.oval((43, 68, 65, 82), GREEN, edge=2)
    sheet.oval((63, 64, 86, 79), GREEN, edge=2)
    return sheet


def can() -> Sheet:
    sheet = Sheet(128, 128)
    sheet.oval((78, 40, 126, 102), BLUE)
    sheet.oval((88, 50, 116, 92), "#00000000")
    sheet.polygon([(40, 104), (12, 52), (22, 44), (44, 74)], BLUE)
    sheet.polygon([(3, 52), (24, 30), (29, 50), (18, 60)], GOLD)
    sheet.box((36, 36, 100, 118), 14, BLUE)
    sheet.oval((36, 26, 100, 48), "#3c86b5")
    sheet.star(68, 82, 18, WHITE, edge=0)
    return sheet


def farmer() -> Sheet:
    sheet = Sheet(128, 128)
    sheet.box((0, 0, 128, 128), 0, "#bfe8fb", edge=0)
    sheet.oval((18, 96, 110, 170), "#3c86b5")
    sheet.disc(64, 70, 34, "#ffd9b3")
    sheet.box((36, 12, 92, 52), 18, GOLD)
    sheet.oval((12, 36, 116, 58), GOLD)
    for side in (-1, 1):
        sheet.disc(64 + 13 * side, 72, 4, INK)
        sheet.disc(64 + 21 * side, 83, 5, "#ffaea0", edge=0)
    sheet.line([(56, 86), (61, 90), (67, 90), (72, 86)], INK, 3)
    return sheet


IMAGES = {f"ui/{draw.__name__}": draw for draw in (logo, hen, seeds, can)}
IMAGES |= {"backgrounds/meadow": meadow, "portraits/farmer": farmer}
