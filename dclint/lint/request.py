"""What a run is asked to do."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from dclint.lint.project import OpenIndex, new_index

Progress = Callable[[int, int], None]  # told how many are done, and of how many


class Request(NamedTuple):
    paths: Sequence[str]
    flags: Mapping[str, Any] = {}  # those that were given, under the names that the config uses
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    config: str | None = None
    use_cache: bool = True
    with_batches: bool = False
    with_users: bool = False  # a prefab brings in the files that use it, as any other asset always does
    since: str | None = None
    baseline: str | None = None  # by default, the config's or the nearest one
    use_baseline: bool = True
    parallel: bool = False  # whether the run may start worker processes
    progress: Progress | None = None
    screens: Sequence[str] = ()  # when there are any, the run counts these screens and nothing else
    with_pictures: bool = False  # only together with `with_batches`
    folds_switches: bool = True  # whether a project-wide switch is one finding; a baseline needs it in each file
    changed: bool = False  # with `since`: only what the commit or the push holds
    with_ships: bool = False  # whether each result says if its file ships, also in a run over a few files
    open_index: OpenIndex = new_index  # `watch` gives the one that it has kept
