"""From bytes to text and JSON, with the cause named when that fails."""

import json
import re
from typing import Any

from dclint.model.text import InputError


def refuse_placeholder(data: bytes) -> None:
    """Raises for a file that stands where the content should be: empty, or a Git LFS pointer."""
    start = data[:200].removeprefix(b"\xef\xbb\xbf")
    if start.startswith(b"version https://git-lfs"):
        raise InputError("error.lfs-pointer")
    if not start.strip() and not data[200:].strip():
        raise InputError("error.empty")


def refuse_conflict(text: str) -> None:
    if "<<<<<<<" in text and (marker := re.search(r"^<{7}( |\r?$)", text, re.MULTILINE)):
        raise InputError("error.merge-conflict", line=text.count("\n", 0, marker.start()) + 1)


def as_text(data: bytes) -> str:
    try:
        return data.decode("utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise InputError("error.not-utf8", line=data.count(b"\n", 0, error.start) + 1) from None


def as_json(data: bytes) -> Any:
    text = as_text(data)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        refuse_placeholder(data)
        refuse_conflict(text)
        raise InputError("error.broken-json", line=error.lineno, column=error.colno, cause=error.msg) from None
    except (RecursionError, ValueError):
        raise InputError("error.json-limits") from None
