"""Facts about single files, each kept for as long as its file keeps its version."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dclint.files.cache import Cache
from dclint.model.text import InputError

Version = int | None  # changes with a file's bytes. None when that cannot be relied on
# The paths, their versions and their facts. Three lists load and compare far quicker than one list of triples.
_Columns = list[list[Any]]


class Surveys:
    """All the trees that stand for one project share these."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._by_name: dict[str, _Columns] = {}

    def facts(
        self, name: str, paths: list[str], versions: list[Version], fact_of: Callable[[str], Any], to_disk: bool
    ) -> dict[str, Any]:
        """A file for which `fact_of` raises InputError is left out."""
        if name not in self._by_name:
            self._by_name[name] = self._cache.load(name) or [[], [], []]
        known_paths, known_versions, known_facts = self._by_name[name]
        if paths == known_paths and versions == known_versions:
            return dict(zip(paths, known_facts, strict=True))
        known = dict(zip(zip(known_paths, known_versions, strict=True), known_facts, strict=True))
        facts = {}
        for path, version in zip(paths, versions, strict=True):
            if (path, version) in known:
                facts[path] = known[path, version]
            else:
                with suppress(InputError):
                    facts[path] = fact_of(path)
        self._keep(name, facts, dict(zip(paths, versions, strict=True)), to_disk)
        return facts

    def _keep(self, name: str, facts: dict[str, Any], version_of: dict[str, Version], to_disk: bool) -> None:
        known_paths, known_versions, _ = self._by_name[name]
        paths = [path for path in facts if version_of[path] is not None]
        versions = [version_of[path] for path in paths]
        self._by_name[name] = [paths, versions, [facts[path] for path in paths]]
        if to_disk and (paths != known_paths or versions != known_versions):
            self._cache.store(name, self._by_name[name])
