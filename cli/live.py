"""Recognises a live source, for `listen` and `demo`: a live view in a terminal, records elsewhere."""

import os
import sys
import time
from collections import deque
from collections.abc import Sequence
from typing import Self

from vowelscope.cli.messages import tell
from vowelscope.cli.outlets import Outlets
from vowelscope.cli.output import Writer
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.loop import hear
from vowelscope.realtime.records import Record, VowelRecord, as_dict
from vowelscope.realtime.source import Gap, Notice, Source
from vowelscope.recordings.columns import in_format, record_columns

REDRAW_SECONDS = 0.11
"""About nine pictures a second. Drawing costs more than listening does."""
MAX_SUMMARY_LINES = 10_000
"""Vowels in the table that is left behind: hours of speech, in bounded memory."""


def has_view(format: str, frames: bool) -> bool:
    return format == "table" and not frames and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def run_live(
    source: Source,
    hearing: Hearing,
    title: str,
    format: str,
    frames: bool,
    seconds: float | None = None,
    outlets: Outlets | None = None,
) -> None:
    view, outlets = has_view(format, frames), outlets or Outlets()
    recognizer = hearing.recognizer(source.rate, frames=frames or view or outlets.osc is not None)
    absent = False
    with _Screen(hearing, title) if view else Lines(title, format, frames, hearing.model.labels) as display:
        for heard in hear(source, recognizer, seconds):
            outlets.take(heard)
            event = heard.event
            if isinstance(event, Notice):
                absent = event.kind == "unplugged"
                display.notice(event.message, event.lasting)
            if isinstance(event, Gap) and not absent:
                lost = event.count / source.rate
                display.gap(heard.seconds - lost, lost)
            hearing.save(heard.records)
            display.show(heard.records, heard.seconds)


class Lines:
    """Records on standard output, and everything else on standard error."""

    def __init__(self, source: str, format: str, frames: bool, vowels: Sequence[str]) -> None:
        self._source, self._format, self._frames = source, format, frames
        self._writer = Writer(format, record_columns(vowels, frames=frames))

    def __enter__(self) -> Self:
        tell(f"Listening to {self._source}. Ctrl-C stops.")
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def show(self, records: Sequence[Record], seconds: float) -> None:
        wanted = (each for each in records if self._frames or isinstance(each, VowelRecord))
        self._writer.write(in_format(as_dict(record), self._format) for record in wanted)

    def gap(self, at: float, seconds: float) -> None:
        tell(f"Lost {seconds:.2f} s of sound at {at:.2f} s: the computer was too busy.")

    def notice(self, message: str, lasting: bool) -> None:
        tell(message)


class _Screen:
    """The live view, which leaves a table of its vowels behind."""

    def __init__(self, hearing: Hearing, source: str) -> None:
        from rich.console import Console
        from rich.live import Live

        from vowelscope.cli.terminal.live_view import LiveView

        self._view = LiveView(hearing.model.vowel_set, source, hearing.adapt)
        self._live = Live(console=Console(), screen=True, auto_refresh=False)
        self._writer = Writer("table", record_columns(frames=False))
        self._summary: deque[str] = deque(maxlen=MAX_SUMMARY_LINES)
        self._next_redraw = 0.0

    def __enter__(self) -> Self:
        self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._live.stop()
        self._writer.write_text("".join(self._summary))

    def show(self, records: Sequence[Record], seconds: float) -> None:
        self._view.add(records)
        self._view.seconds = seconds
        for record in records:
            if isinstance(record, VowelRecord):
                self._summary.append(self._writer.layout.text([as_dict(record)]))
                self._next_redraw = 0
        if time.monotonic() >= self._next_redraw:
            self._next_redraw = time.monotonic() + REDRAW_SECONDS
            self._live.update(self._view.draw(*self._live.console.size), refresh=True)

    def gap(self, at: float, seconds: float) -> None:
        self._view.count_gap()

    def notice(self, message: str, lasting: bool) -> None:
        self._view.problem = message if lasting else ""
        self._next_redraw = 0
