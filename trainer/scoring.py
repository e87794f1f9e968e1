"""Judges an attempt against the language's targets, which never adapt to the child's own vowels."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import median
from typing import Literal

import numpy as np

from vowelscope.learning.measurements import POINTS, SIZE, SPANS
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Measurements
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.records import FrameRecord, VowelRecord

DEFAULT_TOLERANCE = 1.0
TOLERANCE_RANGE = (0.6, 1.6)
Advice = Literal["open", "close", "front", "back", "again"]

# Formants over a man's by age, from Lee, Potamianos & Narayanan 1999; from 16, between men and women.
_SIZE_BY_AGE = {2: 1.55, 5: 1.42, 8: 1.33, 10: 1.27, 12: 1.2, 16: 1.08}
_AGE_LEEWAY = 0.15
_ANY_SIZE = (math.log(0.82), math.log(1.65))
_AGE_WORTH = 0.5
_SIZES_KEPT = 200
_SIZE_POWERS = np.array([1.05, 1.05, 0.9])

# Distances are in natural-log units of F1 and F2: 0.25 is about 28%.
_RADIUS = 0.25
_INWARD_SHARE, _LEAST_REACH = 0.42, 0.14
_OUTWARD_STRETCH = 1.5
_LEAST_ODDS = 0.3
_SHORTEST = 0.08
_MISS = 0.49
_HEART = np.array([0.4, 0.6, 0.0])


@dataclass(frozen=True)
class Verdict:
    target: str
    heard: bool
    """False for "didn't hear that", which is neither a hit nor a miss."""
    hit: bool = False
    closeness: float = 0.0
    """From 0 to 1; a hit has at least 0.5."""
    distance: float | None = None
    """1 is the target's edge at the default tolerance."""
    nearest: str | None = None
    advice: Advice | None = "again"
    f1: float | None = None
    f2: float | None = None


