"""Standard output and error: encodings, colour, closed pipes and the progress bar."""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from dclint.config.file import locale_language
from dclint.files.disk import write_atomically
from dclint.lint.garbage import collect_as_it_goes
from dclint.lint.request import Request
from dclint.model.text import InputError, Text
from dclint.report.style import Style, printable

_PATIENCE = 1.0  # seconds before a run counts as long
PASSED = 0
FINDINGS = 1
BAD_INPUT = 2  # usage, config, or a file that could not be read
BUG = 3
INTERRUPTED = 130


def language(args: argparse.Namespace) -> str:
    """For commands that lint nothing: the flag, the nearest config, or the locale."""
    from dclint.config.file import Configs

    lang: str | None = args.lang
    with suppress(InputError):
        lang = lang or Configs(getattr(args, "config", None), use_cache=False).of_folder(os.getcwd()).data.get("lang")
    return lang or locale_language()


def style(args: argparse.Namespace) -> Style:
    """The flag decides on colour, then NO_COLOR, then FORCE_COLOR, then the terminal."""
    to_file = bool(getattr(args, "output", None))
    terminal = not to_file and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    choice = getattr(args, "color", "auto")
    if choice != "auto":
        return Style(choice == "always", terminal)
    if os.environ.get("NO_COLOR") or to_file:
        return Style(False, terminal)
    return Style(bool(os.environ.get("FORCE_COLOR")) or (terminal and _understands_colour()), terminal)


def _understands_colour() -> bool:
    if sys.platform == "win32":
        from rich.console import detect_legacy_windows

        return not detect_legacy_windows()
    return True


def write(text: str, output: str | None = None, for_machines: bool = False) -> None:
    """Files, pipes and machine formats are UTF-8. A terminal gets its own encoding, with escapes for what it lacks."""
    if output is None:
        _write(sys.stdout, text, "utf-8" if for_machines else _encoding_of(sys.stdout))
        return
    try:
        data = text.encode(errors="backslashreplace")
        if os.path.exists(output) and not os.path.isfile(output):  # such as /dev/null
            with open(output, "wb") as device:
                device.write(data)
        else:
            os.makedirs(os.path.dirname(os.path.abspath(output)), exist_ok=True)
            write_atomically(output, data)
    except OSError as error:
        raise InputError("error.in-file", path=output, cause=Text("error.cannot-write", cause=error.strerror)) from None


def warn(line: str) -> None:
    _write(sys.stderr, f"{printable(line)}\n", _encoding_of(sys.stderr))


def _encoding_of(stream: TextIO) -> str:
    """Python on Windows would give a pipe the ANSI code page. pre-commit, editors and CI logs all expect UTF-8."""
    is_chosen = stream.isatty() or bool(os.environ.get("PYTHONIOENCODING"))
    return stream.encoding if is_chosen and stream.encoding else "utf-8"


def _write(stream: TextIO, text: str, encoding: str) -> None:
    data = text.encode(encoding, errors="backslashreplace")
    try:
        if hasattr(stream, "buffer") and not stream.isatty():
            stream.flush()
            stream.buffer.write(data)
        else:
            stream.write(data.decode(encoding))
        stream.flush()
    except OSError as error:
        # The reader has gone, as `head` does. Windows calls that an invalid argument.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError) and sys.platform != "win32":
            raise InputError("error.cannot-write", cause=error.strerror) from None


class Progress:
    """A bar on standard error, which appears only at a terminal and only once the run has proved long."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        is_long = done < total and time.monotonic() - self._began > _PATIENCE
        if self._bar is None and is_long and sys.stderr.isatty():
            from rich import console, progress

            columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
            self._bar = progress.Progress(
                *columns, console=console.Console(stderr=True), transient=True, auto_refresh=False
            )
            self._bar.add_task("")
            self._bar.start()
        if self._bar is not None:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, refresh=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.stop()


@contextmanager
def planning(request: Request) -> Iterator[Request]:
    """Gives the request with a progress bar."""
    collect_as_it_goes()
    with Progress() as progress:
        yield request._replace(progress=progress)
