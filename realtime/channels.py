"""Turns several channels into the one that carries the voice."""

import numpy as np

from vowelscope.realtime.source import Samples

SLICE_SECONDS = 0.1
HALF_LIFE_SECONDS = 0.1
"""How fast a channel that has fallen quiet loses its claim."""
TAKEOVER = 2.0
"""How many times stronger another channel must be, so that equal channels never alternate."""


class VoiceChannel:
    """Follows the strongest channel. A mix would lose the voice where two channels cancel."""

    def __init__(self, rate: int, channels: int) -> None:
        self._rate = rate
        self._strengths = np.zeros(channels)
        self._chosen = 0

    def pick(self, block: Samples) -> Samples:
        """The voice in the next block, whose shape is (samples, channels)."""
        if block.shape[1] == 1:
            return block[:, 0]
        channels = np.ascontiguousarray(block.T)
        voice = np.empty(len(block), np.float32)
        step = round(SLICE_SECONDS * self._rate)
        for start in range(0, len(block), step):
            part = channels[:, start : start + step]
            self._weigh(part)
            voice[start : start + step] = part[self._chosen]
        return voice

    def _weigh(self, part: Samples) -> None:
        # The variance, because a dead channel may sit at a constant offset.
        with np.errstate(all="ignore"):
            power = part.var(axis=1)
        power[~np.isfinite(power)] = 0
        fading = 0.5 ** (part.shape[1] / self._rate / HALF_LIFE_SECONDS)
        self._strengths = np.maximum(self._strengths * fading, power)
        strongest = int(self._strengths.argmax())
        if self._strengths[strongest] > TAKEOVER * self._strengths[self._chosen]:
            self._chosen = strongest
