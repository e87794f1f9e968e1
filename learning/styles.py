"""Sets that were trained in formats 1 and 2 have one expert for held vowels and another for spoken ones."""

import math
from dataclasses import dataclass

import numpy as np

from vowelscope.learning.measurements import LENGTH, course, held_probability


@dataclass(frozen=True)
class Style:
    """Which of the two an expert is, and how they share a vowel between them."""

    spoken: bool
    most_spoken_share: float
    still_travel: float
    """A vowel whose place moves less than this, in log frequency, counts as held however short it is."""

    def share(self, vector: np.ndarray | None) -> float:
        """The expert's weight for a vowel's vector, which is None while the vowel is still going on."""
        share = 0.0
        if vector is not None:
            first, _, last = course(vector, "place").tolist()
            moving = 1 - 1 / (1 + (math.dist(first, last) / self.still_travel) ** 4)
            share = self.most_spoken_share * moving * (1 - float(held_probability(vector[LENGTH])))
        return share if self.spoken else 1 - share
