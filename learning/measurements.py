"""How a vowel's named measurements lie in one vector, and which of them each front end looks at."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from vowelscope.learning.observation import Measurements

FrontEnd = Literal["full", "formants", "bands"]
POINTS = (0.2, 0.5, 0.8)
"""Where in a vowel its course is measured."""

# All but the timbre are natural logarithms. Those with a course hold their values point after point.
_COURSES = {"formants": 3, "place": 3, "bands": 10, "timbre": 6}
SIZES = {name: len(POINTS) * width for name, width in _COURSES.items()} | {"pitch": 1, "size": 1, "length": 1}
_ENDS = np.cumsum(list(SIZES.values())).tolist()
SPANS = {name: slice(end - size, end) for (name, size), end in zip(SIZES.items(), _ENDS, strict=True)}
DIMENSIONS = _ENDS[-1]
PITCH, SIZE, LENGTH = (SPANS[name].start for name in ("pitch", "size", "length"))


def timbre_name(fingerprint: str) -> str:
    """Timbre means something else in each network, so it is stored under the network's fingerprint."""
    return f"timbre {fingerprint}"


def as_vector(measurements: Mapping[str, Sequence[float]], fingerprint: str | None = None) -> np.ndarray:
    """NaN stands for what is missing. With a `fingerprint`, another network's timbre is missing too."""
    vector = np.full(DIMENSIONS, np.nan)
    for name, values in measurements.items():
        kind, _, source = name.partition(" ")
        if SIZES.get(kind) == len(values) and (fingerprint is None or source in ("", fingerprint)):
            vector[SPANS[kind]] = values
    return vector


def at_points(name: str) -> np.ndarray:
    """Rows (points, width, DIMENSIONS) that pick a measurement's course out of a vector."""
    return np.eye(DIMENSIONS)[SPANS[name]].reshape(len(POINTS), -1, DIMENSIONS)


CHART = at_points("place")[1, :2]
"""Picks the axes of a vowel chart: log F1 and F2 in the reference voice."""


def view(front_end: FrontEnd, voice: str, style: str, timbre: bool = True) -> np.ndarray:
    """The features (features, DIMENSIONS) that one expert looks at, as combinations of a vector."""
    if front_end != "full":
        return at_points(front_end)[1, :4]
    names = ["formants" if voice == "adult" else "bands", "place"] + (["timbre"] if timbre else [])
    course = np.concatenate([at_points(name) for name in names], axis=1)
    if style == "spoken":
        return np.concatenate([*course, np.eye(DIMENSIONS)[[PITCH, SIZE, LENGTH]]])
    # A held vowel's length and pitch are whatever the speaker likes; only a diphthong's glide is kept.
    glide = at_points("place")[-1, :2] - at_points("place")[0, :2]
    return np.concatenate([np.tensordot([0.4, 0.5, 0.1], course, 1), glide, np.eye(DIMENSIONS)[[SIZE]]])


def vectors(measured: Sequence[Measurements], front_end: FrontEnd) -> np.ndarray:
    """Vowels (vowels, features) as a front end sees them."""
    table = np.array([as_vector(each) for each in measured])
    return table if front_end == "full" else table @ view(front_end, "adult", "held").T
