"""Cuts a long recording into stretches that workers can measure, while this process names the vowels."""

from contextlib import AbstractContextManager
from functools import partial

import numpy as np

from vowelscope.features.frames import Frames, no_frames
from vowelscope.features.spectrum import STEP
from vowelscope.learning.model import Analysis
from vowelscope.realtime.front_end import extractor_for, shape_of
from vowelscope.realtime.workers import Workers, workers

_STRETCH_STEPS = 1000
"""Of the network: 20 s. Measuring the second before each stretch again then adds only 5%."""

StretchWorkers = Workers[tuple[np.ndarray, np.ndarray], Frames]


def stretch_workers(analysis: Analysis, count: int) -> AbstractContextManager[StretchWorkers]:
    return workers(partial(measure_stretch, analysis), count)


def measure_stretch(analysis: Analysis, task: tuple[np.ndarray, np.ndarray]) -> Frames:
    """An extractor forgets within a second, so the sound just before a stretch is all that it needs."""
    extractor, (before, stretch) = extractor_for(analysis), task
    extractor.push(before)
    return extractor.push(stretch)


class ExtractorAhead:
    """Gives exactly the frames of a `FeatureExtractor`, a few stretches later."""

    def __init__(self, analysis: Analysis, workers: StretchWorkers) -> None:
        self._workers, self._last = workers, extractor_for(analysis)
        step = shape_of(analysis).stride * STEP
        self._stretch, self._memory = _STRETCH_STEPS * step, self._last.memory_steps * step
        self._before = self._waiting = np.empty(0, np.float32)

    def push(self, samples: np.ndarray) -> Frames:
        self._waiting = np.concatenate([self._waiting, samples])
        while len(self._waiting) >= self._stretch:
            stretch, self._waiting = np.split(self._waiting, [self._stretch])
            self._workers.put((self._before, stretch), wait=False)
            self._before = np.concatenate([self._before, stretch])[-self._memory :]
        # One at a time, so that the workers get their next task between two stretches' naming.
        return next(self._workers.ready(), no_frames())

    def finish(self, last: np.ndarray) -> Frames:
        self._last.push(self._before)
        ending = self._last.finish(np.concatenate([self._waiting, last]))
        return Frames.joined([*self._workers.rest(), ending])
