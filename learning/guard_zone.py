"""A Gaussian classifier that learns from those of its own decisions that a guard zone accepts.

After Pal, Pathak and Basu, "Dynamic guard zone for self-supervised learning"; equation numbers are theirs.
"""

import copy
import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from vowelscope.learning.probability import softmax
from vowelscope.learning.tables import as_labelled_table, as_table, as_vector

GuardRule = Literal["safe", "paper", "plain"]

# The shrinkage, outer bound, margin and trust that each rule has unless they are given.
_NO_SAFEGUARDS = (0.0, 1.0, 0.0, 1.0)
_SAFEGUARDS = {"safe": (0.5, 0.999, 1.0, 0.25), "paper": _NO_SAFEGUARDS, "plain": _NO_SAFEGUARDS}


def squared_radius(share: float, dimensions: int) -> float:
    """The squared Mahalanobis distance that holds `share` of a Gaussian (Wilson and Hilferty's formula)."""
    if share == 1:
        return math.inf
    variance = 2 / (9 * dimensions)
    return dimensions * max(1 - variance + NormalDist().inv_cdf(share) * math.sqrt(variance), 0) ** 3


def dynamic_extent(offsets: np.ndarray, variances: np.ndarray, alpha: float) -> np.ndarray:
    """λ of eq. 8, between the bounds of eq. 16, for offsets (…, d) from a class's mean."""
    lower, upper = variances.max(axis=-1) ** -0.5, variances.min(axis=-1) ** -0.5
    return np.sqrt(np.vecdot(offsets, offsets)) * (lower + alpha * (upper - lower))


def in_dynamic_zone(offsets: np.ndarray, variances: np.ndarray, alpha: float, coverage: float) -> np.ndarray:
    """Eq. 15, widened so that it holds `coverage` of a class whose SDs are equal, in any dimension."""
    widening = math.sqrt(squared_radius(coverage, offsets.shape[-1]))
    return np.vecdot(offsets, offsets / variances) <= widening * dynamic_extent(offsets, variances, alpha)


