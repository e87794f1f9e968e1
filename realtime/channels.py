"""Turns several channels into the one that carries the voice."""

import numpy as np

from vowelscope.realtime.source import Samples

SLICE_SECONDS = 0.1
"""The channels' powers are compared over slices this long, about half a syllable."""
FLOOR_SLICES = 60
"""The latest slices from which a channel's noise floor is taken: enough to include a pause."""
FLOOR_SHARE = 0.2
"""A channel's floor is the power that this share of its latest slices stay under: its hum or hiss."""
ABOVE_FLOOR = 4.0
"""A channel is active from this multiple of its floor's power, which is 6 dB."""
HALF_LIFE_SECONDS = 0.1
"""Of a channel's strength, once it has fallen quiet."""
STEADY_SHARE = 0.003
"""Of its power, the chosen channel keeps this much strength, so a click elsewhere can't cut a held vowel."""
TAKEOVER = 2.0
"""How many times stronger another channel must be, so that equal channels never alternate."""

RIVAL_SHARE = 0.01
"""A channel with less of the strongest one's power (-20 dB) holds no second speaker."""
LEAST_LIKENESS = 0.55
"""A cosine similarity of spectra. Two microphones that hear one voice exceed it, and two voices don't."""
RIVAL_SLICES, RIVAL_RATE = 3, 0.3
"""Two channels hold different speech if so many of their shared slices, and this share, are unlike."""


class VoiceChannel:
    """Follows the channel that rises most above its own floor. A mix would lose voices that cancel."""

    def __init__(self, rate: int, channels: int, fixed: int | None = None) -> None:
        """`fixed` is the user's own choice, counted from 1."""
        self._fixed = 1 if channels == 1 else fixed and min(fixed, channels)
        self._rate = rate
        self._step = round(SLICE_SECONDS * rate)
        self._taper = np.hanning(self._step)
        self._history = np.empty((0, channels))
        self._strengths = np.zeros(channels)
        self._chosen = 0
        self._any_was_active = False
        self._unjudged: list[Samples] = []
        self._shared_slices = self._unlike_slices = 0

    @property
    def has_rivals(self) -> bool:
        """Whether the channels have held different speech at the same time."""
        return self._unlike_slices >= max(RIVAL_SLICES, RIVAL_RATE * self._shared_slices)

    def pick(self, block: Samples) -> Samples:
        """The voice in the next block, whose shape is (samples, channels)."""
        if self._fixed:
            return np.ascontiguousarray(block[:, self._fixed - 1])
        # Once a voice is found, a microphone's small blocks are judged a slice at a time, which costs less.
        self._unjudged.append(block)
        if self._any_was_active and sum(map(len, self._unjudged)) < self._step:
            return block[:, self._chosen].copy()
        blocks, self._unjudged = self._unjudged, []
        return self._follow(np.ascontiguousarray(np.concatenate(blocks).T))[-len(block) :]

    def _follow(self, channels: Samples) -> Samples:
        parts = [channels[:, start : start + self._step] for start in range(0, channels.shape[1], self._step)]
        # The variance, because a dead channel may sit at a constant offset.
        with np.errstate(all="ignore"):
            powers = np.array([part.var(axis=1) for part in parts], float)
        powers[~np.isfinite(powers)] = 0
        self._history = np.concatenate([self._history, powers])[-FLOOR_SLICES:]
        floors = np.sort(self._history, axis=0)[int(FLOOR_SHARE * len(self._history))]
        activities = np.maximum(powers - ABOVE_FLOOR * floors, 0)
        if not self._any_was_active:
            # A vowel that is held from the very start never rises.
            self._any_was_active = bool(activities.any())
            strengths = (activities if self._any_was_active else powers).sum(axis=0)
            self._chosen = self._strongest(strengths)
        voice = []
        for part, power, activity in zip(parts, powers, activities, strict=True):
            fading = 0.5 ** (part.shape[1] / self._rate / HALF_LIFE_SECONDS)
            self._strengths = np.maximum(self._strengths * fading, activity)
            steady = STEADY_SHARE * power[self._chosen]
            self._strengths[self._chosen] = max(self._strengths[self._chosen], steady)
            self._chosen = self._strongest(self._strengths)
            self._compare(part, activity)
            voice.append(part[self._chosen])
        return np.concatenate(voice)

    def _strongest(self, strengths: np.ndarray) -> int:
        best = int(strengths.argmax())
        return best if strengths[best] > TAKEOVER * strengths[self._chosen] else self._chosen

    def _compare(self, part: Samples, activity: np.ndarray) -> None:
        second, first = activity.argsort()[-2:]
        if part.shape[1] == self._step and activity[second] > RIVAL_SHARE * activity[first]:
            self._shared_slices += 1
            pair = part[[first, second]].astype(float)
            pair -= pair.mean(axis=1, keepdims=True)
            # Waveforms that agree spare the transform. Spectra agree even after a delay or an echo.
            if _likeness(*pair) < LEAST_LIKENESS:
                spectra = np.abs(np.fft.rfft(pair * self._taper))
                self._unlike_slices += _likeness(*spectra) < LEAST_LIKENESS


def _likeness(one: np.ndarray, other: np.ndarray) -> float:
    return float(abs(one @ other) / (np.sqrt((one @ one) * (other @ other)) + 1e-30))
