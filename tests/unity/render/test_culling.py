import pytest

from tests.support.unity import POINT, UNLIT, ref

FLAT = {"orthographic": 1, "orthographic size": 5}


@pytest.mark.parametrize(
    ("at", "is_seen"),
    [((0, 0, 0), True), ((11, 0, 0), True), ((11.5, 0, 0), False), ((0, 7, 0), False), ((0, 0, -11), False)],
)
def test_a_perspective_camera_sees_what_its_frustum_touches(game, scene, at, is_seen):
    scene.camera()
    scene.mesh(at=at)
    assert (game.draw(scene, cull=True).total, game.draw(scene).total) == (is_seen, 1)


def test_the_resolution_sets_the_width_of_the_view(game, scene):
    scene.camera(**FLAT)
    scene.mesh(at=(6, 0, 0))
    assert [game.draw(scene, cull=True, resolution=size).total for size in ((1280, 720), (720, 1280))] == [1, 0]


def test_a_sprite_out_of_view_no_longer_separates_its_neighbours(game, scene):
    scene.camera(**FLAT)
    for order, (name, x) in enumerate([("Bush", 0), ("Rock", 20), ("Bush", 2)]):
        scene.sprite(name, game.sprite(name), order, at=(x, 0, 0))
    assert (game.draw(scene, cull=True).total, game.draw(scene).total) == (1, 3)


def test_nothing_is_culled_without_a_camera_or_in_a_prefab(game, scene):
    root = scene.mesh(at=(500, 0, 0))
    assert game.draw(scene, cull=True).total == 1
    scene.node("Eye", ("Camera", {}), parent=root.transform, at=(0, 0, 10))
    assert game.draw(scene, "Rig.prefab", cull=True).total == 1


def test_a_camera_for_another_display_sees_nothing(game, scene):
    scene.camera()
    scene.camera(m_TargetDisplay=1)
    scene.mesh()
    assert (game.draw(scene, cull=True).total, game.draw(scene).total) == (1, 2)


@pytest.mark.parametrize(("column", "total"), [(-33, 1), (-32, 2), (31, 2), (32, 1)])
def test_tiles_are_culled_by_chunks_of_32_from_the_origin(game, scene, column, total):
    scene.camera(**FLAT)
    tiles = [
        {"first": f"{{x: {x}, y: 0, z: 0}}", "second": {"m_TileSpriteIndex": index}}
        for index, x in enumerate((0, column))
    ]
    sprites = [{"m_Data": game.sprite(name)} for name in ("Grass", "Lava")]
    tilemap = "Tilemap", {"m_Tiles": tiles, "m_TileSpriteArray": sprites}
    scene.node("Ground", tilemap, ("TilemapRenderer", {}), parent=scene.node("Grid", ("Grid", {})).transform)
    assert (game.draw(scene, cull=True).total, game.draw(scene).total) == (total, 2)


def quality(game, **level):
    game.setting("QualitySettings", m_QualitySettings=[{"shadowDistance": 40, **level}])


def test_a_shadowed_sun_brings_a_depth_pass_of_the_opaque_batches(game, scene):
    scene.light(shadows=2)
    scene.row(2, "Crate", game.material("Wood"), renderer={"m_CastShadows": 0})
    scene.mesh("Wall")
    scene.mesh("Sign", game.material("Flat", UNLIT))
    scene.sprite("Leaf", game.sprite("Leaf"))
    calls = game.draw(scene).calls
    assert (calls["depth"], calls["shadow"], calls["mesh"], calls["total"]) == (2, 1, 4, 7)


@pytest.mark.parametrize("without", ["shadows", "sun", "quality", "forward", "built-in", "cascades"])
def test_when_there_is_no_depth_pass(game, scene, without):
    scene.camera(m_RenderingPath=3 if without == "forward" else 1)
    scene.light(type=POINT if without == "sun" else 1, shadows=int(without != "shadows"))
    scene.mesh()
    quality(game, shadows=int(without != "quality"))
    if without == "built-in":
        game.pipeline()
    assert game.draw(scene, platform="native" if without == "cascades" else "web").calls["depth"] == 0


