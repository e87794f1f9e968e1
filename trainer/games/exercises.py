"""The exercises that there are, and one of them as a therapist sets it."""

from collections.abc import Collection
from dataclasses import field
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator
from pydantic.dataclasses import dataclass

from vowelscope.learning.vowel_set import MAX_VOWELS
from vowelscope.trainer.prosody import PATTERNS, Pattern

VOWEL_COUNTS = {
    "explore": (0, 0),
    "voice": (0, 0),
    "loudness": (0, 0),
    "pitch": (0, 0),
    "pattern": (0, 0),
    "hold": (1, 1),
    "contrast": (2, 4),
    "sequence": (2, 6),
    "syllable": (1, 4),
    "word": (1, 4),
    "pairs": (2, 2),
    "test": (1, MAX_VOWELS),
    "gates": (2, 4),
    "maze": (2, 4),
    "point": (2, 4),
    "ling": (0, 0),
}
"""The fewest and the most vowels of each exercise."""

HOLD_SECONDS = (0.5, 1.0, 2.0, 3.0)
"""What a therapist can ask for, from a first success to a child's whole breath."""
Consonant = Literal["b", "p", "m"]
"""Made with the lips, so that a child can see them."""
CONSONANTS = get_args(Consonant)
Context = Literal["alone", "syllable", "word"]
"""What a vowel is said in, from the easiest."""
CONTEXTS: tuple[Context, ...] = get_args(Context)
MAX_WORDS = 8
"""In one game, which a young child should finish in a few minutes."""
_CONTEXT_OF_KIND: dict[str, Context] = {"syllable": "syllable", "word": "word", "pairs": "word"}


@dataclass(frozen=True)
class Exercise:
    """`seconds` is how long to hold a vowel, and `consonant` what opens a syllable.

    `context` is what a test asks for, or a child listens to.
    `words` are ids; a vowel with none among them gets any of its words.
    `step` is its id in the lesson. A game without one counts for the first like step that is waiting.
    """

    kind: str
    vowels: tuple[str, ...] = ()
    seconds: float = 1.0
    consonant: Consonant = "b"
    context: Context = "word"
    words: Annotated[tuple[str, ...], Field(max_length=MAX_WORDS)] = ()
    step: Annotated[str | None, Field(max_length=40)] = field(default=None, compare=False)
    patterns: Annotated[tuple[Pattern, ...], Field(max_length=len(PATTERNS))] = ()

    @field_validator("seconds")
    @classmethod
    def _offered(cls, seconds: float) -> float:
        if seconds not in HOLD_SECONDS:
            raise ValueError(f"a vowel is held for one of {HOLD_SECONDS} seconds")
        return seconds

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.kind not in VOWEL_COUNTS:
            raise ValueError("there is no such exercise")
        fewest, most = VOWEL_COUNTS[self.kind]
        repeats = self.kind != "sequence" and len(set(self.vowels)) < len(self.vowels)
        if repeats or not fewest <= len(self.vowels) <= most:
            raise ValueError(f"this exercise takes {fewest} to {most} different vowels")
        if self.kind == "pattern" and not self.patterns:
            raise ValueError("this exercise needs a pattern")
        return self

    @property
    def said_in(self) -> Context:
        return self.context if self.kind == "test" else _CONTEXT_OF_KIND.get(self.kind, "alone")

    def fits(self, labels: Collection[str]) -> bool:
        return all(vowel in labels for vowel in self.vowels)
