"""What the dynamic atlas takes."""

import pytest

from tests.support.atlases import change_meta, images, preset, sprites
from tests.support.cocos import lint

ETC, WEBP = {"etc2_rgba": {"quality": "fast"}}, {"webp": {"quality": 80}}


def two_atlases(game, size, **settings):
    for folder in ("hud", "icons"):
        game.atlas(folder, **settings)
    return game.scene("Main", *sprites(images(game, "hud", "A", size) | images(game, "icons", "B", size), "ABA"))


@pytest.mark.parametrize(
    ("size", "settings", "total"),
    [
        ((64, 64), {}, 1),
        ((506, 506), {}, 1),
        ((507, 64), {}, 3),  # padding and bleed take it past 512
        ((507, 64), {"padding": 0}, 1),
        ((64, 64), {"textureSetting": {"minfilter": "nearest", "magfilter": "nearest"}}, 3),
        ((64, 64), {"textureSetting": {"mipfilter": "linear"}}, 3),
        ((64, 64), {"compressSettings": {"useCompressTexture": True}}, 3),
    ],
)
def test_a_small_page_of_an_auto_atlas_joins_it(game, size, settings, total):
    scene = two_atlases(game, size, **settings)
    result = lint(scene, platform="web")
    assert (result.total, result.assumptions) == (total, [])
    assert lint(scene, platform="minigame").total == 3


@pytest.mark.parametrize(("filter_unused", "total"), [(True, 1), (False, 3)])
def test_unused_images_enlarge_a_page_only_if_they_are_packed(game, filter_unused, total):
    scene = two_atlases(game, (64, 64), filterUnused=filter_unused)
    game.image("hud/unused.png", (700, 700))
    assert lint(scene, platform="web").total == total


def test_a_page_that_may_be_either_side_of_the_limit_is_a_guess(game):
    game.atlas("hud")
    scene = game.scene("Main", *sprites(images(game, "hud", "ABCD", (200, 200)) | images(game, "loose", "E")))
    assert "that size is an estimate" in lint(scene, platform="web").assumptions[0]
    assert lint(scene, platform="minigame").assumptions == []


@pytest.mark.parametrize(
    ("options", "platform", "total"),
    [
        ({"web": WEBP}, "web", 1),
        ({"web": {"png": {}, "jpg": {}}}, "web", 1),
        ({"web": WEBP | ETC}, "web", 3),
        ({"android": ETC, "miniGame": ETC}, "web", 1),
        ({"miniGame": ETC}, "minigame", 3),
        ({"web": ETC}, "minigame", 1),
        ({"ios": {"astc_6x6": {}}}, "native", 3),
    ],
)
def test_a_preset_counts_by_its_formats_on_the_platform(game, options, platform, total):
    scene = game.scene("Main", *sprites(images(game, "art")))
    for name in "ABC":
        change_meta(game, f"art/{name}.png", compressSettings=preset(game, "mine", **options))
    assert lint(scene, platform=platform, dynamic_atlas=True).total == total
    assert lint(scene, platform=platform, dynamic_atlas=True, auto_atlas=False).total == 1


def test_the_count_quoted_for_the_web_uses_the_formats_of_the_web(game):
    scene = game.scene("Main", *sprites(images(game, "art")))
    for name in "ABC":
        change_meta(game, f"art/{name}.png", compressSettings=preset(game, "mine", web=WEBP, miniGame=ETC))
    assert lint(scene).elsewhere == {"web": 1}


@pytest.mark.parametrize(("limit", "side", "total"), [(1024, 600, 1), (512, 600, 3), (64, 100, 3)])
def test_a_script_sets_the_largest_frame(game, limit, side, total):
    game.script("Boot", f"DynamicAtlasManager.instance.maxFrameSize = {limit};")
    assert lint(game.scene("Main", *sprites(images(game, "art", size=(side, 50)))), platform="web").total == total


def test_a_raised_limit_lets_larger_pages_in_too(game):
    game.script("Boot", "dynamicAtlasManager.maxFrameSize = 1024;")
    assert lint(two_atlases(game, (600, 100)), platform="web").total == 1
