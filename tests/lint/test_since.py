import json

import pytest

from tests.support.cocos import component, instance, label, node, row, sprite
from tests.support.git import commit, git


@pytest.fixture
def shop(game):
    """Writes the shop, which has old debt in its Labels, with whatever is put between two of its sprites."""
    game.atlas("art")
    a, b = game.image("art/a.png"), game.image("art/b.png")

    def write(*between):
        labels = [label("Gold", y=200), label("Gems", y=300)]
        return game.prefab("Shop", node("Shop", *labels, *row(sprite("A", a), *between, sprite("B", b))))

    game.scene("Lobby", instance(write(), "Shop"))
    game.scene("Elsewhere", label("One"), label("Two"))
    commit(game.root)
    return write


def seen(run):
    return {
        file["path"]: [(each["rule"], each["extra_draw_calls"]) for each in file["findings"]]
        for file in run.json["files"]
    }


def test_old_debt_passes(dclint, shop):
    shop(node("Spacer"))
    run = dclint("--since", "HEAD", "--format", "json")
    assert (run.status, seen(run), run.json["accepted"]) == (0, {"assets/Lobby.scene": [], "assets/Shop.prefab": []}, 2)


def test_a_new_break_fails_in_the_prefab_and_its_users(dclint, shop):
    shop(node("Line", component("Graphics")))
    run = dclint("--since", "HEAD", "assets/Shop.prefab")
    assert run.status == 1
    assert "assets/Shop.prefab 3 -> 5 (+2)" in run.out
    assert "assets/Lobby.scene 3 -> 5 (+2)" in run.out
    assert "interleaved-graphics +1" in run.out
    assert "uncached-label" not in run.out


def test_a_new_break_fails_even_if_it_overlaps(dclint, shop):
    shop(node("Line", component("Graphics"), size=(900, 40)))
    assert dclint("--since", "HEAD").status == 1


def test_an_image_that_leaves_its_atlas(game, dclint, shop):
    game.image("art/b.png", packable=False)
    run = dclint("--since", "HEAD", "assets/art/b.png.meta", "--format", "json")
    assert seen(run) == {"assets/Lobby.scene": [("missing-atlas", 1)], "assets/Shop.prefab": [("missing-atlas", 1)]}


def test_a_deleted_atlas(game, dclint, shop):
    git(game.root, "rm", "-q", "assets/art/auto.pac", "assets/art/auto.pac.meta")
    assert seen(dclint("--since", "HEAD", "--format", "json"))["assets/Shop.prefab"] == [("missing-atlas", 1)]


def test_a_renamed_file_keeps_its_debt_and_a_new_one_has_none(game, dclint, shop):
    git(game.root, "mv", "assets/Elsewhere.scene", "assets/改名.scene")
    assert dclint("--since", "HEAD").status == 0
    game.scene("New", label("One"), label("Two"), label("Three"))
    assert seen(dclint("--since", "HEAD", "--format", "json"))["assets/New.scene"] == [("uncached-label", 2)]


def test_changed_takes_the_from_ref_of_pre_commit(game, dclint, shop, monkeypatch):
    shop(node("Line", component("Graphics")))
    commit(game.root)
    assert dclint("--changed", "assets/Shop.prefab").status == 0
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~1")
    assert dclint("--changed", "assets/Shop.prefab").status == 1


def test_a_project_in_a_subfolder_before_the_first_commit(game, dclint):
    game.scene("Main", label("One"), label("Two"))
    git(game.root.parent, "init")
    assert dclint("--changed").status == 1
    commit(game.root.parent)
    game.scene("Main", label("One"), label("Two"), node("Spacer"))
    assert dclint("--changed").status == 0


@pytest.mark.parametrize("ref", ["nope", "--output=x"])
def test_an_unknown_revision_is_named(dclint, shop, ref):
    run = dclint(f"--since={ref}")
    assert (run.status, run.err) == (2, f"dclint: git knows no revision `{ref}`; in CI, fetch it first\n")


@pytest.mark.parametrize("asset", ["art/a.png.meta", "art/a.png", "art/auto.pac", "art/auto.pac.meta"])
def test_naming_an_asset_lints_its_users(dclint, shop, asset):
    assert list(seen(dclint(f"assets/{asset}", "--format", "json"))) == ["assets/Lobby.scene", "assets/Shop.prefab"]


def test_a_broken_meta_that_is_named_is_an_error(game, dclint, shop):
    game.write("assets/art/a.png.meta", "<<<<<<< HEAD\n")
    assert dclint("--changed", "assets/art/a.png.meta").err.startswith("assets/art/a.png.meta: error: merge-conflict")


def test_a_baseline_accepts_todays_debt_through_renumbering(game, dclint, shop):
    assert dclint("baseline").out == ".dclint-baseline.json: accepted 3 findings in 3 files\n"
    saved = (game.root / ".dclint-baseline.json").read_bytes()
    assert list(json.loads(saved)["files"]) == ["assets/Elsewhere.scene", "assets/Lobby.scene", "assets/Shop.prefab"]
    game.scene("Elsewhere", node("Spacer", node("More")), node("Moved", label("One"), label("Two")))
    assert dclint().status == 0
    assert dclint("--no-baseline").status == 1
    dclint("baseline", "assets/Elsewhere.scene")
    assert (game.root / ".dclint-baseline.json").read_bytes() == saved


def test_a_finding_that_grows_past_its_baseline_fails(game, dclint, shop):
    dclint("baseline")
    game.scene("Elsewhere", label("One"), label("Two"), label("Three"))
    run = dclint()
    assert run.status == 1
    assert "uncached-label +2 Canvas/One and 2 more each draw their own texture (was +1)" in run.out


@pytest.mark.parametrize("content", ["{", "[]", '{"version": 2, "files": {}}'])
def test_a_baseline_that_cannot_be_read_is_neither_used_nor_overwritten(game, dclint, shop, content):
    path = game.write(".dclint-baseline.json", content)
    assert [dclint().status, dclint("baseline").status, path.read_text()] == [2, 2, content]


def test_a_stored_version_1_baseline_still_matches(repository, dclint, tmp_path, monkeypatch):
    from tests.support.demo import copy_demo

    monkeypatch.chdir(copy_demo(tmp_path))
    (tmp_path / ".dclint-baseline.json").write_bytes((repository / "fixtures/stored/baseline-1.json").read_bytes())
    stored = json.loads((tmp_path / ".dclint-baseline.json").read_bytes())["files"]
    assert dclint("--format", "json").json["accepted"] == sum(len(file["findings"]) for file in stored.values())
    dclint("baseline")
    assert json.loads((tmp_path / ".dclint-baseline.json").read_bytes())["files"] == stored
