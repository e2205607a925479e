"""What is counted as one draw list: a file, or a screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from dclint.model.settings import Settings
from dclint.model.text import InputError, Text

if TYPE_CHECKING:
    from dclint.engines.engine import Engine
    from dclint.model.draw_list import DrawList
    from dclint.model.screen import Screen


class Target(NamedTuple):
    path: str  # the file, or the screen's base, from the project's root
    settings: Settings
    screen: Screen | None = None
    config: str = ""  # the absolute path of the config that describes the screen
    wrong_path: Text | None = None  # set when the screen names a file that is not there

    def __repr__(self) -> str:
        """Without the settings, which are long, and which most targets share."""
        return repr((self.path, self.screen, self.config, self.wrong_path))

    @property
    def files(self) -> list[str]:
        return self.screen.files if self.screen else [self.path]

    def draw(self, engine: Engine) -> DrawList:
        """Raises InputError."""
        if self.wrong_path:
            raise InputError(self.wrong_path.key, **self.wrong_path.values)
        return engine.draw(self.screen or self.path, self.settings)

    def renamed(self, names: dict[str, str]) -> Target:
        """The same target where some files have other paths, as they may at a git revision."""
        screen = self.screen
        if screen:
            parts = [part._replace(prefab=names.get(part.prefab, part.prefab)) for part in screen.parts]
            screen = screen._replace(base=names.get(screen.base, screen.base), parts=parts)
        return self._replace(path=names.get(self.path, self.path), screen=screen)
