"""A model as it adapts to one person."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from typing import Literal

import numpy as np

from vowelscope.learning.expert import MEMORY, Example, Expert
from vowelscope.learning.measurements import CHART, LENGTH, SIZE, SPANS
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation

VoiceChoice = Literal["auto", "adult", "child"]

_CHILD_SIZE, _CHILD_DOUBT = math.log(1.215), 0.025
_HELD_LENGTH, _HELD_DOUBT = math.log(0.52), 0.1
_STILL_TRAVEL = 0.05
_MOST_SPOKEN_SHARE = 0.8
_NEGLIGIBLE_SHARE = 0.05
_LEARNING_SHARE = 0.5
_SURE_ENOUGH_TO_LEARN = 0.7
_OTHER_VOICE = 0.15


def child_chance(log_size: np.ndarray) -> np.ndarray:
    """Size comes from the whole spectrum, not from the pitch alone."""
    return 0.5 + 0.5 * np.tanh((log_size - _CHILD_SIZE) / (2 * _CHILD_DOUBT))


def held_chance(log_seconds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh((log_seconds - _HELD_LENGTH) / (2 * _HELD_DOUBT))


def _spoken_share(vector: np.ndarray) -> float:
    """How far length and movement may be trusted: not in a long vowel, nor in one that stands still."""
    place = vector[SPANS["place"]].tolist()
    moving = 1 - 1 / (1 + (math.dist(place[:3], place[-3:]) / _STILL_TRAVEL) ** 4)
    return _MOST_SPOKEN_SHARE * moving * (1 - float(held_chance(vector[LENGTH])))


@dataclass(frozen=True)
class Decision:
    chances: np.ndarray
    label: int
    child: bool
    distance: float
    """The squared Mahalanobis distance from the vowel, per dimension: about 1 for a typical one."""
    teachable: bool
    """Whether it is sure, in this speaker's voice, and inside the vowel's guard zone."""


class Speaker:
    """Depends on the model and the observations alone, so a profile need only keep the observations."""

    def __init__(self, model: Model, observations: Iterable[Observation] = ()) -> None:
        self.model = model
        self.experts = [expert.fresh() for expert in model.experts]
        self._knows_words = any(expert.style == "spoken" for expert in self.experts)
        self._sizes = [deque[float](maxlen=MEMORY) for _ in model.labels]
        self._vowel_sizes: dict[int, float] = {}
        self._log_size = 0.0
        self.learn(*observations)

    def decide(self, vector: np.ndarray, voice: VoiceChoice = "auto") -> Decision:
        """Names a finished vowel. Changes nothing."""
        vectors = vector[None]
        child = self._child(vectors, voice)
        shares = self._shares(child, _spoken_share(vector))
        # What was learned of one voice would only mislead on another.
        is_other_voice = len(self._vowel_sizes) >= 3 and abs(vector[SIZE] - self._log_size) > _OTHER_VOICE
        experts = self.model.experts if is_other_voice else self.experts
        chances = _blend(experts, vectors, shares)[0]
        label = int(chances.argmax())
        leader = experts[shares.argmax()]
        point = leader.points(vector)
        sure = chances[label] >= _SURE_ENOUGH_TO_LEARN and not is_other_voice
        distance = float(leader.guard.distances(point)[0, label]) / len(point)
        return Decision(
            chances, label, bool(child[0] > 0.5), distance, bool(sure and leader.guard.accepts(point, label))
        )

    def guess(self, vectors: np.ndarray, voice: VoiceChoice = "auto") -> np.ndarray:
        """The chances (n, k) of vowels that are still going on, so that their length is unknown."""
        return _blend(self.experts, vectors, self._shares(self._child(vectors, voice), spoken=0))

    def learn(self, *observations: Observation) -> None:
        """Updates the Gaussians, the matchers and what all vowels share, with no guard."""
        lessons: list[list[Example]] = [[] for _ in self.experts]
        for observation in observations:
            label = self.model.labels.index(observation.vowel)
            vector = self.model.completed(observation.measurements, label)
            self._sizes[label].append(vector[SIZE])
            self._vowel_sizes[label] = median(self._sizes[label])
            self._log_size = median(self._vowel_sizes.values())
            child, spoken = self._child(vector[None], "auto")[0], _spoken_share(vector)
            suits = {"child": child, "adult": 1 - child, "held": 1, "spoken": spoken}
            for expert, lesson in zip(self.experts, lessons, strict=True):
                if observation.taught or min(suits[expert.voice], suits[expert.style]) >= _LEARNING_SHARE:
                    lesson.append(Example(vector, label, observation.taught))
        for expert, lesson in zip(self.experts, lessons, strict=True):
            if lesson:
                expert.learn(lesson)

    def zones(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Each vowel's centre (F1, F2) and the outline (n, 2) of its guard zone's shadow, in Hz."""
        voice = "child" if self._log_size > _CHILD_SIZE else "adult"
        expert = next(each for each in self.experts if (each.voice, each.style) == (voice, "held"))
        to_chart = self.model.chart_map(expert)
        moved = expert.guard.means + expert.shift - expert.trained_means
        centres = self.model.means @ CHART.T + moved @ to_chart + self._log_size
        angles = np.linspace(0, math.tau, 65)
        circle = np.stack([np.cos(angles), np.sin(angles)], axis=1) * math.sqrt(expert.guard.outer_bound)
        spreads = to_chart.T @ expert.guard.shrunk_covariances @ to_chart + 1e-8 * np.eye(2)
        return {
            label: (np.exp(centre), np.exp(centre + circle @ np.linalg.cholesky(spread).T))
            for label, centre, spread in zip(self.model.labels, centres, spreads, strict=True)
        }

    def _child(self, vectors: np.ndarray, voice: VoiceChoice) -> np.ndarray:
        if voice != "auto":
            return np.full(len(vectors), float(voice == "child"))
        # One vowel is little evidence, so the earlier ones count too, unless this is another voice.
        trust = len(self._vowel_sizes) / (len(self._vowel_sizes) + 1)
        offsets = self._log_size - vectors[:, SIZE]
        return child_chance(vectors[:, SIZE] + trust * offsets * (np.abs(offsets) < _OTHER_VOICE))

    def _shares(self, child: np.ndarray, spoken: float) -> np.ndarray:
        """Each expert's say (experts, n) about each vowel."""
        spoken *= self._knows_words
        parts = {"child": child, "adult": 1 - child, "held": 1 - spoken, "spoken": spoken}
        shares = np.array([parts[expert.voice] * parts[expert.style] for expert in self.experts])
        shares[shares < _NEGLIGIBLE_SHARE] = 0
        return shares / shares.sum(axis=0)


def _blend(experts: list[Expert], vectors: np.ndarray, shares: np.ndarray) -> np.ndarray:
    says = zip(experts, shares, strict=True)
    scores = np.sum(
        [share[:, None] * expert.scores(vectors) for expert, share in says if share.any()], axis=0
    )
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
