"""Streaming conversion to the analysis rate."""

from typing import cast

import av
import numpy as np

from vowelscope.features.spectrum import RATE

_HALF_FILTER = 17
"""Samples at the lower rate: half of FFmpeg's filter, which is its delay."""


class Resampler:
    """FFmpeg's resampler, which holds back a millisecond or two; soxr holds back up to 110."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._resampler = av.AudioResampler("flt", "mono", RATE)
        self.delay = 0.0 if rate == RATE else _HALF_FILTER / min(rate, RATE)

    def push(self, samples: np.ndarray) -> np.ndarray:
        if self._rate == RATE or not len(samples):
            return samples
        frame = av.AudioFrame("flt", "mono", len(samples))
        frame.planes[0].update(samples.tobytes())
        frame.sample_rate = self._rate
        return self._through(frame)

    def finish(self) -> np.ndarray:
        return self._through(None)

    def _through(self, frame: av.AudioFrame | None) -> np.ndarray:
        resampled = self._resampler.resample(frame)
        pieces = [np.frombuffer(cast(bytes, each.planes[0]), np.float32, each.samples) for each in resampled]
        return np.concatenate([np.empty(0, np.float32), *pieces])
