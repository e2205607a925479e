"""From saved Cocos files to pixels in the browser."""

import json

import pytest
from PIL import Image, ImageFont
from playwright.sync_api import expect

from tests.support import cocos2
from tests.support.cocos import component, label, node, ref, sprite
from tests.support.page import BLACK, BLUE, GREEN, NOTHING, RED, WHITE, YELLOW, by_quarter, png, quarters, shows

SLICED, TILED, FILLED = 1, 2, 3
BOX = (83, 91, 105)  # a placeholder, over the empty screen
UPRIGHT = [RED, GREEN, BLUE, YELLOW]


def frame(game, image, name="art", **fields):
    sides = {"width": image.width, "height": image.height, "rawWidth": image.width, "rawHeight": image.height}
    subs = {"f9941": {"importer": "sprite-frame", "userData": sides | fields}}
    return ref(f"{game.asset(f'{name}.png', 'image', png(image), subs)}@f9941")


def sheet_frame(game, part, **fields):
    image = Image.new("RGB", (256, 256))
    image.paste(part, (100, 20))
    texture = frame(game, image, "sheet")["__uuid__"]
    subs = {"1": {"importer": "sprite-frame", "userData": {"trimX": 100, "trimY": 20, **fields}}}
    return ref(f"{game.asset('sheet.plist', 'sprite-atlas', '', subs, textureUuid=texture)}@1")


def big(art, *parts, **fields):
    return sprite("Art", art, *parts, size=(200, 200), **fields)


def colour(red, green, blue, alpha=255):
    return {"r": red, "g": green, "b": blue, "a": alpha}


@pytest.fixture
def see(game, dclint, show):
    """Whether each point of a scene with these nodes has about the colour that it should."""

    def check(nodes, expected, *flags):
        game.scene("Main", *nodes)
        page = show(dclint("explain", "--format", "html", *flags).out, "assets/Main.scene")
        shows(page, expected)
        return page

    return check


def test_simple(game, see):
    see([big(frame(game, quarters()))], by_quarter(UPRIGHT) | {(110, 0): NOTHING})


def test_turned_and_mirrored_nodes(game, see):
    turned = big(frame(game, quarters()), _lrot={"z": 0.5**0.5, "w": 0.5**0.5}, _lscale={"x": -1})
    see([turned], by_quarter([RED, BLUE, GREEN, YELLOW]))


def test_from_a_sheet(game, see):
    see([big(sheet_frame(game, quarters(64, 32), width=64, height=32))], by_quarter(UPRIGHT))


def test_rotated_in_a_sheet(game, see):
    clockwise = quarters(64, 32).rotate(-90, expand=True)
    see([big(sheet_frame(game, clockwise, width=64, height=32, rotated=True))], by_quarter(UPRIGHT))


def test_trimmed(game, see):
    image = Image.new("RGBA", (128, 128))
    image.paste(quarters(), (64, 0))
    art = frame(game, image, trimX=64, width=64, height=64, offsetX=32, offsetY=32)
    with_margin = {(225, 75): RED, (275, 25): YELLOW, (150, 50): NOTHING, (250, -50): NOTHING}
    see([big(art), big(art, x=200, _isTrimmedMode=False)], by_quarter(UPRIGHT) | with_margin)


def test_sliced(game, see):
    art = frame(game, quarters(), borderLeft=40, borderRight=8, borderTop=40, borderBottom=8)
    # The whole red quarter lies in the top left corner, which keeps its size.
    see([big(art, _type=SLICED)], {(-84, 84): RED, (-50, 84): GREEN, (-84, 50): BLUE, (-50, 50): YELLOW})


def test_tiled(game, see):
    expected = {
        (-84, -84): BLUE,
        (-52, -52): GREEN,
        (-20, -84): BLUE,
        (76, 76): GREEN,
        (96, 96): BLUE,
        (106, 0): NOTHING,
    }
    see([big(frame(game, quarters()), _type=TILED)], expected)


def test_filled(game, see):
    fills = {
        -450: ({"_fillType": 0, "_fillRange": 0.5}, [RED, NOTHING, BLUE, NOTHING]),
        -150: ({"_fillType": 1, "_fillStart": 1, "_fillRange": -0.5}, [RED, GREEN, NOTHING, NOTHING]),
        150: ({"_fillType": 2, "_fillStart": 0.25, "_fillRange": 0.75}, [RED, NOTHING, BLUE, YELLOW]),
        450: ({"_fillType": 2, "_fillRange": -0.25}, [NOTHING, NOTHING, NOTHING, YELLOW]),
    }
    art, nodes, expected = frame(game, quarters()), [], {}
    for x, (fields, colours) in fills.items():
        nodes.append(big(art, x=x, _type=FILLED, _fillCenter={"x": 0.5, "y": 0.5}, **fields))
        expected |= by_quarter(colours, x)
    see(nodes, expected)


def test_tinted_grey_faded_and_additive(game, see):
    art, white = frame(game, quarters()), ref("7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941")
    faded = node("Fade", component("UIOpacity", _opacity=128), big(art), x=-400)
    glow = [big(white, x=400, _color=colour(0, 0, 255)), big(art, x=400, _dstBlendFactor=1)]
    nodes = [big(art, _color=colour(128, 255, 0)), big(art, y=220, _useGrayscale=True), faded, *glow]
    expected = by_quarter([(128, 0, 0), GREEN, BLACK, (128, 255, 0)])
    see(nodes, expected | {(50, 270): (182, 182, 182), (-450, 50): (157, 32, 38), (450, -50): WHITE})


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"_type": 0}, [RED, RED, NOTHING]),
        ({"_type": 1}, [RED, NOTHING, NOTHING]),
        ({"_type": 0, "_inverted": True}, [NOTHING, NOTHING, RED]),
    ],
)
def test_masks_clip(fields, expected, game, see):
    masked = node("Mask", component("Mask", **fields), big(frame(game, quarters())), size=(120, 120))
    see([masked], dict(zip([(-20, 20), (-53, 53), (-80, 80)], expected, strict=True)))


