import json
import math
import os
import shutil
import signal
from pathlib import Path
from typing import NamedTuple

import pytest

from dclint.cli.main import main
from dclint.lint import workers
from tests.support.cocos import Game


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def neutral_environment(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("FORCE_COLOR", "NO_COLOR", "PRE_COMMIT_FROM_REF"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(workers, "_SECONDS_FOR_A_POOL", math.inf)  # or the machine's load decides who follows a script


@pytest.fixture(autouse=True, scope="session")
def interruptible():
    """A run that was started in the background ignores Ctrl-C, as do its children. Tests that press it would hang."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def game(tmp_path, monkeypatch):
    """An empty Cocos project, which is also the working folder."""
    project = Game(tmp_path / "游戏 game")
    monkeypatch.chdir(project.root)
    return project


@pytest.fixture
def dclint(capsys):
    def run(*arguments):
        status = main([str(each) for each in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def chromium():
    """One headless browser for all tests: a thread can run only one Playwright."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        assert not os.environ.get("CI"), "CI needs chromium on PATH"
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
