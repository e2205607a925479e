"""Single files on disk."""

import os
import stat
import sys
import time

from dclint.model.limits import MAX_FILE_BYTES
from dclint.model.text import InputError

# Seconds between tries, three in all. A virus scanner or an editor's importer holds a file for far less.
_RETRY_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 1.0, 1.0) if sys.platform == "win32" else ()


def read_bytes(path: str) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise InputError("error.not-a-file")
        if status.st_size > MAX_FILE_BYTES:
            raise InputError("error.too-large", megabytes=MAX_FILE_BYTES >> 20)
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except FileNotFoundError:
        raise InputError("error.no-such-file") from None
    except OSError as error:
        raise InputError("error.cannot-read", cause=error.strerror) from None


def as_input_error(error: MemoryError | OSError) -> InputError:
    """For when the computer, and not the file, is the trouble: a full disk, or too little memory."""
    if isinstance(error, MemoryError):
        return InputError("error.out-of-memory")
    if error.filename:
        return InputError("error.system", cause=f"{error.strerror}: {shown(os.fsdecode(error.filename))}")
    return InputError("error.system", cause=error.strerror or error)


def write_atomically(path: str, data: bytes, durable: bool = True) -> None:
    """Whatever goes wrong, the file holds either all of its old bytes or all of the new ones."""
    path = os.path.realpath(path)
    folder, name = os.path.split(path)
    # Both editors skip names that begin with a dot.
    draft = os.path.join(folder, f".{name}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if os.path.exists(path):
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        replace_with_retry(draft, path)
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def replace_with_retry(source: str, target: str) -> None:
    """`os.replace`, but waits for other programs: Windows cannot replace a file while one of them has it open."""
    for pause in _RETRY_PAUSES:
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(source, target)


def shown(path: str, start: str = "") -> str:
    """A path as reports give it: relative to the working folder, or to `start`, with forward slashes."""
    try:
        return os.path.relpath(path, start or os.curdir).replace(os.sep, "/")
    except ValueError:  # on another Windows drive
        return path.replace(os.sep, "/")
