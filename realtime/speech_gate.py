"""Tells spoken vowels from the other stretches that the segmenter finds."""

import math
from typing import Literal

import numpy as np

from vowelscope.features.network import PITCH, SPEECH
from vowelscope.realtime.segmenter import Segment

FAINTEST_EVIDENCE = -0.7
_CLEAR_EVIDENCE = 2.5
_SHRILL = np.log([440, 560])
_PHRASE_FRAMES, _CLOSURE_FRAMES = 100, 50
_RELEASE_SHARE = 0.25


def speech_evidence(rows: np.ndarray) -> float:
    """How surely a stretch is a spoken vowel, roughly as log odds.

    It must be clearer if it is short, or if its pitch is shrill or jumps about, as in cries and sneezes.
    """
    pitch = np.sort(rows[:, PITCH])[len(rows) // 2]
    jumps = np.sort(np.abs(np.diff(rows[:, PITCH])))[(len(rows) - 1) // 2]
    doubt = 7 / len(rows) + 2 * _ramp(pitch, *_SHRILL) + 1.5 * _ramp(jumps, 0.01, 0.025)
    return float(np.minimum(rows[:, SPEECH], 6).mean()) - doubt


def _ramp(value: float, start: float, end: float) -> float:
    return float(min(max((value - start) / (end - start), 0), 1))


class SpeechGate:
    """Judges a stream's stretches in order, each in the light of the last clear vowel."""

    def __init__(self) -> None:
        self._clear_end, self._clear_length = -math.inf, 0

    def judge(self, segment: Segment) -> Literal["speech", "doubtful", "nothing"]:
        evidence, length = speech_evidence(segment.rows), len(segment.rows)
        pause = segment.first - self._clear_end
        if evidence > _CLEAR_EVIDENCE:
            self._clear_end, self._clear_length = segment.first + length, length
            return "speech"
        # A slowly spoken stop, as in "haaad-uh", is released into a scrap of a vowel.
        is_release = pause < _CLOSURE_FRAMES and length < _RELEASE_SHARE * self._clear_length
        if is_release or evidence <= FAINTEST_EVIDENCE:
            return "nothing"
        # In running speech, weak vowels follow clear ones.
        return "speech" if evidence > 0 or pause < _PHRASE_FRAMES else "doubtful"
