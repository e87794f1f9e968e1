"""What the command line and the launcher both set up, since the whole process is theirs."""

import os

from vowelscope.cli.terminal.progress import with_progress
from vowelscope.realtime.devices import allow_rescans
from vowelscope.realtime.progress import show_progress_with
from vowelscope.realtime.workers import allow_workers, keep_freed_memory

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def prepare_process() -> None:
    """It must come before numpy loads."""
    # The matrices are small: more BLAS threads only spin.
    for name in THREAD_LIMITS:
        os.environ.setdefault(name, "1")
    allow_rescans()
    keep_freed_memory()
    allow_workers()
    show_progress_with(with_progress)
