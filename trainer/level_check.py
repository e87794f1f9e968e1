"""Checking the microphone: its level, and nothing else of the sound."""

from collections.abc import Callable

import numpy as np

from vowelscope.realtime.source import Samples
from vowelscope.trainer.session import Message

SECONDS = 0.08


class LevelCheck:
    """Takes sound as a `Session` does."""

    def __init__(self, send: Callable[[Message], object]) -> None:
        self._send = send

    def begin(self, rate: int) -> None:
        self._rate = rate
        self._blocks: list[Samples] = []

    def hear(self, samples: Samples) -> None:
        self._blocks.append(samples)
        if sum(map(len, self._blocks)) >= SECONDS * self._rate:
            sound, self._blocks = np.concatenate(self._blocks), []
            level = 20 * np.log10(max(float(sound.std()), 1e-6))
            self._send({"type": "frame", "level": float(level), "clipped": bool(np.abs(sound).max() > 0.99)})

    def lose(self, count: int) -> None:
        self._blocks = []
