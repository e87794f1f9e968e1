"""A model as it adapts to one person."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from typing import Literal

import numpy as np

from vowelscope.learning.expert import Expert
from vowelscope.learning.measurements import LENGTH, SIZE, at_points
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation

VoiceChoice = Literal["auto", "adult", "child"]
MEMORY = 40
"""How many observations of a vowel restore what was learned about it."""

_CHILD_SIZE, _CHILD_DOUBT = math.log(1.22), 0.025
_HELD_LENGTH, _HELD_DOUBT = math.log(0.52), 0.1
_NEGLIGIBLE_SHARE = 0.03
_LEARNING_SHARE = 0.2
_SURE_ENOUGH_TO_LEARN = 0.7
_OTHER_VOICE = 0.15


def child_chance(log_size: np.ndarray) -> np.ndarray:
    """Size comes from the whole spectrum, so a man in falsetto is still an adult."""
    return 0.5 + 0.5 * np.tanh((log_size - _CHILD_SIZE) / (2 * _CHILD_DOUBT))


def held_chance(log_seconds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh((log_seconds - _HELD_LENGTH) / (2 * _HELD_DOUBT))


@dataclass(frozen=True)
class Decision:
    label: int
    confidence: float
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
        self._log_size: float | None = None
        for observation in observations:
            self.learn(observation)

    def decide(self, vector: np.ndarray, voice: VoiceChoice = "auto") -> Decision:
        """Names a finished vowel. Changes nothing."""
        vectors = vector[None]
        child = self._child(vectors, voice)
        shares = self._shares(child, held_chance(vectors[:, LENGTH]))
        chances = self._blend(vectors, shares)[0]
        label = int(chances.argmax())
        leader = self.experts[shares.argmax()]
        point = leader.points(vectors)
        teachable = (
            chances[label] >= _SURE_ENOUGH_TO_LEARN
            and not self._is_other_voice(vector)
            and leader.guard.accepts(point[0], label)
        )
        distance = leader.guard.distances(point)[0, label] / point.size
        return Decision(label, float(chances[label]), bool(child[0] > 0.5), float(distance), bool(teachable))

    def chances(self, vector: np.ndarray) -> np.ndarray:
        """Each vowel's probability, for a finished vowel."""
        vectors = vector[None]
        return self._blend(
            vectors, self._shares(self._child(vectors, "auto"), held_chance(vectors[:, LENGTH]))
        )[0]

    def guess(self, vectors: np.ndarray, voice: VoiceChoice = "auto") -> np.ndarray:
        """The chances (n, k) of vowels that are still going on, so that their length is unknown."""
        return self._blend(vectors, self._shares(self._child(vectors, voice), np.ones(len(vectors))))

    def learn(self, observation: Observation) -> None:
        """Updates the Gaussians, the matchers and what all vowels share, with no guard."""
        label = self.model.labels.index(observation.vowel)
        vector = self.model.completed(observation.measurements, label)
        self._sizes[label].append(vector[SIZE])
        self._vowel_sizes[label] = median(self._sizes[label])
        self._log_size = median(self._vowel_sizes.values())
        child, held = self._child(vector[None], "auto")[0], held_chance(vector[LENGTH])
        for expert in self.experts:
            share = child if expert.voice == "child" else 1 - child
            fits_style = expert.style == "held" or held < 1 - _LEARNING_SHARE
            if fits_style and (share > _LEARNING_SHARE or observation.taught):
                expert.learn(vector, label)

    def zones(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Each vowel's centre (F1, F2) and the outline (n, 2) of its guard zone's shadow, in Hz."""
        model, log_size = self.model, self._log_size or 0.0
        voice = "child" if log_size > _CHILD_SIZE else "adult"
        expert = next(each for each in self.experts if (each.voice, each.style) == (voice, "held"))
        chart = at_points("place")[1, :2]
        to_chart = _regression(model, expert, chart)
        moved = expert.guard.means + expert.shift - expert.trained_means
        centres = model.means @ chart.T + moved @ to_chart + log_size
        angles = np.linspace(0, math.tau, 65)
        circle = np.stack([np.cos(angles), np.sin(angles)], axis=1) * math.sqrt(expert.guard.outer_bound)
        spreads = to_chart.T @ expert.guard.shrunk_covariances @ to_chart + 1e-8 * np.eye(2)
        return {
            label: (np.exp(centre), np.exp(centre + circle @ np.linalg.cholesky(spread).T))
            for label, centre, spread in zip(model.labels, centres, spreads, strict=True)
        }

    def _is_other_voice(self, vector: np.ndarray) -> bool:
        known = self._log_size is not None and len(self._vowel_sizes) >= 3
        return known and abs(vector[SIZE] - self._log_size) > _OTHER_VOICE

    def _child(self, vectors: np.ndarray, voice: VoiceChoice) -> np.ndarray:
        if voice != "auto":
            return np.full(len(vectors), float(voice == "child"))
        sizes = vectors[:, SIZE]
        if self._log_size is not None:
            # One vowel is little evidence, so the earlier ones count too, unless this is another voice.
            trust = len(self._vowel_sizes) / (len(self._vowel_sizes) + 1)
            offsets = self._log_size - sizes
            sizes = sizes + trust * offsets * (np.abs(offsets) < _OTHER_VOICE)
        return child_chance(sizes)

    def _shares(self, child: np.ndarray, held: np.ndarray) -> np.ndarray:
        """Each expert's say (experts, n) about each vowel."""
        held = held if self._knows_words else np.ones_like(held)
        parts = {"child": child, "adult": 1 - child, "held": held, "spoken": 1 - held}
        shares = np.array([parts[expert.voice] * parts[expert.style] for expert in self.experts])
        shares[shares < _NEGLIGIBLE_SHARE] = 0
        return shares / shares.sum(axis=0)

    def _blend(self, vectors: np.ndarray, shares: np.ndarray) -> np.ndarray:
        chances = np.zeros((len(vectors), len(self.model.labels)))
        for expert, share in zip(self.experts, shares, strict=True):
            if share.any():
                chances += share[:, None] * expert.chances(expert.points(vectors))
        return chances


def _regression(model: Model, expert: Expert, chart: np.ndarray) -> np.ndarray:
    """The best linear map from an expert's space to the chart's axes."""
    total = model.covariance + np.cov(model.means.T, bias=True)
    inner = expert.projection.T @ total
    return np.linalg.lstsq(inner @ expert.projection, inner @ chart.T)[0]
