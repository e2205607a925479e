"""What widgets, layouts and rich text do to a tree as it loads."""

import pytest

from tests.support.cocos import Ref, component, lint, mask, node, sprite


def boxes(scene):
    return {
        item.node.rpartition("/")[2]: item.box for batch in lint(scene, batches=True).batches for item in batch.items
    }


@pytest.mark.parametrize(
    ("layout", "centres"),
    [
        ({"_layoutType": 1, "_spacingX": 10}, [(-30, 0), (20, 0), (70, 0)]),
        ({"_layoutType": 1, "_resizeMode": 1, "_horizontalDirection": 1}, [(40, 0), (0, 0), (-40, 0)]),
        ({"_layoutType": 2, "_paddingTop": 5}, [(0, 25), (0, -15), (0, -55)]),
        ({"_layoutType": 3}, [(-30, 30), (10, 30), (-30, -10)]),
        ({"_layoutType": 3, "_constraint": 2, "_constraintNum": 1}, [(-30, 30), (-30, -10), (-30, -50)]),
    ],
)
def test_layout_places_its_children(game, layout, centres):
    frame = game.image("a.png")
    scene = game.scene(
        "Main", node("List", component("Layout", **layout), *[sprite(each, frame) for each in "ABC"], size=(100, 100))
    )
    assert [(box[0] + 20, box[1] + 20) for box in boxes(scene).values()] == centres


def test_widget_stretches_and_pins(game):
    frame = game.image("a.png")
    wide = sprite("Wide", frame, component("Widget", _alignFlags=8 | 32 | 1, _left=40, _top=10))
    assert boxes(game.scene("Main", wide))["Wide"] == (-600, 310, 640, 350)


def test_bounds_follow_rotation_and_scale(game):
    quarter_turn = {"x": 0, "y": 0, "z": 0.5**0.5, "w": 0.5**0.5}
    arm = node(
        "Arm", sprite("Hand", game.image("a.png"), x=100, size=(20, 10)), _lrot=quarter_turn, _lscale={"x": 2, "y": 2}
    )
    assert boxes(game.scene("Main", arm))["Hand"] == pytest.approx((-10, 180, 10, 220))


@pytest.mark.parametrize(("rows", "total"), [(2, 3), (3, 4)])
def test_a_scroll_bar_shows_once_layout_makes_the_content_overflow(game, rows, total):
    a, b = game.sheet("a"), game.sheet("b")
    content = node(
        "Content", component("Layout", _layoutType=2, _resizeMode=1), *[sprite("Row", a) for _ in range(rows)]
    )
    bar = sprite("Bar", b, component("ScrollBar", _handle=Ref("Handle", "cc.Sprite")), sprite("Handle", b))
    view = component("ScrollView", _content=Ref("Content"), _verticalScrollBar=Ref("Bar", "cc.ScrollBar"))
    result = lint(game.scene("Main", node("Scroll", view, mask("View", content, size=(100, 100)), bar)))
    assert (result.total, result.exact) == (total, True)


@pytest.mark.parametrize(("checked", "may_be_off", "shown"), [("BC", False, ["B"]), ("", False, ["A"]), ("", True, [])])
def test_a_toggle_container_keeps_one_mark(game, checked, may_be_off, shown):
    frame = game.image("a.png")
    toggles = [
        node(
            f"Toggle{n}", component("Toggle", _isChecked=n in checked, _checkMark=Ref(n, "cc.Sprite")), sprite(n, frame)
        )
        for n in "ABC"
    ]
    assert (
        list(
            boxes(game.scene("Main", node("Tabs", component("ToggleContainer", _allowSwitchOff=may_be_off), *toggles)))
        )
        == shown
    )


def test_a_page_view_adds_a_dot_for_each_page(game):
    view = component("PageView", _content=Ref("Pages"), _indicator=Ref("Dots", "cc.PageViewIndicator"))
    dots = node("Dots", component("PageViewIndicator", _spriteFrame=game.image("dot.png")))
    scene = game.scene("Main", node("Book", view, node("Pages", node("One"), node("Two", _active=False)), dots))
    assert [len(batch.items) for batch in lint(scene, batches=True).batches] == [2]


@pytest.mark.parametrize(("progress", "total"), [(0, 0), (0.5, 1)])
def test_a_progress_bar_sets_its_fill(game, progress, total):
    bar = component("ProgressBar", _barSprite=Ref("Ring", "cc.Sprite"), _mode=2, _progress=progress)
    ring = sprite("Ring", game.image("a.png"), _type=3, _fillType=2, _fillRange=1)
    assert lint(game.scene("Main", node("Timer", bar, ring))).total == total


@pytest.mark.parametrize(
    ("centre", "start", "fill", "total"),
    [(0, 0, 0, 0), (0.5, 0, 0, 1), (0.5, 0.5, 0, 1), (0, 0.5, 0.25, 0), (0, 0.5, -0.4, 1), (0, 0.5, 1, 1)],
)
def test_a_radial_fill_draws_when_it_points_at_a_side_however_narrow_it_is(game, centre, start, fill, total):
    fields = {"_fillCenter": {"x": centre, "y": centre}, "_fillStart": start, "_fillRange": fill}
    assert (
        lint(game.scene("Main", sprite("Cooldown", game.image("a.png"), _type=3, _fillType=2, **fields))).total == total
    )


@pytest.mark.parametrize(("saved", "background", "total"), [(True, False, 1), (False, True, 2), (True, True, 2)])
def test_an_edit_box_decides_its_own_background(game, saved, background, total):
    frame = game.image("a.png")
    box = component("EditBox", _string="Ann", _backgroundImage=frame if background else None)
    assert lint(game.scene("Main", sprite("Box", frame, box) if saved else node("Box", box))).total == total


def test_a_bare_ui_renderer_draws_nothing_and_splits_nothing(game):
    frame = game.image("a.png")
    scene = game.scene("Main", sprite("A", frame), node("Tint", component("UIRenderer"), sprite("B", frame)))
    assert (lint(scene).total, lint(scene).exact) == (1, True)


def test_a_button_with_a_clear_normal_colour_hides_its_subtree(game):
    frame = game.image("a.png")
    button = component("Button", _transition=1, _normalColor={"a": 0})
    assert lint(game.scene("Main", sprite("Button", frame, button, sprite("Icon", frame)))).total == 0


@pytest.mark.parametrize(("height", "total"), [(30, 2), (3.26 * 40, 3)])
def test_the_saved_height_corrects_the_estimate_of_wrapped_text(game, height, total):
    text = component("RichText", _string="一二三四五六七八九十", _maxWidth=200)
    result = lint(game.scene("Main", node("Story", text, size=(200, height))))
    assert (result.total, result.exact) == (total, False)
