"""Puts a slow diphthong together again. A child who lingers on its two ends is heard as two vowels."""

import math
from dataclasses import replace

import numpy as np

from vowelscope.learning.measurements import POINTS
from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.utterances import seconds_of

_TOUCHING = 0.04
"""Seconds between two vowels that no consonant parts."""


def joined(vowels: list[VowelRecord]) -> list[VowelRecord]:
    """Each run of vowels that touch, as one."""
    runs: list[list[VowelRecord]] = []
    for vowel in vowels:
        if runs and vowel.start - runs[-1][-1].end <= _TOUCHING:
            runs[-1].append(vowel)
        else:
            runs.append([vowel])
    return [_as_one(run) if run[1:] else run[0] for run in runs]


def _as_one(run: list[VowelRecord]) -> VowelRecord:
    whole = replace(max(run, key=seconds_of), start=run[0].start, end=run[-1].end)
    known, wanted = np.concatenate([_times(each) for each in run]), _times(whole)
    measurements = dict(whole.measurements) | {"length": [math.log(seconds_of(whole))]}
    for name, values in measurements.items():
        if len(values) > 1:
            rows = np.concatenate([np.reshape(each.measurements[name], (len(POINTS), -1)) for each in run])
            at_points = np.transpose([np.interp(wanted, known, column) for column in rows.T])
            measurements[name] = at_points.round(4).ravel().tolist()
    return replace(whole, measurements=measurements)


def _times(vowel: VowelRecord) -> np.ndarray:
    return vowel.start + seconds_of(vowel) * np.array(POINTS)
