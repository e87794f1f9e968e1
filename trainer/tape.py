"""The last seconds of sound, in memory, from which an attempt can be cut."""

from collections import deque

import numpy as np
import soxr

from vowelscope.features.spectrum import RATE
from vowelscope.realtime.source import Block, Event, Gap, Samples
from vowelscope.realtime.wav import wav_bytes

KEPT_SECONDS = 12
"""Longer than a child's breath, with the pause that ends an attempt."""
MARGIN_SECONDS = 0.2
"""On each side of an attempt, for its faint consonants."""


class Tape:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._blocks: deque[Samples] = deque()
        self._first = self._end = 0

    def add(self, event: Event | None) -> None:
        if isinstance(event, Block):
            self._append(event.samples)
        elif isinstance(event, Gap):
            beyond = max(0, event.count - KEPT_SECONDS * self._rate)
            self._append(np.zeros(event.count - beyond, np.float32))
            self._first, self._end = self._first + beyond, self._end + beyond

    def cut(self, start: float, end: float) -> bytes:
        first, last = (
            max(0, round(time * self._rate) - self._first)
            for time in (start - MARGIN_SECONDS, end + MARGIN_SECONDS)
        )
        return wav_bytes(soxr.resample(np.concatenate(self._blocks)[first:last], self._rate, RATE), RATE)

    def _append(self, samples: Samples) -> None:
        self._blocks.append(samples)
        self._end += len(samples)
        while self._end - self._first - len(self._blocks[0]) >= KEPT_SECONDS * self._rate:
            self._first += len(self._blocks.popleft())
