"""Seeing a feature space through its consistent subset (Grocholewski, section 2.3)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.cover import blocks, squared_distances
from vowelscope.learning.expert import Expert
from vowelscope.learning.fitting import Token
from vowelscope.learning.measurements import CHART, SIZE, as_vector
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import child_chance


@dataclass(frozen=True, eq=False)
class Space:
    """A learning set as one expert sees it. `places` has each vector's F1 and F2 in Hz, for a man's voice."""

    expert: str
    labels: tuple[str, ...]
    subset: ConsistentSubset
    places: np.ndarray

    @property
    def loners(self) -> np.ndarray:
        """The representatives that stand for themselves alone: they mark overlap, or a bad take."""
        return self.subset.representatives[self.subset.powers == 1]

    def rivals(self, members: np.ndarray) -> np.ndarray:
        """For each of these vectors, the label of the nearest one of another vowel."""
        vectors, labels = self.subset.vectors, self.subset.labels
        found = np.empty(len(members), int)
        for block in blocks(len(members), len(labels)):
            distances = squared_distances(vectors[members[block]], vectors)
            distances[labels[members[block], None] == labels] = np.inf
            found[block] = labels[distances.argmin(axis=1)]
        return found


def space_of_model(model: Model, voice: str) -> Space:
    """The model's own learning set. It keeps no formants, so the places are estimated."""
    expert = _expert_for(model, voice)
    middle = model.means.mean(axis=0)
    offsets = expert.matcher.vectors - middle @ expert.projection
    places = np.exp(middle @ CHART.T + offsets @ model.chart_map(expert))
    return Space(expert.name, model.labels, expert.matcher, places)


def space_of_tokens(model: Model, voice: str, tokens: Sequence[Token]) -> Space:
    """The tokens, in their order, under the model's metric."""
    expert = _expert_for(model, voice)
    table = np.array([as_vector(token.measurements) for token in tokens])
    labels = [model.labels.index(token.vowel) for token in tokens]
    subset = ConsistentSubset().fit(table @ expert.projection, labels)
    return Space(expert.name, model.labels, subset, np.exp(table @ CHART.T))


def usual_voice(tokens: Sequence[Token]) -> str:
    sizes = np.array([as_vector(token.measurements)[SIZE] for token in tokens])
    return "child" if child_chance(sizes).mean() > 0.5 else "adult"


def _expert_for(model: Model, voice: str) -> Expert:
    """The one that knows spoken words, where there is one."""
    return max(model.experts, key=lambda expert: (expert.voice == voice, expert.style == "spoken"))
