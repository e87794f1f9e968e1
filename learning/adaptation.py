"""One speaker's own vowels, estimated from the takes that are remembered.

docs/how-it-works.md has the equations.
"""

from dataclasses import dataclass, replace

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.guard_zone import in_dynamic_zone
from vowelscope.learning.probability import sigmoid, softmax
from vowelscope.learning.variation import SpeakerSpace

_ROUNDS = 6
"""Of expectation-maximisation. A fixed few bound the time that an estimate takes."""
_MOST_WEIGHT, _HALF_WEIGHT_TAKES = 0.75, 6
"""The speaker's greatest weight in a decision, and the number of takes that earn half of it."""
_LEAST_PROBABILITY = 0.01
"""Added to a stranger's probabilities, so that the speaker's own takes can overrule any of them."""
_DEGREES_OF_FREEDOM = 12
"""Of Student's t, since real takes have heavier tails than a Gaussian."""
_OWN_MARGIN = 3
"""Log likelihood ratio of the speaker's model over the strangers', at which half the weight applies."""
_BETWEEN_TAKES = 2.0
"""The variance of the difference between two takes: twice that of one around its mean."""
_SHARPNESS = 18
"""A vote falls with this power of the distance, about as the tails of that t do."""
_CHANGE_OF_SPEAKER, _MOST_FROM_ONE_VOWEL = 25, 20
"""Log likelihood ratios, summed over the vowels. One vowel that is said in a new way is never enough."""
_TAKES_COMPARED = 200
"""The latest ones, in which a change is looked for. That takes quadratic time."""
_ALPHA, _COVERAGE = 0.5, 0.95
"""Of the guard zones: Pal's α, and the share of a spherical Gaussian that its zone holds."""


@dataclass(frozen=True, eq=False)
class Takes:
    """What is remembered of a speaker, newest first. Only a taught take has a label."""

    vectors: np.ndarray
    probabilities: np.ndarray
    """Of each vowel (n, k) if a stranger had said it; a taught take's are 0 and 1."""
    taught: np.ndarray
    weights: np.ndarray


