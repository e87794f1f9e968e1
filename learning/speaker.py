"""A model as it adapts to one person."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from statistics import median
from typing import Literal

import numpy as np

from vowelscope.learning.expert import Example, Expert
from vowelscope.learning.length import by_length
from vowelscope.learning.measurements import CHART, LENGTH, SIZE, course
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation
from vowelscope.learning.settings import MEMORY

VoiceChoice = Literal["auto", "adult", "child"]

# Where a voice is as likely a child's as an adult's, and a vowel held as spoken; and how soft each edge is.
_CHILD_SIZE, _CHILD_DOUBT = math.log(1.215), 0.025
_HELD_LENGTH, _HELD_DOUBT = math.log(0.52), 0.1
_NEGLIGIBLE_SHARE = 0.05
"""An expert with less of a say isn't asked, which saves time."""
_LEARNING_SHARE = 0.5
"""An expert learns only from the vowels that are mostly its business."""
_OTHER_VOICE = 0.15
"""A log size this far from the speaker's is someone else's: about the step from a man to a woman."""
_VOWELS_TO_KNOW_A_VOICE = 3
_TAKEOVER = 2
"""Another voice becomes the speaker once it has said this many times as much."""
_TAUGHT_WORTH, _MOST_STANDING = 5, 300
"""In that count a taught vowel stands for several, and no speaker has said more than so many."""


def child_chance(log_size: np.ndarray) -> np.ndarray:
    """Size comes from the whole spectrum, not from the pitch alone."""
    return 0.5 + 0.5 * np.tanh((log_size - _CHILD_SIZE) / (2 * _CHILD_DOUBT))


def held_chance(log_seconds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh((log_seconds - _HELD_LENGTH) / (2 * _HELD_DOUBT))


@dataclass(frozen=True)
class Decision:
    chances: np.ndarray
    label: int
    child: bool
    leader: Expert
    """The expert with the greatest say."""
    point: np.ndarray
    """The vowel in that expert's space."""

    @property
    def confidence(self) -> float:
        return float(self.chances[self.label])

    @property
    def distance(self) -> float:
        """The squared Mahalanobis distance from the vowel, per dimension: about 1 for a typical one."""
        return float(self.leader.guard.distances(self.point)[0, self.label]) / len(self.point)

    def in_guard_zone(self) -> bool:
        return self.leader.guard.accepts(self.point, self.label)


class Speaker:
    """Depends on the model and the observations alone, so a profile need only keep the observations.

    It is whoever mostly speaks: other voices are named by the model as it was trained, and teach nothing.
    """

    def __init__(self, model: Model, observations: Iterable[Observation] = ()) -> None:
        self.model = model
        self._knows_words = any(expert.style == "spoken" for expert in model.experts)
        self._start_afresh()
        self.learn(*observations)

    def decide(
        self, vector: np.ndarray, voice: VoiceChoice = "auto", long_from: float = math.inf
    ) -> Decision:
        """Names a finished vowel, at the tempo that `long_from` tells. Changes nothing."""
        vectors = vector[None]
        child = self._child(vectors, voice)
        shares = self._shares(child, self._spoken_share(vector))
        experts = self.model.experts if self._is_other_voice(vector) else self.experts
        qualities = _blend(experts, vectors, shares)
        chances = by_length(qualities, vectors[:, LENGTH], self.model.vowel_set, long_from)[0]
        leader = experts[shares.argmax()]
        return Decision(chances, int(chances.argmax()), bool(child[0] > 0.5), leader, leader.points(vector))

    def guess(self, vectors: np.ndarray, voice: VoiceChoice = "auto") -> np.ndarray:
        """The chances (n, k) of vowels that are still going on, so that their course is unknown."""
        qualities = _blend(self.experts, vectors, self._shares(self._child(vectors, voice), spoken=0))
        return by_length(qualities, vectors[:, LENGTH], self.model.vowel_set, finished=False)

    def learn(self, *observations: Observation) -> bool:
        """Updates the Gaussians, the matchers and what all vowels share, with no guard.

        Says whether anything was learned, which it isn't from another voice.
        """
        own: list[tuple[Example, list[bool]]] = []
        for observation in observations:
            label = self.model.labels.index(observation.vowel)
            examples = [
                Example(self.model.completed(observation.measurements, label), label, observation.taught)
            ]
            if not observation.taught and self._is_other_voice(examples[0].vector):
                if not (examples := self._takeover(examples[0])):
                    continue
                own = []
            own += [(example, self._note_voice(example)) for example in examples]
        for index, expert in enumerate(self.experts):
            if lesson := [example for example, suits in own if suits[index]]:
                expert.learn(lesson)
        return bool(own)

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

    def _start_afresh(self) -> None:
        self.experts = [expert.fresh() for expert in self.model.experts]
        self._sizes = [deque[float](maxlen=MEMORY) for _ in self.model.labels]
        self._vowel_sizes: dict[int, float] = {}
        self._log_size, self._standing = 0.0, 0
        self._others = deque[Example](maxlen=2 * _TAKEOVER * _MOST_STANDING)

    def _is_other_voice(self, vector: np.ndarray) -> bool:
        known = len(self._vowel_sizes) >= _VOWELS_TO_KNOW_A_VOICE
        return known and abs(vector[SIZE] - self._log_size) > _OTHER_VOICE

    def _takeover(self, example: Example) -> list[Example]:
        """Counts another voice's vowel. If that voice now is the speaker, returns all that it has said."""
        self._others.append(example)
        if len(self._others) < _TAKEOVER * self._standing:
            return []
        alike = [
            each for each in self._others if abs(each.vector[SIZE] - example.vector[SIZE]) < _OTHER_VOICE
        ]
        if len(alike) < _TAKEOVER * self._standing:
            return []
        self._start_afresh()
        return alike

    def _note_voice(self, example: Example) -> list[bool]:
        """Refines the speaker's size, and says which experts the vowel is a lesson for."""
        vector, label, taught = example
        self._standing = min(self._standing + (_TAUGHT_WORTH if taught else 1), _MOST_STANDING)
        self._sizes[label].append(vector[SIZE])
        self._vowel_sizes[label] = median(self._sizes[label])
        self._log_size = median(self._vowel_sizes.values())
        child = self._child(vector[None], "auto")[0]
        suits = {"child": child, "adult": 1 - child, "held": 1, "spoken": self._spoken_share(vector)}
        return [
            taught or min(suits[each.voice], suits[each.style]) >= _LEARNING_SHARE for each in self.experts
        ]

    def _spoken_share(self, vector: np.ndarray) -> float:
        """How far length and movement may be trusted: not in a long vowel, nor in one that stands still."""
        first, _, last = course(vector, "place").tolist()
        moving = 1 - 1 / (1 + (math.dist(first, last) / self.model.settings.still_travel) ** 4)
        return self.model.settings.most_spoken_share * moving * (1 - float(held_chance(vector[LENGTH])))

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
    asked = shares.sum(axis=1).nonzero()[0].tolist()
    scores = reduce(np.add, (shares[index, :, None] * experts[index].scores(vectors) for index in asked))
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
