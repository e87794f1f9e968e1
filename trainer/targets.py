"""Where the targets lie on the map, and how a verdict is drawn there.

A place is log F1 and F2 in the reference man's voice, so a distance of 0.25 is about 28%.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from vowelscope.learning.measurements import POINTS, SPANS

Direction = Literal["open", "close", "front", "back"]
Hertz = tuple[float, float]

RING = 0.13
"""A target's radius on the map at the default tolerance."""
_INSIDE_SHARE = 0.65
"""How far out in the ring a hit is drawn at most, so that nobody takes it for a miss."""
_OUTSIDE_GAP = 0.09
"""How far beyond the ring a miss is drawn at least: about Pip's own radius."""
_HEART = np.array([0.4, 0.6, 0.0])
"""The weights of a vowel's start, middle and end in its place. A following consonant pulls at the end."""


@dataclass(frozen=True)
class Course:
    """A vowel's places at its start, middle and end."""

    points: np.ndarray

    @classmethod
    def of(cls, vector: np.ndarray, part: str) -> "Course":
        return cls(vector[SPANS[part]].reshape(len(POINTS), 3)[:, :2])

    @property
    def place(self) -> np.ndarray:
        return _HEART @ self.points

    @property
    def travel(self) -> np.ndarray:
        return self.points[-1] - self.points[0]


def spot_of(offset: np.ndarray, goal: np.ndarray, radius: float, *, hit: bool) -> Hertz:
    """Where to draw a sound that lies `offset` from the goal: in the ring if and only if it is a hit.

    Two formants don't decide a verdict, so a sound is moved in or out along its own direction if need be.
    """
    length = float(np.linalg.norm(offset))
    drawn = min(length, _INSIDE_SHARE * radius) if hit else max(length, radius + _OUTSIDE_GAP)
    return in_hertz(goal + drawn * (offset / length if length else np.array([1.0, 0.0])))


def direction_of(needed: np.ndarray) -> Direction:
    """F1 rises as the jaw opens, and F2 as the tongue moves forward."""
    opening, fronting = needed
    if abs(opening) >= abs(fronting):
        return "open" if opening > 0 else "close"
    return "front" if fronting > 0 else "back"


def in_hertz(place: np.ndarray) -> Hertz:
    f1, f2 = np.exp(place).round(1).tolist()
    return f1, f2
