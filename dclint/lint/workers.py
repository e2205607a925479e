"""Lints the targets of one project, on several cores when that pays."""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from dclint.engines.registry import EngineKind
from dclint.files.stamp import Stamp
from dclint.files.tree import Tree
from dclint.lint.memory import free_dropped_trees
from dclint.lint.outcome import lint_target
from dclint.lint.target import Target
from dclint.model.engine import Engine
from dclint.model.result import Outcome
from dclint.model.text import InputError, Text

# A forked worker starts at once; any other starts a new interpreter.
_CAN_FORK = sys.platform == "linux"
_BYTES_PER_WORKER = 1_500_000 if _CAN_FORK else 8_000_000
_TARGETS_PER_WORKER = 4  # at least
_MAX_WORKERS = 8
_CHUNKS_PER_WORKER = 8


class Job(NamedTuple):
    tree: Tree
    kind: EngineKind
    targets: Sequence[Target]
    with_batches: bool
    with_pictures: bool
    parallel: bool


class _Done(NamedTuple):
    """What a worker hands back for one chunk."""

    outcomes: list[tuple[int, Outcome]]
    also_read: dict[str, Stamp]
    unread: dict[str, Text]


def lint_targets(job: Job, engine: Engine) -> Iterator[tuple[int, Outcome]]:
    """Each outcome with its position in `job.targets`, in no set order."""
    sizes = [_size_of(target, job.tree) for target in job.targets]
    numbers = list(range(len(sizes)))
    workers = min(_cores(), _MAX_WORKERS, len(sizes) // _TARGETS_PER_WORKER, sum(sizes) // _BYTES_PER_WORKER)
    if workers < 2 or not job.parallel:
        yield from _lint(job, engine, numbers)
        return
    # Neighbours share prefabs and images, so they stay together.
    length = ceil(len(numbers) / (workers * _CHUNKS_PER_WORKER))
    chunks = [numbers[start : start + length] for start in range(0, len(numbers), length)]
    chunks.sort(key=lambda chunk: -sum(sizes[number] for number in chunk))
    yield from _lint_in_pool(job, engine, chunks, workers)


def _size_of(target: Target, tree: Tree) -> int:
    total = 0
    for path in target.files:
        _, _, size = tree.listing.get(path, (0, 0, 0))
        total += max(0, size)
    return total


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _lint(job: Job, engine: Engine, numbers: list[int]) -> Iterator[tuple[int, Outcome]]:
    for number in numbers:
        if len(job.targets) > 1:
            free_dropped_trees()
        yield number, lint_target(engine, job.tree, job.targets[number], job.with_batches, job.with_pictures)


def _lint_in_pool(job: Job, engine: Engine, chunks: list[list[int]], workers: int) -> Iterator[tuple[int, Outcome]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("fork" if _CAN_FORK else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start, (job, engine if _CAN_FORK else None))
    try:
        if job.tree.cache and job.tree.is_on_disk:
            # Every worker would make these surveys for itself. Here each makes some, and finds the rest in the cache.
            list(pool.map(_survey, range(len(engine.surveys(job.targets[0].settings)))))
        for done in pool.map(_work, chunks):
            job.tree.also_read.update(done.also_read)
            job.tree.unread.update(done.unread)
            yield from done.outcomes
    except BrokenProcessPool:  # the system ended a worker
        raise InputError("error.out-of-memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


_worker: tuple[Job, Engine]


def _start(job: Job, engine: Engine | None) -> None:
    import signal

    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the main process's to handle
    gc.disable()
    _worker = job, engine or job.kind.open(job.tree)


def _survey(number: int) -> None:
    """On a tree of its own, since a file that no finding needs must not fail the run."""
    job, _ = _worker
    engine = job.kind.open(job.tree.replacing({}))
    engine.surveys(job.targets[0].settings)[number]()


def _work(numbers: list[int]) -> _Done:
    job, engine = _worker
    return _Done(list(_lint(job, engine, numbers)), job.tree.also_read, job.tree.unread)
