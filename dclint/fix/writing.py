"""Writes a set of files: all of them or none, and never over a save that came in between."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from dclint.files.disk import read_bytes, replace_with_retry
from dclint.fix.drafts import Drafts
from dclint.model.text import InputError, Text

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class FileChange(NamedTuple):
    path: str
    old: bytes | None  # as first read; None for a new file
    new: bytes
    project: str  # its root
    nodes: Sequence[str] = ()  # those that the edits concern


class _Stopped(Exception):
    pass


def write(changes: Sequence[FileChange], announce: Callable[[FileChange], None] = lambda change: None) -> None:
    """`announce` is told of each file just before it changes, so that even a killed run has named what it did."""
    if not changes:
        return
    for change in changes:
        _refuse_if_unwritable(change)
    with _stop_signals_held() as received, Drafts(changes[0].project) as drafts, suppress(_Stopped):
        _Transaction(drafts, received).run(changes, announce)


class _Transaction:
    def __init__(self, drafts: Drafts, signals: list[int]) -> None:
        self._drafts = drafts
        self._signals = signals
        self._originals: dict[str, str] = {}  # a copy of each file's old bytes, so that undoing needs no free space
        self._written: list[FileChange] = []

    def run(self, changes: Sequence[FileChange], announce: Callable[[FileChange], None]) -> None:
        change = changes[0]
        try:
            drafts = {}
            for change in changes:
                drafts[change.path] = self._prepare(change)
            for change in changes:
                self._stop_if_asked()
                _refuse_if_unwritable(change)
                announce(change)
                self._written.append(change)
                replace_with_retry(drafts[change.path], os.path.realpath(change.path))
        except OSError as error:
            self._undo()
            cause = Text("fix.write-failed", cause=error.strerror or error)
            raise InputError("error.in-file", path=change.path, cause=cause) from None
        except BaseException:
            self._undo()
            raise

    def _prepare(self, change: FileChange) -> str:
        self._stop_if_asked()
        if change.old is not None:
            self._originals[change.path] = self._drafts.add(change.path, change.old)
        return self._drafts.add(change.path, change.new)

    def _stop_if_asked(self) -> None:
        if self._signals:
            raise _Stopped

    def _undo(self) -> None:
        """A file that someone has saved since is theirs, and stays."""
        left = []
        for change in reversed(self._written):
            try:
                if _content(change.path) != change.new:
                    continue
                if change.old is None:
                    os.remove(change.path)
                else:
                    replace_with_retry(self._originals[change.path], os.path.realpath(change.path))
            except (OSError, InputError):
                left.append(change.path)
        if left:
            raise InputError("fix.not-restored", paths=", ".join(sorted(left)))


def _refuse_if_unwritable(change: FileChange) -> None:
    if _content(change.path) != change.old:
        raise InputError("error.in-file", path=change.path, cause=Text("fix.changed-meanwhile"))
    if change.old is not None and not os.access(change.path, os.W_OK):
        raise InputError("error.in-file", path=change.path, cause=Text("fix.read-only"))


def _content(path: str) -> bytes | None:
    try:
        return read_bytes(path) if os.path.lexists(path) else None
    except InputError as error:
        raise InputError("error.in-file", path=path, cause=error.text) from None


@contextmanager
def _stop_signals_held() -> Iterator[list[int]]:
    """Gives the signals received so far. The first takes effect when the block ends."""
    received: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:
                handlers[number] = signal.signal(number, lambda number, stack: received.append(number))
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if received:
        signal.raise_signal(received[0])
