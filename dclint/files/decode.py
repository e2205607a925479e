"""From bytes to text and JSON, with the cause named when that fails."""

import re
from typing import Any

import jiter

from dclint.model.text import InputError

_BOM = b"\xef\xbb\xbf"
_LFS_POINTER_BYTES = 200  # a pointer is about 130 bytes long


def refuse_placeholder(data: bytes) -> None:
    """Raises for a file that stands where the content should be: empty, or a Git LFS pointer."""
    start = data[:_LFS_POINTER_BYTES].removeprefix(_BOM)
    if start.startswith(b"version https://git-lfs"):
        raise InputError("error.lfs-pointer")
    if not start.strip() and not data[_LFS_POINTER_BYTES:].strip():
        raise InputError("error.empty")


def refuse_conflict(text: str) -> None:
    if "<<<<<<<" in text and (marker := re.search(r"^<{7}( |\r?$)", text, re.MULTILINE)):
        raise InputError("error.merge-conflict", line=text.count("\n", 0, marker.start()) + 1)


def refuse_damaged(data: bytes) -> None:
    """Raises for what version control or a failed save leaves behind. Quick enough for every .meta of a project."""
    if b"<<<<<<<" in data:
        refuse_conflict(data.decode(errors="replace"))
    if len(data) < _LFS_POINTER_BYTES:
        refuse_placeholder(data)


def as_text(data: bytes) -> str:
    try:
        return data.decode("utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise InputError("error.not-utf8", line=data.count(b"\n", 0, error.start) + 1) from None


def as_json(data: bytes) -> Any:
    try:
        return jiter.from_json(data.removeprefix(_BOM))
    except ValueError:
        return _as_unusual_json(data)


def _as_unusual_json(data: bytes) -> Any:
    """jiter is quicker, but refuses half an emoji, which the editors save, and counts columns in bytes."""
    import json

    text = as_text(data)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        refuse_placeholder(data)
        refuse_conflict(text)
        raise InputError("error.broken-json", line=error.lineno, column=error.colno, cause=error.msg) from None
    except (RecursionError, ValueError):
        raise InputError("error.json-limits") from None
