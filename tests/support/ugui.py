"""Writes uGUI scenes and prefabs. A tree is nested calls: `canvas(image("Back", A), text("Title", "Hi"))`."""

import io
from typing import NamedTuple

from PIL import Image

from dclint import api
from dclint.model.settings import Settings
from tests.support.unity import CLASS_IDS, Drawn, File, built_in, ref, xyz

CLASS_IDS |= {"RectTransform": 224, "CanvasRenderer": 222, "CanvasGroup": 225, "Animator": 95}

A, B, C, UI_MASK = map(built_in, (10901, 10913, 10915, 10917))
FONT = ref(10102, "0000000000000000e000000000000000", 0)
STOCK_FONT = "8f586378b4e144a9851e7b34d9b748ee"
SCREEN = 1280, 720
_GUIDS = {
    "Image": "fe87c0e1cc204ed48ad3b37840f39efc",
    "RawImage": "1344c3c82d62a2a41a3576d8abb8e3ea",
    "Text": "5f7201a12d95ffc409449d95f23cf332",
    "TextMeshProUGUI": "f4688fdb7df04437aeb418b961361dc5",
    "Mask": "31a19414c41e5ae4aae2af33fee712f6",
    "RectMask2D": "3312d7739989d2b4e91e6319e9a96d76",
    "CanvasScaler": "0cd44c1031e13a943bb63640046fad76",
    "HorizontalLayoutGroup": "30649d3a9faa99c48a7b1166b86bf2a0",
    "VerticalLayoutGroup": "59f8146938fff824cb5fd77236b75775",
    "GridLayoutGroup": "8a8695521f0d02e499659fee002a26c2",
    "ContentSizeFitter": "3245ec927659c4140ac4f8d17403cc18",
    "AspectRatioFitter": "86710e43de46f6f4bac7c8e50813a599",
    "LayoutElement": "306cc8c2b49d7114eaa3623786fc2126",
    "Outline": "e19747de3f5aca642ab2be37e372fb86",
    "Button": "4e29b1a8efbd4b44bb3f3716e73f07ff",
    "Toggle": "9085046f02f69544eb97fd06b6048fe2",
    "Slider": "67db9e8f0e2ae9c40bc1e2b64352a6b4",
    "Scrollbar": "2a4db7a114972834c8e4117be1d82ba3",
    "ScrollRect": "1aa08ab6e0800fa44ae55d278d1423e3",
    "InputField": "d199490a83bb2b844b9695cbf13b01ef",
    "Dropdown": "0d0b652f32a2cc243917e4028fa0f046",
}


class To(NamedTuple):
    """A field's reference to the last component of the object with this name."""

    name: str


class Part(NamedTuple):
    kind: str
    fields: dict


class Ui(NamedTuple):
    name: str
    parts: list
    children: list
    transform: dict
    active: int


def xy(x, y):
    return f"{{x: {x}, y: {y}}}"


def alpha(value):
    return f"{{r: 1, g: 1, b: 1, a: {value}}}"


def png(width, height):
    file = io.BytesIO()
    Image.new("1", (width, height)).save(file, "PNG")
    return file.getvalue()


def stock(name, **fields):
    return Part("MonoBehaviour", {"m_Enabled": 1, "m_Script": ref(11500000, _GUIDS[name], 3), **fields})


def nested(**fields):
    return Part("Canvas", {"m_Enabled": 1, **fields})


def ui(name, *inside, at=(0, 0), size=(100, 100), z=0, anchors=(0.5,) * 4, pivot=(0.5, 0.5), active=1, **transform):
    """`inside` holds the object's components and its children."""
    transform = {
        "m_LocalRotation": "{x: 0, y: 0, z: 0, w: 1}",
        "m_LocalPosition": xyz(0, 0, z),
        "m_LocalScale": xyz(1, 1, 1),
        "m_AnchorMin": xy(*anchors[:2]),
        "m_AnchorMax": xy(*anchors[2:]),
        "m_AnchoredPosition": xy(*at),
        "m_SizeDelta": xy(*size),
        "m_Pivot": xy(*pivot),
        **transform,
    }
    parts = [Part(*part) for part in inside if not isinstance(part, Ui)]
    return Ui(name, parts, [child for child in inside if isinstance(child, Ui)], transform, active)


def graphic(name, part, *inside, cull=0, **placement):
    return ui(name, Part("CanvasRenderer", {"m_CullTransparentMesh": cull}), part, *inside, **placement)


def image(name, sprite=None, *inside, fields=(), **placement):
    return graphic(name, stock("Image", m_Sprite=sprite or ref(0), **dict(fields)), *inside, **placement)


def text(name, words, *inside, font=(), **placement):
    data = {"m_Font": FONT, "m_FontSize": 20, "m_Alignment": 4, **dict(font)}
    return graphic(name, stock("Text", m_Text=f'"{words}"', m_FontData=data), *inside, **placement)


def mesh_pro(name, words, *inside, fields=(), **placement):
    saved = {"m_fontAsset": ref(11400000, STOCK_FONT), "m_sharedMaterial": ref(2180264, STOCK_FONT), "m_fontSize": 20}
    part = stock("TextMeshProUGUI", m_text=f'"{words}"', **saved | dict(fields))
    return graphic(name, part, *inside, **placement)


def canvas(*inside, **fields):
    return ui("Canvas", nested(**fields), *inside)


def written(*roots, file=None):
    file = file or File()
    last_components = {}
    for root in roots:
        _write(file, root, 0, last_components)
    for _, _, fields in file.documents.values():
        fields |= {name: ref(last_components[to.name]) for name, to in fields.items() if isinstance(to, To)}
    return file


def _write(file, node, parent, last_components):
    listed, children = [], []
    id = file.add("GameObject", m_Component=listed, m_Layer=5, m_Name=node.name, m_IsActive=node.active)
    transform = file.add("RectTransform", m_GameObject=ref(id), m_Father=ref(parent), **node.transform)
    ids = [transform, *(file.add(kind, m_GameObject=ref(id), **fields) for kind, fields in node.parts)]
    listed += [{"component": ref(component)} for component in ids]
    last_components[node.name] = ids[-1]
    children += [ref(_write(file, child, transform, last_components)) for child in node.children]
    file.documents[transform][2]["m_Children"] = children
    return transform


def draw(game, *roots, name="Main.unity", resolution=SCREEN, **settings):
    game.add(name, written(*roots))
    return Drawn(game.open().draw(f"Assets/{name}", Settings(resolution=resolution, **settings)))


def boxes(game, *roots, **options):
    """Of each graphic's mesh, from the middle of the screen."""
    middle = [side / 2 for side in (options.get("resolution") or SCREEN)] * 2
    items = draw(game, *roots, **options).frame.items
    return {
        item.node.name: tuple(round(edge - offset, 1) for edge, offset in zip(item.box, middle, strict=True))
        for item in items
    }


def lint(game, content, name="Main.unity", **options):
    game.add(name, content if isinstance(content, File) else written(content))
    options = {"cache": False, "lang": "en", "resolution": SCREEN, "ignore": ["draw-call-budget"], **options}
    report = api.lint(game.folder / "Assets" / name, **options)
    assert not report.errors, report.errors
    (result,) = report.files
    return result


def found(result):
    return [(finding.rule, finding.severity, finding.extra_draw_calls, finding.node) for finding in result.findings]
