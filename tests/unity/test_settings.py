import pytest

from tests.support.unity import POINT, STATIC, URP_LIT, asset, ref


def test_with_no_saved_switch_both_kinds_of_batching_are_on(game, scene):
    scene.row(3, static=STATIC)
    scene.row(3)
    assert game.draw(scene).total == 2


def test_the_web_platform_takes_no_other_targets_switches(game, scene):
    game.batching(Standalone=(1, 0))
    scene.row(3)
    assert [game.draw(scene, platform=platform).total for platform in ("web", "minigame")] == [1, 3]


@pytest.mark.parametrize(("platform", "total"), [("minigame", 3), ("web", 3), ("native", 1)])
def test_the_platform_picks_its_player_settings(game, scene, platform, total):
    game.batching(WebGL=(1, 0), Android=(1, 1), Standalone=(0, 0))
    scene.row(3)
    drawn = game.draw(scene, platform=platform)
    assert (drawn.total, "unity.other-target" in drawn.assumed) == (total, False)


def test_another_target_stands_in_for_one_without_settings(game, scene):
    game.batching(Standalone=(1, 1))
    scene.row(3)
    drawn = game.draw(scene)
    assert (drawn.total, "unity.other-target" in drawn.assumed) == (1, True)


def test_the_config_beats_the_project(game, scene):
    game.batching(WebGL=(1, 1))
    scene.row(3, static=STATIC)
    assert game.draw(scene, static_batching=False, dynamic_batching=False).total == 3


def test_urp_has_its_own_switches(game, scene):
    game.batching(WebGL=(1, 1))
    scene.row(3, "Crate", game.material("Wood", URP_LIT))
    for srp, dynamic, total in [(0, 0, 3), (0, 1, 1), (1, 1, 3)]:
        game.pipeline(m_UseSRPBatcher=srp, m_SupportsDynamicBatching=dynamic)
        assert game.draw(scene).total == total


def test_a_custom_pipeline_is_read_by_its_field_names(game, scene):
    game.pipeline(ref(11500000, "a" * 32), useDynamicBatching=1, useSRPBatcher=0)
    scene.row(3, "Crate", game.material("Wood", URP_LIT))
    drawn = game.draw(scene)
    assert (drawn.total, "unity.other-pipeline" in drawn.assumed) == (1, True)


def test_the_platforms_quality_level_sets_shadows_and_pixel_lights(game, scene):
    levels = [{"pixelLightCount": 0, "shadows": 0}, {"pixelLightCount": 2, "shadows": 2}]
    game.setting("QualitySettings", m_QualitySettings=levels, m_PerPlatformDefaultQuality={"WebGL": 0, "Android": 1})
    scene.mesh()
    scene.light(shadows=2)
    scene.light("Lamp", POINT)
    assert game.draw(scene).calls == {"total": 1, "ui": 0, "mesh": 1, "shadow": 0, "depth": 0, "set_pass": 1}
    assert game.draw(scene, platform="native").stage_reasons == {"shadow": ["first"], "mesh": ["first", "extra-light"]}


def test_a_urp_renderer_can_be_deferred(game, scene):
    renderer = ref(11400000, game.add("Renderer.asset", asset("MonoBehaviour", 11400000, m_RenderingMode=1)))
    game.pipeline(m_RendererDataList=[renderer], m_GPUResidentDrawerMode=1)
    scene.camera()
    scene.light()
    scene.mesh("Crate", game.material("Wood", URP_LIT))
    drawn = game.draw(scene)
    assert (drawn.reasons, "unity.resident-drawer" in drawn.assumed) == (["first", "deferred-light"], True)


def test_binary_settings_are_named_and_replaced_by_defaults(game, scene):
    game.write("ProjectSettings/ProjectSettings.asset", bytes(20) + b"2018.3.5f1")
    scene.row(2)
    drawn = game.draw(scene)
    assert (drawn.total, "unity.settings-unread" in drawn.assumed) == (1, True)
