import json

import pytest

from dclint.engines.unity.root import find_root, folders, recognises
from tests.support.unity import PREAMBLE


def test_the_root_is_found_from_any_path_inside(game):
    file = game.write("Assets/Levels/One.unity", "")
    assert {find_root(str(path)) for path in (file, file.parent, game.folder)} == {str(game.folder)}
    assert find_root(str(game.folder.parent)) is None


def test_an_assets_folder_is_enough(game):
    (game.folder / "ProjectSettings").rmdir()
    assert find_root(str(game.write("Assets/One.unity", ""))) == str(game.folder)


def test_a_package_belongs_to_the_project_that_uses_it_or_else_to_itself(game):
    package = game.write("../props/package.json.meta", "fileFormatVersion: 2").parent.resolve()
    prefab = str(package / "Crate.prefab")
    assert (find_root(prefab), folders(str(package))) == (str(package), [""])

    sources = {"props": "file:../../props", "embedded": "file:embedded", "com.unity.ugui": "1.0.0"}
    game.write("Packages/manifest.json", json.dumps({"dependencies": sources}))
    assert find_root(prefab) == str(game.folder)
    assert folders(str(game.folder)) == ["Assets", "ProjectSettings", "Packages", "../props"]


@pytest.mark.parametrize("manifest", ["", "[]", '{"dependencies": {"a": 1}}'])
def test_a_broken_manifest_adds_no_folder(game, manifest):
    game.write("Packages/manifest.json", manifest)
    assert folders(str(game.folder)) == ["Assets", "ProjectSettings", "Packages"]


@pytest.mark.parametrize(
    ("head", "is_unity"),
    [
        (PREAMBLE.encode(), True),
        (b"\xef\xbb\xbf" + PREAMBLE.encode(), True),
        (b"--- !u!1 &1\nGameObject:", True),
        (bytes(20) + b"2018.3.5f1", True),
        (bytes(48) + b"6000.0.1f1", True),
        (b'[{"__type__": "cc.Prefab", "_name": "--- !u!1"}]', False),
        (bytes(100), False),
        (b"", False),
    ],
)
def test_unity_files_are_told_by_content(head, is_unity):
    assert recognises(head) == is_unity
