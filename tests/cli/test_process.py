"""dclint as a process: what it loads, and how it meets consoles, pipes and signals."""

import os
import subprocess
import sys
import time

import pytest

from dclint.lint import run
from tests.support.cocos import label

COMMAND = [sys.executable, "-m", "dclint"]


@pytest.fixture
def scene(game):
    return game.scene("商店", label("金币"), label("宝石"))


def imported(*arguments):
    lines = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], capture_output=True, encoding="utf-8"
    ).stderr
    return {line.rpartition("|")[2].strip() for line in lines.splitlines()}


def test_heavy_modules_load_only_for_new_yaml(game, scene):
    heavy = {
        "ruamel.yaml",
        "jsonschema",
        "rich",
        "dataclasses",
        "subprocess",
        "dclint.engines.unity.scene",
        "dclint.fix",
    }
    assert not imported(scene) & heavy
    game.write(".dclint.yaml", "tier: low")
    assert {"ruamel.yaml", "jsonschema"} <= imported(scene)
    assert not imported(scene) & heavy


def test_an_unchanged_project_loads_no_engine(scene):
    time.sleep(0.05)  # until the clock has moved on, a file could change again under the same stamp
    assert "dclint.engines.cocos.drawing" in imported(scene)
    assert not imported(scene) & {"dclint.engines.cocos.drawing", "hashlib", "json"}


def test_a_plain_run_loads_no_code_for_other_engines_screens_or_plans(scene):
    unneeded = {"dclint.model.ugui", "dclint.model.screen", "dclint.plan", "dclint.engines.cocos.picture"}
    assert not imported(scene) & unneeded


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_all_output_reaches_a_pipe_before_the_process_ends(dclint, flag):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    run = subprocess.run([*COMMAND, flag], env=environment, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stdout) == (0, dclint(flag).out)


def test_the_status_holds_with_no_standard_output(scene, tmp_path):
    """As under pythonw."""
    script = "import sys; from dclint.cli.main import run; sys.stdout = None; run()"
    arguments = [scene, "--exit-zero", "-o", tmp_path / "report.txt"]
    run = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_a_console_that_lacks_chinese(scene, encoding):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    text, json = (
        subprocess.run([*COMMAND, "--lang", "zh", *flags], env=environment, capture_output=True)
        for flags in ((), ("--format", "json"))
    )
    assert (text.returncode, text.stderr) == (1, b"")
    assert "金币".encode(encoding, "backslashreplace") in text.stdout
    assert "金币".encode() in json.stdout


def test_a_pipe_gets_utf8_whatever_the_locale(game):
    scene = game.scene("Shop", label("金币"), label("宝石"))
    environment = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    run = subprocess.run([*COMMAND, "--lang", "zh", scene, "gone"], env=environment, capture_output=True)
    assert "金币".encode() in run.stdout
    assert "不存在".encode() in run.stderr


def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(scene):
    reader, writer = os.pipe()
    os.close(reader)
    process = subprocess.run(COMMAND, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (process.returncode, process.stderr) == (1, b"")


def test_output_does_not_depend_on_hashing(repository):
    command = [*COMMAND, "explain", repository / "fixtures", "--format", "json", "--no-cache"]
    outputs = {
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True).stdout for seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (KeyboardInterrupt(), 130, ""),
        (ZeroDivisionError("x"), 3, "this is a bug"),
        (MemoryError(), 2, "not enough memory"),
    ],
)
def test_an_interrupt_a_bug_and_lack_of_memory_have_their_own_statuses(scene, dclint, monkeypatch, error, status, said):
    def fail(request):
        raise error

    monkeypatch.setattr(run, "Selection", fail)
    result = dclint()
    assert result.status == status
    assert said in result.err if said else result.err == ""


@pytest.mark.parametrize(
    "arguments",
    [
        ["--nope"],
        ["--platform", "ps5"],
        ["--select", "nope"],
        ["rules", "nope"],
        ["--config", "gone.yaml"],
        ["-o", "assets"],
    ],
)
def test_bad_usage_exits_2(scene, dclint, arguments):
    assert dclint(*arguments).status == 2
