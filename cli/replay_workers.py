"""Replays several files in workers. Their output waits its turn on disk, since it could fill memory."""

import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path

from vowelscope.cli.replay_job import Batch, Note, Replayer, Step
from vowelscope.realtime.workers import workers
from vowelscope.recordings.corpus import Found

_BYTES_A_SECOND, _SECONDS_A_FILE = 5e6, 0.006
"""How fast one core replays, between WAV and compressed files, and what opening a file adds."""
_BATCH_CHARACTERS = 2**20
"""Of waiting output that is read back at once, which bounds memory."""


def seconds_to_replay(recordings: list[Found]) -> float:
    """A guess from the files' sizes."""
    seconds = _SECONDS_A_FILE * len(recordings)
    for each in recordings:
        with suppress(OSError, ValueError):
            seconds += Path(each.file).stat().st_size / _BYTES_A_SECOND
    return seconds


@contextmanager
def replay_all(replayer: Replayer, recordings: list[Found], jobs: int) -> Iterator[Iterable[Iterable[Step]]]:
    """Each recording's steps, in order."""
    if jobs <= 1:
        yield map(replayer.steps, recordings)
        return
    with (
        tempfile.TemporaryDirectory(prefix="vowelscope-") as folder,
        workers(partial(_replay_to_file, replayer), jobs) as pool,
    ):
        tasks = ((each, Path(folder, str(number))) for number, each in enumerate(recordings))
        # Windows can't remove a file that is still open.
        with closing(_read_back(pool.map(tasks))) as results:
            yield results


def _replay_to_file(replayer: Replayer, task: tuple[Found, Path]) -> tuple[Path, list[Note]]:
    (found, spool), notes = task, []
    with spool.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for step in replayer.steps(found):
            if isinstance(step, Batch):
                file.write(step.text)
            else:
                notes.append(step)
    return spool, notes


def _read_back(results: Iterable[tuple[Path, list[Note]]]) -> Generator[Iterable[Step]]:
    for spool, notes in results:
        with spool.open(encoding="utf-8", newline="\n") as file:
            lines = iter(partial(file.readlines, _BATCH_CHARACTERS), [])
            yield chain((Batch("".join(some)) for some in lines), notes)
        spool.unlink()
