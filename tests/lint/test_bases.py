"""Which commits a change is compared with."""

import pytest

from tests.support.cocos import label, node
from tests.support.gate import striped, stripes
from tests.support.git import commit, git

SHOP = "Shop.prefab"


@pytest.fixture
def branches(game):
    """main mended the shop after `feature` left it. `feature` is checked out."""
    striped(game, "Shop", "aba")
    striped(game, "Bag", "aabb")
    commit(game.root)
    git(game.root, "branch", "feature")
    striped(game, "Shop", "aab")
    commit(game.root)
    git(game.root, "switch", "feature")


@pytest.mark.parametrize("since", ["main", "main...", "main...HEAD", "main...feature", "main..feature"])
def test_a_branch_is_compared_with_its_merge_base(game, gate, branches, since):
    assert gate("--since", since)[:2] == (0, {})
    striped(game, "Bag", "abab")
    commit(game.root)
    assert gate("--since", since)[:2] == (1, {"Bag.prefab": (2, 4)})


def test_a_range_that_ends_in_another_commit_is_read_from_git(game, gate, branches):
    striped(game, "Bag", "abab")
    striped(game, "New", "aba")
    commit(game.root)
    git(game.root, "switch", "main")
    striped(game, "Untracked", "abab")
    assert gate("--since", "main...feature")[:2] == (1, {"Bag.prefab": (2, 4), "New.prefab": (None, 3)})
    assert gate("--since", "feature...main~0").counts[SHOP] == (3, 2)


def test_changed_takes_the_refs_of_pre_commit(game, gate, branches, monkeypatch):
    striped(game, "Bag", "abab")
    commit(game.root)
    assert gate("--changed", "assets/Bag.prefab").status == 0
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "main")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD")
    assert gate("--changed", "assets/Bag.prefab").status == 1


def test_a_merge_answers_only_for_what_no_parent_had(game, gate, branches):
    striped(game, "Bag", "abab")
    striped(game, "New", "abab")
    commit(game.root)
    git(game.root, "switch", "main")
    git(game.root, "merge", "--no-commit", "feature")
    assert gate("--changed", "assets/Bag.prefab", "assets/New.prefab").status == 0
    striped(game, "Bag", "ababab")
    assert list(gate("--changed").failing) == ["Bag.prefab"]


def test_a_merge_of_two_rises_in_one_file_passes(game, gate):
    def write(*names):
        game.prefab("Shop", node("Shop", *[label(name, y=100 * ord(name)) for name in names], *stripes(game, "a")))

    write("a")
    commit(game.root)
    git(game.root, "switch", "-c", "feature")
    write("a", "b")
    commit(game.root)
    git(game.root, "switch", "main")
    write("a", "c")
    commit(game.root)
    git(game.root, "merge", "--no-commit", "feature", check=False)
    write("a", "b", "c")
    git(game.root, "add", "-A")
    assert gate("--changed")[:2] == (0, {SHOP: (3, 4)})


def test_a_pull_request_s_merge_commit_answers_for_its_branch(game, gate, branches):
    striped(game, "Bag", "abab")
    commit(game.root)
    git(game.root, "switch", "main")
    git(game.root, "merge", "--no-edit", "feature")
    assert list(gate("--since", "HEAD^1").failing) == ["Bag.prefab"]


def test_a_push_does_not_answer_for_a_published_branch_that_it_merged(game, gate, branches, monkeypatch):
    git(game.root, "update-ref", "refs/remotes/origin/feature", "feature")
    git(game.root, "switch", "main")
    striped(game, "Bag", "abab")
    commit(game.root)
    git(game.root, "update-ref", "refs/remotes/origin/main", "main")
    git(game.root, "switch", "feature")
    git(game.root, "merge", "--no-ff", "--no-edit", "main")
    for name, value in {"FROM_REF": "origin/feature", "TO_REF": "feature", "REMOTE_NAME": "origin"}.items():
        monkeypatch.setenv(f"PRE_COMMIT_{name}", value)
    assert gate("--changed").status == 0
    striped(game, "Bag", "ababab")
    assert gate("--changed").status == 0  # not committed, so not pushed
    commit(game.root)
    assert gate("--changed")[:2] == (1, {"Bag.prefab": (4, 6)})


def test_with_no_merge_base_the_revision_itself_is_used(game, gate, branches):
    git(game.root, "checkout", "--orphan", "alone")
    git(game.root, "commit", "-m", "Unrelated")
    verdict = gate("--since", "main")
    assert (verdict.status, verdict.counts) == (1, {SHOP: (2, 3)})
    assert "no merge base" in verdict.notes[0]


def test_a_project_in_a_subfolder_before_the_first_commit(game, gate):
    striped(game, "Shop", "aba")
    git(game.root.parent, "init")
    assert gate("--changed").status == 1
    commit(game.root.parent)
    striped(game, "Shop", "abac")
    assert gate("--changed").status == 0


@pytest.mark.parametrize(("since", "ref"), [("nope", "nope"), ("--output=x", "--output=x"), ("main...nope", "nope")])
def test_an_unknown_revision_is_named(dclint, branches, since, ref):
    run = dclint(f"--since={since}")
    assert (run.status, run.err) == (2, f"dclint: git knows no revision `{ref}`; in CI, fetch it first\n")
