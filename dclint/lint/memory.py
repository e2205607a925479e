"""The command line runs with the cycle collector off, and collects at the moments when that pays."""

import gc


def free_dropped_trees() -> None:
    """A file's tree is one large cycle. Call this with no tree in use, or that one is never freed."""
    if not gc.isenabled():
        gc.collect(0)
