"""The sound of a manifest's entries, each file decoded once and never held whole."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.source import Samples
from vowelscope.recordings.manifest import Entry
from vowelscope.recordings.recording import Recording

MAX_TAKE_SECONDS = 120
"""Far longer than any breath. A longer take is a whole session whose times were forgotten."""
CONTEXT_SECONDS = 0.3
"""Sound kept on either side of an interval, for the analysis windows that reach past it."""
ROUNDING_SECONDS = 0.05
"""How far past the end of its file an interval may end."""


@dataclass(frozen=True)
class Clip:
    """An entry's sound. `interval` is the vowel's place in it, unless that is left to the segmenter."""

    entry: Entry
    samples: Samples
    rate: int
    interval: tuple[float, float] | None


def read_clips(entries: list[Entry], notify: Notify = unsaid) -> Iterator[Clip]:
    """One clip for each entry, file by file and within a file by time."""
    by_file: dict[Recording, list[Entry]] = {}
    for entry in entries:
        by_file.setdefault(entry.recording, []).append(entry)
    for listed in by_file.values():
        listed.sort(key=lambda entry: entry.start or 0)
        entry = listed[0]
        try:
            with entry.recording.open() as audio:
                tape = _Tape(audio)
                for entry in listed:
                    yield _cut(entry, tape)
        except VowelscopeError as error:
            named = str(error).startswith(entry.place)
            raise VowelscopeError(str(error) if named else f"{entry.place}: {error}") from error
        for warning in audio.warnings:
            notify(warning)


class _Tape:
    """Reads stretches of a recording, which must be asked for in order of their starts."""

    def __init__(self, audio: AudioFile) -> None:
        self.rate = audio.rate
        self._blocks = audio.blocks()
        self._held: Samples = np.zeros(0, np.float32)
        self._position = 0

    def read(self, first: int, last: int) -> Samples:
        parts = [self._held]
        end = self._position + len(self._held)
        while end < last and (block := next(self._blocks, None)) is not None:
            if end <= first:
                parts, self._position = [], end
            parts.append(block)
            end += len(block)
        self._held = np.concatenate(parts)[first - self._position :]
        self._position = min(first, end)
        return self._held[: last - first]


def _cut(entry: Entry, tape: _Tape) -> Clip:
    start, end = entry.start or 0.0, math.inf if entry.end is None else entry.end
    first = round(max(start - CONTEXT_SECONDS, 0) * tape.rate)
    samples = tape.read(first, round((min(end, start + MAX_TAKE_SECONDS) + CONTEXT_SECONDS) * tape.rate))
    offset, available = first / tape.rate, (first + len(samples)) / tape.rate
    if min(end, available) - start > MAX_TAKE_SECONDS:
        raise VowelscopeError(
            f"one vowel may last at most {MAX_TAKE_SECONDS} s. Give its start and end in the recording."
        )
    if start >= available or available + ROUNDING_SECONDS < end < math.inf:
        raise VowelscopeError(f"the vowel lies past the end of {entry.path}. Times are in seconds.")
    whole = entry.start is None and entry.end is None
    return Clip(entry, samples, tape.rate, None if whole else (start - offset, min(end, available) - offset))
