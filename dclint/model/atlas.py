"""Atlases that a project could have."""

from collections.abc import Sequence
from typing import NamedTuple

from dclint.model.assets import Texture


class CreateAtlas(NamedTuple):
    images: Sequence[Texture]


AtlasIntent = CreateAtlas
