"""Sets aside a sneeze or an engine, a part of which can pass for a vowel, by the whole sound's level."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.utterances import Utterance, seconds_of

_LOUDER = 10.0
"""Decibels over the vowels. Speech has nothing louder than them."""
_SWELL_FRAMES, _SWELL, _RIPPLE = 40, 15.0, 2.0
"""A swell rises by 15 dB in 40 frames, and stays within 2 dB (RMS) of a straight line."""
_ONSET_SECONDS = 0.6
"""A swell is looked for until so long after the vowel's start."""
_SURELY_SPEECH = 6.0
"""Log odds of speech at which a swell is a child's crescendo."""


def is_a_noise(utterance: Utterance, vowels: list[VowelRecord]) -> bool:
    """`vowels` are those of the utterance that pass for spoken ones."""
    inside = [frame.level for vowel in vowels for frame in utterance.around(vowel)[1]]
    peak = max(inside + [vowel.level for vowel in vowels])
    if any(frame.level > peak + _LOUDER for frame in utterance.frames if frame.time >= utterance.start):
        return True
    evidence = np.average([vowel.speech_evidence for vowel in vowels], weights=[*map(seconds_of, vowels)])
    return evidence < _SURELY_SPEECH and _swells(utterance, vowels[0])


def _swells(utterance: Utterance, vowel: VowelRecord) -> bool:
    """A voice starts at once, or by steps from one speech sound to the next."""
    levels = [frame.level for frame in utterance.frames if frame.time < vowel.start + _ONSET_SECONDS]
    if len(levels) < _SWELL_FRAMES:
        return False
    stretches = sliding_window_view(levels, _SWELL_FRAMES)
    (start, rise), (squares, *_) = np.polynomial.polynomial.polyfit(
        np.linspace(0, 1, _SWELL_FRAMES), stretches.T, 1, full=True
    )
    straight = squares < _SWELL_FRAMES * _RIPPLE**2
    return bool((straight & (rise > _SWELL) & (start + rise > vowel.level - _LOUDER)).any())
