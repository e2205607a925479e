"""Which atlases are advised and planned."""

import json
import random

import pytest

from tests.support.atlases import atlases, bundle, change_meta, images, sprites, unticked
from tests.support.cocos import component, node, ref, sprite

SPLASH = ref("7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941")


def totals(files):
    return {name: file["draw_calls"]["total"] for name, file in files.items()}


def advice(file):
    return [
        (found["severity"], found["extra_draw_calls"], found["fixable"], found["remedy"]) for found in file["findings"]
    ]


def test_a_new_atlas_has_the_editors_defaults(game, fix, check):
    game.scene("Main", *sprites(images(game, "art/ui")))
    assert advice(check()["Main.scene"]) == [
        ("warning", 2, True, "create an Auto Atlas in assets/art/ui (about 0.1 MB)")
    ]
    assert fix()["changed"] == ["assets/art/ui/auto-atlas.pac", "assets/art/ui/auto-atlas.pac.meta"]
    settings = atlases(game)["art/ui"]
    assert [settings[f"remove{kind}InBundle"] for kind in ("Texture", "Image", "SpriteAtlas")] == [True] * 3
    assert (settings["maxWidth"], settings["padding"], settings["filterUnused"]) == (1024, 2, True)
    assert totals(check()) == {"Main.scene": 1}
    assert fix()["changed"] == []


def test_one_atlas_serves_folders_that_are_drawn_together(game, plan):
    common = images(game, "ui/common", "AB")
    game.scene("Shop", *sprites(common | images(game, "ui/shop", "CD"), "ACBD"))
    game.scene("Bag", *sprites(common | images(game, "ui/bag", "EF"), "AEBF"))
    assert [(step["id"], step["saves"], step["files"]) for step in plan()] == [("atlas:assets/ui", 6, 2)]


def test_folders_that_are_never_drawn_together_keep_apart(game, plan):
    game.scene("Shop", *sprites(images(game, "ui/shop")))
    game.scene("Bag", *sprites(images(game, "ui/bag")))
    assert sorted(step["id"] for step in plan()) == ["atlas:assets/ui/bag", "atlas:assets/ui/shop"]


def test_no_atlas_reaches_into_a_bundle(game, fix):
    bundle(game, "ui/shop")
    game.scene("Main", *sprites(images(game, "ui/shop", "AB") | images(game, "ui", "CD"), "ACBD"))
    assert fix()["changed"] == []


def test_the_plan_warns_of_an_atlas_that_several_bundles_use(game, plan):
    frames = images(game, "art")
    for name in ("shop", "bag"):
        bundle(game, name)
        game.prefab(f"{name}/Panel", node("Panel", *sprites(frames)))
    (step,) = plan()
    assert "files in assets/bag and assets/shop use this atlas from outside" in step["cautions"][0]


def test_a_folder_too_large_for_one_atlas_gets_one_for_the_images_that_pay(game, plan, fix, check):
    large = images(game, "resources/art", [f"back{number}" for number in range(30)], (1000, 1000))
    game.scene("Main", *sprites(images(game, "resources/art")))
    (step,) = plan()
    assert (step["saves"], step["memory_mb"] < 0.1) == (2, True)
    fix()
    assert len(unticked(game)) == len(large)
    assert totals(check()) == {"Main.scene": 1}


def test_unused_images_outside_a_bundle_need_no_unticking(game, fix):
    images(game, "art", "XYZ", (1000, 1000))
    game.scene("Main", *sprites(images(game, "art")))
    fix()
    assert (list(atlases(game)), unticked(game)) == (["art"], [])


def test_images_that_only_scripts_draw_join_as_far_as_the_saving_pays(game, plan):
    images(game, "resources/art", [f"icon{number}" for number in range(12)], (600, 150))
    game.scene("Main", *sprites(images(game, "resources/art", "AB")))
    (step,) = plan()
    assert (step["saves"], step["memory_mb"], len(step["assets"])) == (1, 0.8, 4)


