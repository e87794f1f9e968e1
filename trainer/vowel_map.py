"""Where a sound lies on a language's vowel map. The place depends on no target and no verdict.

The axes are log F1 and F2 in an average man's voice, so a distance of 0.25 is about 28%.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vowelscope.learning.measurements import LENGTH, POINTS, SIZE, as_vector, course
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Measurements
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.vowel_set import size_at
from vowelscope.realtime.records import FrameRecord

Hertz = tuple[float, float]

_PULL = 0.85
"""The weight of the recogniser's probabilities in a place. The rest goes to the measured F1 and F2."""
_QUICK_AND_CAREFUL = (0.25, 0.42)
"""Seconds. A quick vowel in a word can't reach its target (Lindblom 1963), and a careful one has to."""
_TEMPERATURE = 2.0
"""Softens the recogniser's probabilities, so that the place moves before the name changes."""
_EMPTY_CENTRE = 0.25
"""In log frequency. A language with no vowel this near to the map's centre has no central one."""
_POINT_WEIGHTS = np.array([0.4, 0.6, 0.0])
"""Of a vowel's start, middle and end. A following consonant pulls at the end."""
_PLAUSIBLE = 0.03
"""A vowel with this share of the likeliest one's probability may be what an old model was."""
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
    course: np.ndarray | None = None
    """Its formants at its start, middle and end. None while the vowel is still going on."""
    seconds: float = math.inf

    @property
    def care(self) -> float:
        return _care(self.seconds)


class VowelMap:
    """`homes` (k, 2) are the vowels' places, and `courses` (k, 3, 2) their starts, middles and ends.

    F1 and F2 alone misname half the vowels in children's words. So a sound's place is mostly the mean of the
    homes, weighted by the recogniser's probabilities. That would hide a centralised vowel in a language with
    no central one. There a careful vowel is moved toward the centre, until it is as near to it as its
    formants are.
    """

    def __init__(self, model: Model, age: float | None = None) -> None:
        self._model, self._speaker = model, Speaker(model)
        usual = math.log(size_at(age or 0))
        self._sizes = _ANY_SIZE if age is None else (usual - _AGE_LEEWAY, usual + _AGE_LEEWAY)
        vowels = model.vowel_set.vowels
        ends = np.log([(vowel.formants[:2], (vowel.glide or vowel.formants)[:2]) for vowel in vowels])
        careful = np.linspace(ends[:, 0], ends[:, 1], len(POINTS), axis=1)
        spoken = np.array([course(mean, "peaks")[:, :2] - mean[SIZE] for mean in model.means])
        self.courses = (careful + spoken) / 2
        self.homes = _POINT_WEIGHTS @ self.courses
        steady = [vowel.glide is None for vowel in vowels]
        self.centre = self.homes[steady if any(steady) else slice(None)].mean(axis=0)
        # Where a language has central vowels, the recogniser hears a centralised one as those.
        self._emptiness = min(1, np.linalg.norm(self.homes - self.centre, axis=1).min() / _EMPTY_CENTRE)

    def scaled(self, hertz: ArrayLike, size: float) -> np.ndarray:
        """Formants in a voice of this size, on the map's axes."""
        return np.log(hertz) - min(max(math.log(size), self._sizes[0]), self._sizes[1])

    def finished(self, measurements: Measurements) -> Sound:
        return self.readings(measurements)[0]

    def readings(self, measurements: Measurements) -> list[Sound]:
        """One sound. If an older network measured it, one for each vowel that its formants allow."""
        model = self._model
        vector = as_vector(measurements, model.fingerprint)
        if np.isfinite(vector).all():
            return [self._of_vector(vector, self._speaker.decide(vector).probabilities)]
        if "peaks" not in measurements and "formants" in measurements:
            measurements = {**measurements, "peaks": measurements["formants"]}
        vector = model.completed(measurements, 0)
        by_formants = Speaker(model.with_front_end("formants")).decide(vector).probabilities
        likely = (-by_formants).argsort()[: np.count_nonzero(by_formants > _PLAUSIBLE * by_formants.max())]
        return [self._of_vector(vector, certain) for certain in np.eye(len(by_formants))[likely]]

    def going_on(self, frames: Sequence[FrameRecord]) -> Sound | None:
        """The sound of the latest frames, if they end in a vowel."""
        vowels = [frame for frame in frames if frame.chances and frame.f1 and frame.f2 and frame.size]
        if not vowels or vowels[-1] is not frames[-1]:
            return None
        table = np.array([[each.f1, each.f2, each.size, *(each.chances or {}).values()] for each in vowels])
        mean = table.mean(axis=0)
        return self._placed(self.scaled(mean[:2], mean[2]), mean[3:])

    def _of_vector(self, vector: np.ndarray, probabilities: np.ndarray) -> Sound:
        points = self.scaled(np.exp(course(vector, "peaks")[:, :2]), math.exp(vector[SIZE]))
        return self._placed(_POINT_WEIGHTS @ points, probabilities, points, math.exp(vector[LENGTH]))

    def _placed(
        self,
        formants: np.ndarray,
        probabilities: np.ndarray,
        points: np.ndarray | None = None,
        seconds: float = math.inf,
    ) -> Sound:
        softened = (probabilities + 1e-12) ** (1 / _TEMPERATURE)
        softened /= softened.sum()
        place = _PULL * softened @ self.homes + (1 - _PULL) * formants
        # Along whichever axis is farther, since a fronted /u/ that is still close isn't centralised.
        measured, drawn = (np.abs(each - self.centre).max() + 1e-9 for each in (formants, place))
        place += _care(seconds) * self._emptiness * max(0, 1 - measured / drawn) * (self.centre - place)
        return Sound(place, formants, softened, points, seconds)


def _care(seconds: float) -> float:
    """From 0 for a quick vowel to 1 for a careful one."""
    return float(np.interp(seconds, _QUICK_AND_CAREFUL, (0, 1)))


def in_hertz(place: np.ndarray) -> Hertz:
    f1, f2 = np.exp(place).round(1).tolist()
    return f1, f2
