"""Fits a model's experts to measured vowels."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.expert import Expert
from vowelscope.learning.guard_zone import GuardZoneLearner
from vowelscope.learning.measurements import DIMENSIONS, LENGTH, SIZE, SPANS, FrontEnd, Measured, view
from vowelscope.learning.metric import discriminant_axes, sharpened
from vowelscope.learning.model import Analysis, Model
from vowelscope.learning.settings import Settings
from vowelscope.learning.speaker import child_chance, held_chance
from vowelscope.learning.vowel_set import VowelSet

_MATCHER_VECTORS = 1000
_FEWEST_SPOKEN, _USUAL_SPOKEN = 20, 60
"""Spoken takes of the rarest vowel, and of most. With fewer, length and movement are learned by chance."""
_OTHER_VOICE_WEIGHT = 0.5
"""What an adult's vowel counts for in a child's expert, and the reverse; a vowel of its own counts 1 more."""
_STIFFNESS = {"spoken": 3.0, "held": 1000.0}
"""Held vowels come from few voices or a synthesiser, whose quirks a pliant metric would learn."""
_WORD_WEIGHT = 0.15
"""What a vowel from a word counts for in the experts on held vowels."""


def _doubt() -> np.ndarray:
    """How far each measurement may be off on another microphone, whatever the training set shows.

    Without it the metric leans on small, tidy differences that hold for one corpus alone.
    """
    doubt = np.full(DIMENSIONS, 0.05)
    doubt[SPANS["bands"]] = np.resize([0.09, 1.0], SPANS["bands"].stop - SPANS["bands"].start)
    doubt[SPANS["timbre"]], doubt[SPANS["pitch"]], doubt[LENGTH] = 0.3, 0.3, 0.12
    return doubt


@dataclass(frozen=True)
class Token:
    """A measured vowel to train on."""

    vowel: str
    measurements: Measured
    natural: bool = True
    """Whether its length and movement are those of the language's words."""
    weight: float = 1


def _statistics(table: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    classes = [labels == label for label in range(labels.max() + 1)]
    means = np.array([np.average(table[rows], axis=0, weights=weights[rows]) for rows in classes])
    covariances = [np.cov(table[rows].T, aweights=weights[rows], bias=True) for rows in classes]
    return means, np.reshape(covariances, (len(means), table.shape[1], -1))


def _fit_expert(
    voice: str,
    style: str,
    features: np.ndarray,
    table: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    settings: Settings,
) -> Expert:
    """Learns the metric, then both learners in it."""
    child = child_chance(table[:, SIZE])
    weights = weights * (_OTHER_VOICE_WEIGHT + (child if voice == "child" else 1 - child))
    rng, seen = np.random.default_rng(0), table @ features.T
    means, covariances = _statistics(seen, labels, weights)
    doubt = np.diag(features**2 @ _doubt() ** 2)
    pooled = covariances.mean(axis=0) + doubt
    blurred = seen + rng.standard_normal(seen.shape) * np.sqrt(doubt.diagonal())
    metric = sharpened(
        discriminant_axes(means, pooled), pooled, means, blurred, labels, weights, _STIFFNESS[style]
    )
    spreads = metric.T @ (covariances + doubt) @ metric
    counts = [settings.prior_count * settings.caution(style)] * len(means)
    guard = GuardZoneLearner.from_statistics(means @ metric, spreads, counts, **settings.guard)

    order = np.argsort(rng.exponential(1 / weights))
    chosen = np.concatenate(
        [order[labels[order] == label][: _MATCHER_VECTORS // len(means)] for label in range(len(means))]
    )
    projection = features.T @ metric
    points = (table[chosen] @ projection).round(2)
    matcher = ConsistentSubset(**settings.matcher).fit(points, labels[chosen])
    return Expert(voice, style, projection, guard, matcher, settings)


def fit(
    vowel_set: VowelSet, tokens: Sequence[Token], analysis: Analysis, without: Collection[str] = ()
) -> Model:
    """A model from at least one token for each vowel of the set, blind to the measurements in `without`."""
    table, settings = np.array([token.measurements.vector for token in tokens]), Settings()
    own_weights = np.array([token.weight for token in tokens])
    labels = np.array([vowel_set.labels.index(token.vowel) for token in tokens])
    natural = np.array([token.natural for token in tokens])
    spoken = natural & (held_chance(table[:, LENGTH]) < 0.8)
    styles = {"held": np.where(natural, _WORD_WEIGHT, 1)}
    counts = np.bincount(labels[spoken], minlength=len(vowel_set.labels))
    if counts.min() >= _FEWEST_SPOKEN and np.median(counts) >= _USUAL_SPOKEN:
        styles["spoken"] = spoken + 1e-9
    panels = {
        front_end: [
            _fit_expert(
                voice,
                style,
                view(front_end, voice, style, without),
                table,
                labels,
                weights * own_weights,
                settings,
            )
            for voice in ("adult", "child")
            for style, weights in styles.items()
            if front_end == "full" or style == "held"
        ]
        for front_end in get_args(FrontEnd)
    }
    means, covariances = _statistics(table, labels, styles["held"] * own_weights)
    return Model(vowel_set, panels, means, covariances.mean(axis=0), analysis, settings)
