"""A vowel's frames to the measurements that the learners see."""

import math
from collections.abc import Iterable

import numpy as np

from vowelscope.features.frames import BANDS, LEVEL, MEASURED, PEAKS
from vowelscope.features.network import FORMANTS, PITCH, PLACE, SIZE, TIMBRE, VOWEL
from vowelscope.features.spectrum import FRAME_SECONDS, SILENCE_DB
from vowelscope.learning.measurements import POINTS, SPANS, Measured
from vowelscope.learning.probability import sigmoid

_POINTS = np.array(POINTS)[:, None]
_POINT_WIDTH = 0.09
"""The standard deviation of the window around each point, as a share of the vowel."""
_PEAK_WIDTH, _NARROWEST_FRAMES = 0.05, 0.7
"""A narrower window for F1–F3, which users read as the values at that moment; and its least width."""
_LEAST_MEASURED = 0.3
"""The share of that window in which the spectrum must show a formant."""
_FORMANT_NAMES = ("f1", "f2", "f3")


def vectors_of(courses: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """Many vowels' mean rows at each point (vowels, points, columns), as the learners' vectors."""
    parts = {
        "formants": courses[:, :, FORMANTS],
        "place": courses[:, :, PLACE],
        "bands": courses[:, :, BANDS],
        "timbre": courses[:, :, TIMBRE],
        "pitch": courses[:, 1, PITCH],
        "size": (courses[:, 1, SIZE] + courses[:, 2, SIZE]) / 2,
        "length": np.log(seconds),
        "peaks": courses[:, :, PEAKS],
    }
    return np.concatenate([parts[name].reshape(len(courses), -1) for name in SPANS], axis=1)


def measure(rows: np.ndarray, fingerprint: str) -> tuple[Measured, str | None]:
    """A vowel's measurements, and the formants that the spectrum didn't show at some point.

    Each frame is weighted by its probability of being in a vowel. Silent ones are left out.
    """
    seconds, rows = len(rows) * FRAME_SECONDS, rows[rows[:, LEVEL] > SILENCE_DB]
    # The wide windows are placed by the frames' middles, and the narrow ones by their times.
    offsets = (np.arange(len(rows)) + np.array([0.5, 0])[:, None, None]) / len(rows) - _POINTS
    widths = np.array([_POINT_WIDTH, max(_PEAK_WIDTH, _NARROWEST_FRAMES / len(rows))])[:, None, None]
    weights = np.exp(-0.5 * (offsets / widths) ** 2) * (sigmoid(rows[:, VOWEL]) + 1e-13) ** 2
    wide, narrow = weights / weights.sum(axis=2, keepdims=True)
    course, shares = wide @ rows, narrow @ rows[:, MEASURED]
    # An estimate among measured frames would pull them toward the vowel's usual values.
    peaks = narrow @ (rows[:, PEAKS] * rows[:, MEASURED]) / np.maximum(shares, _LEAST_MEASURED)
    course[:, PEAKS] = np.where(shares > _LEAST_MEASURED, peaks, course[:, FORMANTS])
    # Rounded as a profile stores it, so that a speaker rebuilt from one is the same speaker.
    measured = Measured(vectors_of(course[None], np.array([seconds]))[0].round(4), fingerprint)
    return measured, estimated_formants((shares > _LEAST_MEASURED).all(axis=0).tolist())


def estimated_formants(measured: Iterable[float]) -> str | None:
    """As a record names them: "f1", or "f1 f3"."""
    return " ".join(name for name, told in zip(_FORMANT_NAMES, measured, strict=True) if not told) or None


def hertz(logarithm: float) -> float:
    return round(math.exp(logarithm), 1)
