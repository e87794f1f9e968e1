"""Other processes to work in. Threads gain nothing here, since numpy's steps are too short to share."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from vowelscope.learning.errors import VowelscopeError

MOST_WORKERS = 61
"""Windows can wait for no more."""
WAKE_SECONDS = 0.2
"""On Windows, Ctrl-C doesn't end a wait."""

Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(count: int, prepare: Callable[[], object] | None = None) -> Iterator[Executor]:
    """They end with the block, or with this process. Only it answers Ctrl-C.

    Each imports the program's main module, so this is for the command line and not for a user's script.
    """
    import multiprocessing
    from concurrent.futures.process import ProcessPoolExecutor

    count = min(count, MOST_WORKERS)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (prepare,))
    try:
        with _ctrl_c_held_back():
            for _ in range(count):
                pool.submit(int)  # A pool starts a process only when it has work for one.
        yield pool
    except BrokenExecutor:
        raise VowelscopeError("A worker was killed, perhaps for lack of memory.") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown()


def result_of(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], WAKE_SECONDS)
    return future.result()


def in_order(
    pool: Executor, work: Callable[..., Result], tasks: Iterable[Any], ahead: int
) -> Iterator[Result]:
    """As `map`, taking only so many tasks ahead of the results."""
    waiting = deque[Future[Result]]()
    for task in tasks:
        waiting.append(pool.submit(work, task))
        if len(waiting) > ahead:
            yield result_of(waiting.popleft())
    yield from map(result_of, waiting)


def keep_freed_memory() -> None:
    """Once it has freed a large array, glibc keeps memory for the next block instead of asking anew."""
    bytes(2**24)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new process inherits this from its first instruction on. This one gets the signal afterwards."""
    if sys.platform == "win32":  # It can't be held back there, and ignoring it would lose it.
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(prepare: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    keep_freed_memory()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
