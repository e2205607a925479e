"""Runs commands in turn, and compares them. Linux and macOS."""

import compileall
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import dclint

DCLINT = [str(Path(sys.executable).with_name("dclint"))]
BARE_PYTHON = [sys.executable, "-c", "pass"]
# A small process of its own, since a child's peak of memory begins at that of its parent.
_STOPWATCH = """
import os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
seconds = time.perf_counter() - began
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
_PREFABS = 20
_NAME = re.compile(rb'("_name": "|m_Name: )(?=\w)')


class Case:
    def __init__(self, command: list[str], folder: Path, prepare: Callable[[], object] = lambda: None) -> None:
        self.command, self.folder, self.prepare = command, folder, prepare
        self.seconds = self.cpu_seconds = float("inf")
        self.megabytes = 0.0

    def run(self) -> None:
        self.prepare()
        printed = subprocess.check_output([sys.executable, "-c", _STOPWATCH, *self.command], cwd=self.folder)
        status, seconds, cpu_seconds, memory = map(float, printed.split())
        self.seconds, self.cpu_seconds = min(self.seconds, seconds), min(self.cpu_seconds, cpu_seconds)
        self.megabytes = memory / (2**20 if sys.platform == "darwin" else 2**10)
        assert status in (0, 1), self.command


def ratio(case: Case, reference: Case, rounds: int) -> float:
    """Best of several rounds, taken in turn so that both meet the same noise."""
    for _ in range(rounds):
        reference.run()
        case.run()
    return case.seconds / reference.seconds


def compare(label: str, case: Case, reference: Case, rounds: int) -> None:
    longer = ratio(case, reference, rounds)
    times = f"{case.seconds * 1000:.0f} ms against {reference.seconds * 1000:.0f} ms"
    cpu = f"{case.cpu_seconds / reference.cpu_seconds:.2f}x the CPU"
    print(f"{label}: {longer:.2f}x ({times}); {cpu}", flush=True)


def install(site: Path) -> None:
    """As pip leaves it: compiled, and in no checkout, where each run also stamps dclint's own source."""
    shutil.copytree(dclint.__path__[0], site / "dclint", ignore=shutil.ignore_patterns("__pycache__"))
    compileall.compile_dir(site, quiet=1)
    os.environ["PYTHONPATH"] = str(site)


def forget(project: Path) -> None:
    shutil.rmtree(project / ".dclint_cache", ignore_errors=True)


def some_prefabs(project: Path) -> list[Path]:
    """Of all sizes."""
    every = sorted(project.glob("[aA]ssets/**/*.prefab"), key=lambda path: path.stat().st_size)
    return every[:: max(1, len(every) // _PREFABS)]


def renamed(prefab: bytes, number: int) -> bytes:
    return _NAME.sub(rb"\g<1>n%d" % number, prefab, count=1)
