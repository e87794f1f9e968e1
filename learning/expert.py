"""One view of a vowel, in which a guard-zone learner and a consistent-subset matcher decide together."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.guard_zone import GuardZoneLearner

GUARD: dict[str, Any] = {"alpha": 0.5, "shrinkage": 0.5, "outer": 0.9999, "margin": 1.0, "memory": 40}
MATCHER: dict[str, Any] = {"rule": "power", "capacity": 30, "sharpness": 6.0}
PRIOR_COUNT = 5
"""How many of a speaker's own vowels the trained Gaussian is worth."""
GAUSSIAN_WEIGHT, MATCHER_WEIGHT = 0.6, 0.3
"""Powers of the two learners' evidence. They sum to less than one, which calibrates the confidence."""

# Shares of a vowel's spread between people: common to all of a speaker's vowels, particular to one
# of them, and different each time that it is said.
_SHARED, _PARTICULAR, _FLEETING = 0.2, 0.45, 0.35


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
        self._counts = np.zeros(len(self.trained_means))

    @property
    def name(self) -> str:
        return f"{self.voice} {self.style}"

    def fresh(self) -> "Expert":
        """A copy of a trained expert, for one speaker to adapt."""
        return Expert(self.voice, self.style, self.projection, self.guard.copy(), self.matcher.copy())

    def points(self, vectors: np.ndarray) -> np.ndarray:
        return vectors @ self.projection - self.shift

    def chances(self, points: np.ndarray) -> np.ndarray:
        """Each vowel's probability (n, k)."""
        scores = GAUSSIAN_WEIGHT * self.guard.log_likelihoods(points)
        scores += MATCHER_WEIGHT * np.log(self.matcher.votes(points) + 1e-3)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def learn(self, vector: np.ndarray, label: int) -> None:
        self._learn_shift(vector @ self.projection - self.trained_means[label], label)
        point = self.points(vector)
        self.guard.update(point, label)
        self.matcher.add(point, label)

    def _learn_shift(self, offset: np.ndarray, label: int) -> None:
        """The shift's posterior mean. However often a vowel is said, it counts as one witness."""
        kept = 1 - 1 / GUARD["memory"]
        self._offset_sums[label] = kept * self._offset_sums[label] + offset
        self._counts[label] = kept * self._counts[label] + 1
        weights = 1 / (_PARTICULAR * self._counts + _FLEETING)
        self.shift = weights @ self._offset_sums / (weights @ self._counts + 1 / _SHARED)
