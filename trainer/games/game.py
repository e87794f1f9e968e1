"""What all games share: a row of prompts, and a star for each one that is hit."""

from typing import Literal

from vowelscope.realtime.records import FrameRecord
from vowelscope.trainer.games.exercises import Exercise

Outcome = Literal["hit", "miss", "short", "unheard", "skipped"]
"""`short` is the right sound, not held long enough."""


class Game:
    """Its state follows from `outcomes` alone, so changing the last one takes a verdict back."""

    feedback = True
    advancing: tuple[Outcome, ...] = ("hit", "skipped")

    def __init__(self, exercise: Exercise, prompts: list[str]) -> None:
        self.exercise = exercise
        self.prompts = prompts
        self.outcomes: list[Outcome] = []
        self.meter = 0.0
        """What the page shows live, from 0 to 1: a balloon's size, a train's way, a voice's height."""

    @property
    def results(self) -> list[Outcome]:
        """How each prompt so far ended."""
        return [outcome for outcome in self.outcomes if outcome in self.advancing]

    @property
    def prompt(self) -> str | None:
        step = len(self.results)
        return self.prompts[step] if step < len(self.prompts) else None

    @property
    def stars(self) -> int:
        return self.outcomes.count("hit")

    @property
    def finished(self) -> bool:
        return bool(self.prompts) and self.prompt is None

    @property
    def won(self) -> bool:
        return self.finished and 2 * self.stars >= len(self.prompts)

    def follow(self, frame: FrameRecord, near: float) -> None:
        """Moves the meter. `near` is the frame's closeness to the prompted vowel."""

    def note(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        self.rest()

    def rest(self) -> None:
        """The voice has stopped."""
        self.meter = 0.0

    def change_voice(self) -> None:
        """Someone else plays on, so what was measured of the first voice no longer holds."""
        self.rest()
