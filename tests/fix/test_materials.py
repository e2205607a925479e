"""Fixes of materials and of the project's settings."""

import json

import pytest

from dclint.engines.cocos.editing.edits import SetValue
from dclint.fix.run import open_session
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from tests.support.cocos import DEFAULT, SPHERE, STANDARD_EFFECT, component, instance, lint, mesh, node, ref, sprite

TOON_EFFECT = "9b20a514-6cc3-49de-b216-b6b863046249"
DEFAULT_MATERIAL = "d3c7820c-2a98-4429-8bc7-b8453bc9ac41"


def changed(dclint, *flags):
    return dclint("fix", "--format", "json", *flags).json["changed"]


def cubes(material):
    return [mesh(f"Cube{number}", material) for number in range(3)]


def test_a_material_that_an_override_assigns_is_replaced_in_the_override(game, dclint):
    frame, glow, copy = game.sheet("a"), game.material("glow"), game.material("glow-copy")
    badge = game.prefab("Badge", sprite("Badge", frame))
    glowing = [sprite(name, frame, _customMaterial=glow) for name in "AB"]
    scene = game.scene("Main", *glowing, instance(badge, "One", {("Badge.Sprite", "_customMaterial"): copy}))
    assert changed(dclint) == ["assets/Main.scene"]
    assert lint(scene).total == 1


def test_instancing_is_switched_on_in_the_material(game, dclint):
    wood = game.material("wood", STANDARD_EFFECT)
    scene = game.scene("Main", *[mesh(f"Crate{n}", wood) for n in range(3)])
    assert "assets/wood.mtl: edited" in dclint("fix", "--unsafe").out
    assert lint(scene).total == 1


@pytest.mark.parametrize("defines", [[], [{}], [{}, {"USE_BASE_COLOR_MAP": True}, {}]])
def test_instancing_reaches_an_effect_whose_main_pass_is_the_second(game, dclint, defines):
    saved = {"__type__": "cc.Material", "_effectAsset": ref(TOON_EFFECT), "_defines": defines}
    toon = ref(game.asset("toon.mtl", "material", json.dumps(saved)))
    scene = game.scene("Main", *[mesh(f"Thorn{n}", toon) for n in range(3)])
    dclint("fix", "--unsafe")
    assert lint(scene).total == 1


def test_the_editors_default_material_gets_one_instanced_copy(game, dclint):
    scenes = [game.scene(name, *[mesh(f"Cube{n}", ref(DEFAULT_MATERIAL)) for n in range(3)]) for name in "AB"]
    assert [finding.fix for finding in lint(scenes[0]).findings] == ["unsafe"]
    copy = "assets/instanced-default-material.mtl"
    changed = dclint("fix", "--unsafe", "--format", "json").json["changed"]
    assert changed == ["assets/A.scene", "assets/B.scene", copy, f"{copy}.meta"]
    assert [lint(scene).total for scene in scenes] == [1, 1]


def test_a_users_file_of_the_copys_name_is_kept(game, dclint):
    game.material("instanced-default-material", STANDARD_EFFECT)
    game.scene("Main", *[mesh(f"Cube{n}", ref(DEFAULT_MATERIAL)) for n in range(3)])
    assert dclint("fix", "--unsafe", "--format", "json").json["changed"] == []


@pytest.mark.parametrize("has_settings", [True, False])
def test_the_vertex_buffer_is_enlarged(game, dclint, has_settings):
    frame = game.sheet("a")
    if has_settings:
        game.engine_settings(ENABLE_WEBGL_ANTIALIAS=False)
    scene = game.scene("Main", *[sprite(f"S{n}", frame, _type=1) for n in range(257)])
    dclint("fix", "--unsafe")
    assert lint(scene).total == 1
    macros = json.loads((game.root / "settings/v2/packages/engine.json").read_bytes())["macroConfig"]
    assert (macros["BATCHER2D_MEM_INCREMENT"], len(macros)) == (145, 1 + has_settings)


def test_a_moved_copy_keeps_its_uuid_to_itself(game, dclint):
    assets = game.root / "assets"
    game.scene("First", *cubes(ref(DEFAULT_MATERIAL)))
    changed(dclint, "--unsafe")
    (assets / "moved").mkdir()
    for file in list(assets.glob("*.mtl*")):
        file.rename(assets / "moved" / file.name)
    second = game.scene("Second", *cubes(ref(DEFAULT_MATERIAL)))
    changed(dclint, "--unsafe")
    uuids = [json.loads(meta.read_bytes())["uuid"] for meta in assets.rglob("*.mtl.meta")]
    assert (len(set(uuids)), len(uuids), lint(second).total) == (2, 2, 1)


def hero(material, baked):
    body = component("SkinnedMeshRenderer", _mesh=ref(SPHERE), _materials=[material])
    animation = [] if baked is None else [component("SkeletalAnimation", _useBakedAnimation=baked)]
    return node("Hero", *animation, node("Body", body, size=None, _layer=DEFAULT, _active=False), size=None)


@pytest.mark.parametrize(
    ("baked", "script", "is_copied"),
    [(True, "", False), (False, "", True), (None, "", True), (True, "animation.useBakedAnimation = false;", True)],
)
def test_a_skin_without_baking_anywhere_keeps_its_material_uninstanced(game, dclint, baked, script, is_copied):
    palette = game.material("palette", STANDARD_EFFECT)
    game.prefab("Hero", hero(palette, baked))
    game.script("Setup", script)
    scene = game.scene("Main", *cubes(palette))
    (finding,) = lint(scene).findings
    assert (finding.fix, "a copy of" in finding.remedy) == ("unsafe", is_copied)
    changed(dclint, "--unsafe", scene)
    is_ticked = "USE_INSTANCING" in (game.root / "assets/palette.mtl").read_text()
    assert (lint(scene).total, is_ticked) == (1, not is_copied)


def test_a_buffer_size_that_a_script_sets_is_not_called_fixable(game):
    game.script("Boot", "macro.BATCHER2D_MEM_INCREMENT = 1;")
    frame = game.sheet("a")
    (finding,) = lint(game.scene("Main", *[sprite(f"S{number}", frame) for number in range(8)])).findings
    assert (finding.fix, finding.refusal) == (None, "a script sets BATCHER2D_MEM_INCREMENT, so change it there")


def test_a_file_that_an_earlier_fix_pointed_at_a_material_is_counted_when_that_material_changes(game):
    wood, copy = (game.material(name, STANDARD_EFFECT) for name in ("wood", "wood-copy"))
    crates = game.prefab("Crates", node("Crates", *cubes(copy)))
    game.scene("Other", instance(crates, "One"))
    selection = Selection(Request(["."]))
    fixed = open_session(selection, *selection.projects).workspace
    entries = json.loads(crates["path"].read_bytes())
    renderer = next(number for number, entry in enumerate(entries) if "_materials" in entry)
    assert fixed.reach(["assets/wood.mtl"]) == set()
    fixed = fixed.edited([SetValue("assets/Crates.prefab", (renderer, "_materials", 0), wood)])
    assert fixed.reach(["assets/wood.mtl"]) == {"assets/Crates.prefab", "assets/Other.scene"}
