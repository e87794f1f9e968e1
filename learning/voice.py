"""The size of the speaker's voice, which separates children from adults, and the speaker from others."""

from collections import defaultdict, deque
from statistics import median
from typing import Generic, TypeVar

import numpy as np

Take = TypeVar("Take")

_OTHER_VOICE = 0.15
"""A log size this far from the speaker's is someone else's: about the step from a man to a woman."""
_VOWELS_TO_KNOW_A_VOICE, _SIZES_KEPT = 3, 40
"""Different vowels, since the estimate of size varies with the vowel; and the sizes kept of each."""
_TAKEOVER = 2
"""Another voice becomes the speaker once it has said this many times as much."""
_TAUGHT_WORTH = 5
"""In that count a taught vowel stands for so many, since a calibration says whose profile it is."""
_MOST_COUNTED = 300
"""The speaker's count stops at so many vowels.

Other voices' takes are kept until they outnumber it, so it bounds memory.
"""


class VoiceSize(Generic[Take]):
    """The median over the set's vowels, so that drilling one of them doesn't move it."""

    def __init__(self) -> None:
        self.log_size, self._count = 0.0, 0
        self._sizes: dict[int, deque[float]] = defaultdict(_few_sizes)
        self._medians: dict[int, float] = {}
        self._visitors = deque[tuple[float, Take]](maxlen=2 * _TAKEOVER * _MOST_COUNTED)

    def note(self, log_size: float, label: int, taught: bool) -> None:
        self._count = min(self._count + (_TAUGHT_WORTH if taught else 1), _MOST_COUNTED)
        self._sizes[label].append(log_size)
        self._medians[label] = median(self._sizes[label])
        self.log_size = median(self._medians.values())

    def steadied(self, log_sizes: np.ndarray) -> np.ndarray:
        """Sizes drawn toward the speaker's, since one vowel's is inexact. Another voice's are left alone."""
        offsets, trust = self.log_size - log_sizes, len(self._medians) / (len(self._medians) + 1)
        return log_sizes + trust * offsets * (np.abs(offsets) < _OTHER_VOICE)

    def is_another(self, log_sizes: np.ndarray) -> np.ndarray:
        known = len(self._medians) >= _VOWELS_TO_KNOW_A_VOICE
        return known & (np.abs(log_sizes - self.log_size) > _OTHER_VOICE)

    def note_visitor(self, log_size: float, take: Take) -> list[Take]:
        """Counts another voice's vowel. If that voice now is the speaker, returns all that it has said."""
        self._visitors.append((log_size, take))
        if len(self._visitors) < _TAKEOVER * self._count:
            return []
        alike = [each for size, each in self._visitors if abs(size - log_size) < _OTHER_VOICE]
        return alike if len(alike) >= _TAKEOVER * self._count else []


def _few_sizes() -> deque[float]:
    return deque(maxlen=_SIZES_KEPT)
