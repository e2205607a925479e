import pytest

from tests.support.unity import (
    DEFAULT_MATERIAL,
    POINT,
    SKYBOX,
    SPOT,
    STATIC,
    UNLIT,
    URP_LIT,
    built_in,
    ref,
)


def layers(*numbers):
    return {"m_Bits": sum(1 << number for number in numbers)}


@pytest.fixture(autouse=True)
def dynamic_batching(game):
    game.batching(WebGL=(1, 1))


def test_each_further_pixel_light_costs_a_pass_that_is_not_batched_dynamically(game, scene):
    scene.row(2)
    scene.mesh("Sign", game.material("Flat", UNLIT))
    scene.light()
    scene.light("Torch", SPOT, at=(1, 0, -5))
    scene.light("Turned Away", SPOT, at=(1, 0, -5), pitch=180)
    scene.light("Far", POINT, at=(50, 0, 0))
    scene.light("Faint", POINT, m_RenderMode=2)
    assert game.draw(scene).reasons == ["first", "material", "extra-light", "extra-light"]


def test_static_batches_hold_in_further_passes(game, scene):
    scene.row(3, static=STATIC)
    for _ in range(6):
        scene.light()
    assert game.draw(scene).total == 4  # the default number of pixel lights


def test_urp_lights_in_one_pass(game, scene):
    game.pipeline()
    scene.mesh("Crate", game.material("Wood", URP_LIT))
    scene.light()
    scene.light("Lamp", POINT, shadows=1)
    assert game.draw(scene).total == 1


def test_culling_masks_give_layers_different_lights(game, scene):
    for layer in (8, 9):
        scene.mesh(layer=layer)
        scene.light(m_CullingMask=layers(layer))
    assert game.draw(scene).reasons == ["first", "lights"]


def test_deferred_shading_splits_by_lighting_layer_and_draws_each_light_once(game, scene):
    scene.camera(m_RenderingPath=3)
    for layer in (0, 8, 9):
        scene.mesh(layer=layer)
    scene.mesh("Sign", game.material("Flat", UNLIT))
    scene.light(m_CullingMask=layers(0, 8))
    scene.light("Lamp", POINT)
    assert game.draw(scene).reasons == ["first", "lighting-layer", "deferred-light", "deferred-light", "forward"]


@pytest.mark.parametrize(("keywords", "reasons"), [("", ["first"]), ("_ALPHATEST_ON", ["first", "shadow-caster"])])
def test_casters_merge_across_materials_unless_those_clip(game, scene, keywords, reasons):
    scene.light(shadows=2)
    for name in "AB":
        scene.mesh(name, game.material(name, m_ShaderKeywords=keywords))
    assert game.draw(scene).stage_reasons["shadow"] == reasons


@pytest.mark.parametrize(
    ("renderer", "reasons", "shadow_items"),
    [
        ({"m_CastShadows": 0}, ["first", "first"], 1),
        ({"m_CastShadows": 2}, ["first", "shadow-sides", "first"], 2),
        ({"m_ReceiveShadows": 0}, ["first", "first", "shadow-receiving"], 2),
    ],
)
def test_shadow_settings(game, scene, renderer, reasons, shadow_items):
    scene.light(shadows=1)
    scene.mesh()
    scene.mesh(renderer=renderer)
    drawn = game.draw(scene)
    assert (drawn.reasons[drawn.calls["depth"] :], sum(item.stage == "shadow" for item in drawn.frame.items)) == (
        reasons,
        shadow_items,
    )


def test_shadows_only_and_the_views_of_a_point_light(game, scene):
    scene.light("Lamp", POINT, shadows=1)
    for x in (-3, 3, 4):
        scene.mesh(at=(x, 0, 0), renderer={"m_CastShadows": 3})
    assert game.draw(scene).calls == {"total": 2, "ui": 0, "mesh": 0, "shadow": 2, "depth": 0, "set_pass": 2}


def test_each_camera_draws_its_layers_in_order_of_depth(game, scene):
    scene.add("RenderSettings", m_SkyboxMaterial=SKYBOX)
    scene.camera("Weapon Camera", m_Depth=1, m_ClearFlags=3, m_CullingMask=layers(8))
    scene.camera(m_CullingMask=layers(0))
    for name, layer in (("Sword", 8), ("Wall", 0), ("Hidden", 9)):
        scene.mesh(name, layer=layer)
    drawn = game.draw(scene)
    assert (drawn.nodes, drawn.reasons) == (["Wall", "Main Camera", "Sword"], ["first", "skybox", "camera"])


def test_a_six_sided_skybox_costs_six(game, scene):
    scene.add("RenderSettings", m_SkyboxMaterial=game.material("Sky", built_in(104)))
    scene.camera()
    assert game.draw(scene).total == 6


def test_an_lod_group_shows_its_first_level(game, scene):
    near, far = (scene.mesh(name).components[0] for name in ("Near", "Far"))
    scene.node("Tree", ("LODGroup", {"m_LODs": [{"renderers": [{"renderer": ref(id)}]} for id in (near, far)]}))
    assert game.draw(scene).nodes == ["Near"]


def test_text_draws_and_a_renderer_without_a_mesh_does_not(game, scene):
    scene.node("Title", ("MeshRenderer", {"m_Materials": [DEFAULT_MATERIAL]}), ("TextMesh", {"m_Text": "Hello"}))
    scene.mesh("Empty", mesh=ref(0))
    assert game.draw(scene).nodes == ["Title"]


@pytest.mark.parametrize("name", ["Candy.ttf", "FONTH__.TTF", "圆体.otf"])
def test_a_text_mesh_draws_with_the_material_of_its_font(game, scene, name):
    font = ref(2100000, game.add(name, b"\0\1\0\0\xff\xfe"), 3)
    for title in ("One", "Two"):
        scene.node(title, ("MeshRenderer", {"m_Materials": [font]}), ("TextMesh", {"m_Text": "Hello"}))
    assert sorted(game.draw(scene).nodes) == ["One", "Two"]


def test_tilemaps_draw_once_for_each_texture_in_use(game, scene):
    uses = [("Grass", 5), ("Grass", 1), ("Sand", 2), ("Lava", 0)]
    tiles = [{"m_RefCount": count, "m_Data": game.sprite(name)} for name, count in uses]
    for name in ("Ground", "Walls"):
        scene.node(name, ("Tilemap", {"m_TileSpriteArray": tiles}), ("TilemapRenderer", {}))
    assert game.draw(scene).groups == [["Ground", "Walls"]] * 2


def test_what_is_not_counted_is_named(game, scene):
    scene.node("Hills", ("Terrain", {}))
    drawn = game.draw(scene)
    assert (drawn.total, drawn.assumed["unity.not-counted"]) == (0, ["Terrain"])


def test_cameras_that_multiply_past_the_limit_are_refused(game, scene):
    scene.mesh("Mosaic", *[DEFAULT_MATERIAL] * 2000)
    for _ in range(501):
        scene.camera()
    assert game.refusal(scene).key == "error.too-many-items"
