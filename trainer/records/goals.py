"""A therapist's goals, how far the child has come toward each, and the game that leads on."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from vowelscope.profiles.tables import local_time
from vowelscope.trainer.games.exercises import CONSONANTS, CONTEXTS, Context, Exercise
from vowelscope.trainer.records.period import Day
from vowelscope.trainer.records.practice_log import Attempt, PracticeLog

WINDOW = 10
"""How many of the latest attempts tell where a child stands: the usual "eight out of ten"."""
SOON_DAYS = 14
"""A goal that is due within two weeks is flagged, which leaves time for a lesson or two."""
_STRUGGLE = 5
"""After so many attempts in a row, mostly misses, the next game is a rung lower."""
_KINDS = {"alone": "hold", "syllable": "syllable", "word": "word"}

Status = Literal["reached", "working", "soon", "overdue"]


class Rung(NamedTuple):
    context: Context
    feedback: bool


class Goal(BaseModel):
    """Such as "/i/ in words, 80% without feedback, by March"."""

    vowel: str = Field(max_length=20)
    context: Context
    feedback: bool
    percent: int = Field(ge=10, le=100)
    due: Day

    @property
    def ladder(self) -> list[Rung]:
        """From the vowel alone up to the goal itself."""
        helped = [Rung(context, True) for context in CONTEXTS[: CONTEXTS.index(self.context) + 1]]
        return helped if self.feedback else [*helped, Rung(self.context, False)]


@dataclass(frozen=True)
class Standing:
    uid: str
    goal: Goal
    latest: list[list[Attempt]]
    """For each rung of the ladder, oldest first."""
    reached_on: date | None = None
    """A goal stays reached, whatever a later day brings."""

    @property
    def passed(self) -> list[bool]:
        """For each rung.

        Attempts that haven't been made yet count as misses, so a lucky start passes nothing.
        """
        return [100 * sum(each.hit for each in some) >= self.goal.percent * WINDOW for some in self.latest]

    @property
    def rung(self) -> int:
        """The one to work on: above the highest that is passed. Past the ladder once the goal is reached."""
        if self.reached_on:
            return len(self.latest)
        return max((index + 1 for index, passed in enumerate(self.passed) if passed), default=0)

    @property
    def status(self) -> Status:
        if self.reached_on:
            return "reached"
        days_left = (self.goal.due - date.today()).days
        return "overdue" if days_left < 0 else "soon" if days_left <= SOON_DAYS else "working"

    @property
    def last_practised(self) -> float:
        return max((some[-1].time for some in self.latest if some), default=0)

    def next_exercise(self) -> Exercise:
        context, feedback = self.goal.ladder[self.rung - self._is_struggling()]
        # Another each day, so that the vowel isn't learned in one syllable only.
        consonant = CONSONANTS[date.today().toordinal() % len(CONSONANTS)]
        if feedback:
            return Exercise(_KINDS[context], (self.goal.vowel,), consonant=consonant)
        return Exercise("test", (self.goal.vowel,), consonant=consonant, context=context)

    def _is_struggling(self) -> bool:
        if not self.rung:
            return False
        below, recent = self.latest[self.rung - 1], self.latest[self.rung][-_STRUGGLE:]
        in_a_row = len(recent) == _STRUGGLE and recent[0].time > below[-1].time
        return in_a_row and 2 * sum(each.hit for each in recent) < _STRUGGLE


def standings(log: PracticeLog) -> list[Standing]:
    """Of the goals in the log's language, the earliest due first."""
    goals = [(row["uid"], Goal(**row), row["since"]) for row in log.goal_rows()]
    return [
        Standing(
            uid,
            goal,
            [log.latest(goal.vowel, *rung, count=WINDOW) for rung in goal.ladder],
            _reached_on(goal, log.hits(goal.vowel, *goal.ladder[-1]), since or -math.inf),
        )
        for uid, goal, since in goals
    ]


def _reached_on(goal: Goal, attempts: list[tuple[float, bool]], since: float) -> date | None:
    """The first day on which the latest attempts met the goal. Those from before `since` fill the window."""
    first = max(sum(when < since for when, _ in attempts), 1)
    for count in range(first, len(attempts) + 1):
        if 100 * sum(hit for _, hit in attempts[max(count - WINDOW, 0) : count]) >= goal.percent * WINDOW:
            return local_time(attempts[count - 1][0]).date()
    return None


def toward_goals(goals: list[Standing], labels: Collection[str]) -> Exercise | None:
    """Goals take turns: the one that has waited longest comes next."""
    waiting = [each for each in goals if each.status != "reached" and each.goal.vowel in labels]
    return min(waiting, key=lambda each: each.last_practised).next_exercise() if waiting else None
