"""Lints the targets of one project, on several cores when that pays."""

import gc
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import ceil
from typing import Any, NamedTuple, TypeVar

from dclint.engines.registry import EngineKind
from dclint.files.tree import Tree
from dclint.lint.garbage import free_dropped_trees
from dclint.lint.outcome import Outcomes
from dclint.lint.request import Progress
from dclint.lint.target import Target
from dclint.model.result import Outcome
from dclint.model.text import InputError
from dclint.project.index import Index, News
from dclint.project.queries import Inquiry

Task = TypeVar("Task")
Done = TypeVar("Done")

# A forked worker starts at once; any other starts a new interpreter.
_CAN_FORK = sys.platform == "linux"
_BYTES_PER_WORKER = 1_500_000 if _CAN_FORK else 8_000_000
_TARGETS_PER_WORKER = 4  # at least
_FILES_FOR_A_POOL = 500 if _CAN_FORK else 5000  # whose facts have yet to be read
_SECONDS_FOR_A_POOL = 0.05 if _CAN_FORK else 1.0  # about what it costs to start one
_MAX_WORKERS = 8
_CHUNKS_PER_WORKER = 8
_SAMPLE = 8  # targets


class Job(NamedTuple):
    project: Index
    kind: EngineKind
    targets: Sequence[Target]
    with_batches: bool
    with_pictures: bool


class Workers:
    def __init__(self, job: Job, parallel: bool, progress: Progress | None = None) -> None:
        """`progress` hears of the scripts that are shared out. The caller sees the targets go by."""
        self._job = job
        self._cores = min(_cores(), _MAX_WORKERS) if parallel else 1
        self._progress = progress

    def lint(self) -> Iterator[tuple[int, Outcome]]:
        """Each outcome with its position in `job.targets`, in no set order."""
        job = self._job
        sizes = [_size_of(target, job.project.tree) for target in job.targets]
        workers = min(self._cores, len(sizes) // _TARGETS_PER_WORKER, sum(sizes) // _BYTES_PER_WORKER)
        with self._sharing_out(job):
            yield from self._lint_together(sizes, workers) if workers > 1 else _lint(job, range(len(sizes)))

    def _lint_together(self, sizes: Sequence[int], workers: int) -> Iterator[tuple[int, Outcome]]:
        job = self._job
        _read_facts(job, workers)
        self._prepare()
        # Neighbours share prefabs, images and scripts, so they stay together.
        chunks = _chunks(range(len(sizes)), workers)
        chunks.sort(key=lambda chunk: -sum(sizes[number] for number in chunk))
        # A sample loads the engine and asks much of what all targets need, so that not every worker has to.
        yield from _lint(job, [chunk[0] for chunk in chunks[:_SAMPLE]])
        chunks[:_SAMPLE] = [chunk[1:] for chunk in chunks[:_SAMPLE]]
        for outcomes, news in _in_pool(job, workers, _lint_chunk, chunks):
            job.project.add_news(news)
            yield from outcomes

    def _prepare(self) -> None:
        """On a twin of the index, so that a file which only this cannot read is no error. Stored answers are shared."""
        twin = self._job._replace(project=self._job.project.replacing({}))
        with self._sharing_out(twin):
            twin.kind.open(twin.project).prepare({path for target in twin.targets for path in target.files})

    @contextmanager
    def _sharing_out(self, job: Job) -> Iterator[None]:
        """Workers hand back only what is about the files on disk."""
        queries = job.project.queries
        if self._cores > 1 and job.project.tree.is_on_disk:
            queries.share_out = partial(self._share_out, job)
        try:
            yield
        finally:
            queries.share_out = None

    def _share_out(self, job: Job, inquiries: list[Inquiry]) -> None:
        """What a script costs shows only when it is followed. So this begins alone, until that proves slow."""
        first, *others = inquiries
        job.project.queries.answer_to(first)  # not timed, as it may have to load the parser
        pending, began = deque(others), time.monotonic()
        while len(pending) > 1 and time.monotonic() - began < _SECONDS_FOR_A_POOL:
            job.project.queries.answer_to(pending.popleft())
        pace = (time.monotonic() - began) / max(1, len(others) - len(pending))
        if len(pending) < 2 or pace * len(pending) < 2 * _SECONDS_FOR_A_POOL:
            return
        for done, news in enumerate(_in_pool(job, min(self._cores, len(pending)), _answer, pending)):
            job.project.add_news(news)
            if self._progress:
                self._progress(done, len(pending))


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


def _chunks(tasks: Sequence[Task], workers: int) -> list[Sequence[Task]]:
    length = ceil(len(tasks) / (workers * _CHUNKS_PER_WORKER)) or 1
    return [tasks[start : start + length] for start in range(0, len(tasks), length)]


def _lint(job: Job, numbers: Sequence[int]) -> Iterator[tuple[int, Outcome]]:
    outcomes = Outcomes(job.project, job.kind, job.with_batches, job.with_pictures)
    for number in numbers:
        if len(job.targets) > 1:
            free_dropped_trees()
        yield number, outcomes.of(job.targets[number])


def _read_facts(job: Job, workers: int) -> None:
    file_types = job.kind.open(job.project).file_types
    stale = map(job.project.stale, file_types)
    tasks = [(number, chunk) for number, paths in enumerate(stale) for chunk in _chunks(paths, workers)]
    if sum(len(paths) for _, paths in tasks) >= _FILES_FOR_A_POOL:
        for (number, _), facts in zip(tasks, list(_in_pool(job, workers, _facts_of_chunk, tasks)), strict=True):
            job.project.add_facts(file_types[number], facts)


def _in_pool(job: Job, workers: int, work: Callable[[Task], Done], tasks: Sequence[Task]) -> Iterator[Done]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("fork" if _CAN_FORK else "spawn"), _start, (job,))
    try:
        yield from pool.map(work, tasks)
    except BrokenProcessPool:  # the system ended a worker
        raise InputError("error.out-of-memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


_job: Job  # of a worker


def _start(job: Job) -> None:
    import signal

    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the main process's to handle
    gc.disable()
    gc.freeze()  # looking through what a fork has inherited would copy all of it
    _job = job
    job.project.queries.share_out = None
    job.project.take_news()  # the main process has these already


def _facts_of_chunk(task: tuple[int, Sequence[str]]) -> dict[str, Any]:
    """A file that cannot be read is left out. It fails the run only if a count turns out to need it."""
    number, paths = task
    file_type, facts = _job.kind.open(_job.project).file_types[number], {}
    for path in paths:
        with suppress(InputError):
            facts[path] = file_type.read(_job.project.tree.read(path))
    return facts


def _answer(inquiry: Inquiry) -> News:
    free_dropped_trees()
    _job.project.queries.answer_to(inquiry)
    return _job.project.take_news()


def _lint_chunk(numbers: Sequence[int]) -> tuple[list[tuple[int, Outcome]], News]:
    return list(_lint(_job, numbers)), _job.project.take_news()
