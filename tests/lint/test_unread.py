"""What was not read never passes, and the cache keeps no failure that may pass."""

import errno
import os

import pytest

from dclint.files import assimp, disk, tree
from tests.support.cocos import instance, row, sprite
from tests.support.gate import striped


@pytest.fixture
def panel(game, monkeypatch):
    monkeypatch.setattr(tree.Tree, "is_settled", lambda self, stamp: True)
    prefab = striped(game, "ui/Panel", "ab")
    game.scene(
        "Main",
        *row(instance(prefab, "One"), sprite("Glow", game.sheet("art/b"), _customMaterial=game.material("glow"))),
    )
    return prefab["path"]


def failing_on(name, function, error):
    """Root ignores file modes, so the tests refuse by hand."""

    def call(path, *arguments, **options):
        if os.path.basename(os.path.normpath(path)) == name:
            raise error
        return function(path, *arguments, **options)

    return call


DENIED = PermissionError(errno.EACCES, "Permission denied")


@pytest.mark.parametrize("given", [".", "assets/ui", "assets/Main.scene"])
def test_a_folder_that_cannot_be_listed(panel, dclint, monkeypatch, given):
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", failing_on("ui", os.scandir, DENIED))
        assert dclint(given)[::2] == (2, "assets/ui: error: cannot be read: Permission denied\n")
    assert dclint(given) == dclint(given, "--no-cache")


def test_an_excluded_folder_may_be_closed(game, panel, dclint, monkeypatch):
    game.write(".dclint.yaml", "exclude: [assets/ui]")
    monkeypatch.setattr(os, "scandir", failing_on("ui", os.scandir, DENIED))
    assert dclint().err == ""


def test_an_asset_that_another_program_has_locked(panel, dclint, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(disk, "open", failing_on("glow.mtl", open, DENIED), raising=False)
        assert dclint()[::2] == (2, "assets/glow.mtl: error: cannot be read: Permission denied\n")
    assert dclint() == dclint("--no-cache")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "the file is empty"),
        (lambda text: text[:-5], "broken JSON"),
        (lambda text: f"<<<<<<< HEAD\n{text}\n=======\n{text}\n>>>>>>> other\n", "merge-conflict"),
        (lambda text: "{}", "the asset's id is missing"),
    ],
)
def test_a_damaged_meta_gets_one_line_in_every_run(panel, dclint, damage, cause):
    meta = panel.with_name("Panel.prefab.meta")
    meta.write_text(damage(meta.read_text()))
    for arguments in ([], [], ["assets/Main.scene"]):
        run = dclint(*arguments)
        assert (run.status, len(run.err.splitlines())) == (2, 1)
        assert run.err.startswith(f"assets/ui/Panel.prefab.meta: error: {cause}")


def test_a_damaged_meta_whose_asset_is_gone_harms_nothing(game, panel, dclint):
    game.write("assets/gone.png.meta", "")
    assert dclint().err == ""


def test_running_out_of_memory_on_one_file_leaves_the_others(game, panel, dclint, monkeypatch):
    striped(game, "Huge", "a")
    monkeypatch.setattr(disk, "open", failing_on("Huge.prefab", open, MemoryError()), raising=False)
    run = dclint("--format", "json")
    assert (run.status, len(run.json["files"])) == (2, 2)
    assert run.err.startswith("assets/Huge.prefab: error: there is not enough memory")


def test_a_full_disk_is_not_an_unreadable_model(monkeypatch):
    full = OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr(assimp, "open", failing_on("model.obj", open, full), raising=False)
    with pytest.raises(OSError, match="No space"):
        assimp.describe(b"v 0 0 0", ".obj")
