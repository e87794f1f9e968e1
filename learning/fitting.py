"""Fits a model's experts to measured vowels."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.expert import Expert
from vowelscope.learning.guard_zone import GuardZoneLearner
from vowelscope.learning.measurements import (
    DIMENSIONS,
    POINTS,
    SIZE,
    SIZES,
    SPANS,
    FrontEnd,
    Measured,
    Voice,
    blind_to,
    child_probability,
    course_view,
    without_held_lengths,
)
from vowelscope.learning.metric import discriminant_axes, sharpened
from vowelscope.learning.model import Analysis, Model
from vowelscope.learning.settings import Settings
from vowelscope.learning.vowel_set import VowelSet

_MATCHER_VECTORS = 3000
"""The sample that an expert's subset is chosen from. Choosing takes quadratic time."""
_OTHER_VOICE_WEIGHT = 0.5
"""The weight of an adult's vowel in the children's expert, and the reverse. Its own voices weigh 1.5."""
_REGULARISATION = 1000
"""The strength of the metric's prior, which is discriminant analysis, as a number of tokens."""
_SHRINKAGE = {"full": 0.9, "formants": 0.3, "bands": 0.3}
"""The pooled covariance's weight in each vowel's.

It is high with the timbre, whose classes were trained to be spherical.
"""
_CAREFUL_WEIGHT = 15
"""Of a vowel said alone, in the papers' front ends, which can't allow for the consonants around one."""
_WORD_WEIGHT = 0.15
"""Of a vowel from a word, in the means that adaptation starts from. Those should suit lone vowels."""
_ERRORS = {
    "bands": [0.05, 0.6],
    "timbre": [0.3],
    "peaks": [0.03],
    "pitch": [0.3],
    "size": [0.05],
    "length": [0.12],
}
"""The standard deviation of each measurement's error on another microphone, in its own (log) unit.

It regularises the metric, which would otherwise rely on small differences that hold for one corpus alone.
"""
_LASTING = {"bands": 0.9, "peaks": 0.9}
"""The share of that error's variance that is constant through a vowel, and so doesn't affect its glide."""


def _error_covariance() -> np.ndarray:
    """The covariance of those errors."""
    error = np.zeros((DIMENSIONS, DIMENSIONS))
    for name, deviations in _ERRORS.items():
        points, lasting = min(SIZES[name], len(POINTS)), _LASTING.get(name, 0)
        in_time = lasting + (1 - lasting) * np.eye(points)
        error[SPANS[name], SPANS[name]] = np.kron(
            in_time, np.diag(np.resize(deviations, SIZES[name] // points) ** 2)
        )
    return error


@dataclass(frozen=True)
class Token:
    """A measured vowel to train on."""

    vowel: str
    measurements: Measured
    natural: bool = True
    """Whether its length and movement are those of the language's words."""
    weight: float = 1
    careful: bool = False
    """Whether it was said alone or between neutral consonants, as in both papers."""


def _statistics(table: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    classes = [labels == label for label in range(labels.max() + 1)]
    means = np.array([np.average(table[rows], axis=0, weights=weights[rows]) for rows in classes])
    covariances = [np.cov(table[rows].T, aweights=weights[rows], bias=True) for rows in classes]
    return means, np.reshape(covariances, (len(means), table.shape[1], -1))


def _condensed(
    guard: GuardZoneLearner, points: np.ndarray, labels: np.ndarray, settings: Settings
) -> ConsistentSubset:
    """Outliers are left out first, since a consistent subset would have to keep every one of them."""
    kept = np.array([guard.accepts(*each) for each in zip(points, labels, strict=True)])
    # No token passes if a vowel lies in another's zone, as aː does in a's. Its mean stands in.
    missing = np.setdiff1d(labels, labels[kept])
    points, labels = (
        np.concatenate([points[kept], guard.means[missing]]),
        np.concatenate([labels[kept], missing]),
    )
    return ConsistentSubset(**settings.matcher).fit(points.round(2), labels)


def _fit_expert(
    front_end: FrontEnd,
    voice: Voice,
    table: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    without: Collection[str],
) -> Expert:
    """Learns the metric, then both learners in it."""
    settings, features = Settings(), blind_to(without, course_view(front_end, voice))
    child = child_probability(table[:, SIZE], settings.child_size)
    weights = weights * (_OTHER_VOICE_WEIGHT + (child if voice == "child" else 1 - child))
    rng, seen = np.random.default_rng(0), table @ features.T
    means, covariances = _statistics(seen, labels, weights)
    error = features @ _error_covariance() @ features.T
    pooled = covariances.mean(axis=0) + error
    blurred = seen + rng.standard_normal(seen.shape) @ np.linalg.cholesky(error).T
    metric = sharpened(
        discriminant_axes(means, pooled), pooled, means, blurred, labels, weights, _REGULARISATION
    )
    shrunk = _SHRINKAGE[front_end] * pooled + (1 - _SHRINKAGE[front_end]) * (covariances + error)
    counts = np.bincount(labels)
    guard = GuardZoneLearner.from_statistics(
        means @ metric, metric.T @ shrunk @ metric, counts, **settings.guard
    )

    order = np.argsort(rng.exponential(1 / weights))
    chosen = np.concatenate(
        [order[labels[order] == label][: _MATCHER_VECTORS // len(means)] for label in range(len(means))]
    )
    matcher = _condensed(guard, seen[chosen] @ metric, labels[chosen], settings)
    return Expert(voice, features.T @ metric, guard, matcher)


def fit(
    vowel_set: VowelSet, tokens: Sequence[Token], analysis: Analysis, without: Collection[str] = ()
) -> Model:
    """A model from at least one token for each vowel of the set, blind to the measurements in `without`."""
    table = np.array([token.measurements.vector for token in tokens])
    labels = np.array([vowel_set.labels.index(token.vowel) for token in tokens])
    weights, natural, careful = np.array(
        [(each.weight, each.natural, each.careful) for each in tokens], float
    ).T
    seen = np.where(
        natural[:, None], without_held_lengths(table), without_held_lengths(table, finished=False)
    )
    panels: dict[FrontEnd, list[Expert]] = {}
    for front_end in get_args(FrontEnd):
        theirs = weights if front_end == "full" else weights * np.where(careful, _CAREFUL_WEIGHT, 1)
        panels[front_end] = [
            _fit_expert(front_end, voice, seen, labels, theirs, without) for voice in get_args(Voice)
        ]
    means, covariances = _statistics(table, labels, weights * np.where(natural, _WORD_WEIGHT, 1))
    return Model(vowel_set, panels, means, covariances.mean(axis=0), analysis, Settings())
