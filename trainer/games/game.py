"""What all games share: a row of prompts, and a star for each one that is hit."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Any, Literal, NamedTuple, Self

from vowelscope.realtime.records import FrameRecord
from vowelscope.realtime.utterances import Utterance
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.scoring import Verdict
from vowelscope.trainer.words import Vocabulary, Word

Outcome = Literal["hit", "miss", "short", "skipped"]
"""`short` is the right sound, not held long enough."""
Answer = tuple[str, str]
"""A try's prompt, with what was pointed to or marked, or else its outcome."""


class Try(NamedTuple):
    outcome: Outcome
    measure: float | None = None
    """What a game for the voice itself measured in it."""
    answer: str | None = None


class Game:
    """Its state follows from `tries` alone, so changing them takes a verdict back."""

    feedback = listens = True
    advancing: tuple[Outcome, ...] = ("hit", "skipped")

    def __init__(self, exercise: Exercise, prompts: list[str]) -> None:
        self.exercise = exercise
        self.prompts = prompts
        self.words: list[Word] = []
        """One for each prompt, in a game of words."""
        self.tries: list[Try] = []
        self.meter = 0.0
        """What the page shows live, from 0 to 1: a balloon's size, a train's way, a voice's height."""
        self.rest()

    @property
    def results(self) -> list[Outcome]:
        """How each prompt so far ended."""
        return [each.outcome for each in self.tries if each.outcome in self.advancing]

    @property
    def prompt(self) -> str | None:
        step = len(self.results)
        return self.prompts[step] if step < len(self.prompts) else None

    @property
    def word(self) -> Word | None:
        return self.words[len(self.results)] if self.words and self.prompt else None

    @property
    def stars(self) -> int:
        return self.results.count("hit")

    @property
    def played(self) -> bool:
        """Whether the child has said anything."""
        return any(each.outcome != "skipped" for each in self.tries)

    @property
    def can_skip(self) -> bool:
        return bool(self.prompts) and not self.finished

    @property
    def finished(self) -> bool:
        return bool(self.prompts) and self.prompt is None

    @property
    def won(self) -> bool:
        return self.finished and 2 * self.stars >= len(self.prompts)

    @property
    def answers(self) -> list[Answer]:
        answers, step = [], 0
        for each in self.tries:
            answers += [(self.prompts[step], each.answer or each.outcome)] * (each.outcome != "skipped")
            step += each.outcome in self.advancing
        return answers

    @property
    def facts(self) -> dict[str, Any]:
        """What its scene needs, beside the prompts and results."""
        return {}

    @property
    def live(self) -> dict[str, Any]:
        """What its scene needs of each frame."""
        return {"meter": self.meter}

    def go_on_from(self, earlier: Sequence[Sequence[Answer]]) -> None:
        """Before the first try: the answers in each finished game of its kind, oldest first."""

    def watch(self, utterance: Utterance) -> None:
        """The grown-up has said this on her turn."""

    def point(self, answer: str, helped: bool) -> bool:
        """An answer that is given on the page. Returns whether the game takes it."""
        return False

    def choose_words(self, vocabulary: Vocabulary, random: Random) -> None:
        """Before the first try."""

    def follow(self, frame: FrameRecord, verdict: Verdict | None) -> None:
        """Moves the meter. `verdict` is that of the vowel that is going on, if one is asked for."""

    def skip(self) -> None:
        self.note("skipped")

    def overrule(self, number: int, hit: bool) -> None:
        """Gives that try another outcome. What came after it is gone."""
        self.tries[number:] = [self.tries[number]._replace(outcome="hit" if hit else "miss")]

    def note(self, outcome: Outcome, measure: float | None = None) -> None:
        self.tries.append(Try(outcome, measure))
        self.rest()

    def rest(self) -> None:
        """The voice has stopped."""
        self.meter = 0.0

    def for_demonstration(self) -> Self:
        """A game of the present prompt alone, in which nothing is known of the voice."""
        game = copy(self)
        game.prompts, game.tries = self.prompts[len(self.results) :][:1], []
        game.words = self.words[len(self.results) :][:1]
        game.rest()
        return game
