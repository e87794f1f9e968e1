"""Tells spoken vowels from the other stretches that the segmenter finds."""

import math
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from vowelscope.features.frames import LEVEL, PERIODICITY
from vowelscope.features.network import PITCH, SPEECH, VOWEL

Kind = Literal["speech", "doubtful", "nothing"]


class Cues(NamedTuple):
    """What is typical of a stretch's loud part. Each is a number, or an array for many stretches."""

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
    """How to weigh a stretch's cues into log odds that it is a spoken vowel, and how much is enough.

    They differ from one network to the next, so `research.models.gate` fits them and a model keeps them.
    """

    emphasis: float
    """The power of its amplitude that a frame counts for, so that a vowel's long echo can't outvote it."""
    surest_frame: float
    """A cap on a frame's log odds, so that a few sure frames can't outvote the rest."""

    speech_weight: float
    vowel_weight: float
    brevity: float
    """What a stretch loses, divided by its number of frames."""
    hoarseness: float
    """What it loses for having no pitch."""
    shrillness: float
    shrill_from: float
    shrill_to: float
    """What it loses for a cry's pitch, and the log pitches over which that sets in."""
    jumpiness: float
    jumpy_from: float
    jumpy_to: float
    """The same for a sneeze's jitter."""
    stiffness: float
    stiff_from: float
    stiff_to: float
    """The same for so little jitter that only an instrument can hold it."""

    faintest: float
    """With less, a stretch gets no record."""
    after_speech: float
    """Enough for a name within `phrase_frames` of a clear vowel."""
    alone: float
    """Enough for a name at any time."""
    clear: float
    phrase_frames: float
    closure_frames: float
    release_share: float
    """A weak stretch this soon after a clear vowel, and this much shorter, is a stop's release."""

    def of(self, rows: np.ndarray) -> float:
        return float(self.weigh(self.cues(rows)))

    def cues(self, rows: np.ndarray) -> Cues:
        # The loudest third counts alike, or a bump on the microphone would do the outvoting.
        levels = np.minimum(rows[:, LEVEL], np.sort(rows[:, LEVEL])[2 * len(rows) // 3])
        weights = 10 ** (levels * (self.emphasis / 20))
        weights /= weights.sum()
        typical = (weights @ np.minimum(rows, self.surest_frame)).tolist()
        pitches = rows[:, PITCH]
        jumps = np.abs(pitches - np.concatenate([[0], pitches[:-1]]))
        medians = _median(pitches, weights), _median(jumps, weights)
        return Cues(typical[SPEECH], typical[VOWEL], len(rows), typical[PERIODICITY], *medians)

    def weigh(self, cues: Cues) -> Any:
        doubt = self.brevity / cues.frames + self.hoarseness * (1 - cues.periodicity)
        doubt += self.shrillness * _ramp(cues.log_pitch, self.shrill_from, self.shrill_to)
        doubt += self.jumpiness * _ramp(cues.jitter, self.jumpy_from, self.jumpy_to)
        doubt += self.stiffness * _ramp(cues.jitter, self.stiff_from, self.stiff_to)
        return self.speech_weight * cues.speech + self.vowel_weight * cues.vowel - doubt


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    order = values.argsort()
    return float(values[order[weights[order].cumsum().searchsorted(0.5)]])


def _ramp(value: Any, start: float, end: float) -> Any:
    """0 up to `start`, and 1 from `end` on."""
    share = (value - start) / (end - start)
    return (abs(share) - abs(share - 1) + 1) / 2


class SpeechGate:
    """Judges a stream's stretches in order, each in the light of the last clear vowel."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._clear_end, self._clear_length = -math.inf, 0

    def judge(self, first: int, length: int, evidence: float) -> Kind:
        """The stretch of `length` frames from the one numbered `first`."""
        needed, pause = self._evidence, first - self._clear_end
        if evidence > needed.clear:
            self._clear_end, self._clear_length = first + length, length
            return "speech"
        # A slowly spoken stop, as in "haaad-uh", is released into a scrap of a vowel.
        is_release = pause < needed.closure_frames and length < needed.release_share * self._clear_length
        if is_release or evidence <= needed.faintest:
            return "nothing"
        enough = needed.after_speech if pause < needed.phrase_frames else needed.alone
        return "speech" if evidence > enough else "doubtful"
