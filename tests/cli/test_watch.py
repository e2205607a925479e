"""`dclint watch` as a process. What each save makes it lint is tested in tests/editors/test_watched.py."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from dclint import __path__ as package_path
from dclint.cli.main import main
from dclint.editors import vscode
from dclint.files.disk import write_atomically
from tests.support.demo import HUD, LOBBY, copy_demo, uncached_hud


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
    process = subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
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


@contextmanager
def for_programs(project, *flags, **env):
    command = [sys.executable, "-m", "dclint", "watch", "--format", "json", *flags]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project, env=os.environ | env, **pipes) as process:
        rescue = threading.Timer(120, process.kill)
        rescue.start()
        try:
            yield process
        finally:
            rescue.cancel()
            process.kill()


def next_document(process):
    return json.loads(process.stdout.readline())


def ask(process, *paths):
    process.stdin.write(json.dumps(paths).encode() + b"\n")
    process.stdin.flush()


def test_each_round_is_one_document_also_for_a_config_above_the_project(tmp_path):
    project = copy_demo(tmp_path / "client")
    with for_programs(project) as process:
        assert next_document(process)["changed"] == []
        write_atomically(project / HUD, uncached_hud())
        document = next_document(process)
        assert document["changed"] == [HUD]
        assert {file["path"]: file["draw_calls"]["total"] - file["before"] for file in document["files"]} == {
            HUD: 1,
            LOBBY: 1,
        }
        write_atomically(tmp_path / ".dclint.yaml", b"platfrom: web\n")
        assert "platfrom" in next_document(process)["errors"][0]["message"]
        write_atomically(tmp_path / ".dclint.yaml", b"platform: web\n")
        assert {file["platform"] for file in next_document(process)["files"]} == {"web"}


def test_it_answers_requests_until_its_input_ends(project):
    with for_programs(project, "--stdin") as process:
        ask(process)
        assert len(next_document(process)["files"]) > 2
        (project / HUD).write_bytes(uncached_hud())
        ask(process, HUD)
        assert next_document(process)["log"][0]["text"] == f"{HUD}: 2 -> 3 (+1) draw calls, 2 achievable"
        process.stdin.close()
        assert (process.stdout.read(), process.wait()) == (b"", 0)


def test_a_line_that_is_no_request_is_bad_usage(project):
    with for_programs(project, "--stdin") as process:
        printed, errors = process.communicate(f"{HUD}\n".encode())
        assert (printed, process.returncode) == (b"", 2)
        assert b"JSON list" in errors


@pytest.fixture
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    shutil.copytree(package_path[0], folder / "dclint")
    return folder


def upgrade(site):
    """An installer writes every file anew."""
    for file in (site / "dclint/files/cache.py", site / "dclint/report/json.py"):
        file.write_bytes(file.read_bytes().replace(b"VERSION = 1", b"VERSION = 1000"))


def test_after_an_upgrade_a_request_gets_no_answer_from_the_old_code(project, site):
    with for_programs(project, "--stdin", PYTHONPATH=str(site)) as process:
        ask(process, HUD)
        next_document(process)
        upgrade(site)
        ask(process, HUD)
        assert (process.stdout.read(), process.wait()) == (b"", 75)


@pytest.mark.skipif(sys.platform == "win32", reason="the new process would outlive the test")
def test_after_an_upgrade_the_new_code_watches(project, site):
    with for_programs(project, PYTHONPATH=str(site)) as process:
        assert next_document(process)["version"] == 1
        upgrade(site)
        write_atomically(project / HUD, uncached_hud())
        assert next_document(process)["version"] == 1000
