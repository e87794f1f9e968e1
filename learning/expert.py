"""A set's vowels as strangers say them: a metric, with a guard-zone learner and a matcher in its space."""

from dataclasses import dataclass

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.guard_zone import GuardZoneLearner
from vowelscope.learning.measurements import Voice, without_held_lengths
from vowelscope.learning.settings import Settings
from vowelscope.learning.styles import Style

_LEAST_VOTE = 0.01
"""Added to each share of the votes, so that the matcher can't veto a vowel with no representative nearby."""


@dataclass(frozen=True, eq=False)
class Expert:
    """For adults or for children. It is trained once, and never changes.

    `projection` (DIMENSIONS, d) is the learned metric: it takes measurements to the learners' space.
    """

    voice: Voice
    projection: np.ndarray
    guard: GuardZoneLearner
    matcher: ConsistentSubset
    style: Style | None = None

    def points(self, vectors: np.ndarray, finished: bool = True) -> np.ndarray:
        return (vectors if self.style else without_held_lengths(vectors, finished)) @ self.projection

    def scores(self, points: np.ndarray, settings: Settings) -> np.ndarray:
        """Each vowel's log probability (n, k), up to a constant."""
        likelihoods, votes = self.guard.log_likelihoods(points), self.matcher.votes(points)
        return settings.gaussian_weight * likelihoods + settings.matcher_weight * np.log(votes + _LEAST_VOTE)
