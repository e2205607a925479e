"""Advice about atlases, and the edits that follow it. Only a run that has something to advise loads the rest."""

from collections.abc import Iterator, Sequence

from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.library import Library
from dclint.model.atlas import AtlasAdvice, AtlasAdvisor, Neighbours
from dclint.model.engine import AtlasPlanner
from dclint.model.item import Item
from dclint.model.settings import Settings


def advisor_of(library: Library) -> AtlasAdvisor:
    return _LazyAdvisor(library)


def planner_of(library: Library) -> AtlasPlanner:
    from dclint.engines.cocos.atlases.planner import Planner

    return Planner(library)


class _LazyAdvisor:
    """Spares a look at the whole project to a file that no atlas could help."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._images = library.images

    def advise(self, pairs: Sequence[Neighbours], settings: Settings) -> Iterator[AtlasAdvice]:
        pairs = [pair for pair in pairs if self._is_readable(pair.first) and self._is_readable(pair.second)]
        apart = [(pair.first, pair.second) for pair in pairs if not pair.is_merged]
        if any(self._might_join(one, other) or self._might_join(other, one) for one, other in apart):
            from dclint.engines.cocos.atlases.advisor import Advisor

            yield from Advisor(self._library).advise(pairs, settings)

    def _might_join(self, item: Item, neighbour: Item) -> bool:
        if _is_loose(item):
            return _is_loose(neighbour) or self._images.build.has_dynamic_atlas or bool(self._atlas_of(neighbour))
        atlas = self._atlas_of(neighbour)
        return bool(atlas) and (self._images.is_built_in(item.frame) or self._atlas_of(item) == atlas)

    def _is_readable(self, item: Item) -> bool:
        """An atlas with a damaged .meta is among the count's assumptions already."""
        try:
            if atlas := self._atlas_of(item):
                self._images.atlases.packing(atlas)
        except UNUSABLE:
            return False
        return True

    def _atlas_of(self, item: Item) -> str | None:
        return self._images.atlases.over(self._library.index.path(item.frame) or "")


def _is_loose(item: Item) -> bool:
    return item.texture is not None and item.texture.folder is not None
