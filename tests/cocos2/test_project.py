"""Finding 2.x projects, their settings and their scripts."""

import json
import re

import pytest

from dclint import api
from tests.support import cocos
from tests.support.cocos import component, findings, lint
from tests.support.cocos2 import Game2, Synced, label, node, row, sprite


def loose(game):
    return game.scene("Main", *row(*[sprite(name, game.image(f"{name}.png")) for name in "ABC"]))


def minified_and_sorted(text):
    return json.dumps(json.loads(text), separators=(",", ":"), sort_keys=True)


def test_each_version_in_a_repository_gets_its_own_reader(tmp_path):
    old, new = Game2(tmp_path / "old"), cocos.Game(tmp_path / "new")
    old.prefab("Item", sprite("Item", old.sheet("a")))
    new.prefab("Item", cocos.sprite("Item", new.sheet("a")))
    report = api.lint(tmp_path, cache=False)
    assert [(file.engine, file.total, file.exact) for file in report.files] == [("cocos", 1, True), ("cocos2", 1, True)]
    assert not report.errors


@pytest.mark.parametrize("suffix", ["prefab", "fire"])
def test_a_leftover_2x_file_in_a_3x_project_is_named(tmp_path, suffix):
    old, new = Game2(tmp_path / "old"), cocos.Game(tmp_path / "new")
    old.prefab("Left", node("Left"))
    old.scene("Left")
    new.write(f"assets/Left.{suffix}", (old.root / f"assets/Left.{suffix}").read_bytes())
    new.scene("Main")
    report = api.lint(new.root, cache=False, lang="en")
    assert [file.engine for file in report.files] == ["cocos"]
    assert "a Creator 2.x file in a Creator 3.x project" in report.errors[0].message


def test_a_stray_file_of_the_other_version_does_not_hide_a_project(game, tmp_path):
    game.write("package.json", '{"name": "tools"}')
    assert lint(game.scene("Main", sprite("A", game.sheet("a")))).exact
    upgraded = cocos.Game(tmp_path / "new")
    upgraded.write("project.json", '{"version": "2.4.6"}')
    assert lint(upgraded.scene("Main", cocos.sprite("A", upgraded.sheet("a")))).exact


def test_a_3x_prefab_in_a_2x_project_is_named(game, tmp_path):
    new = cocos.Game(tmp_path / "new")
    game.write("assets/Ahead.prefab", new.prefab("Ahead", cocos.node("Ahead"))["path"].read_bytes())
    assert "a Creator 3.x file in a Creator 2.x project" in api.lint(game.root, cache=False).errors[0].message


def test_a_prefab_with_no_project_is_told_by_its_content(game, tmp_path):
    many = game.prefab("Many", node("Many", *[label(f"L{number}") for number in range(200)]))
    alone = tmp_path / "Many.prefab"
    alone.write_bytes(many["path"].read_bytes())
    assert (lint(alone).engine, lint(alone).total, lint(alone).exact) == ("cocos2", 200, False)


def test_a_package_mounts_assets(game):
    game.write("packages/ui/package.json", json.dumps({"runtime-resource": {"path": "res", "name": "ui"}}))
    frame = game.image("a.png")
    (game.root / "packages/ui/res").mkdir()
    for name in ("a.png", "a.png.meta"):
        (game.root / "assets" / name).rename(game.root / "packages/ui/res" / name)
    assert lint(game.scene("Main", sprite("A", frame))).exact


@pytest.mark.parametrize(
    ("source", "platform", "calls"),
    [
        ("", "minigame", 3),
        ("", "web", 1),
        ("cc.macro.CLEANUP_IMAGE_CACHE = false;", "minigame", 1),
        ("cc.macro.CLEANUP_IMAGE_CACHE = false; cc.dynamicAtlasManager.enabled = true;", "native", 1),
        ("cc.dynamicAtlasManager.enabled = false;", "web", 3),
    ],
)
def test_the_platform_and_the_scripts_switch_the_dynamic_atlas(game, source, platform, calls):
    game.script("Boot", source)
    result = lint(loose(game), platform=platform)
    assert (result.total, result.exact) == (calls, not source)


def test_an_auto_atlas_counts_in_a_build(game):
    scene = loose(game)
    game.asset("auto.pac", "{}", maxWidth=1024, maxHeight=1024, padding=2)
    assert (lint(scene).total, lint(scene, auto_atlas=False).total) == (1, 3)


