"""A vowel's measurements as one vector, and which of them each front end looks at."""

import math
from collections.abc import Collection, Iterator, Mapping
from typing import Literal

import numpy as np

from vowelscope.learning.observation import Measurements
from vowelscope.learning.probability import sigmoid

FrontEnd = Literal["full", "formants", "bands"]
Voice = Literal["adult", "child"]
POINTS = (0.2, 0.5, 0.8)
"""Where a vowel is measured, as shares of its length: those of Hillenbrand et al. (1995)."""

# All but the timbre are natural logarithms. The first four and the last have values for each point.
# "peaks" are F1–F3 as the spectrum has them; "formants" and "place" are the network's estimates.
SIZES = {
    name: len(POINTS) * width
    for name, width in [("formants", 3), ("place", 3), ("bands", 10), ("timbre", 16)]
}
SIZES |= {"pitch": 1, "size": 1, "length": 1, "peaks": len(POINTS) * 3}
_ENDS = np.cumsum(list(SIZES.values())).tolist()
SPANS = {name: slice(end - size, end) for (name, size), end in zip(SIZES.items(), _ENDS, strict=True)}
DIMENSIONS = _ENDS[-1]
PITCH, SIZE, LENGTH = (SPANS[name].start for name in ("pitch", "size", "length"))

_CHILD_SOFTNESS = 0.025
"""The scale of the sigmoid between an adult's voice and a child's, in log size."""
_HELD_LENGTH, _HELD_SOFTNESS, _USUAL_LENGTH = math.log(0.52), 0.1, math.log(0.24)
"""In log seconds: the middle and the scale of the sigmoid from spoken to held, and a word's usual vowel."""


class Measured(Mapping[str, list[float]]):
    """One vowel as a front end measured it. Read as a mapping, it is what a profile stores."""

    __slots__ = ("fingerprint", "vector")

    def __init__(self, vector: np.ndarray, fingerprint: str) -> None:
        self.vector, self.fingerprint = vector, fingerprint

    @property
    def formants(self) -> np.ndarray:
        """Log F1–F3 in the middle."""
        return course(self.vector, "peaks")[1]

    def __iter__(self) -> Iterator[str]:
        # Timbre means something else in each network, so it is stored under the network's fingerprint.
        return (f"{name} {self.fingerprint}" if name == "timbre" else name for name in SPANS)

    def __getitem__(self, name: str) -> list[float]:
        return self.vector[SPANS[name.removesuffix(f" {self.fingerprint}")]].tolist()

    def __len__(self) -> int:
        return len(SPANS)


def course(vector: np.ndarray, name: str) -> np.ndarray:
    """One measurement of a vector at each of the `POINTS`, as a view (points, width)."""
    return vector[SPANS[name]].reshape(len(POINTS), -1)


def as_vector(measurements: Measurements, fingerprint: str | None = None) -> np.ndarray:
    """NaN stands for what is missing. With a `fingerprint`, another network's timbre is missing too."""
    if isinstance(measurements, Measured) and fingerprint in (None, measurements.fingerprint):
        return measurements.vector.copy()
    vector = np.full(DIMENSIONS, np.nan)
    for name, values in measurements.items():
        kind, _, source = name.partition(" ")
        if fingerprint is not None and source not in ("", fingerprint):
            continue
        if SIZES.get(kind) == len(values):
            vector[SPANS[kind]] = values
        elif kind == "timbre" and len(values) in range(len(POINTS), SIZES[kind], len(POINTS)):
            # A network with a narrower timbre gives zeros for the rest.
            course(vector, kind)[:] = 0
            course(vector, kind)[:, : len(values) // len(POINTS)] = np.reshape(values, (len(POINTS), -1))
    return vector


def at_points(name: str) -> np.ndarray:
    """Rows (points, width, DIMENSIONS) that pick a measurement's course out of a vector."""
    return np.eye(DIMENSIONS)[SPANS[name]].reshape(len(POINTS), -1, DIMENSIONS)


_SIZE, _PITCH, _LENGTH = np.eye(DIMENSIONS)[[SIZE, PITCH, LENGTH]]
CHART = at_points("peaks")[1, :2] - _SIZE
"""Picks the axes of a vowel chart: log F1 and F2, scaled to an average man's voice."""


def child_probability(log_size: np.ndarray, child_size: float) -> np.ndarray:
    """Size comes from the whole spectrum, not from the pitch alone."""
    return sigmoid((log_size - math.log(child_size)) / _CHILD_SOFTNESS)


def held_probability(log_seconds: np.ndarray) -> np.ndarray:
    return sigmoid((log_seconds - _HELD_LENGTH) / _HELD_SOFTNESS)


def without_held_lengths(vectors: np.ndarray, finished: bool = True) -> np.ndarray:
    """Gives a held or unfinished vowel the usual length, since its own says nothing about which it is."""
    lengths = vectors[..., LENGTH, None]
    return vectors + (held_probability(lengths) if finished else 1) * (_USUAL_LENGTH - lengths) * _LENGTH


def _at_each_point(front_end: FrontEnd, voice: Voice) -> np.ndarray:
    """F1–F3 for an adult and the bands for a child, with the timbre; or one of the papers' two alone."""
    formants, bands = at_points("peaks"), at_points("bands")
    if front_end != "full":
        return formants if front_end == "formants" else bands
    return np.concatenate([formants if voice == "adult" else bands, at_points("timbre")], axis=1)


def blind_to(names: Collection[str], features: np.ndarray) -> np.ndarray:
    """The features that draw on none of those measurements."""
    for name in names:
        features = features[~features[:, SPANS[name]].any(axis=1)]
    return features


def course_view(front_end: FrontEnd, voice: Voice) -> np.ndarray:
    """The features (features, DIMENSIONS) by which a stranger's vowel is named."""
    return np.concatenate([*_at_each_point(front_end, voice), [_PITCH, _SIZE, _LENGTH]])


def steady_view(front_end: FrontEnd, voice: Voice) -> np.ndarray:
    """The features that adaptation uses: the vowel's middle and its glide, in formants and bands.

    The timbre is left out, since the network was trained to make it the same for all speakers. So are a
    child's formants, which a high pitch makes inexact.
    """
    formants, bands = at_points("peaks"), at_points("bands")
    if front_end == "formants":
        points, gliding = formants, formants[:, :2]
    elif front_end == "bands" or voice == "child":
        points, gliding = bands, bands[:, [0, 2]]
    else:
        points, gliding = np.concatenate([formants, bands], axis=1), formants[:, :2]
    middle = np.tensordot([0.25, 0.5, 0.25], points, 1)
    return np.concatenate([middle, gliding[-1] - gliding[0], [_PITCH, _SIZE]])
