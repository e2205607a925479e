"""In Creator 2.x no setting keeps an image out of an auto atlas, so a folder is taken whole or not at all."""

import json

import pytest

from tests.support.cocos2 import Game2, row, sprite


@pytest.fixture
def game(tmp_path, monkeypatch):
    project = Game2(tmp_path / "游戏 game")
    monkeypatch.chdir(project.root)
    return project


def loose(game, folder="ui", **settings):
    frames = [game.image(f"{folder}/{name}.png", **settings) for name in "ABC"]
    game.scene("Main", *row(*[sprite(f"S{number}", frame) for number, frame in enumerate(frames)]))
    return frames


def test_a_new_atlas_is_written_in_the_form_of_2x(game, fix, check):
    formats = {"android": {"formats": [{"name": "etc2", "quality": "fast"}]}}
    loose(game, filterMode="point", premultiplyAlpha=True, platformSettings=formats)
    assert fix()["changed"] == ["assets/ui/auto-atlas.pac", "assets/ui/auto-atlas.pac.meta"]
    meta = json.loads((game.root / "assets/ui/auto-atlas.pac.meta").read_bytes())
    expected = {"maxWidth": 1024, "filterMode": "point", "premultiplyAlpha": True, "platformSettings": formats}
    assert meta == meta | expected | {"packable": False, "subMetas": {}}
    assert "userData" not in meta
    assert check()["Main.fire"]["draw_calls"]["total"] == 1


@pytest.mark.parametrize("odd", [{"filterMode": "point"}, {"wrapMode": "repeat"}, {"packable": False}, "material"])
def test_one_odd_image_keeps_the_atlas_out_of_its_folder(game, fix, check, odd):
    loose(game)
    if odd == "material":
        game.prefab("Glow", sprite("Glow", game.image("ui/odd.png"), material=game.material("glow")))
    else:
        game.image("ui/odd.png", **odd)
    assert fix()["changed"] == []
    (finding,) = check()["Main.fire"]["findings"]
    assert "into a new folder" in finding["remedy"]


def test_a_larger_page_is_set_at_the_top_of_the_meta(game, fix):
    loose(game, size=(700, 700))
    game.asset("ui/auto.pac", "{}", maxWidth=1024, maxHeight=1024, packable=False)
    assert fix()["changed"] == ["assets/ui/auto.pac.meta"]
    assert json.loads((game.root / "assets/ui/auto.pac.meta").read_bytes())["maxWidth"] == 2048


@pytest.mark.parametrize(("filter", "changed"), [("bilinear", 1), ("point", 0)])
def test_a_page_grows_only_if_the_images_that_it_then_takes_may_join(game, fix, filter, changed):
    loose(game, size=(700, 700))
    game.image("ui/bar.png", (1500, 40), filterMode=filter)
    game.asset("ui/auto.pac", "{}", maxWidth=1024, maxHeight=1024, filterUnused=False, filterMode="bilinear")
    assert len(fix()["changed"]) == changed
