"""Where a sound lies on a language's vowel map. The place depends on no target and no verdict.

The axes are log F1 and F2 in an average man's voice, so a distance of 0.25 is about 28%.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vowelscope.learning.measurements import LENGTH, POINTS, SIZE, as_vector, course
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Measurements
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.vowel_set import size_at
from vowelscope.realtime.records import FrameRecord

Hertz = tuple[float, float]

_PULL = 0.85
"""The share of a place that comes from what the recogniser hears. The rest is the measured F1 and F2."""
_TEMPERATURE = 2.0
"""Softens the recogniser's probabilities, so that the place moves before the name changes."""
_POINT_WEIGHTS = np.array([0.4, 0.6, 0.0])
"""Of a vowel's start, middle and end. A following consonant pulls at the end."""
_AGE_LEEWAY = 0.15
"""How far a voice's log size may lie from its age's. More would let size explain a wrong vowel away."""
_ANY_SIZE = (math.log(0.82), math.log(1.65))
"""From a large man to a toddler, when the age isn't known."""


@dataclass(frozen=True)
class Sound:
    place: np.ndarray
    formants: np.ndarray
    """Log F1 and F2 as measured, divided by the voice's size."""
    probabilities: np.ndarray
    """Of each vowel, softened."""
    travel: np.ndarray | None = None
    """How its formants moved. None while the vowel is still going on."""
    seconds: float = math.inf


class VowelMap:
    """`homes` (k, 2) are the vowels' places, and `courses` (k, 3, 2) their starts, middles and ends.

    F1 and F2 alone misname half the vowels in children's words. So a sound is drawn toward the homes of the
    vowels that the frozen recogniser hears in it, by their probabilities.
    """

    def __init__(self, model: Model, age: float | None = None) -> None:
        self._model, self._listener = model, Speaker(model)
        usual = math.log(size_at(age or 0))
        self._sizes = _ANY_SIZE if age is None else (usual - _AGE_LEEWAY, usual + _AGE_LEEWAY)
        vowels = model.vowel_set.vowels
        ends = np.log([(vowel.formants[:2], (vowel.glide or vowel.formants)[:2]) for vowel in vowels])
        careful = np.linspace(ends[:, 0], ends[:, 1], len(POINTS), axis=1)
        spoken = np.array([course(mean, "peaks")[:, :2] - mean[SIZE] for mean in model.means])
        self.courses = (careful + spoken) / 2
        self.homes = _POINT_WEIGHTS @ self.courses

    def scaled(self, hertz: Sequence[Sequence[float]] | Sequence[float], size: float) -> np.ndarray:
        """Formants in a voice of this size, on the map's axes."""
        return np.log(hertz) - min(max(math.log(size), self._sizes[0]), self._sizes[1])

    def finished(self, measurements: Measurements) -> Sound:
        return self.readings(measurements)[0]

    def readings(self, measurements: Measurements) -> list[Sound]:
        """One sound, or the two likeliest for a vowel of which an older network measured only a part."""
        model = self._model
        vector = as_vector(measurements, model.fingerprint)
        if np.isfinite(vector).all():
            return [self._of_vector(vector)]
        known = np.isfinite(vector)
        covariance = model.covariance[np.ix_(known, known)] + 1e-3 * np.eye(known.sum())
        offsets = (vector - model.means)[:, known]
        likeliest = np.vecdot(offsets, np.linalg.solve(covariance, offsets.T).T).argsort()[:2]
        return [self._of_vector(model.completed(measurements, int(label))) for label in likeliest]

    def going_on(self, frames: Sequence[FrameRecord]) -> Sound | None:
        """The sound of the latest frames, if they end in a vowel."""
        vowels = [frame for frame in frames if frame.chances and frame.f1 and frame.f2 and frame.size]
        if not vowels or vowels[-1] is not frames[-1]:
            return None
        table = np.array([[each.f1, each.f2, each.size, *(each.chances or {}).values()] for each in vowels])
        mean = table.mean(axis=0)
        return self._placed(self.scaled(mean[:2], mean[2]), mean[3:])

    def _of_vector(self, vector: np.ndarray) -> Sound:
        points = self.scaled(np.exp(course(vector, "peaks")[:, :2]), math.exp(vector[SIZE]))
        probabilities = self._listener.decide(vector).chances
        return self._placed(
            _POINT_WEIGHTS @ points, probabilities, points[-1] - points[0], math.exp(vector[LENGTH])
        )

    def _placed(
        self,
        formants: np.ndarray,
        probabilities: np.ndarray,
        travel: np.ndarray | None = None,
        seconds: float = math.inf,
    ) -> Sound:
        softened = (probabilities + 1e-12) ** (1 / _TEMPERATURE)
        softened /= softened.sum()
        place = _PULL * softened @ self.homes + (1 - _PULL) * formants
        return Sound(place, formants, softened, travel, seconds)


def in_hertz(place: np.ndarray) -> Hertz:
    f1, f2 = np.exp(place).round(1).tolist()
    return f1, f2
