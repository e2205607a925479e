"""The game's own fonts, as far as they are small. Without its font a Label is drawn in the browser's."""

import base64
import os
from pathlib import Path

_LARGEST = 1_000_000  # bytes: a Latin font or a subset, and not a whole Chinese one
_TOGETHER = 3_000_000
_SUFFIXES = (".ttf", ".otf")


class Fonts:
    def __init__(self, enabled: bool) -> None:
        self._room = _TOGETHER if enabled else 0
        self._numbers: dict[str, int | None] = {}
        self.embedded: list[str] = []  # in base 64

    def number(self, path: str) -> int | None:
        """The font's place in `embedded`."""
        if path not in self._numbers:
            self._numbers[path] = self._embed(path)
        return self._numbers[path]

    def _embed(self, path: str) -> int | None:
        try:
            if not path.lower().endswith(_SUFFIXES) or not 0 < os.path.getsize(path) <= min(_LARGEST, self._room):
                return None
            data = Path(path).read_bytes()
        except OSError:
            return None
        self._room -= len(data)
        self.embedded.append(base64.b64encode(data).decode())
        return len(self.embedded) - 1