def test_a_call_is_not_worth_unticking_a_folder_of_icons(game, fix, check):
    images(game, "resources/art", [f"icon{number}" for number in range(60)], (400, 400))
    game.scene("Main", *sprites(images(game, "resources/art", "AB")))
    ((severity, _, fixable, remedy),) = advice(check()["Main.scene"])
    assert (severity, fixable) == ("info", False)
    assert "into a new folder" in remedy
    assert "update any script or table that loads them by path" in remedy
    assert fix()["changed"] == []


def test_what_pays_most_for_each_megabyte_gets_the_room(game, fix, check):
    frames = images(game, "ui", "AB", (600, 420)) | images(game, "ui", "CD", (600, 420))
    game.scene("Often", *sprites(frames, "ABABAB"))
    game.scene("Seldom", *sprites(frames, "CD"))
    ((severity, _, fixable, remedy),) = advice(check("--max-atlas-mb", "3")["Seldom.scene"])
    assert (severity, fixable, remedy.startswith("run `dclint plan`")) == ("info", False, True)
    fix("--max-atlas-mb", "3")
    assert unticked(game) == ["ui/C.png", "ui/D.png"]
    assert totals(check()) == {"Often.scene": 1, "Seldom.scene": 2}


def test_an_atlas_over_the_limit_is_held_back_with_its_size(game, dclint):
    game.scene("Main", *sprites(images(game, "ui", size=(512, 512))))
    out = dclint("fix", "--unsafe", "--max-atlas-mb", "2").out
    assert "would save 2: an atlas in assets/ui would take 4 MB of texture memory, over --max-atlas-mb 2" in out
    assert atlases(game) == {}


def test_an_image_of_absurd_size_is_left_out(game, fix):
    game.scene("Main", *sprites(images(game, "resources/ui")))
    game.image("resources/ui/damaged.png")
    change_meta(game, "resources/ui/damaged.png", "f9941", width=1e308, rawWidth=1e308)
    fix()
    assert unticked(game) == ["resources/ui/damaged.png"]


def test_a_subfolder_keeps_its_own_atlas_where_that_makes_room(game, plan, dclint, check):
    game.scene("Pixels", *sprites(images(game, "ui/pixel", filter="nearest")))
    game.scene("Main", *sprites(images(game, "ui", "DEFG")))
    assert sorted((step["id"], step["saves"], step["adds"], len(step["assets"])) for step in plan()) == [
        ("atlas:assets/ui", 5, 3, 7),
        ("atlas:assets/ui/pixel", 2, 2, 3),
    ]
    dclint("fix", "--step", "atlas:assets/ui")
    assert (list(atlases(game)), unticked(game)) == (["ui", "ui/pixel"], [])
    assert totals(check()) == {"Main.scene": 1, "Pixels.scene": 1}


def test_a_question_mark_in_a_step_stands_for_what_no_shell_can_quote(game, dclint):
    game.scene("Sale", *sprites(images(game, "50%/$ui")))
    game.scene("Main", *sprites(images(game, "other", "DEF")))
    run = dclint("fix", "--step", "atlas:assets/50?/?ui", "--format", "json")
    assert (list(atlases(game)), run.json["notes"][1:]) == (["50%/$ui"], [])


def test_an_atlas_does_not_take_images_out_of_the_dynamic_atlas_at_a_loss(game, fix):
    frames = images(game, "ui", "AB", (600, 40)) | images(game, "ui", "C") | {"X": SPLASH}
    game.scene("Wide", *sprites(frames, "AB"))
    game.scene("Small", *sprites(frames, "CXCXCX"))
    assert fix("--platform", "web")["changed"] == []


@pytest.mark.parametrize("config", ["rules: {missing-atlas: off}", "exceptions: [{node: '**', reason: fine}]"])
def test_no_finding_means_no_atlas(game, dclint, config):
    game.scene("Main", *sprites(images(game, "ui")))
    game.write(".dclint.yaml", config)
    assert dclint("fix", "--unsafe", "--format", "json").json["changed"] == []


