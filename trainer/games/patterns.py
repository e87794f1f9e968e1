"""The game in which the child copies a pattern of length, syllables, pitch or stress."""

from random import Random
from statistics import median
from typing import Any

from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import Utterance
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Outcome
from vowelscope.trainer.games.voice import FromTheUsualVoice
from vowelscope.trainer.prosody import (
    USUAL_SECONDS,
    Stroke,
    patterns_in,
    semitones,
    strokes_for,
    strokes_of,
    syllables_of,
)
from vowelscope.trainer.scoring import Verdict

LEAST_PROMPTS = 4
"""Fewer patterns are repeated, so that a game lasts long enough to earn its sticker."""


class Patterns(FromTheUsualVoice):
    """The first prompt measures the child's tempo. What the grown-up says on her turn is the next pattern."""

    ONSET_FRAMES = 8
    """The first 80 ms set the pitch and level that the child's line is drawn from."""
    _onset: list[FrameRecord]
    _point: tuple[float, float, float] | None

    def __init__(self, exercise: Exercise, random: Random) -> None:
        picked = exercise.patterns
        super().__init__(exercise, ["usual", *(picked * LEAST_PROMPTS)[: max(LEAST_PROMPTS, len(picked))]])
        self._said: dict[int, list[Stroke]] = {}

    @property
    def tempo(self) -> float:
        """The seconds of the child's usual vowel."""
        shortest, longest = USUAL_SECONDS
        return min(max(self.usual or (shortest + longest) / 2, shortest), longest)

    @property
    def facts(self) -> dict[str, Any]:
        step = min(len(self.results), len(self.prompts) - 1)
        return {"path": self._said.get(step) or strokes_for(self.prompts[step], self.tempo)}

    @property
    def live(self) -> dict[str, Any]:
        return {"meter": self.meter, "point": self._point}

    def follow(self, frame: FrameRecord, verdict: Verdict | None) -> None:
        self._point = None
        if frame.chances and frame.f0:
            self._onset = [*self._onset, frame][: self.ONSET_FRAMES]
            pitch = semitones(frame.f0 / median(each.f0 or 0 for each in self._onset))
            level = frame.level - max(each.level for each in self._onset)
            self._point = (round(frame.time - self._onset[0].time, 2), round(pitch, 1), round(level, 1))

    def judge(self, vowels: list[VowelRecord], utterance: Utterance) -> tuple[Outcome, float | None]:
        if not (syllables := syllables_of(utterance)):
            return "short", None
        seconds = max(each.seconds for each in syllables)
        return "hit" if self.prompt in ("usual", *patterns_in(syllables, self.tempo)) else "miss", seconds

    def watch(self, utterance: Utterance) -> None:
        syllables, step = syllables_of(utterance), len(self.results)
        if self.prompt == "usual" or not syllables or not (found := patterns_in(syllables, self.tempo)):
            return
        # The grown-up's usual length isn't known, so a plain vowel is taken as the length that is asked for.
        if self.prompt in ("long", "short") and not syllables[1:] and "level" in found and found[0] == "1":
            return
        if self.prompt not in found:
            self.prompts[step] = found[0]
        self._said[step] = strokes_of(syllables)

    def rest(self) -> None:
        self._onset = []
        self._point = None