class Scorer:
    """A hit lies near the target, and the frozen model must not clearly hear another vowel in it.

    All that is fitted to the child is one bounded voice-size factor: from `age`, and from the `sizes`
    of earlier attempts. `accepted` holds attempts that the therapist made the child's own targets.
    """

    def __init__(
        self,
        model: Model,
        age: float | None = None,
        tolerance: float = DEFAULT_TOLERANCE,
        sizes: Iterable[float] = (),
        accepted: Mapping[str, Measurements] | None = None,
    ) -> None:
        self._model, self._listener, self._tolerance = model, Speaker(model), tolerance
        ages, typical = zip(*_SIZE_BY_AGE.items(), strict=True)
        self._prior = None if age is None else math.log(np.interp(age, ages, typical))
        self._log_sizes = deque(map(math.log, sizes), maxlen=_SIZES_KEPT)
        self._accepted = dict(accepted or {})
        self._targets = dict(zip(model.labels, map(_heart, model.means), strict=True))
        self._centre = np.mean(list(self._targets.values()), axis=0)

    @property
    def size(self) -> float:
        return math.exp(self._log_size())

    def hear(self, record: VowelRecord) -> None:
        """Refines the voice-size factor."""
        if record.vowel and record.size:
            self._log_sizes.append(math.log(record.size))

    def place(self, f1: float, f2: float) -> tuple[float, float]:
        """Formants in this voice as they would be in the reference man's."""
        first, second = np.array([f1, f2]) / self.size ** _SIZE_POWERS[:2]
        return float(first), float(second)

    def targets(self) -> dict[str, tuple[float, float, float]]:
        """Each target's F1 and F2 in the reference voice, and its radius in log frequency."""
        places = {label: np.exp(self._goals(label, self._log_size())[-1][0]) for label in self._targets}
        return {
            label: (float(f1), float(f2), _RADIUS * self._tolerance) for label, (f1, f2) in places.items()
        }

    def near(self, frame: FrameRecord, target: str) -> float:
        """One frame's closeness, for live feedback: 0.5 or more if it is near and sounds like the target."""
        if not (frame.vowel and frame.f1 and frame.f2):
            return 0.0
        log_size = self._log_size(frame.size)
        position = np.log([frame.f1, frame.f2]) - log_size * _SIZE_POWERS[:2]
        return max(
            min(self._closeness(self._distance(position, goal)), 1 if frame.vowel == sounds_like else _MISS)
            for goal, sounds_like in self._goals(target, log_size)
        )

    def score(self, record: VowelRecord, target: str) -> Verdict:
        """Changes nothing, and doesn't depend on what a recogniser has adapted to."""
        if not (record.is_speech and record.end - record.start >= _SHORTEST):
            return Verdict(target, heard=False)
        log_size = self._log_size(record.size)
        vector = self._in_this_voice(record.measurements, target, log_size)
        position, chances = _heart(vector), self._listener.decide(vector).chances
        odds = dict(zip(self._model.labels, chances / chances.max(), strict=True))
        goals = [
            (self._distance(position, goal), odds[sounds_like] >= _LEAST_ODDS / self._tolerance**2, goal)
            for goal, sounds_like in self._goals(target, log_size)
        ]
        hit = any(distance <= self._tolerance and plausible for distance, plausible, _ in goals)
        distance, _, goal = min(goals, key=lambda each: each[0])
        closeness = self._closeness(distance) if hit else min(self._closeness(distance), _MISS)
        f1, f2 = np.exp(position).round(1).tolist()
        nearest = target if hit else self._model.labels[chances.argmax()]
        advice = None if hit else _advice(goal - position)
        return Verdict(target, True, hit, round(closeness, 3), round(distance, 3), nearest, advice, f1, f2)

    def _log_size(self, this_attempt: float | None = None) -> float:
        heard = [*self._log_sizes, *([math.log(this_attempt)] if this_attempt else [])]
        if not heard:
            return self._prior or 0.0
        if self._prior is None:
            return min(max(median(heard), _ANY_SIZE[0]), _ANY_SIZE[1])
        evidence = (median(heard) - self._prior) * len(heard) / (len(heard) + _AGE_WORTH)
        return self._prior + min(max(evidence, -_AGE_LEEWAY), _AGE_LEEWAY)

    def _in_this_voice(self, measurements: Measurements, target: str, log_size: float) -> np.ndarray:
        """The attempt's vector, placed by the one factor instead of the front end's guess for this vowel."""
        vector = self._model.completed(measurements, self._model.labels.index(target))
        vector[SPANS["place"]] = vector[SPANS["formants"]] - log_size * np.tile(_SIZE_POWERS, len(POINTS))
        vector[SIZE] = log_size
        return vector

    def _goals(self, target: str, log_size: float) -> list[tuple[np.ndarray, str]]:
        """Where the target lies and what it sounds like: the language's, then the child's own if any."""
        goals = [(self._targets[target], target)]
        if target in self._accepted:
            vector = self._in_this_voice(self._accepted[target], target, log_size)
            goals.append((_heart(vector), self._model.labels[self._listener.decide(vector).label]))
        return goals

    def _distance(self, position: np.ndarray, goal: np.ndarray) -> float:
        """Deaf children's vowels drift toward the centre, so a target reaches less far in than out."""
        offset, inward = position - goal, self._centre - goal
        offset = np.where(offset * inward < 0, offset / _OUTWARD_STRETCH, offset)
        depth = float(np.linalg.norm(inward)) + 1e-9
        along = max(offset @ inward / depth, 0)
        across = math.sqrt(max(offset @ offset - along**2, 0))
        return math.hypot(along / min(max(_INWARD_SHARE * depth, _LEAST_REACH), _RADIUS), across / _RADIUS)

    def _closeness(self, distance: float) -> float:
        return 0.5 ** ((distance / self._tolerance) ** 2)


def _heart(vector: np.ndarray) -> np.ndarray:
    """Log F1 and F2 in the reference voice, before a following consonant pulls at them."""
    return _HEART @ vector[SPANS["place"]].reshape(len(POINTS), 3)[:, :2]


def _advice(needed: np.ndarray) -> Advice:
    """F1 rises as the jaw opens, and F2 as the tongue moves forward."""
    opening, fronting = needed
    if max(abs(opening), abs(fronting)) < 0.05:
        return "again"
    if abs(opening) > abs(fronting):
        return "open" if opening > 0 else "close"
    return "front" if fronting > 0 else "back"