@pytest.mark.parametrize("cull", [False, True])
@pytest.mark.parametrize(("z", "shadows"), [(25, 1), (35, 0)])
def test_shadows_end_at_the_shadow_distance(game, scene, z, shadows, cull):
    quality(game)
    scene.camera()
    scene.light(shadows=2, pitch=90)
    scene.mesh(at=(0, 0, z))
    calls = game.draw(scene, cull=cull).calls
    assert (calls["shadow"], calls["depth"], calls["mesh"]) == (shadows, 1, 1)


@pytest.mark.parametrize(("y", "shadows"), [(30, 1), (-30, 0)])
def test_a_caster_out_of_view_is_drawn_if_its_shadow_can_fall_into_view(game, scene, y, shadows):
    scene.camera()
    scene.light(shadows=2, pitch=90)
    scene.mesh(at=(0, y, 0))
    calls = game.draw(scene, cull=True).calls
    assert (calls["shadow"], calls["mesh"]) == (shadows, 0)


def test_each_cascade_draws_its_casters_and_far_receivers_batch_apart(game, scene):
    quality(game, shadowCascades=2, shadowCascade2Split=0.25)
    scene.camera()
    scene.light(shadows=2, pitch=90)
    for z in (-5, 10, 50):
        scene.mesh(at=(0, 0, z))
    culled = game.draw(scene, cull=True).stage_reasons
    assert culled == {"depth": ["first"], "shadow": ["first", "shadow-map"], "mesh": ["first", "shadow-distance"]}
    assert game.draw(scene).total == 3


def emission(rate=10, bursts=0, enabled=1):
    return {"EmissionModule": {"enabled": enabled, "rateOverTime": {"scalar": rate}, "m_BurstCount": bursts}}


@pytest.mark.parametrize(
    ("system", "total", "culled"),
    [
        (emission(), 1, 1),
        (emission(rate=0, bursts=1), 1, 1),
        (emission(rate=0), 0, 0),
        (emission(enabled=0), 0, 0),
        ({"playOnAwake": 0}, 0, 0),
        ({"looping": 0}, 1, 0),
        ({"InitialModule": {"startLifetime": {"scalar": 1}, "startSpeed": {"scalar": 5}}}, 1, 0),
        ({"InitialModule": {"startLifetime": {"scalar": 5}, "startSpeed": {"scalar": 5}}}, 1, 1),
    ],
)
def test_a_particle_system_costs_only_while_it_can_emit(game, scene, system, total, culled):
    scene.camera(**FLAT)
    scene.node("Fire", ("ParticleSystem", system), ("ParticleSystemRenderer", {}), at=(20, 0, 0))
    drawn = game.draw(scene)
    assert (drawn.total, game.draw(scene, cull=True).total) == (total, culled)
    assert ("unity.idle-particles" in drawn.assumed) == (not total)


def test_a_line_needs_two_points_and_a_sprite_renderer_a_sprite(game, scene):
    scene.node("Rope", ("LineRenderer", {"m_Positions": []}))
    scene.sprite("Icon", ref(0))
    drawn = game.draw(scene)
    assert (drawn.total, drawn.frame.empty_renderers) == (0, 1)


@pytest.mark.parametrize(("mode", "has_camera", "total"), [(0, False, 0), (1, False, 0), (1, True, 1), (2, False, 1)])
def test_a_sprite_under_a_canvas_is_where_the_canvas_puts_it(game, scene, mode, has_camera, total):
    camera = scene.camera(**FLAT).components[0]
    canvas = "Canvas", {"m_RenderMode": mode, "m_Camera": ref(camera if has_camera else 0)}
    parent = scene.node("Canvas", canvas, at=(500 if has_camera else 0, 0, 0)).transform
    scene.sprite("Logo", game.sprite("Logo"), parent=parent)
    assert game.draw(scene, cull=True).total == total
