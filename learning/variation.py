"""How real speakers differ from one another and from take to take: the prior for adapting to one."""

from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

import numpy as np

from vowelscope.learning.measurements import FrontEnd, Voice, steady_view

_RIDGE = 0.03
"""Added to each variance, as a share of it, since the covariances come from a few dozen people."""


@dataclass(frozen=True, eq=False)
class Variation:
    """Three covariances of measurements, whose sum is that of a stranger's lone vowel around its mean."""

    shared: np.ndarray
    """Of the shift that all of a speaker's vowels have in common, from the voice and the microphone."""
    particular: np.ndarray
    """Of the offset that is the speaker's own for one vowel."""
    fleeting: np.ndarray
    """From one take to the next."""


@dataclass(frozen=True, eq=False)
class SpeakerSpace:
    """Axes on which the variance between takes is 1, and the other two covariances are taken as diagonal."""

    projection: np.ndarray
    shared: np.ndarray
    particular: np.ndarray


def save_variation(variation: Variation, path: Path) -> None:
    np.savez_compressed(path, **{name: array.astype("f4") for name, array in vars(variation).items()})


@cache
def _built_in() -> Variation:
    with (resources.files(__package__) / "sets" / "variation.npz").open("rb") as file:
        return Variation(**np.load(file))


@cache
def speaker_space(front_end: FrontEnd, voice: Voice) -> SpeakerSpace:
    variation, features = _built_in(), steady_view(front_end, voice)

    def seen(covariance: np.ndarray) -> np.ndarray:
        inner = features @ covariance @ features.T
        return inner + _RIDGE * np.diag(inner.diagonal())

    whitener = np.linalg.inv(np.linalg.cholesky(seen(variation.fleeting))).T
    particular, turn = np.linalg.eigh(whitener.T @ seen(variation.particular) @ whitener)
    axes = whitener @ turn
    return SpeakerSpace(features.T @ axes, (axes.T @ seen(variation.shared) @ axes).diagonal(), particular)
