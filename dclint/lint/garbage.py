"""When cycles are collected. The command line runs with the collector off, as most runs are too short to need it."""

import gc

_OBJECTS_PER_COLLECTION = 100_000


def free_dropped_trees() -> None:
    """A file's tree is one large cycle. Call this with no tree in use, or that one is never freed."""
    if not gc.isenabled():
        gc.collect(0)


def collect_as_it_goes() -> None:
    """For a plan. It drops whole states of the project, which have lived too long for `free_dropped_trees`."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION, 1, 1)
    gc.enable()
