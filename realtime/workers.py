"""The one way of using more cores: tasks go to other processes, and their results come back in order.

Threads would gain nothing, since each numpy call here is too short to run while another thread has the GIL.
"""

import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from vowelscope.learning.errors import VowelscopeError

WAKE_SECONDS = 0.2
"""The longest single wait, since Ctrl-C doesn't end one on Windows."""
_SECONDS_WORTH_A_PROCESS = 0.4
"""Of work. Starting a process and loading the network into it takes about as long."""
_MOST_PROCESSES = 61
"""Windows can wait for no more."""
_TASKS_A_WORKER = 3
"""Waiting for each worker: enough to keep it busy, and few enough to bound memory."""

Task = TypeVar("Task")
Result = TypeVar("Result")

_allowed = False
_work: Callable[[Any], Any]
"""In a worker: what it does with each task."""


def allow_workers() -> None:
    """For our own program only. A worker imports the main module, which would run a user's script again."""
    global _allowed
    _allowed = True


def processes_for(seconds: float) -> int:
    """How many processes are worth starting for work that takes one process about so long."""
    if not _allowed or threading.current_thread() is not threading.main_thread():
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, int(seconds / _SECONDS_WORTH_A_PROCESS)))


class Workers(Generic[Task, Result]):
    """A queue of tasks that a pool does `work` on. `workers` makes one."""

    def __init__(self, work: Callable[[Task], Result], pool: Executor, count: int) -> None:
        self._work, self._pool, self._count = work, pool, count
        self._results = deque[Future[Result]]()
        self._running: list[Future[Result]] = []

    def put(self, task: Task, *, wait: bool = True) -> None:
        """If the workers have enough to do, it waits for one, or else does the task in this process."""
        self._running = [each for each in self._running if not each.done()]
        if len(self._running) >= _TASKS_A_WORKER * self._count:
            if not wait:
                self._results.append(Future())
                return self._results[-1].set_result(self._work(task))
            _wait_for_one(self._running)
        self._running.append(self._pool.submit(_do, task))
        self._results.append(self._running[-1])

    def ready(self) -> Iterator[Result]:
        """The next results that need no waiting."""
        while self._results and self._results[0].done():
            yield self._results.popleft().result()

    def rest(self) -> Iterator[Result]:
        while self._results:
            _wait_for_one([self._results[0]])
            yield from self.ready()

    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
        for task in tasks:
            self.put(task)
            yield from self.ready()
        yield from self.rest()


@contextmanager
def workers(work: Callable[[Task], Result], count: int) -> Iterator[Workers[Task, Result]]:
    """Starts `count` processes, which end with the block or with this process. Only this one obeys Ctrl-C."""
    import multiprocessing
    from concurrent.futures.process import ProcessPoolExecutor

    count = min(count, _MOST_PROCESSES)
    # As bytes, which a new process reads at once. Otherwise this one would wait for each to import numpy.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (pickle.dumps(work),))
    try:
        with _ctrl_c_held_back():
            for _ in range(count):
                pool.submit(int)  # A pool starts a process only when it has a task for one.
        yield Workers(work, pool, count)
    except BrokenExecutor:
        raise VowelscopeError("A worker was killed, perhaps for lack of memory.") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown()


def spread(work: Callable[[Task], Result], tasks: Iterable[Task], seconds: float) -> Iterator[Result]:
    """As `map`, on as many cores as pay for tasks that take about `seconds` in all."""
    if (count := processes_for(seconds)) == 1:
        yield from map(work, tasks)
    else:
        with workers(work, count) as pool:
            yield from pool.map(tasks)


def keep_freed_memory() -> None:
    """Once glibc has freed an array of 16 MB, it reuses memory for smaller ones instead of mapping anew."""
    bytes(2**24)


def _wait_for_one(futures: list[Future[Result]]) -> None:
    while not wait(futures, WAKE_SECONDS, "FIRST_COMPLETED").done:
        pass


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new process inherits the blocked signal, so it prints no traceback. This one gets it afterwards."""
    if sys.platform == "win32":  # It can't be blocked there, and ignoring it would lose it.
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(work: bytes) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    keep_freed_memory()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _work = pickle.loads(work)


def _do(task: Any) -> Any:
    return _work(task)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
