"""Where graphics lie. Boxes are left, bottom, right and top, from the middle of a screen of 1280 x 720."""

import pytest

from dclint.model.screen import Part, Screen
from dclint.model.settings import Settings
from tests.support.ugui import SCREEN, A, B, To, alpha, boxes, canvas, draw, image, nested, stock, text, ui, written, xy
from tests.support.unity import Drawn, ref, xyz

FILL = {"anchors": (0, 0, 1, 1), "size": (0, 0)}
DRIVEN = {"anchors": (0, 0, 0, 0), "size": (0, 0)}
MANUAL = {f"m_Child{what}{side}": 0 for what in ("Control", "ForceExpand") for side in ("Width", "Height")}
CONTROLLED = MANUAL | {"m_ChildControlWidth": 1, "m_ChildControlHeight": 1}
FIT = stock("ContentSizeFitter", m_HorizontalFit=2, m_VerticalFit=2)


def scaler(**fields):
    return stock("CanvasScaler", **{"m_UiScaleMode": 1, "m_ReferenceResolution": xy(640, 180), **fields})


def test_anchors_pivots_scales_and_rotations(game):
    turned = "{x: 0, y: 0, z: 0.7071068, w: 0.7071068}"
    corner = image("Corner", anchors=(1, 1, 1, 1), pivot=(1, 1), at=(-10, -10), size=(20, 10))
    tree = canvas(
        image("Bar", None, corner, anchors=(0, 0, 1, 0), pivot=(0.5, 0), size=(-80, 100)),
        image("Turned", size=(100, 20), m_LocalRotation=turned, m_LocalScale=xyz(2, 1, 1)),
    )
    assert boxes(game, tree) == {
        "Bar": (-600, -360, 600, -260),
        "Corner": (570, -280, 590, -270),
        "Turned": (-10, -100, 10, 100),
    }


@pytest.mark.parametrize(
    ("fields", "half"),
    [
        ({"m_MatchWidthOrHeight": 0}, 100),
        ({"m_MatchWidthOrHeight": 1}, 200),
        ({"m_MatchWidthOrHeight": 0.5}, 141.4),
        ({"m_ScreenMatchMode": 1}, 100),
        ({"m_ScreenMatchMode": 2}, 200),
        ({"m_UiScaleMode": 0, "m_ScaleFactor": 3}, 150),
        ({"m_UiScaleMode": 2, "m_PhysicalUnit": 3, "m_FallbackScreenDPI": 144}, 100),
    ],
)
def test_the_canvas_scaler(game, fields, half):
    found = boxes(game, canvas(scaler(**fields), image("Square"), image("All", **FILL)))
    assert found == {"Square": (-half, -half, half, half), "All": (-640, -360, 640, 360)}


def test_the_screen_is_the_reference_resolution_unless_one_is_given(game):
    drawn = draw(game, canvas(scaler(), image("All", **FILL)), resolution=None)
    assert drawn.frame.items[0].box == (0, 0, 640, 180)
    assert "unity.ui-screen-size" not in drawn.assumed


@pytest.mark.parametrize(("orientation", "size"), [(0, "1080x1920"), (3, "1920x1080")])
def test_without_a_reference_resolution_the_screen_is_assumed_from_the_orientation(game, orientation, size):
    game.setting("ProjectSettings", defaultScreenOrientation=orientation)
    assert draw(game, canvas(image("Icon")), resolution=None).assumed["unity.ui-screen-size"] == [size]


def test_a_row_places_children_that_keep_their_size(game):
    padding = {"m_Left": 10, "m_Right": 30, "m_Top": 0, "m_Bottom": 0}
    row = stock("HorizontalLayoutGroup", **MANUAL, m_Padding=padding, m_Spacing=5, m_ChildAlignment=8)
    children = [
        image("One", size=(50, 20)),
        image("Off", active=0),
        image("Free", None, stock("LayoutElement", m_IgnoreLayout=1)),
        image("Two", size=(30, 40)),
    ]
    assert boxes(game, canvas(ui("Row", row, *children, size=(400, 100)))) == {
        "One": (85, -50, 135, -30),
        "Free": (-50, -50, 50, 50),
        "Two": (140, -50, 170, -10),
    }


@pytest.mark.parametrize(("height", "first", "second"), [(20, 10, 10), (60, 20, 40), (160, 50, 110)])
def test_a_column_grows_children_to_their_preferred_size_and_then_by_weight(game, height, first, second):
    def child(name, preferred, weight):
        sizes = {"m_MinHeight": 10, "m_PreferredHeight": preferred, "m_FlexibleHeight": weight, "m_FlexibleWidth": 1}
        return image(name, None, stock("LayoutElement", **sizes), **DRIVEN)

    column = stock("VerticalLayoutGroup", **CONTROLLED)
    top = height / 2
    assert boxes(game, canvas(ui("Column", column, child("One", 30, 1), child("Two", 70, 2), size=(80, height)))) == {
        "One": (-40, top - first, 40, top),
        "Two": (-40, -top, 40, second - top),
    }


