"""Tells spoken vowels from the other stretches that the segmenter finds."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vowelscope.features.frames import LEVEL, PERIODICITY
from vowelscope.features.network import PITCH, SPEECH, VOWEL
from vowelscope.realtime.segmenter import Segment

_SUREST_FRAME = 6
"""A cap on the log odds, so that a few sure frames can't outvote the rest."""
_SHRILL = math.log(440), math.log(560)
"""From where to where a pitch becomes more a cry's than a child's."""
_JUMPY = 0.01, 0.025
"""The same for the usual change in log pitch from frame to frame, as in a sneeze."""
_STIFF = 0.0005, 0.00025
"""And for one so slight that no voice can hold it, though an instrument can."""
_PHRASE_FRAMES = 100
"""For how long after a clear vowel a weak one is believed."""
_CLOSURE_FRAMES, _RELEASE_SHARE = 50, 0.25
"""A weak stretch this soon after a clear vowel, and this much shorter, is a stop's release."""


@dataclass(frozen=True)
class Evidence:
    """How a network's log odds of speech are to be read. They differ from one network to the next."""

    faintest: float = -3.5
    """With less, a stretch gets no record."""
    after_speech: float = -3.0
    """Enough for a name in the wake of a clear vowel."""
    alone: float = 0.8
    """Enough for a name at any time."""
    clear: float = 2.2
    vowel_weight: float = 1.5
    """What the log odds of being a vowel count for, beside those of being speech."""
    brevity: float = 18.0
    """What a stretch loses, divided by its number of frames."""
    shrillness: float = 2.0
    jumpiness: float = 3.0
    """The most that it loses for a shrill pitch, and for one that jumps about."""
    stiffness: float = 5.0
    hoarseness: float = 4.0
    """The same for a pitch that never moves, and for having none."""
    emphasis: float = 1.0
    """The power of its amplitude that a frame counts for, so that a vowel's long echo can't outvote it."""

    def of(self, rows: np.ndarray) -> float:
        # The loudest third counts alike, or a bump on the microphone would do the outvoting.
        levels = np.minimum(rows[:, LEVEL], np.sort(rows[:, LEVEL])[2 * len(rows) // 3])
        weights = 10 ** (levels * (self.emphasis / 20))
        weights /= weights.sum()
        typical = (weights @ np.minimum(rows, _SUREST_FRAME)).tolist()
        pitches = rows[:, PITCH]
        jump = _median(np.abs(pitches - np.concatenate([[0], pitches[:-1]])), weights)
        doubt = self.brevity / len(rows) + self.hoarseness * (1 - typical[PERIODICITY])
        doubt += self.shrillness * _ramp(_median(pitches, weights), *_SHRILL)
        doubt += self.jumpiness * _ramp(jump, *_JUMPY) + self.stiffness * _ramp(jump, *_STIFF)
        return typical[SPEECH] + self.vowel_weight * typical[VOWEL] - doubt


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    order = values.argsort()
    return float(values[order[weights[order].cumsum().searchsorted(0.5)]])


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)


class SpeechGate:
    """Judges a stream's stretches in order, each in the light of the last clear vowel."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._clear_end, self._clear_length = -math.inf, 0

    def judge(self, segment: Segment, evidence: float) -> Literal["speech", "doubtful", "nothing"]:
        needed, length = self._evidence, len(segment.rows)
        pause = segment.first - self._clear_end
        if evidence > needed.clear:
            self._clear_end, self._clear_length = segment.first + length, length
            return "speech"
        # A slowly spoken stop, as in "haaad-uh", is released into a scrap of a vowel.
        is_release = pause < _CLOSURE_FRAMES and length < _RELEASE_SHARE * self._clear_length
        if is_release or evidence <= needed.faintest:
            return "nothing"
        return (
            "speech"
            if evidence > (needed.after_speech if pause < _PHRASE_FRAMES else needed.alone)
            else "doubtful"
        )
