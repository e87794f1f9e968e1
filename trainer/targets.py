"""Where a language's targets lie, and how a verdict is drawn beside them.

A place is log F1 and F2 in the reference man's voice, so a distance of 0.25 is about 28%.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vowelscope.learning.measurements import POINTS, SIZE, course
from vowelscope.learning.model import Model
from vowelscope.learning.vowel_set import Vowel

Direction = Literal["open", "close", "front", "back"]
Lips = Literal["round", "spread"]
Hertz = tuple[float, float]

RING = 0.13
"""A target's radius on the map at the default tolerance."""
_INSIDE_SHARE = 0.65
"""How far out in the ring a hit is drawn at most, so that nobody takes it for a miss."""
_OUTSIDE_GAP = 0.09
"""How far beyond the ring a miss is drawn at least: about Pip's own radius."""
_HEART = np.array([0.4, 0.6, 0.0])
"""The weights of a vowel's start, middle and end in its place. A following consonant pulls at the end."""
_CAREFUL_SHARE = 0.5
"""A target lies this far from the model's mean, which running speech pulls inward, to the set's formants."""
_WIDE_GLIDE = 0.35
"""A vowel whose formants travel this far, such as aɪ, glides however quickly it is said."""
_TWINS = 0.14
"""Steady vowels nearer to each other than this, such as ɛ and æ, all but share a ring."""
_SAME_TONGUE = (0.2, 0.45)
"""The lips alone move F1 and F2 by less than this."""


@dataclass(frozen=True)
class Course:
    """A vowel's places at its start, middle and end."""

    points: np.ndarray

    @property
    def place(self) -> np.ndarray:
        return _HEART @ self.points

    @property
    def travel(self) -> np.ndarray:
        return self.points[-1] - self.points[0]


@dataclass(frozen=True)
class Target(Course):
    must_glide: bool
    glides_widely: bool
    rounded: bool
    twins: tuple[str, ...]
    other_length: str | None
    """The vowel that differs from this one by its length alone."""


def targets_of(model: Model) -> dict[str, Target]:
    vowels, targets = model.vowel_set.vowels, {}
    pairs = model.vowel_set.length_pairs
    other_lengths = dict(pairs) | {long: short for short, long in pairs}
    for vowel, mean in zip(vowels, model.means, strict=True):
        careful, usual = _careful(vowel), course(mean, "peaks")[:, :2] - mean[SIZE]
        points = _CAREFUL_SHARE * careful.points + (1 - _CAREFUL_SHARE) * usual
        twins = tuple(
            other.ipa
            for other in vowels
            if other.ipa not in (vowel.ipa, other_lengths.get(vowel.ipa))
            and not (vowel.glide or other.glide)
            and math.dist(careful.place, _careful(other).place) < _TWINS
        )
        widely = bool(np.linalg.norm(careful.travel) > _WIDE_GLIDE)
        targets[vowel.ipa] = Target(
            points, vowel.glide is not None, widely, vowel.rounded, twins, other_lengths.get(vowel.ipa)
        )
    return targets


def _careful(vowel: Vowel) -> Course:
    start, end = np.log([vowel.formants[:2], (vowel.glide or vowel.formants)[:2]])
    return Course(np.linspace(start, end, len(POINTS)))


def spot_of(offset: np.ndarray, goal: np.ndarray, radius: float, *, hit: bool) -> Hertz:
    """Where to draw a sound that lies `offset` from the goal: in the ring if and only if it is a hit.

    Two formants don't decide a verdict, so a sound is moved in or out along its own direction if need be.
    """
    length = float(np.linalg.norm(offset))
    drawn = min(length, _INSIDE_SHARE * radius) if hit else max(length, radius + _OUTSIDE_GAP)
    return in_hertz(goal + drawn * (offset / length if length else np.array([1.0, 0.0])))


def lips_for(target: Target, said: Target) -> Lips | None:
    """What to do with the lips, if the tongue is about where it belongs: /i/ said for /y/."""
    near = (np.abs(target.place - said.place) < _SAME_TONGUE).all()
    if target.rounded == said.rounded or target.must_glide or said.must_glide or not near:
        return None
    return "round" if target.rounded else "spread"


def direction_of(needed: np.ndarray) -> Direction:
    """F1 rises as the jaw opens, and F2 as the tongue moves forward."""
    opening, fronting = needed
    if abs(opening) >= abs(fronting):
        return "open" if opening > 0 else "close"
    return "front" if fronting > 0 else "back"


def in_hertz(place: np.ndarray) -> Hertz:
    f1, f2 = np.exp(place).round(1).tolist()
    return f1, f2
