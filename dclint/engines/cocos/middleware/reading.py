"""Reads an asset at most once, and turns a failure into an assumption."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.ui.painter import Painter
from dclint.files.decode import refuse_placeholder
from dclint.model.text import InputError, Text

T = TypeVar("T")


def read_once(painter: Painter, kind: str, uuid: str, read: Callable[[], T], variant: Hashable = None) -> T | None:
    """None when the asset cannot be used. Its component is then assumed to draw once."""
    library, key = painter.library, (kind, uuid, variant)
    if key not in library.memo:
        try:
            library.memo[key] = read()
        except UNUSABLE as error:
            cause = error.text if isinstance(error, InputError) else Text("middleware.malformed")
            name = library.index.path(uuid) or uuid
            library.memo[key] = Text("middleware.unreadable", kind=kind, asset=name, cause=cause)
    found: T | Text = library.memo[key]
    if isinstance(found, Text):
        painter.note(found)
        return None
    return found


def content(library: Library, path: str) -> bytes:
    data = library.tree.read(path)
    refuse_placeholder(data)
    return data


def companion(library: Library, path: str) -> bytes:
    """The content of a file that an asset depends on. A failure names that file."""
    try:
        return content(library, path)
    except InputError as error:
        raise InputError("error.in-file", path=path, cause=error.text) from None
