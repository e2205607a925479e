"""Materials and textures. Like the engines, dclint compares them by identity: one object for each asset."""

from collections.abc import Hashable


class Material:
    __slots__ = ("content", "custom", "id", "name")

    def __init__(self, id: str, name: str, content: Hashable = None, custom: bool = False) -> None:
        self.id = id
        # The path in the project, or a built-in material's name.
        self.name = name
        # Equal for two assets that draw alike; None when that cannot be told.
        self.content = content
        # Whether someone chose it over the renderer's default.
        self.custom = custom

    def __str__(self) -> str:
        return self.name


class Texture:
    __slots__ = ("folder", "height", "name", "width")

    def __init__(self, name: str, width: int = 0, height: int = 0, folder: str | None = None) -> None:
        self.name = name
        self.width = width
        self.height = height
        # The folder of a loose image. None for sheets, atlas pages and generated textures.
        self.folder = folder

    def __str__(self) -> str:
        return self.name


# The one texture that all Labels with cache mode CHAR share.
GLYPH_SHEET = Texture("CHAR", 1024, 1024)
