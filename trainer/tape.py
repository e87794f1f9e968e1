"""The last seconds of sound, from which an attempt can be cut."""

import io
import wave
from collections import deque

import numpy as np
import soxr

from vowelscope.realtime.source import Samples

RATE = 16_000
KEPT_SECONDS = 12
MARGIN_SECONDS = 0.2


class Tape:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._blocks: deque[Samples] = deque()
        self._first = self._end = 0

    def add(self, samples: Samples) -> None:
        self._blocks.append(samples)
        self._end += len(samples)
        while self._end - self._first - len(self._blocks[0]) >= KEPT_SECONDS * self._rate:
            self._first += len(self._blocks.popleft())

    def skip(self, count: int) -> None:
        self.add(np.zeros(min(count, KEPT_SECONDS * self._rate), np.float32))
        beyond = max(0, count - KEPT_SECONDS * self._rate)
        self._first, self._end = self._first + beyond, self._end + beyond

    def cut(self, start: float, end: float) -> bytes:
        first, last = (
            max(0, round(time * self._rate) - self._first)
            for time in (start - MARGIN_SECONDS, end + MARGIN_SECONDS)
        )
        return wav_bytes(soxr.resample(np.concatenate(self._blocks)[first:last], self._rate, RATE))


def wav_bytes(samples: Samples) -> bytes:
    """Samples at `RATE` as a 16-bit WAV file."""
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
    return buffer.getvalue()
