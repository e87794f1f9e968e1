"""One view of a vowel, in which a guard-zone learner and a consistent-subset matcher decide together."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.guard_zone import GuardZoneLearner
from vowelscope.learning.settings import MEMORY, Settings

_LEAST_VOTE = 0.01
"""Keeps the matcher from vetoing a vowel that has no representative nearby."""
_TAUGHT_PRIOR_COUNT = 0.4
"""How many taught sayings the trained mean is worth: so few that three can mend a wholly wrong vowel."""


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
    settings: Settings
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
        return replace(self, guard=self.guard.copy(), matcher=self.matcher.copy())

    def points(self, vectors: np.ndarray) -> np.ndarray:
        return vectors @ self.projection - self.shift

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        """Each vowel's log probability (n, k), but for a constant."""
        points = self.points(vectors)
        likelihoods, votes = (
            self.guard.log_likelihoods(points),
            np.log(self.matcher.votes(points) + _LEAST_VOTE),
        )
        return self.settings.gaussian_weight * likelihoods + self.settings.matcher_weight * votes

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
        caution = self.settings.caution(self.style)
        weights = 1 / (self.settings.particular * self._counts + caution * self.settings.fleeting)
        shift = weights @ self._offset_sums / (weights @ self._counts + caution / self.settings.shared)
        # What a mean has learned from the speaker's own sayings of that vowel stays where it is.
        self.guard.move(self._own_shares[:, None] * (self.shift - shift))
        self.shift = shift

    def _learn_gaussian(self, point: np.ndarray, label: int, taught: bool) -> None:
        if taught:
            self._taught_counts[label] += 1
            step = 1 / min(self._taught_counts[label] + _TAUGHT_PRIOR_COUNT, MEMORY)
            only_it = np.arange(len(self._counts))[:, None] == label
            self.guard.move(only_it * step * (point - self.guard.means[label]))
            self._own_shares[label] += step * (1 - self._own_shares[label])
        self.guard.update(point, label)
        self._own_shares[label] += (1 - self._own_shares[label]) / min(self.guard.counts[label], MEMORY)
