"""Hands model files to one long-lived `assimp_worker`, and starts another if it dies."""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import Any

_SCRIPT = os.path.join(os.path.dirname(__file__), "assimp_worker.py")

# By the id of the process that started it: a forked child must not talk over its parent.
_workers: dict[int, subprocess.Popen[bytes]] = {}


def describe(data: bytes, suffix: str) -> dict[str, Any]:
    """The nodes, parts and materials of a model. Empty when assimp cannot read it."""
    try:
        # The bytes may come from a git revision, and assimp reads only files.
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, f"model{suffix}")
            with open(path, "wb") as file:
                file.write(data)
            return _ask(path)
    except (OSError, ValueError):
        stop()
        return {}


def _ask(path: str) -> dict[str, Any]:
    if os.getpid() not in _workers:
        _workers[os.getpid()] = subprocess.Popen(
            [sys.executable, _SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    worker = _workers[os.getpid()]
    assert worker.stdin and worker.stdout
    worker.stdin.write(f"{json.dumps(path)}\n".encode())
    worker.stdin.flush()
    answer: dict[str, Any] = json.loads(worker.stdout.readline())
    return answer


@atexit.register
def stop() -> None:
    if worker := _workers.pop(os.getpid(), None):
        with suppress(OSError), worker:
            worker.kill()
