"""More cores give the same report, whether a worker is forked or starts afresh."""

import ctypes
import sys
import time

import pytest

from dclint.lint import workers
from dclint.scripts.interpreter import Interpreter
from tests.support import unity
from tests.support.cocos import Ref, label, node
from tests.support.scripts import component_class

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
pytestmark = pytest.mark.skipif(UNDER_WINE, reason="Python's own process pool hangs there")


@pytest.fixture(autouse=True, params=["forked", "spawned"])
def start_method(request, monkeypatch):
    monkeypatch.setattr(workers, "_CAN_FORK", request.param == "forked" and workers._CAN_FORK)


@pytest.fixture
def followed(monkeypatch):
    """The scripts that the main process follows."""
    paths, real = [], Interpreter.script
    monkeypatch.setattr(Interpreter, "script", lambda self: paths.append(self.files[0]) or real(self))
    return paths


def share_scripts_out(monkeypatch):
    """All but the first of each loop."""
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(workers, "_SECONDS_FOR_A_POOL", 0)


def test_workers_give_the_same_report(repository, dclint, monkeypatch):
    arguments = (repository / "fixtures/rules", "--no-cache", "--format", "json")
    alone = dclint(*arguments)
    monkeypatch.setattr(workers, "_BYTES_PER_WORKER", 1)
    assert dclint(*arguments) == alone


def test_what_workers_read_in_advance_changes_no_report(game, dclint, monkeypatch):
    """No finding here needs the index, so the damaged .meta is no error for one process, nor for several."""
    for number in range(8):
        game.scene(f"Scene{number}", node("Empty"))
    game.image("art/a.png")
    game.write("assets/art/a.png.meta", "{")
    time.sleep(0.05)  # until the clock has moved on, no fact is kept
    alone = dclint("--no-cache", "--format", "json")
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(workers, "_BYTES_PER_WORKER", 1)
    monkeypatch.setattr(workers, "_FILES_FOR_A_POOL", 1)
    assert dclint("--format", "json") == alone
    assert alone.status == 0
    assert len(list(game.root.glob(".dclint_cache/facts-*"))) == 2


@pytest.mark.parametrize("flags", [[], ["--no-cache"]])
def test_workers_follow_the_scripts_of_one_scene(game, dclint, monkeypatch, followed, flags):
    bodies = ["this.other.getComponent(Label).string = name();", "this.other.active = false;", "if ("]
    scripts = [game.script(f"S{n}", component_class(body), other=Ref("B")) for n, body in enumerate(bodies)]
    game.scene("Main", node("Panel", *scripts), label("A"), label("B", x=300), label("C", x=600))
    time.sleep(0.05)
    alone = dclint("--no-cache", "--format", "json")
    assert sorted(followed) == ["assets/S0.ts", "assets/S1.ts"]
    followed.clear()
    share_scripts_out(monkeypatch)
    assert (dclint(*flags, "--format", "json"), followed) == (alone, ["assets/S0.ts"])


def test_quick_scripts_start_no_worker(game, dclint, monkeypatch, followed):
    scripts = [game.script(f"S{number}", component_class("")) for number in range(3)]
    game.scene("Main", node("Panel", *scripts), label("A"), label("B", x=300))
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(workers, "_SECONDS_FOR_A_POOL", 3600)
    dclint()
    assert len(followed) == 3


@pytest.fixture
def tinted_crates(tmp_path):
    """Eight Unity scenes that share three scripts, and a script that nothing uses."""
    game, body = unity.Game(tmp_path), "void Start() { GetComponent<Renderer>().material.color = c; }"
    names = "Blue", "Green", "Red", "Unused"
    scripts = [game.script(name, f"class {name} : MonoBehaviour {{ {body} }}") for name in names]
    for number in range(8):
        file = unity.File()
        file.row(3, "Crate", game.material("Wood"), also=[scripts[number % 3]])
        game.add(f"Level{number}.unity", file)
    time.sleep(0.05)
    return tmp_path


def test_workers_follow_what_many_scenes_share_before_they_count(tinted_crates, dclint, monkeypatch, followed):
    alone = dclint(tinted_crates, "--no-cache", "--format", "json")
    assert sorted(followed) == ["Assets/Blue.cs", "Assets/Green.cs", "Assets/Red.cs"]
    followed.clear()
    share_scripts_out(monkeypatch)
    monkeypatch.setattr(workers, "_BYTES_PER_WORKER", 1)
    assert (dclint(tinted_crates, "--format", "json"), followed) == (alone, ["Assets/Blue.cs"])


def test_a_damaged_meta_that_was_met_in_advance_still_fails_the_run(tinted_crates, dclint, monkeypatch):
    (tinted_crates / "Assets/Unused.cs.meta").write_text("<<<<<<< HEAD\n")
    time.sleep(0.05)
    alone = dclint(tinted_crates, "--no-cache", "--format", "json")
    share_scripts_out(monkeypatch)
    monkeypatch.setattr(workers, "_BYTES_PER_WORKER", 1)
    assert (dclint(tinted_crates, "--format", "json"), alone.status) == (alone, 2)
