"""The gate is the same for Unity and for Creator 2.x, also in one repository."""

import pytest

from tests.support import cocos2, unity
from tests.support.cocos import Game
from tests.support.gate import striped
from tests.support.git import commit
from tests.support.ugui import A, B, canvas, image, written

MAIN = "Assets/Main.unity"


@pytest.fixture
def unity_game(tmp_path, monkeypatch):
    game = unity.Game(tmp_path / "game")
    monkeypatch.chdir(game.folder)
    return game


def cells(z=0, active=1):
    def cell(number, **placement):
        return image(f"Cell{number}", A, image("Icon", B, size=(50, 50)), at=(120 * number, 0), **placement)

    return written(canvas(cell(0), cell(1, z=z, active=active), cell(2)))


def test_a_stray_z_in_ugui_fails(unity_game, gate):
    unity_game.add("Main.unity", cells())
    commit(unity_game.folder)
    unity_game.add("Main.unity", cells(z=5))
    verdict = gate("--changed", MAIN)
    assert (verdict.status, verdict.counts) == (1, {MAIN: (2, 6)})
    assert verdict.causes[MAIN][0] == "edited Canvas/Cell1"


def test_switching_on_a_gameobject_passes(unity_game, gate):
    unity_game.add("Main.unity", cells(z=5, active=0))
    commit(unity_game.folder)
    unity_game.add("Main.unity", cells(z=5))
    verdict = gate("--changed", MAIN)
    assert (verdict.status, verdict.counts, verdict.causes) == (0, {MAIN: (2, 6)}, {MAIN: ["switched on Canvas/Cell1"]})


def test_a_duplicate_material_on_a_mesh_fails(unity_game, gate):
    def write(second):
        scene = unity.File()
        scene.camera()
        scene.mesh("One", unity_game.material("Stone", colour=0.5), static=unity.STATIC)
        scene.mesh("Two", unity_game.material(second, colour=0.5), static=unity.STATIC, at=(2, 0, 0))
        unity_game.add("Main.unity", scene)

    write("Stone")
    commit(unity_game.folder)
    write("Stone Copy")
    verdict = gate("--changed")
    assert verdict.failing == {MAIN: ["duplicate-material"]}
    assert verdict.causes == {MAIN: ["Two now uses the material Stone Copy.mat"]}


def test_each_cocos_version_in_one_repository_has_its_own_reader(tmp_path, gate, monkeypatch):
    old, new = cocos2.Game2(tmp_path / "old"), Game(tmp_path / "new")

    def write(order):
        sprites = [
            cocos2.sprite(f"{letter}{order[:n].count(letter)}", old.sheet(letter)) for n, letter in enumerate(order)
        ]
        old.prefab("Shop", cocos2.node("Shop", *cocos2.row(*sprites)))
        striped(new, "Shop", order)

    write("aabb")
    commit(tmp_path)
    write("abab")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRE_COMMIT", "1")
    paths = ["new/assets/Shop.prefab", "old/assets/Shop.prefab"]
    verdict = gate("--changed", *paths)
    assert (verdict.counts, list(verdict.failing)) == (dict.fromkeys(paths, (2, 4)), paths)


def test_version_1_leaves_out_an_old_rule_s_finding_about_ugui(unity_game, gate):
    baseline = unity_game.folder / ".dclint-baseline.json"
    baseline.write_text('{"version": 1, "files": {}}')
    twins = [unity_game.material(name, unity.built_in(10770), colour=0.5) for name in ("Glow", "Glow 1")]
    scene = written(canvas(*[image(f"I{n}", A, fields={"m_Material": twins[n]}, at=(120 * n, 0)) for n in range(2)]))
    scene.camera()
    scene.mesh("Floor", unity_game.material("Stone"))
    unity_game.add("Main.unity", scene)
    assert gate("--no-baseline").failing == {MAIN: ["duplicate-material"]}
    assert gate().status == 0
