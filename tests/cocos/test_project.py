import json

import pytest

from tests.support.cocos import (
    BOX,
    DEFAULT,
    STANDARD_EFFECT,
    Ref,
    camera,
    component,
    findings,
    instance,
    label,
    lint,
    mask,
    mesh,
    node,
    ref,
    row,
    sprite,
)


@pytest.fixture
def abab(game):
    a, b = game.image("art/a.png"), game.image("art/b.png")
    return game.scene("Main", *[sprite(f"S{n}", (a, b)[n % 2]) for n in range(4)])


def test_the_dynamic_atlas_follows_the_platform(abab):
    assert [lint(abab, platform=each).total for each in ("minigame", "native", "web")] == [4, 4, 1]
    assert lint(abab).elsewhere == {"web": 1}
    assert lint(abab).exact


def test_keeping_the_image_cache_turns_the_dynamic_atlas_on(game, abab):
    game.engine_settings(CLEANUP_IMAGE_CACHE=False)
    assert lint(abab).total == 1
    assert lint(abab, dynamic_atlas=False).total == 4


@pytest.mark.parametrize(
    ("line", "total", "said"),
    [
        ("dynamicAtlasManager.enabled = true;", 1, "assets/Boot.ts:2 sets the dynamic atlas's `enabled` to true"),
        ("macro.CLEANUP_IMAGE_CACHE = false; dynamicAtlasManager.enabled = true;", 1, "`enabled` to true"),
        ("dynamicAtlasManager.enabled = false; shoot(); dynamicAtlasManager.enabled = true;", 4, "at run time"),
        ("DynamicAtlasManager.instance.enabled = isFast();", 4, "at run time"),
        ("const atlas = DynamicAtlasManager.instance; atlas.enabled = !0;", 1, "`enabled` to true"),
    ],
)
def test_a_script_that_changes_batching_is_reported(game, abab, line, total, said):
    game.script("Boot", f"// start\n{line}")
    result = lint(abab)
    assert result.total == total
    assert said in result.assumptions[0]


def test_comments_strings_and_comparisons_change_nothing(game, abab):
    game.script(
        "Boot", "// dynamicAtlasManager.enabled = true\nlog('x.packable = 1'); if (dynamicAtlasManager.enabled == a) {}"
    )
    assert lint(abab).exact


def test_an_old_project_has_large_buffers(game):
    frame = game.image("a.png")
    scene = game.scene("Main", *[sprite(f"S{n}", frame, _type=1) for n in range(300)])
    assert lint(scene).total == 2
    game.write("package.json", '{"creator": {"version": "3.3.2"}}')
    assert lint(scene).total == 1


def test_an_auto_atlas_counts_in_a_build_and_not_in_the_preview(game, abab):
    game.atlas("art")
    assert (lint(abab).total, lint(abab).exact) == (1, True)
    assert lint(abab, auto_atlas=False).total == 4
    assert findings(abab, auto_atlas=False) == []


def test_a_deeper_atlas_takes_its_own_folder(game):
    game.atlas("art")
    game.atlas("art/deep")
    frames = [game.image(path) for path in ("art/a.png", "art/plain/b.png", "art/deep/c.png")]
    assert lint(game.scene("Main", *[sprite("S", frame) for frame in frames])).total == 2


def test_an_atlas_of_several_pages_is_a_guess_and_leaves_unused_frames_out(game):
    game.atlas("art", maxWidth=128, maxHeight=128)
    frames = [game.image(f"art/{n}.png", (100, 50)) for n in range(4)]
    two = game.scene("Two", sprite("A", frames[0]), sprite("B", frames[3]))
    assert (lint(two).total, lint(two).exact) == (1, True)
    four = game.scene("Four", *[sprite("S", frame) for frame in frames])
    assert lint(four).total == 2
    assert "needs 2 pages" in lint(four).assumptions[0]


def test_a_tiled_sprite_follows_only_a_frame_that_was_packed_before_it(game):
    a, b = game.image("a.png"), game.image("b.png")
    after = game.scene("After", sprite("A", a), sprite("Tiled", a, _type=2), sprite("B", b))
    before = game.scene("Before", sprite("B", b), sprite("Tiled", a, _type=2), sprite("A", a))
    assert (lint(after, platform="web").total, lint(before, platform="web").total) == (1, 3)


def test_a_file_with_no_project_counts_each_image_alone(abab, tmp_path):
    alone = tmp_path / "Alone.scene"
    alone.write_bytes(abab.read_bytes())
    result = lint(alone, platform="web")
    assert result.total == 4
    assert result.assumptions == ["no project was found around the file, so each image counts as its own texture"]


def test_sparse_json_reads_with_the_defaults(game):
    entries = [
        {"__type__": "cc.SceneAsset", "scene": {"__id__": 1}},
        {"__type__": "cc.Scene", "_children": [{"__id__": 2}]},
        {"__type__": "cc.Node", "_name": "Title", "_components": [{"__id__": 3}, {"__id__": 4}]},
        {"__type__": "cc.Label"},
        {"__type__": "cc.UIStaticBatch", "autoDraw": True},
    ]
    result = lint(game.write("assets/Sparse.scene", json.dumps(entries)))
    assert result.total == 1
    assert [text.split(",")[0] for text in result.assumptions] == [
        "the scene has no Canvas or RenderRoot2D",
        "the scene has no camera",
    ]


def test_a_scene_with_no_canvas_does_not_draw_its_meshes_twice(game):
    scene = game.bare_scene("Main", camera(visibility=DEFAULT), label("Title"), mesh("Box", None))
    assert lint(scene).draw_calls == {"total": 2, "ui": 1, "mesh": 1, "shadow": 0}


