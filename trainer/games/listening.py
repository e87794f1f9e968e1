"""The games in which the child listens, and someone answers on the page. The microphone stays closed."""

from random import Random
from typing import Any, Literal, get_args

from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Game, Try
from vowelscope.trainer.words import Vocabulary

LING_SOUNDS = ("m", "oo", "ah", "ee", "sh", "s")
"""From the lowest frequencies of speech to the highest."""
LingMark = Literal["repeated", "noticed", "missed"]


class Point(Game):
    """The child hears one of two to four vowels or words, and points to its picture."""

    listens = False
    PROMPTS = 8
    """Enough that guessing seldom passes a step of `records.listening`."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        # Not in rounds, or the last of each could be told without hearing it.
        prompts = [*exercise.vowels] * (self.PROMPTS // len(exercise.vowels))
        super().__init__(exercise, random.sample(prompts, len(prompts)))

    @property
    def facts(self) -> dict[str, Any]:
        return {"stuck": self._has_missed}

    @property
    def _has_missed(self) -> bool:
        return bool(self.tries) and self.tries[-1].outcome == "miss"

    def choose_words(self, vocabulary: Vocabulary, random: Random) -> None:
        if self.exercise.context == "word":
            words = vocabulary.one_for_each(self.exercise.vowels, self.exercise.words, random)
            self.words = [words[vowel] for vowel in self.prompts]

    def point(self, answer: str, helped: bool) -> bool:
        """Only a first choice, made without seeing the mouth, tells what the child hears."""
        if answer not in self.exercise.vowels:
            return False
        by_ear = not (helped or self._has_missed)
        self.tries.append(Try("hit" if answer == self.prompt else "miss", answer=answer if by_ear else None))
        return True


class Ling(Game):
    """Ling's check of the hearing device. A missed sound isn't the child's fault, so each earns a star."""

    listens = False

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, random.sample(LING_SOUNDS, len(LING_SOUNDS)))

    def point(self, answer: str, helped: bool) -> bool:
        if known := answer in get_args(LingMark):
            self.tries.append(Try("hit", answer=answer))
        return known
