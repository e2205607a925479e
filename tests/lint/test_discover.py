import time

import pytest

from dclint import api
from tests.support import unity
from tests.support.cocos import Game, label, lint
from tests.support.gate import link


def paths(dclint, *arguments):
    return [file["path"] for file in dclint(*arguments, "--format", "json").json["files"]]


def test_projects_are_found_below_a_folder_and_their_caches_are_not(tmp_path, dclint, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b", "a"):
        project = Game(tmp_path / "games" / name)
        scene = project.scene("Main", label("Title"))
        for generated in ("library", "temp", "build/web/assets", "node_modules/kit"):
            project.write(f"{generated}/Copy.scene", scene.read_bytes())
    assert paths(dclint) == ["games/a/assets/Main.scene", "games/b/assets/Main.scene"]


def test_a_file_is_linted_once_however_it_is_named(game, dclint):
    scene = game.scene("ui/Main", label("Title"))
    assert paths(dclint, "assets", scene, "assets\\ui\\Main.scene", "./assets/ui/../ui/Main.scene") == [
        "assets/ui/Main.scene"
    ]


def test_wildcards_are_expanded(game, dclint):
    for name in ("[ui]/Shop", "[ui]/deep/Bag", "Main"):
        game.scene(name, label("Title"))
    assert paths(dclint, "assets\\[ui]\\*.scene") == ["assets/[ui]/Shop.scene"]
    assert paths(dclint, "assets/[LM]*.scene") == ["assets/Main.scene"]
    assert len(paths(dclint, "**/*.scene")) == 3


def test_link_loops_end_and_a_dangling_scene_is_an_error(game, dclint):
    game.scene("ui/Main", label("Title"))
    for name, target in {"ui/up": "..", "ui/self": "self", "root": "..", "Gone.scene": "nowhere"}.items():
        link(game.root / "assets" / name, target)
    link(game.root / "again", ".")
    run = dclint("--format", "json")
    assert [file["path"] for file in run.json["files"]] == ["assets/ui/Main.scene"]
    assert run.err == "assets/Gone.scene: error: no such file or folder\n"


@pytest.mark.parametrize(
    ("path", "cause"),
    [("Nope.scene", "no such file"), ("notes.txt", "not a scene"), ("assets/*.scene", "no file or folder matches")],
)
def test_a_path_that_cannot_be_linted_is_an_error(game, dclint, path, cause):
    game.write("notes.txt", "")
    run = dclint(path)
    assert run.status == 2
    assert run.err.startswith(f"{path}: error: {cause}")


def test_prefabs_are_told_apart_by_content(game, repository):
    stray = game.write(
        "assets/Unity.prefab",
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
        "--- !u!1 &1\nGameObject:\n  m_Name: A\n  m_Component:\n  - component: {fileID: 2}\n"
        "--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n",
    )
    assert [lint(stray).engine, lint(game.prefab("Cocos", label("A"))["path"]).engine] == ["unity", "cocos"]


def test_a_prefab_that_turns_into_another_engines_is_read_as_that(game, dclint):
    game.prefab("One", label("A"))
    time.sleep(0.05)  # until the clock has moved on, nothing is kept

    def engines():
        return [file["engine"] for file in dclint("--format", "json").json["files"]]

    assert engines() == engines() == ["cocos"]
    file = unity.File()
    file.mesh()
    game.write("assets/One.prefab", str(file))
    assert engines() == ["unity"]


def test_the_api_refuses_bad_arguments():
    with pytest.raises(api.UsageError, match="minigame, native, web"):
        api.lint(platform="wechat")
    with pytest.raises(api.UsageError, match="did you mean `slot-cap`"):
        api.lint(select=["slotcap"])
