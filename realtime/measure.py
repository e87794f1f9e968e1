"""A vowel's frames to the measurements that the learners see."""

import math
from functools import lru_cache

import numpy as np

from vowelscope.features.frames import BANDS
from vowelscope.features.network import FORMANTS, PITCH, PLACE, SIZE, TIMBRE, VOWEL, Network, built_in_network
from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.learning.measurements import POINTS, timbre_name
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Measurements

_POINTS = np.array(POINTS)[:, None]


@lru_cache(maxsize=8)
def network_of(model: Model) -> Network:
    """A model goes with the network that measured its training vowels."""
    return built_in_network() if model.network is None else Network(model.network)


def vowel_chance(rows: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-rows[:, VOWEL].clip(-30, 30)))


def course_of(rows: np.ndarray) -> np.ndarray:
    """The mean row around each of `POINTS`; frames that are hardly a vowel hardly count."""
    progress = (np.arange(len(rows)) + 0.5) / len(rows)
    weights = np.exp(-0.5 * ((progress - _POINTS) / 0.09) ** 2) * vowel_chance(rows) ** 2
    return weights @ rows / weights.sum(axis=1, keepdims=True)


def parts_of(courses: np.ndarray, seconds: np.ndarray) -> dict[str, np.ndarray]:
    """The named parts of many vowels' courses (vowels, points, columns), a row for each vowel."""
    count = len(courses)
    return {
        "formants": courses[:, :, FORMANTS].reshape(count, -1),
        "place": courses[:, :, PLACE].reshape(count, -1),
        "bands": courses[:, :, BANDS].reshape(count, -1),
        "timbre": courses[:, :, TIMBRE].reshape(count, -1),
        "pitch": courses[:, 1, PITCH, None],
        "size": courses[:, 1:, SIZE].mean(axis=1, keepdims=True),
        "length": np.log(seconds)[:, None],
    }


def measure(rows: np.ndarray, fingerprint: str) -> Measurements:
    parts = parts_of(course_of(rows)[None], np.array([len(rows) * FRAME_SECONDS]))
    parts[timbre_name(fingerprint)] = parts.pop("timbre")
    return {name: part[0].round(4).tolist() for name, part in parts.items()}


def hertz(logarithm: float) -> float:
    return round(math.exp(logarithm), 1)
