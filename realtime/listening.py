"""The loop in a thread of its own, so that a program can take records whenever it likes."""

import atexit
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from typing import Self

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.loop import hear
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import Record
from vowelscope.realtime.source import Notice, Source
from vowelscope.realtime.workers import WAKE_SECONDS

MOST_WAITING = 60_000
"""Ten minutes of frames. If nobody takes them, the oldest records go."""


class Listening:
    """An open source's records. Iterate to wait for each, or `poll`. `close` it, or use it in a `with`.

    `vowelscope.listen` makes one for the microphone. `problem` says what is wrong with that, for as long as
    something is.

    source: a microphone, a file or a playback.
    hearing: from `profiles.hearing.open_hearing`.
    frames: also give a `FrameRecord` for every 10 ms.
    seconds: when to stop. By default at the source's end.
    notify: gets a line for each thing that the user should know.

    >>> from vowelscope.profiles.hearing import open_hearing
    >>> hearing = open_hearing("listen", "es", None, "full", "auto", adapt=True)
    >>> with Listening(AudioFile("recordings/synthetic-es.flac"), hearing) as live:
    ...     [each.vowel for each in live]
    ['i', 'e', 'a', 'o', 'u']
    """

    def __init__(
        self,
        source: Source,
        hearing: AbstractContextManager[Hearing],
        *,
        frames: bool = False,
        seconds: float | None = None,
        notify: Notify = unsaid,
    ) -> None:
        if seconds is not None and not seconds > 0:
            raise VowelscopeError(f"`seconds` must be a number above zero, not {seconds}.")
        self.problem: str | None = None
        self._source, self._notify = source, notify
        self._waiting: deque[Record] = deque(maxlen=MOST_WAITING)
        self._changed = threading.Condition()
        self._failure: Exception | None = None
        self._ended = self._in_block = False
        with ExitStack() as opened:
            self._hearing = opened.enter_context(hearing)
            self.model = self._hearing.model
            recognizer = self._hearing.recognizer(source.rate, frames=frames)
            opened.enter_context(source)
            work = recognizer, seconds, opened.pop_all()
        self._thread = threading.Thread(target=self._run, args=work, name="vowelscope", daemon=True)
        self._thread.start()
        # What was learned is saved even if the program ends without closing.
        atexit.register(self.close)

    def __enter__(self) -> Self:
        self._in_block = True
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Record]:
        """Outside a `with` block, leaving the loop closes the microphone."""
        try:
            while True:
                with self._changed:
                    while not (self._waiting or self._ended):
                        self._changed.wait(WAKE_SECONDS)
                    if not self._waiting:
                        break
                    record = self._waiting.popleft()
                yield record
            self._raise_failure()
        finally:
            if not self._in_block:
                self.close()

    @property
    def ended(self) -> bool:
        """Whether it has stopped, and every record was taken."""
        return self._ended and not self._waiting

    def poll(self) -> list[Record]:
        """The records since the last call. It never waits."""
        with self._changed:
            records = list(self._waiting)
            self._waiting.clear()
        if not records:
            self._raise_failure()
        return records

    def close(self) -> None:
        """Finishes the last vowel, which can still be taken, and saves the profile."""
        self._source.stop()
        self._thread.join()
        atexit.unregister(self.close)
        self._raise_failure()

    def _run(self, recognizer: Recognizer, seconds: float | None, opened: ExitStack) -> None:
        try:
            with opened:
                for heard in hear(self._source, recognizer, seconds):
                    if isinstance(heard.event, Notice):
                        self.problem = heard.event.message if heard.event.lasting else None
                        self._notify(heard.event.message)
                    self._hearing.save(heard.records)
                    if heard.records:
                        with self._changed:
                            self._waiting += heard.records
                            self._changed.notify_all()
        except Exception as error:
            self._failure = error
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _raise_failure(self) -> None:
        if failure := self._failure:
            self._failure = None
            raise failure
