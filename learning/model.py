"""A trained vowel set, before it has heard any speaker."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.expert import Expert
from vowelscope.learning.measurements import CHART, FrontEnd, Voice, as_vector
from vowelscope.learning.observation import Measurements
from vowelscope.learning.probability import softmax
from vowelscope.learning.settings import Settings
from vowelscope.learning.vowel_set import VowelSet

_NEGLIGIBLE_SHARE = 0.05
"""An expert with less weight than this is skipped, which saves time."""


@dataclass(frozen=True, eq=False)
class Analysis:
    """The front end that measured a model's vowels, and that must measure those that it names."""

    fingerprint: str
    description: Mapping[str, Any]
    weights: Mapping[str, np.ndarray] | None = None
    """Its network's, unless that is the built-in one."""


@dataclass(frozen=True, eq=False)
class Model:
    """A vowel set as it was trained, from `load_model` or `fit_model`. Any number of recognisers can share
    one.

    >>> model = load_model("es").with_front_end("formants")
    >>> model.labels, model.vowel_set.find("/a/").ipa
    (('i', 'e', 'a', 'o', 'u'), 'a')
    """

    vowel_set: VowelSet
    panels: Mapping[FrontEnd, list[Expert]]
    means: np.ndarray
    """Each vowel's mean measurements."""
    covariance: np.ndarray
    """How measurements vary together within a vowel."""
    analysis: Analysis
    settings: Settings
    front_end: FrontEnd = "full"

    @property
    def fingerprint(self) -> str:
        return self.analysis.fingerprint

    @property
    def labels(self) -> tuple[str, ...]:
        return self.vowel_set.labels

    @property
    def experts(self) -> list[Expert]:
        return self.panels[self.front_end]

    def with_front_end(self, front_end: FrontEnd) -> "Model":
        if front_end not in self.panels:
            raise VowelscopeError(f"There is no front end {front_end!r}. Choose {', '.join(self.panels)}.")
        return replace(self, front_end=front_end)

    def expert_for(self, voice: Voice, vector: np.ndarray | None = None) -> Expert:
        """An older set has two for each voice. This is then the one with more weight for the vector."""
        theirs = [expert for expert in self.experts if expert.voice == voice]
        return max(theirs, key=lambda expert: expert.style.share(vector) if expert.style else 1)

    def probabilities(self, vectors: np.ndarray, child: np.ndarray, finished: bool = True) -> np.ndarray:
        """Each vowel's probability (n, k) for strangers.

        `child` is each one's probability of being a child.
        """
        shares = np.array([child if expert.voice == "child" else 1 - child for expert in self.experts])
        for row, expert in zip(shares, self.experts, strict=True):
            if expert.style:
                row *= [expert.style.share(vector if finished else None) for vector in vectors]
        shares[shares < _NEGLIGIBLE_SHARE] = 0
        scores = np.zeros((len(vectors), len(self.means)))
        for row, expert in zip(shares / shares.sum(axis=0), self.experts, strict=True):
            if row.any():
                scores += row[:, None] * expert.scores(expert.points(vectors, finished), self.settings)
        return softmax(scores)

    def distance(self, vector: np.ndarray, voice: Voice, label: int) -> float:
        """The squared Mahalanobis distance from the strangers' vowel, per dimension."""
        expert = self.expert_for(voice, vector)
        return float(expert.guard.distances(expert.points(vector))[0, label]) / expert.projection.shape[1]

    def chart_map(self, projection: np.ndarray) -> np.ndarray:
        """The best linear map (d, 2) from a projection's space to the axes of `CHART`."""
        inner = projection.T @ (self.covariance + np.cov(self.means.T, bias=True))
        return np.linalg.lstsq(inner @ projection, inner @ CHART.T)[0]

    def completed(self, measurements: Measurements, label: int) -> np.ndarray:
        """A vowel's vector, with the likeliest values for what another release didn't measure."""
        vector = as_vector(measurements, self.fingerprint)
        known = np.isfinite(vector)
        if known.all():
            return vector
        # The covariance between vowels counts too, since a take may be said like a neighbouring vowel.
        covariance = self.covariance + np.cov(self.means.T, bias=True)
        spread = covariance[np.ix_(known, known)] + 1e-3 * np.eye(known.sum())
        residual = np.linalg.solve(spread, (vector - self.means[label])[known])
        return np.where(known, vector, self.means[label] + covariance[:, known] @ residual)
