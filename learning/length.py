"""Tells short vowels from long ones, in a set where nothing else does."""

import math
from collections import deque
from statistics import median

import numpy as np

from vowelscope.learning.vowel_set import VowelSet

_DOUBT = 0.15
"""How soft the edge between short and long is, in log seconds."""
_LEAST_WEIGHT = 0.3
"""What is left of an unpaired vowel's chance at the wrong length, since any vowel can be held or hurried."""
_OVER_THE_USUAL = 1.3
_FEWEST, _MOST = 5, 20
"""Of the latest vowels, which tell the tempo."""


class Tempo:
    """In a sentence every vowel is shorter than in a lone word, and so is the least that counts as long."""

    def __init__(self) -> None:
        self._recent = deque[float](maxlen=_MOST)

    def note(self, seconds: float) -> None:
        self._recent.append(seconds)

    @property
    def long_from(self) -> float:
        return _OVER_THE_USUAL * median(self._recent) if len(self._recent) >= _FEWEST else math.inf


def by_length(
    chances: np.ndarray,
    log_seconds: np.ndarray,
    vowel_set: VowelSet,
    long_from: float = math.inf,
    finished: bool = True,
) -> np.ndarray:
    """Chances (n, k) in which a short and a long vowel share that of their one quality.

    A `finished` vowel's length also tips the scale between neighbours, such as German ʏ and øː.
    `long_from` may lower the set's own. It can't raise it, or a row of held vowels would pass for short.
    """
    if not vowel_set.long_from:
        return chances
    long = 0.5 + 0.5 * np.tanh((log_seconds - math.log(min(long_from, vowel_set.long_from))) / (2 * _DOUBT))
    fits = np.where([label.endswith("ː") for label in vowel_set.labels], long[:, None], 1 - long[:, None])
    steady = [finished and not vowel.glide for vowel in vowel_set.vowels]
    weighed = chances * np.where(steady, _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * fits, 1)
    for pair in vowel_set.length_pairs:
        both = [vowel_set.labels.index(label) for label in pair]
        weighed[:, both] = chances[:, both].max(axis=1, keepdims=True) * fits[:, both]
    return weighed / weighed.sum(axis=1, keepdims=True)
