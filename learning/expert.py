"""One view of a vowel, in which a guard-zone learner and a consistent-subset matcher decide together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.guard_zone import GuardZoneLearner

MEMORY = 40
"""How many of a speaker's latest sayings of a vowel count."""
GUARD: dict[str, Any] = {"alpha": 0.5, "shrinkage": 0.5, "outer": 0.9999, "margin": 1.0, "memory": MEMORY}
MATCHER: dict[str, Any] = {"rule": "power", "capacity": MEMORY, "sharpness": 6.0}
PRIOR_COUNT = 5
"""How many of a speaker's own vowels the trained Gaussian is worth."""
GAUSSIAN_WEIGHT, MATCHER_WEIGHT = 0.6, 0.25
"""Powers of the two learners' evidence. They sum to less than one, which calibrates the confidence."""

# Variances of a stranger's vowel, where the training vowels' is one: common to all of that speaker's
# vowels, particular to one of them, and different each time that it is said.
_SHARED, _PARTICULAR, _FLEETING = 0.4, 0.45, 0.35
_TAUGHT_PRIOR_COUNT = 0.4


class Example(NamedTuple):
    vector: np.ndarray
    label: int
    taught: bool


@dataclass
class Expert:
    """`projection` (DIMENSIONS, d) is the learned metric: it takes measurements to the learners' space."""

    voice: str
    style: str
    projection: np.ndarray
    guard: GuardZoneLearner
    matcher: ConsistentSubset
    trained_means: np.ndarray = field(init=False)
    shift: np.ndarray = field(init=False)
    """What all of this speaker's vowels share, such as voice size and microphone."""

    def __post_init__(self) -> None:
        self.trained_means = self.guard.means.copy()
        self.shift = np.zeros(self.projection.shape[1])
        self._offset_sums = np.zeros_like(self.trained_means)
        self._counts, self._taught_counts, self._own_shares = np.zeros((3, len(self.trained_means)))

    @property
    def name(self) -> str:
        return f"{self.voice} {self.style}"

    def fresh(self) -> "Expert":
        """A copy of a trained expert, for one speaker to adapt."""
        return Expert(self.voice, self.style, self.projection, self.guard.copy(), self.matcher.copy())

    def points(self, vectors: np.ndarray) -> np.ndarray:
        return vectors @ self.projection - self.shift

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        """Each vowel's log probability (n, k), but for a constant."""
        points = self.points(vectors)
        votes = np.log(self.matcher.votes(points) + 0.01)
        return GAUSSIAN_WEIGHT * self.guard.log_likelihoods(points) + MATCHER_WEIGHT * votes

    def learn(self, examples: Sequence[Example]) -> None:
        for vector, label, taught in examples:
            self._learn_shift(vector @ self.projection - self.trained_means[label], label)
            self._learn_gaussian(self.points(vector), label, taught)
        vectors, labels, _ = zip(*examples, strict=True)
        self.matcher.extend(self.points(np.array(vectors)), labels)

    def _learn_shift(self, offset: np.ndarray, label: int) -> None:
        """The shift's posterior mean. However often a vowel is said, it counts as one witness."""
        kept = 1 - 1 / MEMORY
        self._offset_sums[label] = kept * self._offset_sums[label] + offset
        self._counts[label] = kept * self._counts[label] + 1
        weights = 1 / (_PARTICULAR * self._counts + _FLEETING)
        shift = weights @ self._offset_sums / (weights @ self._counts + 1 / _SHARED)
        # What a mean has learned from the speaker's own sayings of that vowel stays where it is.
        self.guard.means -= self._own_shares[:, None] * (shift - self.shift)
        self.shift = shift

    def _learn_gaussian(self, point: np.ndarray, label: int, taught: bool) -> None:
        if taught:
            # A sure label moves the mean at once, so that three takes can mend a wholly wrong vowel.
            self._taught_counts[label] += 1
            step = 1 / min(self._taught_counts[label] + _TAUGHT_PRIOR_COUNT, MEMORY)
            self.guard.means[label] += step * (point - self.guard.means[label])
            self._own_shares[label] += step * (1 - self._own_shares[label])
        self.guard.update(point, label)
        self._own_shares[label] += (1 - self._own_shares[label]) / min(self.guard.counts[label], MEMORY)
