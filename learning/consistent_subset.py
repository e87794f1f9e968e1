"""A nearest-neighbour matcher that consults only a consistent subset of its learning set.

After Grocholewski, "Consistent subsets in speech recognition systems".
"""

import copy
from collections.abc import Mapping
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from vowelscope.learning.cover import (
    blocks,
    can_represent,
    choose_representatives,
    nearest,
    squared_distances,
    squared_norms,
)
from vowelscope.learning.tables import as_labelled_table, as_table, as_vector

MatchRule = Literal["nearest", "power", "serial"]
_TINY = np.finfo(float).tiny


class ConsistentSubset:
    """Representatives of a learning set with labels 0 to k - 1, such that the nearest is always right.

    rule: "nearest" follows the nearest representative. "power" lets all vote, by power and closeness.
        "serial" follows the representative of greatest radius that reaches the vector, else the nearest.
    capacity: how many vectors a class keeps from `add`. Those from `fit` always stay.
    sharpness: a vote falls with this power of the distance.

    `vectors` and `labels` are the learning set. `representatives` indexes it in order of falling
    `powers`, the number of objects that each one stands for.

    >>> subset = vowelscope.ConsistentSubset().fit([[0], [1], [2], [10], [11]], [0, 0, 0, 1, 1])
    >>> len(subset.representatives), subset.predict([[3], [9]]).tolist()
    (2, [0, 1])
    """

    def __init__(self, *, rule: MatchRule = "power", capacity: int = 40, sharpness: float = 6.0) -> None:
        if rule not in get_args(MatchRule):
            raise ValueError(f"rule must be one of {', '.join(get_args(MatchRule))}, not {rule!r}")
        if not (capacity >= 1 and sharpness > 0):
            raise ValueError("capacity must be at least 1, and sharpness above 0")
        self.rule, self.capacity, self.sharpness = rule, capacity, sharpness

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Take a learning set and choose its representatives: steps 1-4."""
        self.vectors, self.labels = as_labelled_table(X, y)
        count, self._norms = len(self.labels), squared_norms(self.vectors)
        self._permanent = count  # added vectors follow these, oldest first
        self._owners = np.full(count, -1)  # each object's representative, -1 while it has none
        self._clearances = np.empty(count)  # each object's squared distance to the nearest other class
        self._measure_clearances(np.arange(count))
        self._represent_orphans()
        self._rank()
        return self

    @property
    def radii(self) -> np.ndarray:
        """Each representative's distance to the nearest object of another class."""
        return np.sqrt(self._clearances[self.representatives])

    @property
    def conflicts(self) -> np.ndarray:
        """Indices of the objects that equal one of another class. No subset can get all of them right."""
        return np.flatnonzero(self._clearances == 0)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class with the most votes for each vector."""
        return self.votes(X).argmax(axis=1)

    def votes(self, X: ArrayLike) -> np.ndarray:
        """Shares (n, k) that sum to 1. They change smoothly with the vector, except under "serial"."""
        table = as_table(X, self.vectors.shape[1])
        return np.concatenate([self._votes(table[block]) for block in blocks(len(table), len(self.powers))])

    def add(self, x: ArrayLike, label: int) -> None:
        """Put a vector into the learning set, and mend the subset only where that disturbs it."""
        self.extend(as_vector(x, self.vectors.shape[1]), [label])

    def extend(self, X: ArrayLike, y: ArrayLike) -> None:
        """`add` for several vectors, oldest first, at little more than the cost of one."""
        vectors, labels = as_labelled_table(as_table(X, self.vectors.shape[1]), y)
        count = len(self.labels)
        # Arrays are replaced before they are written to, which lets copies share them.
        self._owners = np.concatenate([self._owners, np.full(len(labels), -1)])
        self._clearances = np.concatenate([self._clearances, np.full(len(labels), np.inf)])
        self.vectors = np.concatenate([self.vectors, vectors])
        self._norms = np.concatenate([self._norms, squared_norms(vectors)])
        self.labels = np.concatenate([self.labels, labels])
        for block in blocks(len(labels), len(self.labels)):
            members = np.arange(count, len(self.labels))[block]
            distances = self._distances_to_rivals(members)
            self._clearances[members] = distances.min(axis=1)
            least = distances.min(axis=0)
            if len(crowded := (least < self._clearances).nonzero()[0]):
                self._clearances[crowded] = least[crowded]
                to_owners = squared_norms(self.vectors[crowded] - self.vectors[self._owners[crowded]])
                self._owners[crowded[~can_represent(to_owners, least[crowded])]] = -1

        added = self.labels[self._permanent :]
        oldest = [(added == label).nonzero()[0][: -self.capacity] for label in set(labels.tolist())]
        for index in sorted(np.concatenate(oldest).tolist(), reverse=True):
            self._remove(self._permanent + index)
        self._represent_orphans()
        self._rank()

    def copy(self) -> Self:
        """A matcher that goes on from here independently."""
        return copy.copy(self)

    def state(self) -> dict[str, np.ndarray]:
        """Plain arrays from which `from_state` restores the matcher without fitting."""
        return {
            "vectors": self.vectors,
            "labels": self.labels,
            "owners": self._owners,
            "clearances": self._clearances,
            "permanent": np.array(self._permanent),
        }

    @classmethod
    def from_state(cls, state: Mapping[str, np.ndarray], **settings: Any) -> Self:
        """The matcher whose `state()` this is."""
        matcher = cls(**settings)
        matcher.vectors, matcher.labels = as_labelled_table(state["vectors"], state["labels"])
        matcher._norms = squared_norms(matcher.vectors)
        matcher._owners = np.array(state["owners"], dtype=np.intp)
        matcher._clearances = np.array(state["clearances"], dtype=float)
        matcher._permanent = int(state["permanent"])
        matcher._rank()
        return matcher

    def _distances_to_rivals(self, members: np.ndarray) -> np.ndarray:
        """Squared distances from some objects to those of other classes; infinite to their own."""
        distances = squared_distances(self.vectors[members], self.vectors, self._norms)
        distances[self.labels[members, None] == self.labels] = np.inf
        return distances

    def _measure_clearances(self, objects: np.ndarray) -> None:
        for block in blocks(len(objects), len(self.labels)):
            self._clearances[objects[block]] = self._distances_to_rivals(objects[block]).min(axis=1)

    def _remove(self, index: int) -> None:
        distances = self._distances_to_rivals(np.array([index]))[0]
        freed = np.flatnonzero((distances < np.inf) & (distances <= 1.000001 * self._clearances))
        # Representatives whose radius the removed object limited are chosen anew, or they would pile up.
        retired = np.zeros(len(self.labels), dtype=bool)
        retired[freed] = retired[index] = True
        owners = np.where(retired[self._owners] | (self._owners < 0), -1, self._owners)
        owners -= owners > index
        self.vectors, self.labels, self._norms, self._clearances, self._owners = (
            np.concatenate([array[:index], array[index + 1 :]])
            for array in (self.vectors, self.labels, self._norms, self._clearances, owners)
        )
        if len(freed):
            self._measure_clearances(freed - (freed > index))

    def _represent_orphans(self) -> None:
        """Give each object that has no representative a standing one if it can, else choose new ones."""
        orphans = (self._owners < 0).nonzero()[0]
        standing = (np.bincount(self._owners + 1)[1:] > 0).nonzero()[0]
        if len(standing):
            candidates = self.vectors.take(standing, axis=0), self._norms[standing]
            closest, distances = nearest(self.vectors[orphans], *candidates)
            owners = standing[closest]
            suits = can_represent(distances, self._clearances[orphans])
            suits &= self.labels[owners] == self.labels[orphans]
            self._owners[orphans[suits]] = owners[suits]
            orphans = orphans[~suits]
        for label in set(self.labels[orphans].tolist()):
            members = orphans[self.labels[orphans] == label]
            chosen = choose_representatives(self.vectors[members], self._clearances[members])
            self._owners[members] = members[chosen]

    def _rank(self) -> None:
        powers = np.bincount(self._owners)
        chosen = (powers > 0).nonzero()[0]
        self.representatives = chosen[(-powers[chosen]).argsort(kind="stable")]
        self.powers = powers[self.representatives]
        self._points = self.vectors.take(self.representatives, axis=0)
        self._point_norms = self._norms[self.representatives]
        self._classes = self.labels[self.representatives]
        self._ballots = np.zeros((len(chosen), self._classes.max() + 1))
        self._ballots[np.arange(len(chosen)), self._classes] = self.powers

    def _votes(self, table: np.ndarray) -> np.ndarray:
        distances = squared_distances(table, self._points, self._point_norms)
        closeness = (distances.min(axis=1, keepdims=True) + _TINY) / (distances + _TINY)
        closeness **= self.sharpness / 2
        if self.rule == "power":
            votes = closeness @ self._ballots
        else:
            votes = np.zeros((len(table), self._ballots.shape[1]))
            np.maximum.at(votes.T, self._classes, closeness.T)
        if self.rule == "serial":
            clearances = self._clearances[self.representatives]
            reaching = np.where(can_represent(distances, clearances), clearances, 0)
            rows = np.flatnonzero(reaching.any(axis=1))
            votes[rows, self._classes[reaching[rows].argmax(axis=1)]] += 2  # outweighs any closeness
        return votes / votes.sum(axis=1, keepdims=True)