def test_an_atlas_of_several_pages_gets_a_larger_one(game, fix, check):
    game.atlas("ui")
    game.scene("Main", *sprites(images(game, "ui", "AB", (700, 700)), "ABAB"))
    remedy = "set Max Width and Max Height of assets/ui/auto.pac to 2048"
    assert advice(check()["Main.scene"]) == [("warning", 3, True, remedy)]
    assert fix()["changed"] == ["assets/ui/auto.pac.meta"]
    assert totals(check()) == {"Main.scene": 1}


def test_a_larger_page_does_not_draw_in_an_image_that_was_too_large(game, fix, check):
    game.atlas("ui")
    game.scene("Main", *sprites(images(game, "ui", "AB", (700, 700)), "ABAB"))
    game.prefab("Sky", sprite("Sky", game.image("ui/sky.png", (1500, 200)), _customMaterial=game.material("haze")))
    fix()
    assert unticked(game) == ["ui/sky.png"]
    assert totals(check())["Main.scene"] == 1


def test_an_atlas_with_a_damaged_meta_gets_no_advice(game, check):
    game.atlas("ui", maxWidth="wide")
    game.scene("Main", *sprites(images(game, "ui") | images(game, "loose", "D")))
    file = check()["Main.scene"]
    assert (file["exact"], file["findings"]) == (False, [])


def test_a_meta_without_its_image_does_not_stop_a_repack(game, plan):
    game.atlas("ui", filterUnused=False)
    game.scene("Main", *sprites(images(game, "ui", "AB", (700, 700)), "ABAB"))
    images(game, "ui", "X")
    (game.root / "assets/ui/X.png").unlink()
    assert [step["saves"] for step in plan()] == [3]


@pytest.fixture
def overfull(game):
    """Each of ui/shop's two images shares a page with a larger one that leaves no room for the other."""
    game.atlas("ui", maxWidth=2048, maxHeight=2048, filterUnused=False, padding=4)
    images(game, "ui/backs", "XY", (2030, 1400), filter="nearest")
    game.scene("Main", *sprites(images(game, "ui/shop", "AB", (1100, 600)), "ABAB"))


def test_or_else_a_subfolder_is_split_off_with_the_same_settings(game, overfull, fix, check):
    fix()
    assert atlases(game)["ui/backs"] == atlases(game)["ui"]
    assert len({json.loads(file.read_bytes())["uuid"] for file in game.root.rglob("*.pac.meta")}) == 2
    assert totals(check()) == {"Main.scene": 1}


@pytest.mark.parametrize("asker", ["script", "text"])
def test_but_not_from_an_atlas_that_is_asked_for_frames_by_name(game, overfull, fix, asker):
    atlas = ref(game.uuid_of("ui/auto.pac"))
    script = game.script("Icons", "this.atlas.getSpriteFrame(name);" if asker == "script" else "", atlas=atlas)
    game.prefab("Asker", node("Asker", script, component("RichText", _imageAtlas=atlas if asker == "text" else None)))
    assert fix()["changed"] == []


def test_or_else_large_images_leave_the_atlas(game, fix, check):
    game.atlas("ui", maxWidth=2048, maxHeight=2048, filterUnused=False)
    images(game, "ui", "XY", (2040, 1530))
    frames = images(game, "ui", "ABCDE", (500, 500)) | images(game, "ui", "W", (700, 100))
    game.scene("Main", *sprites(frames, "AEAEW"))
    fix()
    assert unticked(game) == ["ui/X.png", "ui/Y.png"]
    assert totals(check()) == {"Main.scene": 1}


@pytest.mark.parametrize(("root", "severity"), [("art", "warning"), ("resources", "info")])
def test_a_loose_image_may_join_its_neighbours_atlas_unless_scripts_can_load_it(game, check, root, severity):
    game.atlas(f"{root}/ui")
    game.scene("Main", *sprites(images(game, f"{root}/ui", "A") | images(game, f"{root}/new", "B"), "ABA"))
    ((found, cost, fixable, remedy),) = advice(check()["Main.scene"])
    assert (found, cost, fixable) == (severity, 2, False)
    assert f"move assets/{root}/new/B.png into the folder of assets/{root}/ui/auto.pac" in remedy


