"""The one loop from a source to records."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import Record
from vowelscope.realtime.source import Block, Event, Gap, Source


@dataclass(frozen=True)
class Heard:
    """An event, the records that it completed, and the time after it. The end of the sound has no event."""

    event: Event | None
    records: list[Record]
    seconds: float


def hear(source: Source, recognizer: Recognizer, seconds: float | None = None) -> Iterator[Heard]:
    """One step for each event of an open source, until it ends or `seconds` have passed."""
    limit = 2**62 if seconds is None else math.ceil(min(seconds * source.rate, 2**62))
    position = 0
    for event in source.events():
        records = []
        if isinstance(event, Block):
            event = Block(event.samples[: limit - position])
            records = recognizer.process(event.samples)
            position += len(event.samples)
        elif isinstance(event, Gap):
            event = Gap(min(event.count, limit - position))
            records = recognizer.gap(event.count)
            position += event.count
        yield Heard(event, records, position / source.rate)
        if position == limit:
            break
    yield Heard(None, recognizer.finish(), position / source.rate)


def records_of(source: Source, recognizer: Recognizer) -> Iterator[Record]:
    """Yields the records of a source, until it ends.

    source: an open microphone, file or playback.
    recognizer: made for the source's rate.

    >>> with AudioFile("recordings/synthetic-es.flac") as audio:
    ...     [each.vowel for each in records_of(audio, Recognizer(load_model("es"), audio.rate))]
    ['i', 'e', 'a', 'o', 'u']
    """
    for heard in hear(source, recognizer):
        yield from heard.records
