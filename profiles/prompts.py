"""The course of a calibration: which take to ask for, and what came of it."""

from dataclasses import dataclass

from vowelscope.learning.vowel_set import Vowel, VowelSet
from vowelscope.profiles.takes import fault_of
from vowelscope.realtime.records import VowelRecord

MOST_FAILURES = 5
"""After so many bad takes in a row, the vowel is passed over."""


@dataclass(frozen=True)
class Prompt:
    """Asks for the take of this `number`, counted from 1."""

    vowel: Vowel
    number: int


@dataclass(frozen=True)
class Judged:
    """A take that was learned, unless it has a `fault`. `again` means that the same prompt follows."""

    vowel: Vowel
    take: VowelRecord | None
    fault: str | None
    again: bool = False


class Calibration:
    """Which take to ask for next, until each vowel has its `takes`."""

    def __init__(self, vowel_set: VowelSet, takes: int = 3, *, lenient: bool = False) -> None:
        self.takes, self._lenient = takes, lenient
        self._prompts = [Prompt(vowel, n + 1) for vowel in vowel_set.vowels for n in range(takes)]
        self._failures = 0

    @property
    def prompt(self) -> Prompt | None:
        return self._prompts[0] if self._prompts else None

    def answer(self, take: VowelRecord | None) -> Judged:
        vowel = self._prompts[0].vowel
        fault = fault_of(take, vowel, lenient=self._lenient)
        self._failures = self._failures + 1 if fault else 0
        if not fault:
            del self._prompts[0]
        elif self._failures == MOST_FAILURES:
            self.skip()
        return Judged(vowel, take, fault, again=self._failures > 0)

    def skip(self) -> None:
        """Goes on to the next vowel."""
        self._prompts = [each for each in self._prompts if each.vowel != self._prompts[0].vowel]
        self._failures = 0
