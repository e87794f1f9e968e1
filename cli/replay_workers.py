"""Spreads files over processes, and hands their results back in order."""

import tempfile
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TextIO

from vowelscope.cli.replay_job import Batch, Note, Replayer, Step
from vowelscope.realtime.workers import cores, result_of, workers
from vowelscope.recordings.corpus import Found

BYTES_WORTH_A_PROCESS = 2_000_000
BYTES_A_FILE = 30_000
"""Opening a file and starting a speaker take as long as hearing so much more of it."""

_replayer: Replayer


def worthwhile_jobs(tasks: list[Found]) -> int:
    """One a core, unless starting them would take longer than the work."""
    size = BYTES_A_FILE * len(tasks)
    for task in tasks:
        with suppress(OSError, ValueError):
            size += Path(task.file).stat().st_size
    return max(1, min(cores(), size // BYTES_WORTH_A_PROCESS))


@contextmanager
def replay_all(replayer: Replayer, tasks: list[Found], jobs: int) -> Iterator[Iterable[Iterable[Step]]]:
    """Each task's steps. A worker's output waits its turn on disk, since a long file's could fill memory."""
    if jobs <= 1:
        yield map(replayer.steps, tasks)
        return
    with (
        tempfile.TemporaryDirectory(prefix="vowelscope-") as folder,
        workers(jobs, partial(_adopt, replayer)) as pool,
    ):
        spools = [Path(folder, str(number)) for number in range(len(tasks))]
        futures = [pool.submit(_work, *each) for each in zip(tasks, spools, strict=True)]
        # Windows can't remove a spool that is still open.
        with closing(_in_order(futures, spools)) as results:
            yield results


def _adopt(replayer: Replayer) -> None:
    global _replayer
    _replayer = replayer


def _work(task: Found, spool: Path) -> list[Note]:
    notes = []
    with spool.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for step in _replayer.steps(task):
            if isinstance(step, Batch):
                file.write(step.text)
            else:
                notes.append(step)
    return notes


def _in_order(futures: list[Future[list[Note]]], spools: list[Path]) -> Generator[Iterable[Step]]:
    for future, spool in zip(futures, spools, strict=True):
        notes = result_of(future)
        with spool.open(encoding="utf-8", newline="\n") as file:
            yield chain(_batches(file), notes)
        spool.unlink()


def _batches(file: TextIO) -> Iterator[Batch]:
    while lines := file.readlines(2**20):
        yield Batch("".join(lines))
