"""The exercises that there are, and one of them as a therapist sets it."""

from dataclasses import dataclass
from typing import Any, Self

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import MAX_VOWELS

VOWEL_COUNTS = {
    "explore": (0, 0),
    "voice": (0, 0),
    "loudness": (0, 0),
    "pitch": (0, 0),
    "hold": (1, 1),
    "contrast": (2, 4),
    "sequence": (2, 6),
    "syllable": (1, 4),
    "word": (1, 4),
    "test": (1, MAX_VOWELS),
}
"""The fewest and the most vowels of each exercise, in the order of teaching."""

HOLD_SECONDS = (0.5, 1.0, 2.0, 3.0)
CONSONANTS = ("b", "p", "m")
"""Made with the lips, so that a child can see them."""


@dataclass(frozen=True)
class Exercise:
    """`seconds` is how long to hold a vowel, and `consonant` what opens a syllable."""

    kind: str
    vowels: tuple[str, ...] = ()
    seconds: float = 1.0
    consonant: str = "b"

    @classmethod
    def parse(cls, sent: Any, labels: tuple[str, ...]) -> Self:
        """An exercise from the page's JSON, checked against the child's vowels."""
        try:
            exercise = cls(**{**sent, "vowels": tuple(sent.get("vowels", ()))})
            fewest, most = VOWEL_COUNTS[exercise.kind]
        except (AttributeError, KeyError, TypeError):
            raise VowelscopeError("There is no such exercise.") from None
        vowels = exercise.vowels
        if not all(vowel in labels for vowel in vowels):
            raise VowelscopeError("The exercise has a vowel that isn't in this child's language.")
        repeats = exercise.kind != "sequence" and len(set(vowels)) < len(vowels)
        if repeats or not fewest <= len(vowels) <= most:
            raise VowelscopeError(f"This exercise takes {fewest} to {most} different vowels.")
        if exercise.seconds not in HOLD_SECONDS or exercise.consonant not in CONSONANTS:
            raise VowelscopeError("The exercise has a length or a consonant that isn't offered.")
        return exercise
