"""Sorting2D is a setting only under a list's Mask, and never changes which node is on top."""

import json

import pytest

from tests.support.cocos import CHAR, Ref, component, instance, label, lint, mask, node, row, sprite


@pytest.fixture
def frame(game):
    game.write("package.json", '{"creator": {"version": "3.8.7"}}')
    game.engine_settings(sorting=True)
    return game.sheet("a")


@pytest.fixture
def item(game, frame):
    return game.prefab("Row", sprite("Row", frame, label("Price")))


def copies(item, count=10):
    return row(*[instance(item, f"Row{number}") for number in range(count)])


def built_rows(frame):
    return row(*[sprite(f"Row{number}", frame, label(f"Text{number}", mode=CHAR)) for number in range(3)])


def changed(dclint):
    return dclint("fix", "--unsafe", "--format", "json").json["changed"]


def drawn(path):
    return [item.node.rpartition("/")[2] for batch in lint(path, batches=True).batches for item in batch.items]


def test_the_rows_of_a_list_are_sorted_in_their_prefab(game, dclint, item):
    scene = game.scene("Main", mask("View", node("Content", *copies(item))))
    result, before = lint(scene), json.loads(item["path"].read_bytes())
    (finding,) = result.findings
    assert (finding.rule, finding.severity, finding.effort) == ("repeated-item", "warning", "setting")
    assert (finding.extra_draw_calls, finding.fix, result.total, result.achievable) == (18, "unsafe", 22, 4)
    assert [(step.file, step.nodes) for step in finding.steps] == [("assets/Row.prefab", ["Row/Price"])] * 2
    assert changed(dclint) == ["assets/Row.prefab"]
    assert lint(scene).total == 4
    added = json.loads(item["path"].read_bytes())[len(before) :]
    assert [entry["__type__"] for entry in added] == ["cc.CompPrefabInfo", "cc.Sorting2D"]
    assert changed(dclint) == []


def test_rows_that_are_no_prefab(game, dclint, frame):
    scene = game.scene("Main", mask("View", *built_rows(frame)))
    assert [(finding.effort, finding.extra_draw_calls) for finding in lint(scene).findings] == [("setting", 4)]
    dclint("fix", "--unsafe")
    assert lint(scene).total == 4
    ids = [entry["_id"] for entry in json.loads(scene.read_bytes()) if entry["__type__"] == "cc.Sorting2D"]
    assert len(set(ids)) == len(ids) == 3


@pytest.mark.parametrize("case", ["no mask", "screen-sized mask", "module off", "older engine", "used outside too"])
def test_anywhere_else_it_takes_restructuring(game, dclint, item, case):
    rows = node("Content", *copies(item))
    around = {"no mask": node("View", rows), "screen-sized mask": mask("View", rows, size=(1280, 720))}
    scene = game.scene("Main", around.get(case, mask("View", rows)))
    game.engine_settings(sorting=case != "module off")
    if case == "older engine":
        game.write("package.json", '{"creator": {"version": "3.8.6"}}')
    if case == "used outside too":
        game.scene("Other", instance(item, "Alone"))
    assert {(finding.severity, finding.effort) for finding in lint(scene).findings} == {("info", "restructure")}
    assert changed(dclint) == []


def test_a_scroll_view_may_fill_the_screen(game, item):
    view = mask("View", node("Content", *copies(item)), size=(1280, 720))
    assert (
        lint(game.scene("Main", node("List", component("ScrollView", _content=Ref("Content")), view))).achievable == 4
    )


@pytest.mark.parametrize("off", [{"_active": False}, {}])
def test_a_mask_that_is_not_drawn_ends_no_stretch(game, dclint, frame, off):
    hidden = mask("Hidden", *([] if off else [component("UIOpacity", _opacity=0)]), y=300, **off)
    scene = game.scene("Main", mask("View", *built_rows(frame), hidden, sprite("Dialog", frame, size=(900, 200))))
    assert changed(dclint) == ["assets/Main.scene"]
    assert drawn(scene)[-1] == "Dialog"


def test_a_hidden_node_rises_with_the_labels_that_it_covers(game, dclint, frame):
    scene = game.scene("Main", mask("View", *built_rows(frame), sprite("Tip", frame, size=(900, 90), _active=False)))
    dclint("fix", "--unsafe")
    assert lint(scene).total == 4
    scene.write_text(scene.read_text().replace('"_active": false', '"_active": true'))
    assert drawn(scene)[-1] == "Tip"


@pytest.mark.parametrize(("y", "expected"), [(0, []), (300, ["assets/Row.prefab"])])
def test_no_label_rises_over_what_covers_it_in_another_file(game, dclint, frame, item, y, expected):
    game.scene("Main", mask("View", *copies(item)))
    game.scene("Other", mask("View", instance(item, "One"), sprite("Stamp", frame, y=y)))
    assert changed(dclint) == expected


def test_a_label_that_is_excepted_keeps_its_cache_mode(game, dclint, item):
    game.write(".dclint.yaml", "exceptions: [{rule: uncached-label, file: '**', node: '**/Price', reason: typed}]")
    game.scene("Main", mask("View", *copies(item)))
    dclint("fix", "--unsafe")
    assert b'"_cacheMode": 0' in item["path"].read_bytes()


def test_an_id_that_the_file_holds_already_is_not_made_again(game, dclint, frame):
    def ids_after_fix(*extra):
        scene = game.scene("Main", mask("View", *built_rows(frame)), *extra)
        dclint("fix", "--unsafe")
        return {entry["_id"] for entry in json.loads(scene.read_bytes()) if entry["__type__"] == "cc.Sorting2D"}

    first = ids_after_fix()
    second = ids_after_fix(node("Old", *[component("UIOpacity", _id=id) for id in first]))
    assert len(second) == len(first)
    assert first.isdisjoint(second)


def test_the_copies_of_a_screen(game, dclint, item):
    game.scene("Main", mask("View", node("Content", component("Layout", _layoutType=2))))
    part = "{prefab: assets/Row.prefab, under: Canvas/View/Content, count: 30}"
    game.write(".dclint.yaml", f"screens: {{Bag: {{base: assets/Main.scene, add: [{part}]}}}}")
    (screen,) = dclint("check", "--format", "json").json["screens"]
    assert [(finding["rule"], finding["effort"]) for finding in screen["findings"]] == [("repeated-item", "setting")]
    assert screen["achievable"] == 4


def test_a_list_that_someone_sorts_already_is_left_alone(game, dclint, frame):
    badge = sprite("Badge", frame, component("Sorting2D", _sortingOrder=1), y=300)
    game.scene("Main", mask("View", *built_rows(frame), badge))
    assert changed(dclint) == []


@pytest.mark.parametrize(("code", "last"), [("", "Text2"), ("this.node.setPosition(to);", "Cursor")])
def test_a_node_that_a_script_moves_stays_on_top(game, dclint, frame, code, last):
    scene = game.scene(
        "Main", mask("View", *built_rows(frame), sprite("Cursor", frame, game.script("Ui", code), y=300))
    )
    dclint("fix", "--unsafe")
    assert drawn(scene)[-1] == last