def test_force_expand_and_reverse_arrangement(game):
    row = stock("HorizontalLayoutGroup", m_ChildControlWidth=1, m_ChildControlHeight=1, m_ReverseArrangement=1)
    found = boxes(game, canvas(ui("Row", row, image("One", **DRIVEN), image("Two", **DRIVEN))))
    assert found == {"One": (0, -50, 50, 50), "Two": (-50, -50, 0, 50)}


@pytest.mark.parametrize(
    ("fields", "corners"),
    [
        ({}, [(-50, 10), (0, 10), (-50, -40)]),
        ({"m_StartAxis": 1}, [(-50, 10), (-50, -40), (0, 10)]),
        ({"m_StartCorner": 3, "m_ChildAlignment": 4}, [(5, -45), (-45, -45), (5, 5)]),
        ({"m_Constraint": 2, "m_ConstraintCount": 1}, [(-50, 10), (0, 10), (50, 10)]),
    ],
)
def test_a_grid(game, fields, corners):
    grid = stock("GridLayoutGroup", m_CellSize=xy(40, 40), m_Spacing=xy(10, 10), **fields)
    found = boxes(game, canvas(ui("Grid", grid, *(image(f"Cell{n}", **DRIVEN) for n in range(3)))))
    assert list(found.values()) == [(x, y, x + 40, y + 40) for x, y in corners]


def test_fitters_take_the_size_of_sprites_texts_and_groups(game):
    row = stock("HorizontalLayoutGroup", **CONTROLLED)
    panel = image("Panel", None, row, FIT, image("Icon", A, **DRIVEN), text("Word", "HH", **DRIVEN), **DRIVEN)
    found = boxes(game, canvas(panel._replace(transform=ui("").transform)))
    # The sprite has 40 pixels at 200 a unit. At size 20 an H advances by 14.44, and a line is 22 high.
    assert (found["Panel"], found["Icon"]) == ((-24.5, -11, 24.5, 11), (-24.5, -9, -4.5, 11))


def test_a_group_reads_the_fitted_size_of_a_child_that_it_does_not_control(game):
    children = [image(name, A, FIT, **DRIVEN) for name in ("One", "Two")]
    found = boxes(game, canvas(ui("Column", stock("VerticalLayoutGroup", **MANUAL), *children)))
    assert found == {"One": (-50, 30, -30, 50), "Two": (-50, 10, -30, 30)}


@pytest.mark.parametrize(("mode", "corner"), [(1, (50, 25)), (2, (100, 50)), (3, (150, 75)), (4, (300, 150))])
def test_the_aspect_ratio_fitter(game, mode, corner):
    photo = image("Photo", None, stock("AspectRatioFitter", m_AspectMode=mode, m_AspectRatio=2))
    assert boxes(game, canvas(ui("Frame", photo, size=(300, 300))))["Photo"][2:] == corner


def test_preserve_aspect_fill_and_outline_change_the_mesh(game):
    filled = {"m_Type": 3, "m_FillMethod": 1, "m_FillOrigin": 1, "m_FillAmount": 0.25}
    tree = canvas(
        image("Kept", A, fields={"m_PreserveAspect": 1}, size=(200, 50), pivot=(0, 0.5)),
        image("Filled", A, fields=filled),
        image("Plain", None, fields=filled),
        image("Outlined", A, stock("Outline", m_EffectDistance=xy(2, -3))),
    )
    assert boxes(game, tree) == {
        "Kept": (0, -25, 50, 25),
        "Filled": (-50, 25, 50, 50),
        "Plain": (-50, -50, 50, 50),
        "Outlined": (-52, -53, 52, 53),
    }


@pytest.mark.parametrize(
    ("control", "shown"),
    [
        (stock("Toggle", m_IsOn=1, graphic=To("Part")), True),
        (stock("Toggle", m_IsOn=0, graphic=To("Part")), False),
        (stock("Dropdown", m_Template=To("Part")), False),
        (stock("InputField", m_Text="", m_Placeholder=To("Part")), True),
        (stock("InputField", m_Text="typed", m_Placeholder=To("Part")), False),
    ],
)
def test_controls_hide_their_parts(game, control, shown):
    assert bool(boxes(game, canvas(ui("Control", control, image("Part"))))) is shown


@pytest.mark.parametrize(("own", "group", "shown"), [(1, 1, True), (0, 1, False), (1, 0, False)])
def test_a_button_takes_its_disabled_colour(game, own, group, shown):
    colours = {"m_NormalColor": alpha(1), "m_DisabledColor": alpha(0)}
    button = stock("Button", m_Transition=1, m_Interactable=own, m_Colors=colours, m_TargetGraphic=To("Face"))
    tree = canvas(("CanvasGroup", {"m_Interactable": group}), ui("Button", button, image("Face")))
    assert bool(boxes(game, tree)) is shown