def test_a_prefab_is_counted_with_its_root_active(game):
    result = lint(game.prefab("Popup", label("Popup", _active=False))["path"])
    assert (result.total, result.exact) == (1, True)


def test_missing_assets_are_named_and_assumed_to_draw(game):
    lost = {"uuid": "0" * 8, "root": "Lost"}
    broken = mesh("Rock", ref("no-material"), None, shape="no-model@1")
    result = lint(game.scene("Main", sprite("Icon", ref("no-image@f9941")), instance(lost, "Gone"), broken))
    assert result.draw_calls == {"total": 4, "ui": 2, "mesh": 2, "shadow": 0}
    for name in ("no-image@f9941", "00000000", "no-model@1", "no-material"):
        assert sum(name in text for text in result.assumptions) == 1


def test_assets_that_an_extension_mounts_are_found(game):
    frame = game.image("a.png")
    game.write("extensions/kit/package.json", '{"contributions": {"asset-db": {"mount": {"path": "./res"}}}}')
    (game.root / "extensions/kit/res").mkdir()
    for name in ("a.png", "a.png.meta"):
        (game.root / "assets" / name).rename(game.root / "extensions/kit/res" / name)
    assert lint(game.scene("Main", sprite("Icon", frame))).exact


def test_two_assets_with_one_uuid_are_named(game, abab):
    game.write("assets/art/copy.png", "")
    game.write("assets/art/copy.png.meta", (game.root / "assets/art/a.png.meta").read_bytes())
    assert "assets/art/a.png.meta and assets/art/copy.png.meta" in lint(abab).assumptions[0]


def test_a_script_that_extends_a_sprite_draws_like_one(game):
    frame = game.image("a.png")
    subclass = game.script("Fancy", "", _spriteFrame=frame, _customMaterial=None)
    result = lint(game.scene("Main", sprite("A", frame), node("Fancy", subclass), sprite("B", frame)), batches=True)
    assert [len(batch.items) for batch in result.batches] == [3]
    assert result.exact


def test_sorting_2d_sorts_between_masks_and_not_past_them(game):
    a, b = game.sheet("a"), game.sheet("b")
    game.engine_settings(sorting=True)
    raised = component("Sorting2D", _sortingOrder=1)
    assert lint(game.scene("Flat", sprite("A", a), sprite("B", b, raised), sprite("C", a))).total == 2
    assert lint(game.scene("Masked", sprite("A", a), sprite("B", b, raised), mask("M"), sprite("C", a))).total == 5


def test_overrides_reach_into_nested_instances_by_accessor_name(game):
    a, b = game.sheet("a"), game.sheet("b")
    inner = game.prefab("Inner", sprite("Inner", a, sprite("Dot", b)))
    outer = game.prefab("Outer", sprite("Outer", a, instance(inner, "Use")))
    assert lint(game.scene("Plain", instance(outer, "O"))).total == 2
    assert lint(game.scene("Hidden", instance(outer, "O", {("Use>Dot", "active"): False}))).total == 1
    assert lint(game.scene("Same", instance(outer, "O", {("Use>Dot.Sprite", "spriteFrame"): a}))).total == 1


def test_an_override_sets_one_material_slot_of_one_instance(game):
    fast = game.material("fast", STANDARD_EFFECT, {"USE_INSTANCING": True})
    crate = game.prefab("Crate", mesh("Crate", fast))
    plain = {("Crate.MeshRenderer", "_materials.0"): game.material("plain", STANDARD_EFFECT)}
    assert lint(game.scene("Main", instance(crate, "A"), instance(crate, "B", plain), instance(crate, "C"))).total == 2


def test_a_switched_pass_draws_only_when_its_define_is_set(game):
    toon = "9b20a514-6cc3-49de-b216-b6b863046249"
    plain, outlined = game.material("plain", toon), game.material("outlined", toon, {"USE_OUTLINE_PASS": True})
    assert [lint(game.scene("Main", mesh("Hero", each))).total for each in (plain, outlined)] == [1, 2]


def test_an_effect_may_repeat_its_anchors(game):
    passes = (
        "  - passes:\n    - {vert: a:b, properties: &p {x: 1}}\n    - {phase: shadow-caster}\n    - {properties: *p}\n"
    )
    effect = game.asset("twice.effect", "effect", f"CCEffect %{{\n  techniques:\n{passes}{passes}}}%")
    result = lint(game.scene("Main", sprite("A", game.image("a.png"), _customMaterial=game.material("m", effect))))
    assert (result.total, result.exact) == (2, True)


def test_a_lod_group_draws_its_first_level(game):
    levels = [{"_renderers": [Ref(name, "cc.MeshRenderer")]} for name in ("Near", "Far")]
    tree = node("Tree", component("LODGroup", _LODs=levels), mesh("Near", None), mesh("Far", None))
    assert lint(game.scene("Main", tree)).total == 1


def test_the_skybox_costs_one_for_each_camera_that_clears_with_it(game):
    sky = {"_skybox": {"_enabled": True}}
    assert lint(game.bare_scene("Main", camera("A", _clearFlags=14), camera("B"), _globals=sky)).total == 1


def test_a_light_redraws_only_the_meshes_in_its_range(game):
    lit = game.material("lit", STANDARD_EFFECT)
    lamp = node("Lamp", component("SphereLight", _range=5), size=None)
    assert lint(game.scene("Main", lamp, *row(mesh("Near", lit), mesh("Far", lit, shape=BOX)))).total == 3
