"""F1–F3 from Praat's own Burg analysis, with its standard settings, in bounded memory."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np

from vowelscope.realtime.source import Samples
from vowelscope.recordings.recording import Recording

STANDARD_CEILING = 5500
"""Hz. This and the next two are Praat's standard settings."""
WINDOW_SECONDS = 0.025
STEP_SECONDS = WINDOW_SECONDS / 4
WHOLE_SAMPLES = 4_000_000
"""A shorter file is analysed whole, and a longer one in pieces of the next size, which bounds memory."""
PIECE_SAMPLES = 800_000
KEPT_PIECES = 4
"""Analyses that stay in memory, since a long vowel's record looks back over several."""


class PraatFormants:
    """What "To Formant (burg)" gives for the whole file. A long file is worked out a piece at a time.

    Praat centres its frames in the sound. So a piece starts on a whole second and is whole seconds
    shorter than the file, which puts its frames where the whole file's would be.
    """

    def __init__(self, recording: Recording, ceiling: int = STANDARD_CEILING) -> None:
        self._recording = recording
        self.ceiling = ceiling
        with recording.open() as audio:
            self._rate = audio.rate
            self._length = sum(map(len, audio.blocks()))
        self._piece_seconds = (
            WHOLE_SAMPLES if self._length < WHOLE_SAMPLES else PIECE_SAMPLES
        ) // self._rate + 1
        self._pieces = self._read_pieces()
        self._last_read = -1
        self._analyses: dict[int, Any] = {}

    def at(self, time: float) -> list[float | None]:
        """F1–F3, interpolated as by "Get value at time"; None where Praat's value is undefined."""
        seconds = self._length / self._rate
        if not 0 <= time < seconds or seconds <= 2 * WINDOW_SECONDS:
            return [None] * 3
        index = int(time // self._piece_seconds)
        analysis = self._analyses.get(index) or self._analyse(index)
        values = (analysis.get_value_at_time(n, time - self._start_of(index)) for n in (1, 2, 3))
        return [round(hertz, 1) if math.isfinite(hertz) else None for hertz in values]

    def _start_of(self, index: int) -> int:
        return max(0, index * self._piece_seconds - 1)

    def _analyse(self, index: int) -> Any:
        import parselmouth

        if index <= self._last_read:
            self._pieces = self._read_pieces()
        samples = next(samples for number, samples in self._pieces if number == index)
        self._last_read = index
        step = STEP_SECONDS
        if len(samples) < self._length:
            # Where the frames fit the sound exactly, rounding decides their number: decide as in the whole.
            frames = (self._length * (1 / self._rate) - 2 * WINDOW_SECONDS) / step
            step *= 1 + (1e-12 if frames % 1 > 0.5 else -1e-12)
        if len(self._analyses) == KEPT_PIECES:
            del self._analyses[next(iter(self._analyses))]
        self._analyses[index] = parselmouth.Sound(samples.astype(float), self._rate).to_formant_burg(
            time_step=step,
            max_number_of_formants=5,
            maximum_formant=self.ceiling,
            window_length=WINDOW_SECONDS,
            pre_emphasis_from=50,
        )
        return self._analyses[index]

    def _read_pieces(self) -> Iterator[tuple[int, Samples]]:
        """Each piece, with at least a second of its neighbours."""
        held, held_from = np.zeros(0, np.float32), 0
        with self._recording.open() as audio:
            blocks = audio.blocks()
            for index in count():
                start = self._start_of(index) * self._rate
                end = ((index + 1) * self._piece_seconds + 1) * self._rate + self._length % self._rate
                held, held_from = held[start - held_from :], start
                while len(held) < end - start and (block := next(blocks, None)) is not None:
                    held = np.concatenate([held, block])
                yield index, held[: end - start]