def test_sliders_and_scrollbars_place_their_parts(game):
    slider = stock("Slider", m_FillRect=To("Fill"), m_HandleRect=To("Knob"), m_MinValue=2, m_MaxValue=6, m_Value=3)
    bar = stock("Scrollbar", m_HandleRect=To("Handle"), m_Direction=3, m_Size=0.2, m_Value=0)
    tree = canvas(
        ui("Slider", slider, image("Fill", **DRIVEN), image("Knob", anchors=(0,) * 4, size=(10, 0))),
        ui("Bar", bar, image("Handle", **DRIVEN)),
    )
    assert boxes(game, tree) == {"Fill": (-50, -50, -25, 50), "Knob": (-30, -50, -20, 50), "Handle": (-50, 30, 50, 50)}


@pytest.mark.parametrize(
    ("height", "expected"),
    [(80, {"View": (-50, -50, 50, 50)}), (300, {"View": (-50, -50, 28, 50), "Bar": (30, -50, 50, 50)})],
)
def test_a_scroll_rect_shows_its_bar_only_when_the_content_is_larger(game, height, expected):
    fields = {"m_VerticalScrollbar": To("Bar"), "m_VerticalScrollbarVisibility": 2, "m_VerticalScrollbarSpacing": 2}
    scroll = stock("ScrollRect", m_Content=To("Content"), m_Viewport=To("View"), **fields)
    view = image("View", None, ui("Content", size=(50, height)), pivot=(0, 1), **DRIVEN)
    bar = image("Bar", anchors=(1, 0, 1, 1), pivot=(1, 1), size=(20, 0))
    assert boxes(game, canvas(ui("Scroll", scroll, view, bar))) == expected


def test_ui_under_no_canvas_draws_in_a_prefab_and_not_in_a_scene(game):
    item = image("Item", A, image("Icon"), z=7)
    assert draw(game, item).total == 0
    prefab = draw(game, item, name="Item.prefab")
    assert (prefab.reasons, "unity.ui-no-canvas" in prefab.assumed) == (["first", "ui-texture"], True)


def test_the_prefab_of_a_nested_canvas_stretches_over_the_screen(game):
    popup = image("Popup", None, nested(m_RenderMode=2), **FILL)
    assert boxes(game, popup, name="Popup.prefab") == {"Popup": (-640, -360, 640, 360)}


def test_a_deep_hierarchy_needs_no_recursion(game):
    depth = 1500
    scene, parent = written(canvas()), 101
    for _ in range(depth):
        node = scene.add("GameObject", m_Name="Level")
        parent = scene.add("RectTransform", m_GameObject=ref(node), m_Father=ref(parent), m_SizeDelta=xy(9, 9))
        scene.add("MonoBehaviour", m_GameObject=ref(node), **stock("Image").fields)
    assert [len(group) for group in game.draw(scene).groups] == [depth]


@pytest.mark.parametrize(
    ("base", "under", "total", "stacked"),
    [
        ("Main.unity", "Canvas/Loose", 6, ["Canvas/Loose"]),
        ("Main.unity", "Canvas/Grid", 2, None),
        ("Item.prefab", None, 2, None),
    ],
)
def test_added_copies_lie_on_each_other_only_under_a_parent_without_a_group(game, base, under, total, stacked):
    game.add("Item.prefab", written(image("Item", A, image("Icon", B))))
    game.add("Main.unity", written(canvas(ui("Loose"), ui("Grid", stock("GridLayoutGroup", m_CellSize=xy(100, 100))))))
    screen = Screen("Bag", f"Assets/{base}", [Part("Assets/Item.prefab", under, 3)])
    drawn = Drawn(game.open().draw_screen(screen, Settings(resolution=SCREEN)))
    assert (drawn.total, drawn.assumed.get("unity.ui-copies-stacked")) == (total, stacked)


@pytest.mark.parametrize(
    ("x", "layers", "cull", "total"), [(0, 32, True, 1), (90, 32, True, 0), (0, 1, True, 0), (90, 1, False, 1)]
)
def test_cull_drops_a_world_canvas_that_no_camera_sees(game, x, layers, cull, total):
    scene = written(ui("Sign", nested(m_RenderMode=2), image("Board"), at=(x, 0), m_LocalScale=xyz(0.1, 0.1, 1)))
    scene.camera(orthographic=1, m_CullingMask={"m_Bits": layers})
    game.add("Main.unity", scene)
    assert Drawn(game.open().draw("Assets/Main.unity", Settings(cull=cull))).calls["ui"] == total
