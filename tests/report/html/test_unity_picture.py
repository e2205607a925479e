"""From saved uGUI scenes to pixels in the browser."""

import pytest
from PIL import Image

from tests.support.page import BLUE, GREEN, NOTHING, RED, YELLOW, by_quarter, png, quarters, shows
from tests.support.unity import File, Game, built_in, ref

SLICED, TILED, FILLED = 1, 2, 3
MIDDLE = 960, 540  # of the screen that is assumed


def pair(x, y):
    return {"x": x, "y": y}


def image(sprite=None, **fields):
    return "MonoBehaviour", {"m_Sprite": sprite or ref(0), "m_Type": 0, "m_FillMethod": 4, **fields}


def colour(red, green, blue):
    return {"r": red / 255, "g": green / 255, "b": blue / 255, "a": 1}


class Scene(File):
    def __init__(self):
        super().__init__()
        self.canvas = self.rect(("Canvas", {"m_RenderMode": 0}), parent=0)

    def rect(self, *components, parent=None, x=0, size=(200, 200)):
        transform = self.node("Node", *components, parent=self.canvas if parent is None else parent).transform
        _, _, fields = self.documents[transform]
        fields |= dict.fromkeys(("m_AnchorMin", "m_AnchorMax", "m_Pivot"), pair(0.5, 0.5))
        fields |= {"m_AnchoredPosition": pair(x, 0), "m_SizeDelta": pair(*size)}
        self.documents[transform] = "RectTransform", "", fields
        return transform


@pytest.fixture
def game(tmp_path, monkeypatch):
    project = Game(tmp_path / "game")
    monkeypatch.chdir(project.folder)
    return project


@pytest.fixture
def scene():
    return Scene()


@pytest.fixture
def see(game, scene, dclint, show):
    def check(expected):
        game.add("Main.unity", scene)
        shows(show(dclint("explain", "--format", "html").out, "Assets/Main.unity"), expected, MIDDLE)

    return check


def test_simple_with_preserve_aspect(game, scene, see):
    scene.rect(image(game.sprite("art", png(quarters())), m_PreserveAspect=1), size=(600, 200))
    see(by_quarter([RED, GREEN, BLUE, YELLOW]) | {(150, 50): NOTHING})


def test_from_a_sheet(game, scene, see):
    sheet = Image.new("RGB", (256, 256))
    sheet.paste(quarters(), (100, 20))
    cell = {"name": "one", "rect": {"x": 100, "y": 172, "width": 64, "height": 64}}
    scene.rect(image(game.sprite("sheet", png(sheet), spriteMode=2, spriteSheet={"sprites": [cell]})))
    see(by_quarter([RED, GREEN, BLUE, YELLOW]))


def test_sliced_without_its_centre(game, scene, see):
    sprite = game.sprite("art", png(quarters()), spritePixelsToUnits=50, spriteBorder=dict.fromkeys("xyzw", 20))
    scene.rect(image(sprite, m_Type=SLICED, m_FillCenter=0))
    see({(-70, 70): RED, (70, -70): YELLOW, (-50, 50): NOTHING})


def test_tiled(game, scene, see):
    scene.rect(image(game.sprite("art", png(quarters())), m_Type=TILED))
    see({(-84, -84): BLUE, (-52, -52): GREEN, (-20, -84): BLUE})


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"m_FillMethod": 0, "m_FillOrigin": 1, "m_FillAmount": 0.5}, [NOTHING, GREEN, NOTHING, YELLOW]),
        ({"m_FillMethod": 4, "m_FillOrigin": 2, "m_FillAmount": 0.25}, [NOTHING, GREEN, NOTHING, NOTHING]),
        ({"m_FillMethod": 3, "m_FillAmount": 0.5, "m_FillClockwise": 0}, [NOTHING, GREEN, NOTHING, YELLOW]),
    ],
)
def test_filled(fields, expected, game, scene, see):
    scene.rect(image(game.sprite("art", png(quarters())), m_Type=FILLED, **fields))
    see(by_quarter(expected))


def test_masks_clip_and_a_hidden_mask_graphic_stays_hidden(scene, see):
    mask = scene.rect(image(), ("MonoBehaviour", {"m_ShowMaskGraphic": 0}))
    scene.rect(image(m_Color=colour(*RED)), parent=mask, x=100)
    rect_mask = scene.rect(("MonoBehaviour", {"m_Padding": {"x": 0}, "m_Softness": pair(0, 0)}), x=400)
    scene.rect(image(m_Color=colour(*BLUE)), parent=rect_mask, x=100)
    see({(-50, 0): NOTHING, (50, 0): RED, (150, 0): NOTHING, (450, 0): BLUE, (550, 0): NOTHING})


def test_a_text_is_aligned_and_faded_by_its_canvas_group(scene, see):
    font = {"m_Font": built_in(10102), "m_FontSize": 200, "m_Alignment": 5}
    text = "MonoBehaviour", {"m_Text": "<b>█</b>", "m_FontData": font, "m_Color": colour(*GREEN)}
    scene.rect(text, ("CanvasGroup", {"m_Alpha": 0.5}), size=(800, 400))
    see({(330, 0): (30, 160, 38), (0, 0): NOTHING})
