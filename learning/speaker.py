"""A model as it adapts to one person."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from vowelscope.learning.adaptation import Adaptation, Takes
from vowelscope.learning.guard_zone import squared_radius
from vowelscope.learning.length import by_length
from vowelscope.learning.measurements import CHART, DIMENSIONS, LENGTH, SIZE, Voice, child_probability, course
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation
from vowelscope.learning.variation import speaker_space
from vowelscope.learning.voice import VoiceSize

VoiceChoice = Literal["auto", "adult", "child"]

MEMORY = 40
"""The latest takes that are kept of each vowel, taught and untaught apart. It bounds time and storage."""
_FADING = 0.85
"""An untaught take's weight falls by this factor with each later one of its vowel, so the latest seven lead.
"""
_TAUGHT_WEIGHT = 5
"""Of a take that a person has labelled, against 1 for the newest that the recogniser has."""
_CAREFUL = math.log(0.2), math.log(0.36)
"""Log seconds.

A vowel shorter than the first is shaped mostly by its word, and has no weight. One longer than the second has
all of it.
"""
_STALE_SHARE = 0.05
"""The vowels are estimated again once this share of the takes is new, which bounds the time for each."""


@dataclass(frozen=True)
class Decision:
    probabilities: np.ndarray
    label: int
    voice: Voice
    distance: float
    """The squared Mahalanobis distance from the strangers' vowel, per dimension: about 1 if it is typical."""

    @property
    def confidence(self) -> float:
        return float(self.probabilities[self.label])


class _Take(NamedTuple):
    vector: np.ndarray
    label: int
    taught: bool
    number: int
    """Its place among all the takes that were heard."""


