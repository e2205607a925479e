"""The boxes of texts, their sub-meshes, and graphics of the project's own classes."""

import pytest
from PIL import ImageFont

from dclint.model.screen import Part, Screen
from dclint.model.settings import Settings
from tests.support.ugui import SCREEN, A, alpha, boxes, canvas, draw, graphic, image, mesh_pro, stock, text, ui, written
from tests.support.unity import Drawn, File, ref

LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"


def box(game, node):
    return boxes(game, canvas(node)).get(node.name)


def height(game, node):
    _, bottom, _, top = box(game, node)
    return round(top - bottom)


def font_asset(game, name, characters, **fields):
    """At size 20, each glyph is a square of 10 that stands on the baseline, 16 below the top of its line."""
    file = File()
    file.add("Material", 21, m_Name=name)
    sizes = {"m_Width": 50, "m_Height": 50, "m_HorizontalBearingY": 50, "m_HorizontalAdvance": 50}
    file.add(
        "MonoBehaviour",
        11400000,
        material=ref(21),
        m_FaceInfo={"m_PointSize": 100, "m_LineHeight": 100, "m_AscentLine": 80, "m_DescentLine": -20},
        m_GlyphTable=[{"m_Index": 1, "m_Metrics": sizes}],
        m_CharacterTable=[{"m_Unicode": ord(character), "m_GlyphIndex": 1} for character in characters],
        **fields,
    )
    guid = game.add(f"{name}.asset", file)
    return {"m_fontAsset": ref(11400000, guid), "m_sharedMaterial": ref(21, guid)}


@pytest.mark.parametrize(
    ("alignment", "expected"), [(0, (-49.4, 30.9, -36.1, 46.7)), (8, (36.1, -46.8, 49.4, -31.0))], ids=["top", "bottom"]
)
def test_a_text_is_as_large_as_its_glyphs(game, alignment, expected):
    assert box(game, text("Word", "H", font={"m_Alignment": alignment})) == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize(
    ("words", "font", "lines"),
    [
        ("HHH HHH", {}, 1),
        ("HHHH HHHH", {}, 2),
        ("HHHH HHHH", {"m_HorizontalOverflow": 1}, 1),
        ("H" * 13, {}, 3),
        ("H\\nH\\nH\\nH\\nH\\nH", {}, 4),
        ("H\\nH\\nH\\nH\\nH\\nH", {"m_VerticalOverflow": 1}, 6),
        ("<color=red><b>HHH</b></color>", {}, 1),
    ],
)
def test_wrapping_and_truncating(game, words, font, lines):
    assert height(game, text("Words", words, font=font)) == 16 + 23 * (lines - 1)


def test_chinese_wraps_between_any_two_characters(game):
    left, _, right, _ = box(game, text("Words", "一二三四五六七"))
    assert (left, right, height(game, text("Words", "一二三四五六七"))) == (-50, 50, 43)


def test_best_fit_takes_the_largest_size_that_fits(game):
    fitted = text("Word", "H", font={"m_BestFit": 1, "m_MinSize": 5, "m_MaxSize": 200}, size=(100, 45))
    assert box(game, fitted) == box(game, text("Word", "H", font={"m_FontSize": 40}, size=(100, 45)))
    assert box(game, text("Word", "<size=40>H</size>", size=(100, 45))) == box(game, fitted)


