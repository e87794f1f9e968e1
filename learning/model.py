"""A trained vowel set, before it has heard any speaker."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.expert import Expert
from vowelscope.learning.measurements import CHART, FrontEnd, as_vector
from vowelscope.learning.observation import Measurements
from vowelscope.learning.settings import Settings
from vowelscope.learning.vowel_set import VowelSet


@dataclass(frozen=True, eq=False)
class Analysis:
    """The front end that measured a model's vowels, and that must measure those that it names."""

    fingerprint: str
    description: Mapping[str, Any]
    weights: Mapping[str, np.ndarray] | None = None
    """Its network's, unless that is the built-in one."""


@dataclass(frozen=True, eq=False)
class Model:
    """Nothing changes a model, so many recognisers can share one."""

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

    def chart_map(self, expert: Expert) -> np.ndarray:
        """The best linear map (d, 2) from an expert's space to the axes of `CHART`."""
        inner = expert.projection.T @ (self.covariance + np.cov(self.means.T, bias=True))
        return np.linalg.lstsq(inner @ expert.projection, inner @ CHART.T)[0]

    def completed(self, measurements: Measurements, label: int) -> np.ndarray:
        """A vowel's vector, with the likeliest values for what another release didn't measure."""
        vector = as_vector(measurements, self.fingerprint)
        known = np.isfinite(vector)
        if known.all():
            return vector
        # A vowel that is said like its neighbour differs as the two do, so the set's spread counts too.
        covariance = self.covariance + np.cov(self.means.T, bias=True)
        spread = covariance[np.ix_(known, known)] + 1e-3 * np.eye(known.sum())
        surprise = np.linalg.solve(spread, (vector - self.means[label])[known])
        return np.where(known, vector, self.means[label] + covariance[:, known] @ surprise)