class GuardZoneLearner:
    """One Gaussian a class, with labels 0 to k - 1 and equal priors.

    rule: how the supervisor compares DPS (eq. 13) with the extent λ. "paper" is eq. 15 as printed,
        DPS ≤ λ. "plain" is √DPS ≤ λ, as in eq. 4. "safe" widens the printed rule's dynamic extent with
        the dimension, and turns on shrinkage, the outer bound, the margin and limited trust.
    alpha: where the dynamic extent lies between its bounds (eq. 8 and 16).
    extent: "dynamic", a fixed λ, or "first" to keep each class's first dynamic value.
    coverage: the share of a class that the "safe" dynamic zone holds when its SDs are equal.
    shrinkage: the weight of the pooled covariance in each class's covariance.
    outer: the share of a class's Gaussian outside which nothing is accepted; 1 is no bound.
    margin: the least lead in log-likelihood over every other class; 0 asks for none.
    trust: how many labelled samples one of its own decisions is worth in `observe`.
    memory: a cap on t in the step 1/t, so that the learner keeps following a change.

    >>> learner = vowelscope.GuardZoneLearner().fit([[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1])
    >>> learner.observe([1.2]), learner.observe([40])  # each one's class, and whether it was learned
    ((0, True), (1, False))
    """

    def __init__(
        self,
        *,
        rule: GuardRule = "safe",
        alpha: float = 0.1,
        extent: float | Literal["dynamic", "first"] = "dynamic",
        coverage: float = 0.99,
        shrinkage: float | None = None,
        outer: float | None = None,
        margin: float | None = None,
        trust: float | None = None,
        memory: float | None = None,
    ) -> None:
        if rule not in _SAFEGUARDS:
            raise ValueError(f"rule must be one of {', '.join(_SAFEGUARDS)}, not {rule!r}")
        self.rule, self.alpha, self.extent, self.coverage, self.memory = rule, alpha, extent, coverage, memory
        usual_shrinkage, usual_outer, usual_margin, usual_trust = _SAFEGUARDS[rule]
        self.shrinkage = usual_shrinkage if shrinkage is None else shrinkage
        self.outer = usual_outer if outer is None else outer
        self.margin = usual_margin if margin is None else margin
        self.trust = usual_trust if trust is None else trust
        if not all(0 <= share <= 1 for share in (alpha, self.shrinkage, self.trust)):
            raise ValueError("alpha, shrinkage and trust must lie between 0 and 1")
        if not (0 < coverage < 1 and 0 < self.outer <= 1):
            raise ValueError("coverage and outer must lie above 0 and below 1, though outer may be 1")
        if not (extent in ("dynamic", "first") if isinstance(extent, str) else extent >= 0):
            raise ValueError(f"extent must be 'dynamic', 'first' or a number from 0 up, not {extent!r}")
        if not (self.margin >= 0 and (memory is None or memory >= 2)):
            raise ValueError("margin must be at least 0, and memory at least 2")

    @classmethod
    def from_statistics(
        cls, means: ArrayLike, covariances: ArrayLike, counts: ArrayLike, **settings: Any
    ) -> Self:
        """Start from means (k, d), unshrunk covariances (k, d, d) and the samples that each is worth (k,)."""
        return cls(**settings)._start(means, covariances, counts)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Start from labelled vectors, at least one a class."""
        vectors, labels = as_labelled_table(X, y)
        counts = np.bincount(labels)
        if not counts.all():
            raise ValueError(f"class {counts.argmin()} has no vector")
        classes = [vectors[labels == label] for label in range(len(counts))]
        means = [members.mean(axis=0) for members in classes]
        covariances = [np.atleast_2d(np.cov(members, rowvar=False, bias=True)) for members in classes]
        return self._start(means, covariances, counts)

    def distances(self, X: ArrayLike) -> np.ndarray:
        """Squared Mahalanobis distances (n, k) under the shrunk covariances."""
        return self._distances(as_table(X, self.means.shape[1]))

    def log_likelihoods(self, X: ArrayLike) -> np.ndarray:
        """Log densities (n, k): eq. 10."""
        return self._log_peaks - self.distances(X) / 2

    def votes(self, X: ArrayLike) -> np.ndarray:
        """Each class's posterior probability (n, k)."""
        return softmax(self.log_likelihoods(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most likely class of each vector."""
        return self.log_likelihoods(X).argmax(axis=1)

    def accepts(self, x: ArrayLike, label: int) -> bool:
        """Whether the supervisor would let `x` teach class `label`. Changes nothing."""
        vector = as_vector(x, self.means.shape[1])
        return self._accepts(vector, label, self._distances(vector[None])[0])

    def update(self, x: ArrayLike, label: int, weight: float = 1.0) -> None:
        """Move a class's mean and covariance toward `x` with step 1/t (eq. 2, 3 and 14e), unguarded."""
        offset = as_vector(x, self.means.shape[1]) - self.means[label]
        self.counts[label] += weight
        step = weight / min(self.counts[label], self.memory or math.inf)
        self.means[label] += step * offset
        self.covariances[label] = (1 - step) * (self.covariances[label] + step * offset[:, None] * offset)
        self._factorize(label)

    def extend(self, X: ArrayLike, y: ArrayLike) -> None:
        """`update` for several labelled vectors, oldest first."""
        for vector, label in zip(*as_labelled_table(as_table(X, self.means.shape[1]), y), strict=True):
            self.update(vector, label)

    def move(self, offsets: ArrayLike) -> None:
        """Carry each class (k, d) elsewhere, with its shape and its count."""
        self.means += offsets

    def observe(self, x: ArrayLike) -> tuple[int, bool]:
        """Classify `x`, and learn from it if the supervisor agrees. Returns the label and whether it did."""
        vector = as_vector(x, self.means.shape[1])
        distances = self._distances(vector[None])[0]
        label = int((self._log_peaks - distances / 2).argmax())
        if self.extent == "first" and label not in self._first_extents:
            self._first_extents[label] = self._dynamic_extent(vector, label)
        learned = self._accepts(vector, label, distances)
        if learned:
            self.update(vector, label, self.trust)
        return label, learned

    def copy(self) -> Self:
        """A learner that goes on from here independently."""
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin

    def state(self) -> dict[str, np.ndarray]:
        """Plain arrays from which `from_state` starts a learner of the same classes."""
        return {"means": self.means, "covariances": self.covariances, "counts": self.counts}

    @classmethod
    def from_state(cls, state: Mapping[str, np.ndarray], **settings: Any) -> Self:
        return cls.from_statistics(state["means"], state["covariances"], state["counts"], **settings)

    def _start(self, means: ArrayLike, covariances: ArrayLike, counts: ArrayLike) -> Self:
        self.means = as_table(means).copy()
        self.covariances = np.array(covariances, dtype=float)
        self.counts = np.array(counts, dtype=float)
        classes, dimensions = self.means.shape
        if self.covariances.shape != (classes, dimensions, dimensions) or self.counts.shape != (classes,):
            raise ValueError("each mean needs one square covariance matrix and one count")
        if not (np.isfinite(self.covariances).all() and (self.counts > 0).all()):
            raise ValueError("covariances must be finite and counts positive")

        # Pooled once, at the start: drilling one class then neither collapses it nor reshapes the others.
        pooled = np.average(self.covariances, axis=0, weights=self.counts)
        toward_diagonal = 2 * dimensions / (2 * dimensions + self.counts.sum())  # against false correlations
        pooled += toward_diagonal * (np.diag(pooled.diagonal()) - pooled)
        spread = pooled.diagonal() + self.means.var(axis=0)
        varies = spread > 1e-20 * (self.means**2).mean(axis=0)
        ridge = np.where(varies, 1e-8 * spread, 1.0)  # keeps too few or equal samples invertible
        self._prior = self.shrinkage * pooled + np.diag(ridge)

        self.outer_bound = squared_radius(self.outer, dimensions)
        self._widening = math.sqrt(squared_radius(self.coverage, dimensions)) if self.rule == "safe" else 1.0
        self._first_extents: dict[int, float] = {}
        self.shrunk_covariances = np.empty_like(self.covariances)
        self._whiteners = np.empty_like(self.covariances)
        self._log_peaks = np.empty(classes)
        self._factorize(slice(None))
        return self

    def _factorize(self, classes: int | slice) -> None:
        self.shrunk_covariances[classes] = (1 - self.shrinkage) * self.covariances[classes] + self._prior
        root = np.linalg.cholesky(self.shrunk_covariances[classes])
        self._whiteners[classes] = np.linalg.inv(root).mT
        self._log_peaks[classes] = -np.log(math.sqrt(math.tau) * root.diagonal(0, -2, -1)).sum(axis=-1)

    def _distances(self, vectors: np.ndarray) -> np.ndarray:
        whitened = (vectors - self.means[:, None]) @ self._whiteners
        return np.vecdot(whitened, whitened).T

    def _dynamic_extent(self, vector: np.ndarray, label: int) -> float:
        variances = self.shrunk_covariances[label].diagonal()
        return self._widening * float(dynamic_extent(vector - self.means[label], variances, self.alpha))

    def _accepts(self, vector: np.ndarray, label: int, distances: np.ndarray) -> bool:
        if distances[label] > self.outer_bound:
            return False
        if self.margin:
            likelihoods = self._log_peaks - distances / 2
            if np.count_nonzero(likelihoods > likelihoods[label] - self.margin) > 1:
                return False
        if isinstance(self.extent, str):
            extent = self._first_extents.get(label, self._dynamic_extent(vector, label))
        else:
            extent = self.extent
        offset = vector - self.means[label]
        dps = float(offset @ (offset / self.shrunk_covariances[label].diagonal()))
        return bool((math.sqrt(dps) if self.rule == "plain" else dps) <= extent)