def test_a_missing_frame_or_prefab_is_an_assumption(game):
    result = lint(game.scene("Main", sprite("A", {"__uuid__": "gone"}), Synced({"uuid": "lost"}, "B")))
    assert result.total == 2
    assert [("gone" in text, "lost" in text) for text in result.assumptions] == [(True, False), (False, True)]


def test_twin_materials_equal_blends_and_get_material_cost_nothing(game):
    frame, one, twin = (
        game.sheet("a"),
        game.material("one", alphaThreshold=0.1),
        game.material("twin", alphaThreshold=0.1),
    )
    tint = game.script("Tint", "cc.Class({start() { this.getComponent(cc.Sprite).getMaterial(0); }});")
    nodes = [sprite(name, frame, tint, material=material, blend=1) for name, material in (("A", one), ("B", twin))]
    result = lint(game.scene("Main", *nodes))
    assert (result.total, result.findings) == (1, [])


def test_advice_names_groups_and_the_culling_mask(game):
    frame = game.sheet("a")
    scene = game.scene("Main", *row(sprite("A", frame), sprite("B", frame, groupIndex=1), sprite("C", frame)))
    assert lint(scene).findings[0].message.endswith("with another Group")
    cameras = [node(name, component("Camera", _cullingMask=-1)) for name in ("First", "Second")]
    (twice,) = lint(game.scene("Twice", *cameras, sprite("A", frame, groupIndex=1))).findings
    assert twice.remedy == "untick ui in the Culling Mask of First"


def test_a_script_that_sets_z_index_makes_the_order_unsafe_to_advise_on(game):
    a, b = game.sheet("a"), game.sheet("b")

    def severities(source):
        script = game.script("Raise", f"cc.Class({{extends: cc.Component, start() {{ {source} }}}});")
        scene = game.scene("Main", *row(sprite("A", a), sprite("B", b, script), sprite("C", a)))
        return [severity for _, severity, _, _ in findings(scene)]

    assert severities("cc.log(1);") == ["warning"]
    assert "warning" not in severities("this.node.zIndex = 5;")


def test_the_batch_ends_after_the_children_of_a_skeleton(game):
    frame, skeleton = game.sheet("a"), component("sp.Skeleton", **{"_N$skeletonData": {"__uuid__": "gone"}})
    assert lint(game.scene("Main", node("Hero", skeleton, sprite("Hat", frame)), sprite("After", frame))).total == 3


def test_a_saved_z_index_is_in_doubt_up_to_2_4_0(tmp_path):
    for version, is_exact in (("2.4.0", False), ("2.4.1", True)):
        game = Game2(tmp_path / version, version)
        frame = game.sheet("a")
        assert lint(game.scene("Main", sprite("A", frame, _zIndex=1), sprite("B", frame))).exact is is_exact


@pytest.mark.parametrize("fields", [{"_trs": {"array": [1]}}, {"groupIndex": "ui"}, {"_contentSize": 3}])
def test_a_value_of_the_wrong_type_is_an_error_and_no_crash(game, dclint, fields):
    game.scene("Main", sprite("A", game.sheet("a"), **fields))
    assert dclint().status == 2


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_2x_wording_replaces_a_message_and_has_its_blanks(repository, lang):
    texts = json.loads((repository / f"dclint/catalogue/{lang}.json").read_bytes())
    reworded = {key.removeprefix("cocos2:"): text for key, text in texts.items() if key.startswith("cocos2:")}
    assert reworded
    for key, text in reworded.items():
        assert set(re.findall(r"\{(\w+)", text)) == set(re.findall(r"\{(\w+)", texts[key])), key


@pytest.mark.parametrize("resave", [lambda text: "\ufeff" + text.replace("\n", "\r\n"), minified_and_sorted])
def test_files_as_other_tools_save_them_count_the_same(game, resave):
    frame = game.sheet("图集/a")
    item = game.prefab("Item", sprite("Item", frame))
    scene = game.scene("Main", sprite("A", frame), Synced(item, "B"), label("Name"))
    for path in game.root.rglob("*"):
        if path.suffix in (".fire", ".prefab", ".meta", ".json"):
            path.write_bytes(resave(path.read_text("utf-8")).encode())
    assert (lint(scene).total, lint(scene).exact) == (2, True)
