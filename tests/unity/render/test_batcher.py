import pytest

from tests.support.unity import (
    CAPSULE,
    CONTRIBUTE_GI,
    DEFAULT_MATERIAL,
    PLANE,
    QUAD,
    SKYBOX,
    SPHERE,
    STATIC,
    URP_LIT,
    ref,
)

SWITCHES = ("static_batching", "dynamic_batching", "instancing", "srp_batcher")


def only(*switches):
    return {switch: switch in switches for switch in SWITCHES}


@pytest.mark.parametrize(
    ("switches", "total", "set_pass"),
    [
        (only(), 16, 4),
        (only("dynamic_batching"), 4, 4),
        (only("instancing"), 4, 4),
        (only("srp_batcher"), 16, 2),
        (only("srp_batcher", "instancing", "dynamic_batching"), 16, 2),
    ],
)
def test_fifteen_cubes_in_three_materials_under_a_skybox(game, scene, switches, total, set_pass):
    scene.add("RenderSettings", m_SkyboxMaterial=SKYBOX)
    scene.camera()
    materials = [game.material(name, URP_LIT, m_EnableInstancingVariants=1) for name in "ABC"]
    for material in materials * 5:
        scene.mesh("Cube", material)
    calls = game.draw(scene, **switches).calls
    assert (calls["total"], calls["set_pass"]) == (total, set_pass)


def test_static_batching_comes_first_and_instancing_before_dynamic_batching(game, scene):
    material = game.material("Stone", URP_LIT, m_EnableInstancingVariants=1)
    for mesh in (QUAD, PLANE, QUAD):
        scene.mesh("Slab", material, mesh=mesh, static=STATIC)
    assert game.draw(scene, **only(*SWITCHES)).total == 1
    assert game.draw(scene, **only("instancing", "dynamic_batching")).reasons == ["first", "mesh"]
    assert game.draw(scene, **only("dynamic_batching")).total == 1


def test_static_and_other_renderers_do_not_merge(game, scene):
    scene.row(2, static=STATIC)
    scene.row(2)
    assert game.draw(scene, dynamic_batching=True).reasons == ["first", "static-flags"]


@pytest.mark.parametrize(("platform", "sizes"), [("minigame", [19, 19, 2]), ("native", [25, 15])])
def test_a_static_batch_ends_at_the_platforms_index_limit(game, scene, platform, sizes):
    scene.row(40, mesh=CAPSULE, static=STATIC)
    drawn = game.draw(scene, platform=platform)
    assert (list(map(len, drawn.groups)), drawn.reasons[1]) == (sizes, "index-limit")


def test_a_static_batch_ends_at_the_vertex_limit_and_at_another_layout(game, scene):
    scene.row(3, mesh=game.mesh("Cliff", 30_000), static=STATIC)
    scene.mesh(mesh=game.mesh("Bare", 3, m_VertexData={"m_Channels": [{"format": 0, "dimension": 3}]}), static=STATIC)
    assert game.draw(scene).reasons == ["first", "buffer-limit", "vertex-layout"]


def test_a_dynamic_batch_ends_at_the_index_limit(game, scene):
    scene.row(54, mesh=PLANE)
    drawn = game.draw(scene, dynamic_batching=True)
    assert (list(map(len, drawn.groups)), drawn.reasons[1]) == ([53, 1], "index-limit")


def test_an_instanced_batch_holds_500(game, scene):
    scene.row(501, "Ball", game.material("Rubber", m_EnableInstancingVariants=1), mesh=SPHERE)
    assert game.draw(scene).reasons == ["first", "instance-limit"]


@pytest.mark.parametrize(
    ("vertices", "keywords", "reasons"),
    [(300, "", []), (301, "", ["vertex-limit"]), (225, "_NORMALMAP", []), (226, "_NORMALMAP", ["attribute-limit"])],
)
def test_the_size_limits_of_dynamic_batching(game, scene, vertices, keywords, reasons):
    scene.row(2, "Rock", game.material("Stone", m_ShaderKeywords=keywords), mesh=game.mesh("Rock", vertices))
    assert game.draw(scene, dynamic_batching=True).reasons == ["first", *reasons]


def test_the_limits_hold_for_each_sub_mesh_and_surplus_materials_redraw_the_last(game, scene):
    scene.row(2, "Tree", *map(game.material, "ABC"), mesh=game.mesh("Tree", 400, 200))
    assert list(map(len, game.draw(scene, dynamic_batching=True).groups)) == [1, 1, 2, 2]


def test_mirroring_goes_by_the_world_matrix_and_spares_static_batches(game, scene):
    mirror = scene.mesh("Mirror", scale=(-1, 1, 1), static=STATIC)
    scene.mesh("Twice", parent=mirror.transform, scale=(1, -1, 1), static=STATIC)
    scene.mesh("Turned", scale=(-1, -1, 1), static=STATIC)
    drawn = game.draw(scene, **only("dynamic_batching"))
    assert (drawn.groups, drawn.reasons[1]) == ([["Mirror"], ["Twice", "Turned"]], "mirrored")
    assert game.draw(scene).total == 1


@pytest.mark.parametrize(
    ("body", "total", "reason"),
    [("Pass {} Pass {}", 4, "multi-pass"), ('Tags {"DisableBatching"="True"} Pass {}', 2, "disable-batching")],
)
def test_a_shader_can_rule_batching_out(game, scene, body, total, reason):
    material = game.material("Fur", game.shader("Fur", f"Shader {{ SubShader {{ {body} }} }}"))
    scene.row(2, "Cat", material, static=STATIC)
    drawn = game.draw(scene, dynamic_batching=True)
    assert (drawn.total, drawn.reasons[1]) == (total, reason)


def test_lightmaps_rule_out_dynamic_batching_once_they_are_baked(game, scene):
    scene.row(2, static=CONTRIBUTE_GI)
    assert game.draw(scene, dynamic_batching=True).total == 1
    scene.add("LightmapSettings", m_LightingDataAsset=ref(112000000, "c" * 32))
    drawn = game.draw(scene, dynamic_batching=True)
    assert (drawn.reasons, "unity.lightmaps" in drawn.assumed) == (["first", "lightmap"], True)


def test_skinned_meshes_never_batch(game, scene):
    fields = {"m_Mesh": QUAD, "m_Materials": [game.material("Skin", m_EnableInstancingVariants=1)]}
    for _ in range(2):
        scene.node("Flag", ("SkinnedMeshRenderer", fields), static=STATIC)
    assert game.draw(scene, **only(*SWITCHES)).reasons == ["skinned", "skinned"]


def test_particles_lines_and_trails_batch_with_their_own_type_whatever_the_switch(game, scene):
    for kind in ("ParticleSystemRenderer", "LineRenderer", "TrailRenderer") * 2:
        scene.node(kind, (kind, {"m_Materials": [DEFAULT_MATERIAL, ref(0)]}))
    assert game.draw(scene, **only()).reasons == ["first", "renderer-type", "renderer-type"]
