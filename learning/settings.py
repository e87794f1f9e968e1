"""How a model's learners decide and adapt. A model keeps its own, so a later release can't change them."""

from dataclasses import dataclass, field
from typing import Any

MEMORY = 40
"""How many of a speaker's latest sayings of a vowel count."""
_GUARD: dict[str, Any] = {"alpha": 0.5, "shrinkage": 0.9, "outer": 0.9999, "margin": 1.0, "memory": MEMORY}
_MATCHER: dict[str, Any] = {"rule": "power", "capacity": MEMORY, "sharpness": 6.0}


@dataclass(frozen=True)
class Settings:
    guard: dict[str, Any] = field(default_factory=_GUARD.copy)
    matcher: dict[str, Any] = field(default_factory=_MATCHER.copy)
    prior_count: float = 5
    """How many of a speaker's own vowels the trained Gaussian is worth."""
    gaussian_weight: float = 0.6
    matcher_weight: float = 0.25
    """Powers of the two learners' evidence. They sum to less than one, which calibrates the confidence."""
    shared: float = 0.4
    particular: float = 0.45
    fleeting: float = 0.35
    """Variances of a stranger's vowel, where the training vowels' is one: common to all of that speaker's
    vowels, particular to one of them, and different each time that it is said."""
    caution_in_words: float = 6
    """How many times more slowly the spoken experts adapt: a vowel differs more by word than by speaker."""
    most_spoken_share: float = 0.9
    """The experts on held vowels always keep a say, since they rest on fewer features."""
    still_travel: float = 0.02
    """A vowel whose place moves less than this, in log frequency, counts as held however short it is."""
    least_confidence: float = 0.25
    """A vowel with no chance this high gets no name."""
    farthest: float = 12.0
    """Nor does one whose squared distance, per dimension, is greater: it is unlike any of the set's."""

    def caution(self, style: str) -> float:
        return self.caution_in_words if style == "spoken" else 1
