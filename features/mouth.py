"""The shape of a speaking mouth, for an avatar: five vowels and closed lips, whatever the language."""

from functools import cache
from importlib import resources

import numpy as np

from vowelscope.features.network import LIPS_CLOSED, PLACE, TIMBRE, VOWEL

SHAPES = ("a", "i", "u", "e", "o", "closed")
ANY_NETWORK = "any"
"""Names the weights that use the formants alone, since each network has a timbre of its own."""
_CLOSURE_ODDS = 3
"""Multiplies the odds of closed lips. Lips that stay open for a p look worse than lips that touch for a t."""
_FOLLOWING = 0.6
"""The weight of each new frame in an exponential average, so that the mouth settles in 30 ms."""


def cues(rows: np.ndarray) -> np.ndarray:
    """The inputs of the regression: timbre, place and a constant."""
    return np.concatenate([rows[:, TIMBRE], rows[:, PLACE], np.ones((len(rows), 1))], axis=1)


@cache
def _weights(fingerprint: str) -> np.ndarray:
    """Of a logistic regression (cues, 5), which `research.models.mouth` fits."""
    with (resources.files("vowelscope.features") / "mouth.npz").open("rb") as file:
        fitted = np.load(file)
        return fitted[fingerprint if fingerprint in fitted else ANY_NETWORK]


class Mouth:
    """Follows one stream of frames, from the network with this fingerprint."""

    def __init__(self, fingerprint: str, knows_lips: bool) -> None:
        self._weights, self._knows_lips = _weights(fingerprint), knows_lips
        self._now = [0.0] * len(SHAPES)

    def follow(self, rows: np.ndarray, audible: np.ndarray) -> list[dict[str, float]]:
        """Each frame's weights. They add up to at most 1, and what is left is the mouth at rest."""
        scores = np.vecdot(cues(rows)[:, None], self._weights.T)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        vowel, closure = np.exp(rows[:, [VOWEL, LIPS_CLOSED]].clip(-30, 30)).T
        closure *= _CLOSURE_ODDS * audible * self._knows_lips
        opened = vowel / (1 + vowel) / (1 + closure) / odds.sum(axis=1)
        shapes = []
        for aim in np.column_stack([odds * opened[:, None], closure / (1 + closure)]).tolist():
            self._now = [now + _FOLLOWING * (new - now) for now, new in zip(self._now, aim, strict=True)]
            shapes.append({name: int(1000 * now) / 1000 for name, now in zip(SHAPES, self._now, strict=True)})
        return shapes
