"""Tells short vowels from long ones, in a set where nothing else does."""

import math
from collections import deque
from statistics import median

import numpy as np

from vowelscope.learning.probability import sigmoid
from vowelscope.learning.vowel_set import VowelSet

_SOFTNESS = 0.15
"""The scale of the sigmoid between short and long, in log seconds."""
_LEAST_WEIGHT = 0.3
"""The share of an unpaired vowel's probability that is left at the wrong length.

Any can be held or hurried.
"""
_OVER_THE_USUAL = 1.3
"""In running speech a vowel is long from this multiple of the median length, since most are short."""
_FEWEST, _MOST = 5, 20
"""How many of the latest vowels that median needs, and uses: about a phrase, and a sentence."""


class Tempo:
    """Lowers the threshold for a long vowel in quick speech, where all are shorter than in a lone word."""

    def __init__(self) -> None:
        self._recent = deque[float](maxlen=_MOST)

    def note(self, seconds: float) -> None:
        self._recent.append(seconds)

    @property
    def long_from(self) -> float:
        return _OVER_THE_USUAL * median(self._recent) if len(self._recent) >= _FEWEST else math.inf


def by_length(
    probabilities: np.ndarray,
    log_seconds: np.ndarray,
    vowel_set: VowelSet,
    long_from: float = math.inf,
    finished: bool = True,
) -> np.ndarray:
    """Divides each quality's probability (n, k) between its short and its long vowel.

    A `finished` vowel's length also weighs between neighbours, such as German ʏ and øː. `long_from` can lower
    the set's threshold. It can't raise it, or a row of held vowels would pass for short ones.
    """
    if not vowel_set.long_from:
        return probabilities
    long = sigmoid((log_seconds - math.log(min(long_from, vowel_set.long_from))) / _SOFTNESS)
    fits = np.where([label.endswith("ː") for label in vowel_set.labels], long[:, None], 1 - long[:, None])
    steady = [finished and not vowel.glide for vowel in vowel_set.vowels]
    weighed = probabilities * np.where(steady, _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * fits, 1)
    for pair in vowel_set.length_pairs:
        both = [vowel_set.labels.index(label) for label in pair]
        weighed[:, both] = probabilities[:, both].max(axis=1, keepdims=True) * fits[:, both]
    return weighed / weighed.sum(axis=1, keepdims=True)
