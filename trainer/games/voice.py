"""The games for the voice itself: on and off, loudness and pitch.

The meter follows the frames, but a star for sound waits until the scorer has heard a vowel in it.
"""

import math
from abc import ABC, abstractmethod
from random import Random

from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import seconds_of
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Game, Outcome


class VoiceGame(Game, ABC):
    @abstractmethod
    def hear(self, vowels: list[VowelRecord]) -> Outcome:
        """Notes an utterance, given as the vowels that were heard in it."""


class OnAndOff(VoiceGame):
    """A train runs while the voice is on, and waits at a signal until it has been off for a while."""

    GO_SECONDS = 1.0
    STOP_SECONDS = 1.5

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, ["go", "stop", "go", "stop", "go"])
        self._travelled = 0.0

    def follow(self, frame: FrameRecord, near: float) -> None:
        if self.prompt == "go" and frame.voiced:
            self.meter = min(1.0, self.meter + FRAME_SECONDS / self.GO_SECONDS)
        elif self.prompt == "stop":
            self.meter = 0.0 if frame.voiced else self.meter + FRAME_SECONDS / self.STOP_SECONDS
            if self.meter >= 1:
                self.note("hit")

    def hear(self, vowels: list[VowelRecord]) -> Outcome:
        outcome: Outcome = "miss"
        if self.prompt == "go":
            self._travelled += sum(map(seconds_of, vowels)) / self.GO_SECONDS
            outcome = "hit" if self._travelled >= 0.85 else "short"
        self.note(outcome)
        return outcome

    def note(self, outcome: Outcome) -> None:
        if outcome in self.advancing:
            self._travelled = self.meter = 0.0
        super().note(outcome)

    def rest(self) -> None:
        if self.prompt == "go":
            self.meter = self._travelled


class HighAndLow(VoiceGame):
    """Above and below the child's own usual voice, which the first prompt measures.

    No fixed level would do: microphones differ, and so do deaf children's voices.
    """

    LEAST_SECONDS = 0.18
    """A cough or a sneeze can hold a brief vowel."""
    step: float
    """How far from the usual voice counts, in the unit of `measure`."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, ["usual", "high", "low", "high", "low"])
        self._usual: float | None = None
        self._recent: float | None = None
        self._onset: list[float] = []
        self.rest()

    @abstractmethod
    def measure(self, sound: FrameRecord | VowelRecord) -> float | None: ...

    def follow(self, frame: FrameRecord, near: float) -> None:
        value = self.measure(frame) if frame.voiced else None
        if value is None:
            return
        self._recent = value if self._recent is None else self._recent + 0.2 * (value - self._recent)
        if len(self._onset) < 20:
            self._onset.append(value)
        usual = sorted(self._onset)[len(self._onset) // 2] if self._usual is None else self._usual
        # One step from the usual voice is a third of the page's scale away from its end.
        self.meter = min(1.0, max(0.0, 0.5 + (self._recent - usual) / self.step / 6))

    def hear(self, vowels: list[VowelRecord]) -> Outcome:
        vowel = max(vowels, key=seconds_of)
        value = self.measure(vowel)
        outcome: Outcome
        if value is None:
            outcome = "unheard"
        elif seconds_of(vowel) < self.LEAST_SECONDS:
            outcome = "short"
        elif self._usual is None:
            self._usual = value
            outcome = "hit" if self.prompt == "usual" else "miss"
        else:
            change = value - self._usual if self.prompt == "high" else self._usual - value
            outcome = "hit" if change >= self.step else "miss"
        self.note(outcome)
        return outcome

    def rest(self) -> None:
        self.meter, self._recent, self._onset = 0.5, None, []

    def change_voice(self) -> None:
        self._usual = None
        self.rest()


class Loudness(HighAndLow):
    step = 5.0

    def measure(self, sound: FrameRecord | VowelRecord) -> float:
        """Decibels."""
        return sound.level


class Pitch(HighAndLow):
    step = 2.0

    def measure(self, sound: FrameRecord | VowelRecord) -> float | None:
        """Semitones."""
        return 12 * math.log2(sound.f0) if sound.f0 else None
