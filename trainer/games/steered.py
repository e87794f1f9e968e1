"""The games that are steered by the vowel while it is being said. Only their scenes differ."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

from vowelscope.realtime.records import FrameRecord
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Answer
from vowelscope.trainer.games.vowels import Hold, shuffled_rounds
from vowelscope.trainer.scoring import Verdict


class Level(NamedTuple):
    prompts: int
    seconds: float
    """For which the vowel must be kept on its target."""


LEVELS = (Level(4, 0.25), Level(6, 0.35), Level(8, 0.5), Level(10, 0.7), Level(12, 1.0))
"""The tolerance is the same on all of them, so hit rates stay comparable."""
_UP, _DOWN = 0.8, 0.5
"""After a game with this share of hits the level goes up, and under the second it goes down."""
_MISSES_UNTIL_STUCK = 2
"""In a row. The game then gives a hint."""


class Steered(Hold):
    """Pip heads for whichever of the game's vowels is being said, and gets on only with the right one."""

    _heading: str | None

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, random)
        self.rivals, self._seed = exercise.vowels, random.randrange(2**16)
        self._all_prompts = shuffled_rounds(exercise, LEVELS[-1].prompts, random)
        self.go_on_from([])

    def go_on_from(self, earlier: Sequence[Sequence[Answer]]) -> None:
        self.level = 0
        for answers in filter(None, earlier):
            share = sum(answer == "hit" for _, answer in answers) / len(answers)
            self.level = min(max(self.level + (share >= _UP) - (share < _DOWN), 0), len(LEVELS) - 1)
        self.prompts, self.seconds = (
            self._all_prompts[: LEVELS[self.level].prompts],
            LEVELS[self.level].seconds,
        )

    @property
    def facts(self) -> dict[str, Any]:
        misses = takewhile(lambda each: each.outcome not in self.advancing, reversed(self.tries))
        return {"level": self.level, "seed": self._seed, "stuck": len([*misses]) >= _MISSES_UNTIL_STUCK}

    @property
    def live(self) -> dict[str, Any]:
        return {"meter": self.meter, "heading": self._heading}

    def follow(self, frame: FrameRecord, verdict: Verdict | None) -> None:
        super().follow(frame, verdict)
        if self._air >= 1 or (verdict and verdict.hit):
            self._heading = self.prompt
        else:
            other = verdict and verdict.nearest != self.prompt and verdict.nearest in self.rivals
            self._heading = verdict.nearest if verdict and other else None

    def rest(self) -> None:
        super().rest()
        self._heading = None