class Speaker:
    """A model as adapted to one person: whoever mostly speaks. Other voices are named, but teach nothing.

    It depends on the model and the observations alone, so a profile need only keep the observations.

    model: from `load_model`.
    observations: to start from, oldest first.

    >>> speaker = Speaker(load_model("es"))
    >>> with AudioFile("recordings/synthetic-es.flac") as audio:
    ...     records = list(records_of(audio, Recognizer(speaker, audio.rate)))
    >>> 0.9 < speaker.size < 1.1  # a man's voice
    True
    """

    def __init__(self, model: Model, observations: Iterable[Observation] = ()) -> None:
        self.model, self._heard = model, 0
        self.start_over(observations)

    def start_over(self, observations: Iterable[Observation]) -> None:
        """Forgets all but these."""
        self._forget()
        self.learn(*observations)

    @property
    def size(self) -> float | None:
        """Of the voice, once it has said something."""
        return math.exp(self._size.log_size) if self._size.log_size else None

    def _forget(self) -> None:
        self._size = VoiceSize[_Take]()
        self._memory: dict[tuple[int, bool], deque[_Take]] = {}
        self._settled: list[tuple[_Take, int]] = []
        self._adaptations: dict[Voice, Adaptation] = {}
        self._fresh = 0

    def decide(
        self, vector: np.ndarray, voice: VoiceChoice = "auto", long_from: float = math.inf
    ) -> Decision:
        """Names a finished vowel. `long_from` is the `Tempo`'s. It changes nothing."""
        vectors = vector[None]
        child = self._child(vectors, voice)
        strangers = self.model.probabilities(vectors, child)
        qualities = self._revised(strangers, vectors, voice)
        probabilities = by_length(qualities, vectors[:, LENGTH], self.model.vowel_set, long_from)[0]
        whose: Voice = "child" if child[0] > 0.5 else "adult"
        distance = self.model.distance(vector, whose, int(strangers.argmax()))
        return Decision(probabilities, int(probabilities.argmax()), whose, distance)

    def guess(self, vectors: np.ndarray, voice: VoiceChoice = "auto") -> np.ndarray:
        """The probabilities (n, k) of vowels that are still going on, so that their course is unknown."""
        strangers = self.model.probabilities(vectors, self._child(vectors, voice), finished=False)
        qualities = self._revised(strangers, vectors, voice)
        return by_length(qualities, vectors[:, LENGTH], self.model.vowel_set, finished=False)

    def admits(self, vector: np.ndarray, label: int, voice: VoiceChoice = "auto") -> bool:
        """Whether it lies in that vowel's guard zone. Another voice has the strangers' zones."""
        if self._size.is_another(vector[SIZE]):
            return self._stranger.admits(vector, label, self._voice_of(vector[SIZE], voice))
        return self.adaptation(voice).admits(vector, label)

    def learn(self, *observations: Observation) -> bool:
        """Remembers the vowels, without asking the guard zones. Returns False if they are another voice's."""
        learned = False
        for observation in observations:
            label = self.model.labels.index(observation.vowel)
            vector = self.model.completed(observation.measurements, label)
            takes = [_Take(vector, label, observation.taught, self._heard)]
            self._heard += 1
            if not observation.taught and self._size.is_another(size := vector[SIZE]):
                if not (takes := self._size.note_visitor(size, takes[0])):
                    continue
                self._forget()
            for take in takes:
                self._remember(take)
            learned = True
        kept = sum(map(len, self._memory.values()))
        urgent = len(observations) > 1 or any(each.taught for each in observations)
        if self._fresh and (urgent or self._fresh >= _STALE_SHARE * kept):
            aged = ((take, age) for some in self._memory.values() for age, take in enumerate(some))
            self._settled = sorted(aged, key=lambda each: -each[0].number)
            self._adaptations, self._fresh = {}, 0
        return learned

    def adaptation(self, voice: VoiceChoice = "auto") -> Adaptation:
        """The speaker's own vowels."""
        voice = self._voice_of(self._size.log_size, voice)
        if voice not in self._adaptations:
            space = speaker_space(self.model.front_end, voice)
            self._adaptations[voice] = Adaptation(space, self.model.means, self._takes(voice))
        return self._adaptations[voice]

    def zones(
        self, voice: VoiceChoice = "auto", share: float = 0.95
    ) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Each vowel's centre (F1, F2) and an outline (n, 2) of its guard zone, in Hz.

        A zone has a dozen dimensions or more, and its whole projection would cover the chart. So the outline
        holds this `share` of the takes that the zone expects.
        """
        own = self.adaptation(voice)
        to_chart = self.model.chart_map(own.space.projection)
        moved = own.means - self.model.means @ own.space.projection
        centres = self.model.means @ CHART.T + moved @ to_chart + self._size.log_size
        angles, radius = np.linspace(0, math.tau, 65), math.sqrt(squared_radius(share, 2))
        circle = radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)
        spreads = (to_chart.T * own.zone_variances[:, None]) @ to_chart + 1e-8 * np.eye(2)
        return {
            label: (np.exp(centre), np.exp(centre + circle @ np.linalg.cholesky(spread).T))
            for label, centre, spread in zip(self.model.labels, centres, spreads, strict=True)
        }

    def representatives(self, voice: VoiceChoice = "auto") -> list[tuple[str, float, float]]:
        """The takes that the consistent subset has chosen: each one's vowel, and its F1 and F2 in Hz."""
        own = self.adaptation(voice)
        if not own.matcher:
            return []
        chosen = own.matcher.representatives
        vectors = [self._settled[index][0].vector for index in own.admitted[chosen]]
        return [
            (self.model.labels[label], *np.exp(course(vector, "peaks")[1, :2]).round(1).tolist())
            for label, vector in zip(own.matcher.labels[chosen], vectors, strict=True)
        ]

    def _remember(self, take: _Take) -> None:
        self._size.note(take.vector[SIZE], take.label, take.taught)
        if take.taught or take.vector[LENGTH] > _CAREFUL[0]:  # Of a shorter one, only the size is used.
            self._memory.setdefault((take.label, take.taught), deque(maxlen=MEMORY)).appendleft(take)
            self._fresh += 1

    def _takes(self, voice: Voice) -> Takes:
        """An untaught take's first label is dropped here, so that it can be found to be another vowel."""
        vectors = np.reshape([take.vector for take, _ in self._settled], (-1, DIMENSIONS))
        rows = [(take.label, take.taught, age) for take, age in self._settled]
        labels, taught, ages = np.array(rows, int).reshape(-1, 3).T
        probabilities = np.eye(len(self.model.labels))[labels]
        if len(untaught := vectors[taught == 0]):
            child = np.full(len(untaught), float(voice == "child"))
            probabilities[taught == 0] = self.model.probabilities(untaught, child)
        weights = np.where(taught, _TAUGHT_WEIGHT, _FADING**ages * _care(vectors))
        return Takes(vectors, probabilities, taught == 1, weights)

    def _revised(self, strangers: np.ndarray, vectors: np.ndarray, voice: VoiceChoice) -> np.ndarray:
        if not self._settled:
            return strangers
        care = _care(vectors) * ~self._size.is_another(vectors[:, SIZE])
        return self.adaptation(voice).revised(strangers, vectors, care)

    @cached_property
    def _stranger(self) -> "Speaker":
        return Speaker(self.model)

    def _voice_of(self, log_size: float, choice: VoiceChoice) -> Voice:
        if choice != "auto":
            return choice
        return "child" if log_size > math.log(self.model.settings.child_size) else "adult"

    def _child(self, vectors: np.ndarray, voice: VoiceChoice) -> np.ndarray:
        if voice != "auto":
            return np.full(len(vectors), float(voice == "child"))
        return child_probability(self._size.steadied(vectors[:, SIZE]), self.model.settings.child_size)


def _care(vectors: np.ndarray) -> np.ndarray:
    return np.interp(vectors[:, LENGTH], _CAREFUL, (0, 1))
