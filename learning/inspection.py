"""Seeing a feature space through its consistent subset (Grocholewski, section 2.3)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.cover import blocks, squared_distances
from vowelscope.learning.fitting import Token
from vowelscope.learning.measurements import CHART, SIZE, Voice, as_vector, child_probability
from vowelscope.learning.model import Model
from vowelscope.learning.settings import Settings


@dataclass(frozen=True, eq=False)
class Space:
    """A learning set in one expert's metric.

    `places` has each vector's F1 and F2 in Hz, for a man's voice.
    """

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


def space_of_model(model: Model, voice: Voice) -> Space:
    """Returns a model's own learning set. It keeps no formants, so the places are estimated.

    model: from `load_model`.
    voice: "adult" or "child", whose expert to look into.

    >>> space = space_of_model(load_model("es"), "child")
    >>> len(space.subset.representatives) < len(space.places) / 10
    True
    """
    expert = model.expert_for(voice)
    middle = model.means.mean(axis=0)
    offsets = expert.matcher.vectors - expert.points(middle)
    places = np.exp(middle @ CHART.T + offsets @ model.chart_map(expert.projection))
    return Space(voice, model.labels, expert.matcher, places)


def space_of_tokens(model: Model, voice: Voice, tokens: Sequence[Token]) -> Space:
    """The tokens, in their order, under the model's metric."""
    expert = model.expert_for(voice)
    table = np.array([as_vector(token.measurements) for token in tokens])
    labels = [model.labels.index(token.vowel) for token in tokens]
    subset = ConsistentSubset().fit(expert.points(table), labels)
    return Space(voice, model.labels, subset, np.exp(table @ CHART.T))


def usual_voice(tokens: Sequence[Token]) -> Voice:
    sizes = np.array([as_vector(token.measurements)[SIZE] for token in tokens])
    return "child" if child_probability(sizes, Settings.child_size).mean() > 0.5 else "adult"
