"""A vowel's measurements as one vector, and which of them each front end looks at."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal

import numpy as np

from vowelscope.learning.observation import Measurements

FrontEnd = Literal["full", "formants", "bands"]
POINTS = (0.2, 0.5, 0.8)
"""Where in a vowel its course is measured."""

# All but the timbre are natural logarithms. Those with a course hold their values point after point.
_COURSES = {"formants": 3, "place": 3, "bands": 10, "timbre": 16}
SIZES = {name: len(POINTS) * width for name, width in _COURSES.items()} | {"pitch": 1, "size": 1, "length": 1}
_ENDS = np.cumsum(list(SIZES.values())).tolist()
SPANS = {name: slice(end - size, end) for (name, size), end in zip(SIZES.items(), _ENDS, strict=True)}
DIMENSIONS = _ENDS[-1]
PITCH, SIZE, LENGTH = (SPANS[name].start for name in ("pitch", "size", "length"))


class Measured(Mapping[str, list[float]]):
    """One vowel as a front end measured it. Read as a mapping, it is what a profile stores."""

    __slots__ = ("fingerprint", "vector")

    def __init__(self, vector: np.ndarray, fingerprint: str) -> None:
        self.vector, self.fingerprint = vector, fingerprint

    @property
    def formants(self) -> np.ndarray:
        """Log F1–F3 in the middle."""
        return course(self.vector, "formants")[1]

    def __iter__(self) -> Iterator[str]:
        # Timbre means something else in each network, so it is stored under the network's fingerprint.
        return (f"{name} {self.fingerprint}" if name == "timbre" else name for name in SPANS)

    def __getitem__(self, name: str) -> list[float]:
        return self.vector[SPANS[name.removesuffix(f" {self.fingerprint}")]].tolist()

    def __len__(self) -> int:
        return len(SPANS)


def course(vector: np.ndarray, name: str) -> np.ndarray:
    """A view (points, width) of one measurement in a vector."""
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


CHART = at_points("place")[1, :2]
"""Picks the axes of a vowel chart: log F1 and F2 in the reference voice."""


def view(front_end: FrontEnd, voice: str, style: str, without: Collection[str] = ()) -> np.ndarray:
    """The features (features, DIMENSIONS) that one expert looks at, as combinations of a vector."""
    if front_end != "full":
        return at_points(front_end)[1, :4]
    leading = at_points("formants" if voice == "adult" else "bands")
    points = np.concatenate([leading, at_points("place"), at_points("timbre")], axis=1)
    if style == "spoken":
        features = np.concatenate([*points, np.eye(DIMENSIONS)[[PITCH, SIZE, LENGTH]]])
    else:
        # A held vowel's length and pitch are whatever the speaker likes; only a diphthong's glide is kept.
        glides = [each[-1] - each[0] for each in (at_points("place")[:, :2], at_points("timbre"))]
        features = np.concatenate(
            [np.tensordot([0.3, 0.5, 0.2], points, 1), *glides, np.eye(DIMENSIONS)[[SIZE]]]
        )
    for name in without:
        features = features[~features[:, SPANS[name]].any(axis=1)]
    return features
