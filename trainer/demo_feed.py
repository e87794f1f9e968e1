"""The bundled synthetic recording, over and over, in place of a microphone."""

import threading
import time
from collections.abc import Iterator
from itertools import count
from typing import Self

import numpy as np

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.realtime.audio_file import read_audio
from vowelscope.realtime.microphone import Block, Event
from vowelscope.recordings import demo_recording

BLOCK_SECONDS = 0.03


class DemoFeed:
    def __init__(self, vowel_set: VowelSet) -> None:
        with demo_recording(vowel_set) as path:
            self._samples, self.rate = read_audio(path)
        self._stopped = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._stopped.set()

    def events(self) -> Iterator[Event]:
        size, began = round(BLOCK_SECONDS * self.rate), time.monotonic()
        for end in count(size, size):
            if self._stopped.wait(began + end / self.rate - time.monotonic()):
                return
            yield Block(self._samples.take(np.arange(end - size, end), mode="wrap"))
