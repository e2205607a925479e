import json

import pytest

from tests.support.cocos import STANDARD_EFFECT, Ref, instance, label, lint, mesh, node, ref, row, sprite

TOON_EFFECT = "9b20a514-6cc3-49de-b216-b6b863046249"
DEFAULT_MATERIAL = "d3c7820c-2a98-4429-8bc7-b8453bc9ac41"


def modes(path):
    return [entry["_cacheMode"] for entry in json.loads(path.read_bytes()) if "_cacheMode" in entry]


def held_back(dclint, *flags):
    return [(each["kind"], each["saving"]) for each in dclint("fix", "--format", "json", *flags).json["held_back"]]


def test_labels_are_cached_only_with_the_flag_and_only_where_it_pays(game, dclint):
    scene = game.scene(
        "Main", label("A"), label("B"), label("Thai", text="สวัสดี"), sprite("Over", game.sheet("a")), label("Alone")
    )
    assert held_back(dclint) == [("labels", 1)]
    assert modes(scene) == [0] * 4
    assert "check: a new cache mode" in dclint("fix", "--unsafe").out
    assert modes(scene) == [2, 2, 0, 0]


@pytest.mark.parametrize(("platform", "expected"), [("web", [1, 0]), ("minigame", [0, 0])])
def test_bitmap_needs_a_dynamic_atlas_and_text_that_no_script_sets(game, dclint, platform, expected):
    frame, timer = game.image("a.png"), game.script("Timer", "", clock=Ref("Clock", "cc.Label"))
    scene = game.scene(
        "Main", sprite("A", frame, timer), label("Title"), sprite("B", frame), label("Clock"), sprite("C", frame)
    )
    dclint("fix", "--unsafe", "--platform", platform)
    assert modes(scene) == expected


def test_a_prefab_label_keeps_its_mode_when_one_user_gives_it_thai(game, dclint):
    tag = game.prefab("Tag", node("Tag", label("A"), label("B")))
    game.scene("Main", instance(tag, "One", {("B.Label", "_string"): "สวัสดี"}))
    dclint("fix", "--unsafe", tag["path"])
    assert modes(tag["path"]) == [0, 0]


def loose_images(game, **fields):
    return game.scene("Main", *[sprite(name, game.image(f"art/ui/{name}.png", (512, 512), **fields)) for name in "ABC"])


def test_an_atlas_is_created_in_the_folder_of_the_images(game, dclint):
    scene = loose_images(game)
    changed = dclint("fix", "--unsafe", "--format", "json").json["changed"]
    assert changed == ["assets/art/ui/auto-atlas.pac", "assets/art/ui/auto-atlas.pac.meta"]
    assert lint(scene).total == 1


def test_an_atlas_is_refused_above_its_memory_limit(game, dclint):
    loose_images(game)
    out = dclint("fix", "--unsafe", "--max-atlas-mb", "2").out
    assert "nothing to fix" in out
    assert "held back, would save 2: an atlas in assets/art/ui would take 3 MB of texture memory" in out


def test_an_image_of_absurd_size_in_the_folder_refuses_the_atlas(game, dclint):
    loose_images(game)
    game.image("art/ui/damaged.png", (777, 777))
    meta = game.root / "assets/art/ui/damaged.png.meta"
    meta.write_text(meta.read_text().replace(": 777", ": 1e308"))
    assert held_back(dclint, "--unsafe") == [("atlases", 2)]


def test_an_atlas_is_refused_for_pixel_art(game, dclint):
    loose_images(game, filter="nearest")
    assert held_back(dclint, "--unsafe") == [("atlases", 2)]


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


def test_sorting_2d_gathers_the_labels_of_a_list_once_its_module_is_on(game, dclint):
    item = game.prefab("Row", sprite("Row", game.sheet("a"), label("Name")))
    scene = game.scene("Main", *row(*[instance(item, f"Row{n}") for n in range(10)]))
    before = json.loads(item["path"].read_bytes())
    assert held_back(dclint, "--unsafe") == [("sorting", 18)]
    game.engine_settings(sorting=True)
    assert dclint("fix", "--unsafe", "--format", "json").json["changed"] == ["assets/Row.prefab"]
    assert lint(scene).total == 2
    after = json.loads(item["path"].read_bytes())
    assert [entry["__type__"] for entry in after] == [
        *[entry["__type__"] for entry in before],
        "cc.CompPrefabInfo",
        "cc.Sorting2D",
    ]


def test_a_hidden_pop_up_rises_with_the_labels_that_it_covers(game, dclint):
    a = game.sheet("a")
    game.engine_settings(sorting=True)
    buttons = row(*[sprite(f"Button{n}", a, label(f"Text{n}")) for n in range(3)])
    scene = game.scene("Main", *buttons, sprite("Popup", a, size=(900, 900), _active=False))
    dclint("fix", "--unsafe")
    assert lint(scene).total == 2
    scene.write_text(scene.read_text().replace('"_active": false', '"_active": true'))
    assert lint(scene, batches=True).batches[-1].items[-1].node == "Canvas/Popup"
