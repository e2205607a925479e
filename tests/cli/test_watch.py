"""`dclint watch` as a process. What each save makes it lint is tested in tests/editors/test_watched.py."""

import json
import re
import signal
import subprocess
import sys
import threading

import pytest

from dclint.cli.main import main
from dclint.editors import vscode
from dclint.files.disk import write_atomically
from tests.support.demo import HUD, copy_demo, uncached_hud


@pytest.fixture
def project(tmp_path):
    return copy_demo(tmp_path)


@pytest.fixture
def task(project):
    """The watch task of VS Code, running, and a function that reads one round as its matcher would."""
    vscode.install(str(project), None)
    saved = json.loads((project / ".vscode/tasks.json").read_bytes())["tasks"][1]
    background = saved["problemMatcher"]["background"]
    command = [saved["command"], *saved["args"]]
    # A test run that was started in the background ignores SIGINT, and its children would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    signal.signal(signal.SIGINT, inherited)
    rescue = threading.Timer(120, process.kill)  # a round that never comes fails the test and does not hang it
    rescue.start()

    def next_round():
        lines = []
        for line in process.stdout:
            if re.search(background["endsPattern"], line):
                assert re.search(background["beginsPattern"], lines[0])
                return "".join(lines)
            lines.append(line)
        pytest.fail(f"watch ended: {lines}")

    with process:
        yield process, next_round
        process.kill()
    rescue.cancel()


def test_a_save_shows_the_change_and_repeats_the_other_findings(project, task):
    _, next_round = task
    assert f"{HUD}: 2 draw calls" in next_round()
    write_atomically(project / HUD, uncached_hud())
    printed = next_round()
    assert f"{HUD} 2 -> 3 (+1)\n" in printed
    assert re.search(rf"^{HUD}:\d+:\d+: warning uncached-label \+1 ", printed, re.MULTILINE)
    assert "duplicate-material" in printed


def test_it_outlives_a_bad_config(project, task):
    _, next_round = task
    next_round()
    write_atomically(project / ".dclint.yaml", b"platfrom: web\n")
    assert "platfrom" in next_round()
    write_atomically(project / ".dclint.yaml", b"platform: web\n")
    assert "on web" in next_round()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_it_quietly(task):
    process, next_round = task
    next_round()
    process.send_signal(signal.SIGINT)
    assert (process.stdout.read(), process.wait()) == ("", 130)


def test_a_path_that_is_not_there_is_bad_usage(tmp_path, capsys):
    assert main(["watch", str(tmp_path / "nowhere"), "--lang", "en"]) == 2
    assert "nowhere: error: no such file" in capsys.readouterr().err