def test_an_image_that_several_files_use_is_not_pulled_to_one_of_them(game, check):
    game.atlas("ui")
    frames = images(game, "ui", "A") | images(game, "shared", "B")
    game.scene("Main", *sprites(frames, "ABA"))
    game.prefab("Other", sprite("Other", frames["B"]))
    assert [found[:2] for found in advice(check()["Main.scene"])] == [("info", 2)]


@pytest.mark.parametrize("options", [{"filter": "nearest"}, {"size": (1020, 1020)}])
def test_nothing_is_told_to_join_an_atlas_that_would_change_it_or_overflow(game, check, options):
    game.atlas("ui")
    outsiders = images(game, "new", "B", **options) | images(game, "ui", "C", packable=False, **options)
    game.scene("Main", *sprites(images(game, "ui", "A") | outsiders, "ABACA"))
    assert advice(check()["Main.scene"]) == []


def test_packable_is_not_to_be_ticked_on_a_shaded_image(game, check):
    game.atlas("ui")
    frames = images(game, "ui", "A") | images(game, "ui", "B", packable=False)
    game.scene("Main", *sprites(frames, "ABA"))
    assert len(advice(check()["Main.scene"])) == 1
    game.prefab("Glow", sprite("Glow", frames["B"], _customMaterial=game.material("glow")))
    assert advice(check()["Main.scene"]) == []


@pytest.mark.parametrize(("others", "severity"), [("linear", "warning"), ("nearest", "info")])
def test_the_nearest_filter_is_an_oversight_only_where_it_is_rare(game, check, others, severity):
    images(game, "more", "XYZ", filter=others)
    game.scene("Main", *sprites(images(game, "ui", "A", filter="nearest") | images(game, "ui", "B"), "BAB"))
    assert [found[:2] for found in advice(check("--platform", "web")["Main.scene"])] == [(severity, 2)]


def test_a_built_in_image_between_packed_ones_is_named(game, check):
    game.atlas("ui")
    game.scene("Main", *sprites(images(game, "ui", "A") | {"X": SPLASH}, "AXA"))
    ((severity, cost, _, remedy),) = advice(check()["Main.scene"])
    assert (severity, cost) == ("info", 2)
    assert remedy.startswith("put a copy of internal/default_sprite_splash.png into the folder of assets/ui/auto.pac")


@pytest.mark.parametrize("seed", range(12))
def test_what_is_promised_is_saved_within_the_limit_and_once(game, fix, check, plan, seed):
    chance = random.Random(seed)
    bundle(game, "shop")
    folders = ["ui", "ui/a", "ui/a/deep", "ui/b", "shop/x", "shop/y", "resources/z"]
    frames = {}
    for number in range(30):
        side, filter = chance.choice([20, 60, 200, 600]), chance.choice(["linear"] * 6 + ["nearest"])
        frames[number] = game.image(f"{chance.choice(folders)}/{number}.png", (side, side), filter=filter)
    for number in range(6):
        game.scene(f"S{number}", *sprites(frames, chance.choices(chance.sample(list(frames), 8), k=16)))
    flags = "--max-atlas-mb", chance.choice([4, 16]), "--platform", chance.choice(["minigame", "minigame", "web"])
    before, steps = check(*flags), plan(*flags)
    fix(*flags)
    after = totals(check(*flags))
    for name, file in before.items():
        promised = sum(found["extra_draw_calls"] for found in file["findings"] if found["fixable"])
        assert after[name] <= totals(before)[name] - promised
    assert all(step["memory_mb"] <= flags[1] for step in steps)
    assert sum(step["adds"] for step in steps) == sum(totals(before).values()) - sum(after.values())
    assert fix(*flags)["changed"] == []
