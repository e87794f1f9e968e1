"""The games for the voice itself: on and off, loudness and pitch.

The meter follows the frames, but a star for sound waits until the scorer has heard a vowel in it.
"""

import math
from abc import ABC, abstractmethod
from itertools import takewhile
from random import Random
from statistics import median
from typing import Self

from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import Utterance, seconds_of
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Game, Outcome, Try
from vowelscope.trainer.scoring import Verdict


class VoiceGame(Game, ABC):
    @property
    def played(self) -> bool:
        return any(each.measure is not None for each in self.tries)

    def hear(self, vowels: list[VowelRecord], utterance: Utterance) -> Outcome:
        """Notes an utterance. `vowels` are those that were clearly heard in it."""
        outcome, measure = self.judge(vowels, utterance)
        self.note(outcome, measure)
        return outcome

    @abstractmethod
    def judge(self, vowels: list[VowelRecord], utterance: Utterance) -> tuple[Outcome, float | None]: ...


class OnAndOff(VoiceGame):
    """A train runs while the voice is on, and waits at a signal until it has been off for a while."""

    GO_SECONDS = 1.0
    """Of voice to reach a signal: one easy breath."""
    STOP_SECONDS = 1.5
    """Of quiet to pass it: longer than taking a breath."""
    ARRIVED = 0.85
    """The share of the way that counts as all of it.

    The train also runs on a vowel's faint edges, which its record leaves out.
    """

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, ["go", "stop", "go", "stop", "go"])

    @property
    def _travelled(self) -> float:
        this_leg = takewhile(lambda each: each.outcome not in self.advancing, reversed(self.tries))
        return sum(each.measure or 0 for each in this_leg)

    def follow(self, frame: FrameRecord, verdict: Verdict | None) -> None:
        if self.prompt == "go" and frame.voiced:
            self.meter = min(1.0, self.meter + FRAME_SECONDS / self.GO_SECONDS)
        elif self.prompt == "stop":
            self.meter = 0.0 if frame.voiced else self.meter + FRAME_SECONDS / self.STOP_SECONDS
            if self.meter >= 1:
                self.note("hit")

    def judge(self, vowels: list[VowelRecord], utterance: Utterance) -> tuple[Outcome, float | None]:
        if self.prompt == "stop":
            return "miss", None
        way = sum(map(seconds_of, vowels)) / self.GO_SECONDS
        return "hit" if self._travelled + way >= self.ARRIVED else "short", way

    def skip(self) -> None:
        """Quiet earns a star only after the voice has."""
        super().skip()
        if self.prompt == "stop":
            super().skip()

    def overrule(self, number: int, hit: bool) -> None:
        """A miss takes the train back."""
        self.tries[number:] = [Try("hit", self.tries[number].measure) if hit else Try("miss", 0)]

    def rest(self) -> None:
        self.meter = self._travelled


class FromTheUsualVoice(VoiceGame):
    """Its first prompt measures the child's usual voice."""

    @property
    def usual(self) -> float | None:
        return next((each.measure for each in self.tries if each.outcome == "hit"), None)

    @property
    def can_skip(self) -> bool:
        """Nothing can be judged without the usual voice."""
        return super().can_skip and self.usual is not None


class HighAndLow(FromTheUsualVoice):
    """Above and below the child's own usual voice.

    No fixed level would do: microphones differ, and so do deaf children's voices.
    """

    LEAST_SECONDS = 0.18
    """A cough or a sneeze can hold a brief vowel."""
    ONSET_FRAMES = 20
    """Until the usual voice is known, the meter moves around that of an utterance's first frames."""
    SMOOTHING = 0.2
    """The weight of each new frame in the meter, which then settles in about 50 ms."""
    step: float
    """How far from the usual voice counts, in the unit of `measure`."""
    _recent: float | None
    _onset: list[float]

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, ["usual", "high", "low", "high", "low"])

    @abstractmethod
    def measure(self, sound: FrameRecord | VowelRecord) -> float | None: ...

    def follow(self, frame: FrameRecord, verdict: Verdict | None) -> None:
        value = self.measure(frame) if frame.voiced else None
        if value is None:
            return
        recent = value if self._recent is None else self._recent + self.SMOOTHING * (value - self._recent)
        self._recent, self._onset = recent, [*self._onset, value][: self.ONSET_FRAMES]
        usual = median(self._onset) if self.usual is None else self.usual
        # One step from the usual voice is a third of the page's scale away from its end.
        self.meter = min(1.0, max(0.0, 0.5 + (recent - usual) / self.step / 6))

    def judge(self, vowels: list[VowelRecord], utterance: Utterance) -> tuple[Outcome, float | None]:
        vowel = max(vowels, key=seconds_of)
        value = self.measure(vowel)
        if value is None or seconds_of(vowel) < self.LEAST_SECONDS:
            return "short", value
        if self.usual is None:
            return "hit", value
        change = value - self.usual if self.prompt == "high" else self.usual - value
        return "hit" if change >= self.step else "miss", value

    def rest(self) -> None:
        self.meter, self._recent, self._onset = 0.5, None, []

    def for_demonstration(self) -> Self:
        """The grown-up too gives the usual voice first."""
        game = super().for_demonstration()
        game.prompts = ["usual", "high" if self.usual is None else game.prompts[0]]
        return game


class Loudness(HighAndLow):
    step = 5.0
    """Decibels: a change that anyone hears as louder or softer."""

    def measure(self, sound: FrameRecord | VowelRecord) -> float:
        """Decibels."""
        return sound.level


class Pitch(HighAndLow):
    step = 2.0
    """Semitones: more than a held voice drifts."""

    def measure(self, sound: FrameRecord | VowelRecord) -> float | None:
        """Semitones."""
        return 12 * math.log2(sound.f0) if sound.f0 else None
