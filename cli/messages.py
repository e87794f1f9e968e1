"""Lines for the person at the terminal. They go to standard error, so that standard output is only data."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

from vowelscope.learning.text import printable


def tell(message: object) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def complain(problem: object) -> None:
    tell(f"vowelscope: {problem}")


@contextmanager
def library_noise_hidden() -> Iterator[None]:
    """Drops what C libraries print. PortAudio reports each fault in lines of its source code."""
    with os.fdopen(os.dup(2), "w", buffering=1, encoding="utf-8", errors="backslashreplace") as ours:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        try:
            with redirect_stderr(ours):
                yield
        finally:
            os.dup2(ours.fileno(), 2)
