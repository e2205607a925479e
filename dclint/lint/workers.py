"""Lints the files of one project, on several cores when that pays."""

import gc
import os
import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dclint import catalogue
from dclint.engines.registry import EngineKind
from dclint.files.disk import shown
from dclint.files.stamp import Stamp
from dclint.files.tree import Tree
from dclint.lint.analysis import analyse
from dclint.lint.memory import free_dropped_trees
from dclint.model.engine import Engine
from dclint.model.result import Failure, FileResult
from dclint.model.settings import Settings
from dclint.model.text import InputError

Outcome = FileResult | Failure

# A forked worker starts at once; any other starts a new interpreter.
_CAN_FORK = sys.platform == "linux"
_BYTES_PER_WORKER = 1_500_000 if _CAN_FORK else 8_000_000
_MAX_WORKERS = 8
_CHUNKS_PER_WORKER = 8


class Job(NamedTuple):
    tree: Tree
    kind: EngineKind
    files: Mapping[str, Settings]
    with_batches: bool
    parallel: bool


def lint_file(engine: Engine, tree: Tree, path: str, settings: Settings, with_batches: bool = False) -> Outcome:
    try:
        return analyse(engine.draw(path, settings), settings, tree.root, with_batches)
    except InputError as error:
        return Failure(shown(tree.absolute(path)), catalogue.say(error.text, settings.lang))


def lint_files(job: Job, engine: Engine) -> Iterator[tuple[str, Outcome]]:
    """In no set order."""
    sizes = {path: max(0, job.tree.listing.get(path, (0, 0, 0))[2]) for path in job.files}
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, _MAX_WORKERS, len(sizes) // 4, sum(sizes.values()) // _BYTES_PER_WORKER)
    if workers < 2 or not job.parallel:
        yield from _lint(job, engine, list(job.files))
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # The smallest file goes first and alone, so that the workers inherit the loaded code and the index.
    first = min(sizes, key=lambda path: sizes[path])
    yield from _lint(job, engine, [first])
    # Neighbours share prefabs and images, so they stay together.
    paths = [path for path in job.files if path != first]
    step = -(-len(paths) // (workers * _CHUNKS_PER_WORKER))
    chunks = sorted(
        (paths[at : at + step] for at in range(0, len(paths), step)),
        key=lambda chunk: -sum(map(sizes.__getitem__, chunk)),
    )
    context = get_context("fork" if _CAN_FORK else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start, (job, engine if _CAN_FORK else None))
    try:
        for outcomes, also_read in pool.map(_work, chunks):
            job.tree.also_read.update(also_read)
            yield from outcomes
    finally:
        pool.shutdown(cancel_futures=True)


def _lint(job: Job, engine: Engine, paths: list[str]) -> Iterator[tuple[str, Outcome]]:
    for path in paths:
        if len(job.files) > 1:
            free_dropped_trees()
        yield path, lint_file(engine, job.tree, path, job.files[path], job.with_batches)


_worker: tuple[Job, Engine]


def _start(job: Job, engine: Engine | None) -> None:
    import signal

    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the main process's to handle
    gc.disable()
    _worker = job, engine or job.kind.open(job.tree)


def _work(paths: list[str]) -> tuple[list[tuple[str, Outcome]], dict[str, Stamp]]:
    job, engine = _worker
    return list(_lint(job, engine, paths)), job.tree.also_read
