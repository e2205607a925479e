"""The hooks, through real pre-commit and real commits. pre-commit builds and installs dclint as it would for a user."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from dclint.engines.registry import ENGINES
from tests.support.demo import HUD, copy_demo, uncached_hud
from tests.support.git import commit, git

SHOP = "assets/prefabs/Shop.prefab"


@pytest.fixture(scope="module")
def source(tmp_path_factory, repository):
    folder = tmp_path_factory.mktemp("dclint")
    for name in ("dclint", "rules"):
        shutil.copytree(repository / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(repository / name, folder)
    commit(folder)
    return folder


@pytest.fixture
def hooked(source, tmp_path, monkeypatch):
    """A committed copy of the demo, which has findings, with one hook installed."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(source.parent / "pre-commit-home"))
    project = copy_demo(tmp_path / "我的 游戏")

    def install(hook, *stages):
        entry = {"repo": str(source), "rev": git(source, "rev-parse", "HEAD").stdout.strip(), "hooks": [{"id": hook}]}
        (project / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [entry]}))
        commit(project)
        command = [sys.executable, "-m", "pre_commit", "install", *(f"-t{stage}" for stage in ("pre-commit", *stages))]
        subprocess.run(command, cwd=project, check=True, capture_output=True)
        return project

    return install


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def test_a_bad_prefab_stops_the_commit_and_the_mended_one_passes(hooked):
    project = hooked("dclint")
    mended = (project / HUD).read_bytes() + b"\n"
    (project / HUD).write_bytes(uncached_hud())
    stopped = commit(project, check=False)
    assert stopped.returncode == 1
    assert "warning uncached-label +1" in stopped.stderr
    (project / HUD).write_bytes(mended)
    assert re.search(r"dclint\.+Passed", commit(project).stderr)


def test_diff_stops_only_what_got_worse(hooked):
    project = hooked("dclint-diff")
    edit(project / SHOP, b'"_name": "TopBar"', b'"_name": "Header"')
    assert "Passed" in commit(project).stderr

    (project / HUD).write_bytes(uncached_hud())
    stopped = commit(project, check=False)
    assert stopped.returncode == 1
    assert f"{HUD} 2 -> 3 (+1)" in stopped.stderr
    assert "Shop" not in stopped.stderr
    git(project, "reset", "--hard")

    edit(next(project.rglob("coin.png.meta")), b'"packable": true', b'"packable": false')
    stopped = commit(project, check=False)
    assert stopped.returncode == 1
    assert set(re.findall(r"warning ([\w-]+)", stopped.stderr)) == {"missing-atlas"}


def test_diff_sees_a_commit_that_only_deletes_and_lets_a_merge_through(hooked):
    project = hooked("dclint-diff", "pre-merge-commit")
    git(project, "rm", HUD, f"{HUD}.meta")
    assert f"still has an instance of {HUD}" in commit(project, check=False).stderr
    git(project, "reset", "--hard")

    git(project, "switch", "-c", "feature")
    (project / HUD).write_bytes(uncached_hud())
    git(project, "commit", "--no-verify", "-am", "Worse")
    git(project, "switch", "main")
    assert "Passed" in git(project, "merge", "--no-ff", "--no-edit", "feature").stderr


def test_fix_edits_the_file_and_the_next_try_passes(hooked):
    project = hooked("dclint-fix")
    edit(project / SHOP, b'"_name": "TopBar"', b'"_name": "Header"')
    assert "files were modified by this hook" in commit(project, check=False).stderr
    assert "Passed" in commit(project).stderr


def test_budget_finds_manifests_among_other_json(hooked, repository):
    project = hooked("dclint-budget")
    (project / "notes.json").write_text("{}")
    assert "Passed" in commit(project).stderr
    shutil.copy(repository / "fixtures/slot-ledger/config/lobby.json", project)
    assert "FAIL (3 over)" in commit(project, check=False).stderr


@pytest.mark.parametrize(
    ("path", "hooks"),
    [
        ("assets/界面/Shop.PREFAB", {"dclint", "dclint-diff", "dclint-fix", "dclint-budget"}),
        ("assets/Main.fire", {"dclint", "dclint-diff", "dclint-fix", "dclint-budget"}),
        ("Assets/Main.unity", {"dclint", "dclint-diff", "dclint-fix", "dclint-budget"}),
        ("client/.dclint.yaml", {"dclint", "dclint-diff", "dclint-budget"}),
        *[
            (path, {"dclint-diff", "dclint-budget"})
            for path in ("project.json", "settings/project.json", "assets/hero.json", "Packages/manifest.json")
        ],
        *[(path, {"dclint-diff"}) for path in ("assets/Fx.js", "assets/map.tmx", "ProjectSettings/ProjectVersion.txt")],
        *[
            (path, {"dclint-diff"})
            for path in ("assets/a.png.meta", "assets/a.mtl", "assets/a.pac", "Assets/a.mat", "assets/Fx.ts")
        ],
        ("server/main.ts", set()),
        ("docs/scene.md", set()),
    ],
)
def test_which_hooks_take_which_files(repository, path, hooks):
    manifest = YAML(typ="safe").load(repository / ".pre-commit-hooks.yaml")
    assert {hook["id"] for hook in manifest if re.search(hook["files"], path)} == hooks


def test_the_diff_hook_takes_every_kind_of_file_that_an_engine_reads(repository):
    manifest = YAML(typ="safe").load(repository / ".pre-commit-hooks.yaml")
    (pattern,) = [hook["files"] for hook in manifest if hook["id"] == "dclint-diff"]
    for kind in ENGINES:
        names = [f"assets/a{suffix}" for suffix in (*kind.documents, *kind.inputs)]
        assert [name for name in (*names, *kind.root_files) if not re.search(pattern, name)] == []
