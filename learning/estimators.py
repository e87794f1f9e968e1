"""The two learners as scikit-learn classifiers. Nothing else in the package imports this module."""

from abc import ABC, abstractmethod
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_is_fitted, validate_data

from vowelscope.learning.consistent_subset import ConsistentSubset, MatchRule
from vowelscope.learning.guard_zone import GuardRule, GuardZoneLearner


class _OnlineClassifier(ClassifierMixin, BaseEstimator, ABC):
    """Translates between any labels and a learner's, which numbers the classes that it has met."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Forget everything, and learn from labelled vectors."""
        return self._fit(X, y, classes=None)

    def partial_fit(self, X: ArrayLike, y: ArrayLike | None = None, classes: ArrayLike | None = None) -> Self:
        """Learn more: from every vector if `y` is given, else from its own sure decisions, in order.

        The first call needs labels, and `classes` too if later calls will bring others.
        Afterwards `learned_` tells which of the vectors were learned from.
        """
        if y is None:
            vectors = self._checked(X)
            self.learned_ = np.array([self._observe(vector) for vector in vectors])
            return self
        if not hasattr(self, "learner_"):
            return self._fit(X, y, classes)
        if classes is not None and not np.array_equal(unique_labels(classes), self.classes_):
            raise ValueError(f"classes must stay {self.classes_}, as in the first call")
        vectors, targets = validate_data(self, X, y, dtype=float, reset=False)
        self._teach(vectors, self._learner_labels(targets))
        self.learned_ = np.ones(len(vectors), dtype=bool)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Shares (n, classes) that sum to 1, in the order of `classes_`."""
        vectors = self._checked(X)
        shares = np.zeros((len(vectors), len(self.classes_)))
        shares[:, self._met] = self._shares(vectors)
        return shares

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class with the greatest share for each vector."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None) -> Self:
        vectors, targets = validate_data(self, X, y, dtype=float)
        check_classification_targets(targets)
        self.classes_ = unique_labels(targets if classes is None else classes)
        self._met: list[int] = []  # for each of the learner's labels, its place in classes_
        self._start(vectors, self._learner_labels(targets))
        self.learned_ = np.ones(len(vectors), dtype=bool)
        return self

    def _checked(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self, "learner_")
        return validate_data(self, X, dtype=float, reset=False)

    def _learner_labels(self, targets: np.ndarray) -> np.ndarray:
        if len(unknown := np.setdiff1d(targets, self.classes_)):
            raise ValueError(f"labels {unknown} are not among the classes given at first, {self.classes_}")
        places = np.searchsorted(self.classes_, targets).tolist()
        self._met += sorted(set(places) - set(self._met))
        return np.array([self._met.index(place) for place in places])

    @abstractmethod
    def _start(self, vectors: np.ndarray, labels: np.ndarray) -> None: ...

    @abstractmethod
    def _teach(self, vectors: np.ndarray, labels: np.ndarray) -> None: ...

    @abstractmethod
    def _observe(self, vector: np.ndarray) -> bool: ...

    @abstractmethod
    def _shares(self, vectors: np.ndarray) -> np.ndarray: ...


class GuardZoneClassifier(_OnlineClassifier):
    """A `GuardZoneLearner` for any labels, kept in `learner_`.

    rule, alpha, extent, coverage, shrinkage, outer, margin, trust, memory: as for that learner.

    >>> GuardZoneClassifier().fit([[0], [1], [10], [11]], ["i", "i", "a", "a"]).predict([[9]]).tolist()
    ['a']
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
        self.rule, self.alpha, self.extent, self.coverage = rule, alpha, extent, coverage
        self.shrinkage, self.outer, self.margin = shrinkage, outer, margin
        self.trust, self.memory = trust, memory

    def _start(self, vectors: np.ndarray, labels: np.ndarray) -> None:
        self.learner_ = GuardZoneLearner(**self.get_params()).fit(vectors, labels)

    def _teach(self, vectors: np.ndarray, labels: np.ndarray) -> None:
        learner = self.learner_
        new = labels >= len(learner.means)
        for vector, label in zip(vectors[~new], labels[~new], strict=True):
            learner.update(vector, label)
        parts = [learner]
        if new.any():
            parts.append(GuardZoneLearner().fit(vectors[new], labels[new] - len(learner.means)))
        # Starting anew pools the covariances again, so labelled batches add up to one `fit`.
        self.learner_ = GuardZoneLearner.from_statistics(
            np.concatenate([part.means for part in parts]),
            np.concatenate([part.covariances for part in parts]),
            np.concatenate([part.counts for part in parts]),
            **self.get_params(),
        )

    def _observe(self, vector: np.ndarray) -> bool:
        return self.learner_.observe(vector)[1]

    def _shares(self, vectors: np.ndarray) -> np.ndarray:
        return softmax(self.learner_.log_likelihoods(vectors), axis=1)


class ConsistentSubsetClassifier(_OnlineClassifier):
    """A `ConsistentSubset` for any labels, kept in `learner_`.

    rule, sharpness: as for that matcher.
    capacity: the newest vectors that a class keeps from `partial_fit`, beside all of the first call's.
    threshold: the share of the votes that one class needs for an unlabelled vector to be learned.

    >>> classifier = ConsistentSubsetClassifier().fit([[0], [1], [10], [11]], ["i", "i", "a", "a"])
    >>> classifier.partial_fit([[0.5], [5.4]]).learned_.tolist()
    [True, False]
    """

    def __init__(
        self,
        *,
        rule: MatchRule = "power",
        capacity: int = 1000,
        sharpness: float = 6.0,
        threshold: float = 0.9,
    ) -> None:
        self.rule, self.capacity, self.sharpness, self.threshold = rule, capacity, sharpness, threshold

    def _start(self, vectors: np.ndarray, labels: np.ndarray) -> None:
        if not 0 <= self.threshold <= 1:
            raise ValueError("threshold must lie between 0 and 1")
        matcher = ConsistentSubset(rule=self.rule, capacity=self.capacity, sharpness=self.sharpness)
        self.learner_ = matcher.fit(vectors, labels)

    def _teach(self, vectors: np.ndarray, labels: np.ndarray) -> None:
        for vector, label in zip(vectors, labels, strict=True):
            self.learner_.add(vector, label)

    def _observe(self, vector: np.ndarray) -> bool:
        votes = self.learner_.votes(vector)[0]
        sure = bool(votes.max() >= self.threshold)
        if sure:
            self.learner_.add(vector, int(votes.argmax()))
        return sure

    def _shares(self, vectors: np.ndarray) -> np.ndarray:
        return self.learner_.votes(vectors)
