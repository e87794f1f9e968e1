"""What every source of sound looks like: a microphone, a file, or samples in memory."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

BLOCK_SECONDS = 5
"""Of a source that needn't wait for its sound: about one batch of the feature extractor."""
LIVE_BLOCK_SECONDS = 0.03
"""Of a playback that stands in for a microphone: about as long as a real one's blocks."""


@dataclass(frozen=True)
class Block:
    """Finite mono samples."""

    samples: Samples


@dataclass(frozen=True)
class Gap:
    """This many samples were lost, to a stall or while the device is away."""

    count: int


@dataclass(frozen=True)
class Notice:
    """A change of state. "back" ends "unplugged", and "sound" ends "silent" (nothing but zeros)."""

    kind: Literal["unplugged", "back", "silent", "sound"]
    message: str

    @property
    def lasting(self) -> bool:
        return self.kind in ("unplugged", "silent")


Event = Block | Gap | Notice


class Source(ABC):
    """Sound at `rate` samples a second, open inside a `with` block."""

    rate: int
    stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @abstractmethod
    def events(self) -> Iterator[Event]:
        """Everything that happens until the sound ends or `stop` is called."""

    def stop(self) -> None:
        """Ends `events` within a moment. It takes no lock, so any thread or a signal handler may call it."""
        self.stopped = True


class Playback(Source):
    """Samples in memory, as a source.

    samples: mono, with full scale ±1.
    rate: in Hz.
    live: deliver them at the pace of a microphone.
    repeat: start again at their end, until `stop`.

    >>> [len(block.samples) for block in Playback(np.zeros(48_000, "f4"), 8000).events()]
    [40000, 8000]
    """

    def __init__(self, samples: Samples, rate: int, *, live: bool = False, repeat: bool = False) -> None:
        self.rate = rate
        self._samples, self._live, self._repeat = samples, live, repeat

    def events(self) -> Iterator[Event]:
        size = round((LIVE_BLOCK_SECONDS if self._live else BLOCK_SECONDS) * self.rate)
        began = time.monotonic()
        for start in count(0, size) if self._repeat else range(0, len(self._samples), size):
            end = start + size if self._repeat else min(start + size, len(self._samples))
            if self._live:
                time.sleep(max(0, began + end / self.rate - time.monotonic()))
            if self.stopped:
                return
            yield Block(self._samples.take(np.arange(start, end), mode="wrap"))