class Adaptation:
    """Gaussians from the guard-zone paper and a consistent subset, in the speaker's space.

    `means` (k, d) are the speaker's, and `variances` (k, d) those of their next take of each vowel.
    `admitted` numbers the takes that the `matcher` holds.
    """

    def __init__(self, space: SpeakerSpace, strangers_means: np.ndarray, takes: Takes) -> None:
        self.space, self._strangers_means = space, strangers_means @ space.projection
        self._strangers_variances = np.tile(1 + space.particular + space.shared, (len(strangers_means), 1))
        self.means, self.variances = self._strangers_means, self._strangers_variances
        self.matcher: ConsistentSubset | None = None
        points = takes.vectors @ space.projection
        current = takes.taught | (np.arange(len(points)) < self._count_since_a_change(points, takes))
        takes = replace(takes, weights=takes.weights * current)
        self._weight = _MOST_WEIGHT * takes.weights.sum() / (takes.weights.sum() + _HALF_WEIGHT_TAKES)
        if self._weight:
            # A person has checked the taught takes, so they need no margin.
            self._margin = _OWN_MARGIN * np.average(~takes.taught, weights=takes.weights)
            self.matcher = _subset_of(points[takes.taught], takes.probabilities[takes.taught].argmax(axis=1))
            labels = self._reestimate(points, takes)
            # Outliers are left out first, since a consistent subset would have to keep every one of them.
            self.admitted = np.flatnonzero(takes.taught | (current & self._in_zones(points, labels)))
            self.matcher = _subset_of(points[self.admitted], labels[self.admitted])

    @property
    def zone_variances(self) -> np.ndarray:
        """They include the variance of a new shift, so that a speaker who changes microphones is admitted."""
        return np.minimum(self.variances + self.space.shared, self._strangers_variances)

    def admits(self, vector: np.ndarray, label: int) -> bool:
        return bool(self._in_zones(vector @ self.space.projection, label))

    def revised(self, probabilities: np.ndarray, vectors: np.ndarray, care: np.ndarray) -> np.ndarray:
        """A stranger's probabilities (n, k), revised for this speaker. `care` (0–1) scales the revision."""
        if not self._weight or not care.any():
            return probabilities
        points = vectors @ self.space.projection
        own = self._log_likelihoods(points)
        strangers = _log_densities(points, self._strangers_means, self._strangers_variances)
        # A vowel that the speaker hasn't said yet, or one in a word, fits the strangers' model better.
        is_own = sigmoid(own.max(axis=1) - strangers.max(axis=1) - self._margin)
        weight = (self._weight * care * is_own)[:, None]
        return softmax(
            (1 - weight) * np.log(probabilities + _LEAST_PROBABILITY * weight + 1e-300) + weight * own
        )

    def _log_likelihoods(self, points: np.ndarray) -> np.ndarray:
        """A mixture: each vowel's own distribution, and one around the nearest take of the subset."""
        likelihoods = _log_densities(points, self.means, self.variances)
        if self.matcher:
            spread = np.full((1, points.shape[1]), _BETWEEN_TAKES)
            earlier = _log_densities(points, self.matcher.vectors, spread)
            recalled = earlier.max(axis=1, keepdims=True) + np.log(self.matcher.votes(points) + 1e-300)
            voted = likelihoods[:, : recalled.shape[1]]
            np.logaddexp(voted, recalled, out=voted)
        return likelihoods

    def _count_since_a_change(self, every_point: np.ndarray, takes: Takes) -> int:
        """How many takes came since another person or microphone took over. With no change, all of them.

        A nearest-neighbour test of each possible cut: after a real change, takes resemble each other far
        more than any take before it. Only the vowels that were said on both sides are evidence.
        """
        points = every_point[:_TAKES_COMPARED]
        if len(points) < 2:
            return len(points)
        vowels = np.eye(len(self.means))[takes.probabilities[: len(points)].argmax(axis=1)]
        likeness = _log_densities(points, points, np.full((1, points.shape[1]), _BETWEEN_TAKES))
        # A take with no neighbour on its own side is compared with the strangers' vowels.
        strangers = _log_densities(points, self._strangers_means, self._strangers_variances)
        np.fill_diagonal(likeness, strangers.max(axis=1))
        # Rows are takes. Column c stands for the cut between take c and the older ones.
        newer = np.maximum.accumulate(likeness, axis=1)[:, :-1]
        older = np.maximum.accumulate(likeness[:, :0:-1], axis=1)[:, ::-1]
        is_newer = 1 - np.tri(len(points), len(points) - 1, -1)
        counts = vowels.T @ is_newer
        by_vowel = vowels.T @ (is_newer * (newer - older)) / np.maximum(counts, 1)
        said_before = counts < vowels.sum(axis=0)[:, None]
        evidence = (np.minimum(by_vowel, _MOST_FROM_ONE_VOWEL) * said_before).sum(axis=0)
        return int(evidence.argmax()) + 1 if evidence.max() > _CHANGE_OF_SPEAKER else len(every_point)

    def _reestimate(self, points: np.ndarray, takes: Takes) -> np.ndarray:
        """Expectation-maximisation, always from the start. Returns each take's vowel."""
        prior = np.log(takes.probabilities + _LEAST_PROBABILITY)
        prior[takes.taught[:, None] & (takes.probabilities == 0)] = -np.inf
        # Taught takes go first, or those like them would be claimed by the vowel that they sound like.
        shares = takes.probabilities * takes.taught[:, None] if takes.taught.any() else softmax(prior)
        for _ in range(_ROUNDS):
            self._estimate(points, shares * takes.weights[:, None])
            shares = softmax((1 - _MOST_WEIGHT) * prior + _MOST_WEIGHT * self._log_likelihoods(points))
        return shares.argmax(axis=1)

    def _estimate(self, points: np.ndarray, weights: np.ndarray) -> None:
        """The posterior of mean = strangers' mean + shared shift + particular offset."""
        counts = weights.sum(axis=0)[:, None]
        sums = weights.T @ points - counts * self._strangers_means
        # A vowel's weight in the shift levels off, so that drilling one doesn't move the others.
        shrinkage = 1 / (1 + counts * self.space.particular)
        shift_variance = 1 / (1 / self.space.shared + (counts * shrinkage).sum(axis=0))
        shift = shift_variance * (sums * shrinkage).sum(axis=0)
        self.means = self._strangers_means + shrinkage * (shift + self.space.particular * sums)
        self.variances = 1 + shrinkage * (self.space.particular + shrinkage * shift_variance)

    def _in_zones(self, points: np.ndarray, labels: np.ndarray | int) -> np.ndarray:
        return in_dynamic_zone(points - self.means[labels], self.zone_variances[labels], _ALPHA, _COVERAGE)


def _subset_of(points: np.ndarray, labels: np.ndarray) -> ConsistentSubset | None:
    return ConsistentSubset(sharpness=_SHARPNESS).fit(points, labels) if len(points) else None


def _log_densities(points: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """Of Student's t (n, k), up to a constant."""
    precisions = 1 / variances
    distances = (
        points**2 @ precisions.T - 2 * points @ (means * precisions).T + np.vecdot(means**2, precisions)
    )
    tails = (_DEGREES_OF_FREEDOM + points.shape[1]) * np.log1p(distances / _DEGREES_OF_FREEDOM)
    return (np.log(precisions).sum(axis=1) - tails) / 2
