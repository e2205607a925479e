"""Hands model files to one long-lived `assimp_worker`, and starts another if it dies."""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import Any

from dclint.files.assimp_worker import OUT_OF_MEMORY

_KILLED = -9  # by SIGKILL, which is how Linux ends a process when memory runs out
_SCRIPT = os.path.join(os.path.dirname(__file__), "assimp_worker.py")

# By the id of the process that started it: a forked child must not talk over its parent.
_workers: dict[int, subprocess.Popen[bytes]] = {}


def describe(data: bytes, suffix: str) -> dict[str, Any]:
    """The nodes, parts and materials of a model. Empty when assimp cannot read it.

    A full disk or too little memory raises, so that no cache keeps the model as unreadable.
    """
    # The bytes may come from a git revision, and assimp reads only files.
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, f"model{suffix}")
        with open(path, "wb") as file:
            file.write(data)
        try:
            return _ask(path)
        except (MemoryError, OSError):
            stop()
            raise


def _ask(path: str) -> dict[str, Any]:
    if os.getpid() not in _workers:
        _workers[os.getpid()] = subprocess.Popen(
            [sys.executable, _SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    worker = _workers[os.getpid()]
    assert worker.stdin and worker.stdout
    worker.stdin.write(f"{json.dumps(path)}\n".encode())
    worker.stdin.flush()
    if line := worker.stdout.readline():
        answer: dict[str, Any] = json.loads(line)
        return answer
    if worker.wait() in (OUT_OF_MEMORY, _KILLED):
        raise MemoryError
    stop()  # this file crashed or hung it
    return {}


@atexit.register
def stop() -> None:
    if worker := _workers.pop(os.getpid(), None):
        with suppress(OSError), worker:
            worker.kill()
