"""Tells spoken vowels from the other stretches that the segmenter finds."""

import math
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from vowelscope.features.frames import LEVEL, PERIODICITY
from vowelscope.features.network import PITCH, SPEECH, VOWEL

Kind = Literal["speech", "doubtful", "nothing"]


class Cues(NamedTuple):
    """Averages over a stretch's loud part. Each is a number, or an array for many stretches."""

    speech: Any
    vowel: Any
    """The network's two log odds."""
    frames: Any
    periodicity: Any
    log_pitch: Any
    jitter: Any
    """The change in log pitch from one frame to the next."""


@dataclass(frozen=True)
class Evidence:
    """Weights that turn a stretch's cues into log odds that it is a spoken vowel, and thresholds for those.

    They differ from one network to the next, so `research.models.gate` fits them and a model keeps them.
    """

    emphasis: float
    """Frames are weighted by their amplitude to this power, so that a long echo can't outweigh its vowel."""
    surest_frame: float
    """A cap on a frame's log odds, so that a few frames can't outweigh the rest."""

    speech_weight: float
    vowel_weight: float
    brevity: float
    """A penalty, which is divided by the number of frames."""
    hoarseness: float
    """The penalty for having no periodicity."""
    shrillness: float
    shrill_from: float
    shrill_to: float
    """The penalty for a pitch as high as a cry's, and the log pitches over which it sets in."""
    jumpiness: float
    jumpy_from: float
    jumpy_to: float
    """The same for as much jitter as in a sneeze."""
    stiffness: float
    stiff_from: float
    stiff_to: float
    """The same for as little jitter as in an instrument."""

    faintest: float
    """With less, a stretch gets no record."""
    after_speech: float
    """Enough for a name within `phrase_frames` of a clear vowel."""
    alone: float
    """Enough for a name at any time."""
    clear: float
    """From this on, a stretch is a clear vowel."""
    phrase_frames: float
    closure_frames: float
    release_share: float
    """A weak stretch this soon after a clear vowel, and this much shorter, is a stop's release."""

    def of(self, rows: np.ndarray) -> float:
        return float(self.weigh(self.cues(rows)))

    def cues(self, rows: np.ndarray) -> Cues:
        # The loudest third has equal weights, or a bump on the microphone would outweigh the rest.
        levels = np.minimum(rows[:, LEVEL], np.sort(rows[:, LEVEL])[2 * len(rows) // 3])
        weights = 10 ** (levels * (self.emphasis / 20))
        weights /= weights.sum()
        typical = (weights @ np.minimum(rows, self.surest_frame)).tolist()
        pitches = rows[:, PITCH]
        jumps = np.abs(pitches - np.concatenate([[0], pitches[:-1]]))
        medians = _median(pitches, weights), _median(jumps, weights)
        return Cues(typical[SPEECH], typical[VOWEL], len(rows), typical[PERIODICITY], *medians)

    def weigh(self, cues: Cues) -> Any:
        penalty = self.brevity / cues.frames + self.hoarseness * (1 - cues.periodicity)
        penalty += self.shrillness * _ramp(cues.log_pitch, self.shrill_from, self.shrill_to)
        penalty += self.jumpiness * _ramp(cues.jitter, self.jumpy_from, self.jumpy_to)
        penalty += self.stiffness * _ramp(cues.jitter, self.stiff_from, self.stiff_to)
        return self.speech_weight * cues.speech + self.vowel_weight * cues.vowel - penalty


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    order = values.argsort()
    return float(values[order[weights[order].cumsum().searchsorted(0.5)]])


def _ramp(value: Any, start: float, end: float) -> Any:
    """0 up to `start`, and 1 from `end` on."""
    share = (value - start) / (end - start)
    return (abs(share) - abs(share - 1) + 1) / 2


class SpeechGate:
    """Judges a stream's stretches in order. One that follows a clear vowel needs less evidence."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._clear_end, self._clear_length = -math.inf, 0

    def judge(self, first: int, length: int, evidence: float) -> Kind:
        """The stretch of `length` frames from the one numbered `first`."""
        needed, pause = self._evidence, first - self._clear_end
        if evidence > needed.clear:
            self._clear_end, self._clear_length = first + length, length
            return "speech"
        # A slowly spoken stop, as in "haaad-uh", is released into a brief vowel.
        is_release = pause < needed.closure_frames and length < needed.release_share * self._clear_length
        if is_release or evidence <= needed.faintest:
            return "nothing"
        enough = needed.after_speech if pause < needed.phrase_frames else needed.alone
        return "speech" if evidence > enough else "doubtful"
