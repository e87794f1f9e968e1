"""How a model names a stranger's vowels. A model keeps its own, so a later release can't change them."""

from dataclasses import dataclass, field
from typing import Any

_GUARD: dict[str, Any] = {"alpha": 0.5, "shrinkage": 0.0, "outer": 0.9999, "margin": 3.0}
_MATCHER: dict[str, Any] = {"rule": "power", "sharpness": 6.0}


@dataclass(frozen=True)
class Settings:
    guard: dict[str, Any] = field(default_factory=_GUARD.copy)
    matcher: dict[str, Any] = field(default_factory=_MATCHER.copy)
    gaussian_weight: float = 0.7
    matcher_weight: float = 0.15
    """Exponents of the two learners' likelihoods.

    They sum to less than one, which calibrates the confidence.
    """
    child_size: float = 1.23
    """A voice of this size is as likely a child's as an adult's."""
    least_confidence: float = 0.2
    """A vowel with no probability this high gets no name."""
    farthest: float = 12.0
    """Nor does one whose squared Mahalanobis distance per dimension is greater: it is unlike any of the
    set's.
    """
