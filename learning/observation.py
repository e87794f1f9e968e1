"""What is kept of one spoken vowel: measurements, never audio."""

from collections.abc import Mapping
from dataclasses import dataclass

Measurements = Mapping[str, list[float]]
"""Finite measurements of one vowel by name.

A name never changes its meaning, so stored measurements outlive the model and the front end:
a model uses the names that it knows and estimates those that are missing.
"""


@dataclass(frozen=True)
class Observation:
    """A vowel to learn from. `taught` means that a person, not the recogniser, gave its name."""

    vowel: str
    measurements: Measurements
    taught: bool = False