def test_a_font_file_is_measured_and_an_unreadable_one_is_an_assumption(game):
    data = ImageFont.load_default(20).font_bytes
    real, broken = (ref(12800000, game.add(name, content), 3) for name, content in (("A.ttf", data), ("B.ttf", "?")))
    tree = canvas(*(text(name, "WW", font={"m_Font": font}) for name, font in (("Real", real), ("Broken", broken))))
    left, _, right, _ = boxes(game, tree)["Real"]
    assert right - left == pytest.approx(ImageFont.load_default(200).getlength("WW") / 10 + 2, abs=0.3)
    assert boxes(game, tree)["Broken"] == box(game, text("Word", "WW"))
    drawn = draw(game, tree)
    assert (drawn.total, drawn.assumed["unity.ui-font-unread"]) == (2, ["Assets/B.ttf"])


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"m_textAlignment": 257}, (-50, 34, -30, 44)),
        ({"m_HorizontalAlignment": 4, "m_VerticalAlignment": 1024}, (30, -46, 50, -36)),
        ({"m_textAlignment": 4098, "m_characterSpacing": 50}, (-20, -5, 10, 5)),
        ({"m_textAlignment": 257, "m_margin": "{x: 5, y: 10, z: 80, w: 0}"}, (-45, 4, -35, 34)),
    ],
)
def test_text_mesh_pro_takes_its_metrics_from_the_font_asset(game, fields, expected):
    node = mesh_pro("Word", "aa", fields=font_asset(game, "Main", "a") | fields)
    assert box(game, node) == pytest.approx(expected, abs=0.35)


@pytest.mark.parametrize(("words", "textures"), [("aa", "M"), ("a金", "MF"), ("金", "F"), ("a币", "M")])
def test_a_character_from_a_fallback_font_is_a_sub_mesh(game, words, textures):
    fallback = font_asset(game, "F", "金")["m_fontAsset"]
    fields = font_asset(game, "M", "a", m_FallbackFontAssetTable=[fallback])
    drawn = draw(
        game, canvas(mesh_pro("One", words, fields=fields), mesh_pro("Two", words, fields=fields, at=(0, 200)))
    )
    assert sorted(batch.items[0].texture.name for batch in drawn.batches) == sorted(
        f"Assets/{n}.asset" for n in textures
    )


def test_a_font_asset_in_git_lfs_is_an_assumption_and_no_error(game):
    guid = game.add("Font.asset", LFS_POINTER)
    fields = {"m_fontAsset": ref(11400000, guid), "m_sharedMaterial": ref(21, guid)}
    drawn = draw(game, canvas(mesh_pro("One", "金", fields=fields), mesh_pro("Two", "b", fields=fields)))
    assert (drawn.total, drawn.assumed["unity.ui-font-unread"]) == (1, ["Assets/Font.asset"])


def test_classes_of_the_project_are_known_by_their_fields(game):
    base = {"m_Material": ref(0), "m_Color": alpha(1), "m_RaycastTarget": 1}
    click_area = "class Area : Graphic { protected override void OnPopulateMesh(VertexHelper vh) { vh.Clear(); } }"
    tree = canvas(
        image("Plain", A),
        graphic(
            "Derived", game.script("Fancy", "class Fancy : Image {}", m_Sprite=A, m_Type=0, m_FillMethod=0, **base)
        ),
        graphic("Area", game.script("Area", click_area, **base)),
        graphic("Chart", game.script("Chart", "class Chart : Graphic {}", **base)),
    )
    drawn = draw(game, tree)
    assert drawn.groups == [["Plain", "Derived"], ["Chart"]]
    assert drawn.assumed["unity.ui-custom-graphic"] == ["Assets/Chart.cs"]


def test_a_sprite_that_is_not_in_the_project_is_an_assumption(game):
    drawn = draw(game, canvas(image("Gone", ref(21300000, "ab" * 16, 3))))
    assert drawn.assumed["unity.ui-sprite-missing"] == ["ab" * 16]


@pytest.mark.parametrize(("fill", "total"), [(True, 5), (False, 1)])
def test_a_screen_fills_empty_images_and_texts_but_not_plain_colours(game, fill, total):
    shade = image("Shade", fields={"m_Color": alpha(0.5)}, at=(-300, 0))
    game.add("Item.prefab", written(ui("Item", shade, image("Icon"), text("Name", "", at=(300, 0)))))
    game.add("Main.unity", written(canvas(stock("VerticalLayoutGroup", m_ChildControlHeight=0))))
    screen = Screen("Bag", "Assets/Main.unity", [Part("Assets/Item.prefab", "Canvas", 3)], fill=fill)
    assert Drawn(game.open().draw_screen(screen, Settings(resolution=SCREEN))).total == total