def test_a_mask_cuts_by_its_image_however_faint(game, see):
    stencil = Image.new("RGBA", (64, 64))
    stencil.paste((0, 0, 0, 60), (0, 0, 32, 64))
    masked = big(frame(game, stencil, "stencil"), component("Mask", _type=3), big(frame(game, quarters())))
    see([masked], by_quarter([RED, NOTHING, BLUE, NOTHING]))


def test_labels_have_their_text_colour_and_alignment(see):
    block = {"text": "█", "size": (600, 200), "_fontSize": 120, "_overflow": 1, "_color": colour(*RED)}
    rich = component("RichText", _string="<color=#00ff00>█</color><color=blue>█</color>", _fontSize=120)
    nodes = [label("Left", _horizontalAlign=0, **block), node("Rich", rich, y=-200, size=(240, 120))]
    page = see(nodes, {(-260, 0): RED, (0, 0): NOTHING, (-60, -200): GREEN, (60, -200): BLUE})
    expect(page.locator(".batch q")).to_have_text(["█"] * 3)


def test_a_bitmap_font_draws_its_glyphs(game, see):
    def glyph(x, y):
        return {"rect": {"x": x, "y": y, "width": 32, "height": 32}, "xOffset": 0, "yOffset": 0, "xAdvance": 32}

    config = {"fontSize": 32, "commonHeight": 32, "fontDefDictionary": {"49": glyph(0, 0), "50": glyph(32, 32)}}
    page = frame(game, quarters())["__uuid__"].partition("@")[0]
    font = ref(game.asset("digits.fnt", "bitmap-font", "", _fntConfig=config, textureUuid=page))
    style = {"_font": font, "_fontSize": 100, "_lineHeight": 100}
    nodes = [
        label("Score", text="21", **style),
        label("Wrapped", text="2 1", x=300, size=(120, 200), _overflow=1, **style),
    ]
    see(nodes, {(-50, 0): YELLOW, (50, 0): RED, (50, 70): NOTHING, (300, 50): YELLOW, (300, -50): RED})


def test_the_games_font_is_used_and_one_that_cannot_be_read_is_passed_over(game, see):
    files = {"Good": ImageFont.load_default(20).font_bytes, "Pointer": b"version https://git-lfs.github.com/spec/v1"}
    fonts = {name: ref(game.asset(f"{name}.ttf", "ttf-font", data)) for name, data in files.items()}
    page = see([label(name, text="Score 1234", _font=font, size=(300, 40)) for name, font in fonts.items()], {})
    own, browsers = page.evaluate("stage.model.drawn.map(item => item.look.label.layout.lines[0].width)")
    assert (page.evaluate("document.fonts.size"), own != browsers) == (1, True)


def test_an_image_that_cannot_be_read_is_a_box(game, see):
    art = frame(game, quarters())
    game.write("assets/art.png", "version https://git-lfs.github.com/spec/v1\n")
    odd = label("Odd", y=200, size=(200, 100), _outlineWidth="wide", _enableOutline=True)
    see([big(art), big(ref("0000@f9941"), x=300), odd], {(-50, 50): BOX, (250, 50): BOX, (80, 230): (68, 75, 88)})


def test_no_images_leaves_the_art_out(game, see):
    page = see([big(frame(game, quarters()))], by_quarter([BOX] * 4), "--no-images")
    assert "base64" not in page.content()


def test_a_prefab_is_fitted_to_the_design_resolution(game, dclint, show):
    design = {"general": {"designResolution": {"width": 600, "height": 900}}}
    game.write("settings/v2/packages/project.json", json.dumps(design))
    game.prefab("Panel", sprite("Panel", frame(game, quarters()), component("Widget", _alignFlags=45)))
    page = show(dclint("explain", "--format", "html").out, "assets/Panel.prefab")
    assert page.evaluate("[stage.model.frame, stage.model.drawn[0].box]") == [[0, 0, 600, 900]] * 2


def test_a_full_size_portrait_panel_is_not_cut_by_a_landscape_setting(game, dclint, show):
    game.prefab("Panel", sprite("Panel", frame(game, quarters()), size=(750, 1334)))
    page = show(dclint("explain", "--format", "html").out, "assets/Panel.prefab")
    assert page.evaluate("stage.model.frame") == [-375, -667, 375, 667]


def test_a_root_that_cannot_be_placed_still_gives_a_page(game, dclint):
    root = node("Panel", big(frame(game, quarters())), size=None)
    root.components.append(component("UITransform", _anchorPoint={"x": "left"}))
    game.prefab("Panel", root)
    assert dclint("explain", "--format", "html").status == 0


def test_creator_2(tmp_path, dclint, show):
    game = cocos2.Game2(tmp_path / "old game")
    art = game.image("art.png", (64, 64))
    game.write("assets/art.png", png(quarters()))
    tinted = cocos2.sprite("Tinted", art, x=250, size=(200, 200), _color=colour(*RED), _opacity=128)
    scene = game.scene("Main", cocos2.sprite("Art", art, size=(200, 200)), tinted)
    page = show(dclint("explain", scene, "--format", "html").out, "Main.fire")
    shows(page, by_quarter(UPRIGHT) | {(200, 50): (157, 32, 38), (300, 50): (30, 32, 38)})
