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
    """A vowel to learn from.

    vowel: its label.
    measurements: those of its record.
    taught: whether a person gave the label. Otherwise adaptation may find that it was another vowel.

    >>> first = vowelscope.recognize("recordings/synthetic-es.flac", vowels="es")[0]
    >>> Speaker(load_model("es")).learn(Observation("i", first.measurements, taught=True))
    True
    """

    vowel: str
    measurements: Measurements
    taught: bool = False
