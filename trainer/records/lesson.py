"""How far today's lesson has come. It starts anew each day, so the same plan serves again tomorrow."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from vowelscope.profiles.edits import new_uid
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.period import Period
from vowelscope.trainer.records.practice_log import PlayedGame, PracticeLog

Stage = Literal["waiting", "done", "skipped", "foreign"]
"""A `foreign` step has vowels of another language. It is kept for when the child goes back to that."""


@dataclass(frozen=True)
class LessonProgress:
    steps: tuple[Exercise, ...]
    stages: list[Stage]

    @property
    def next_step(self) -> Exercise | None:
        return self.steps[self.stages.index("waiting")] if "waiting" in self.stages else None

    def claim(self, game: Exercise) -> Exercise:
        """The game, with the id of the step that it counts for, or an empty one."""
        like = [
            (step, stage) for step, stage in zip(self.steps, self.stages, strict=True) if _is_like(game, step)
        ]
        if game.step is not None:
            return replace(game, step=next((game.step for step, _ in like if step.step == game.step), ""))
        return replace(game, step=next((step.step for step, stage in like if stage != "done"), ""))

    @property
    def over(self) -> bool:
        return self.next_step is None and any(stage != "foreign" for stage in self.stages)


def lesson_today(log: PracticeLog, labels: Collection[str]) -> LessonProgress:
    games = [game for game in log.games(Period(date.today(), date.today())) if game.vowel_set == log.set_key]
    return lesson_progress(log.child.lesson, games, labels)


def lesson_progress(
    steps: tuple[Exercise, ...], games: list[PlayedGame], labels: Collection[str]
) -> LessonProgress:
    """A finished game accounts for the step that it was started for."""
    steps = tuple(replace(step, step=step.step or f"#{place}") for place, step in enumerate(steps))

    def stage(step: Exercise) -> Stage:
        played = {game.played for game in games if game.finished and game.step == step.step}
        return (
            "foreign"
            if not step.fits(labels)
            else "done"
            if any(played)
            else "skipped"
            if played
            else "waiting"
        )

    return LessonProgress(steps, [*map(stage, steps)])


def with_ids(steps: tuple[Exercise, ...]) -> tuple[Exercise, ...]:
    """A step that is planned now has never been played."""
    return tuple(replace(step, step=step.step or new_uid()[:8]) for step in steps)


def _is_like(game: Exercise, step: Exercise) -> bool:
    in_order = tuple if step.kind == "sequence" else sorted
    return (
        (game.kind, in_order(game.vowels)) == (step.kind, in_order(step.vowels))
        and (step.kind != "hold" or game.seconds == step.seconds)
        and (step.kind not in ("test", "point") or game.context == step.context)
        and (step.said_in != "syllable" or game.consonant == step.consonant)
        and (set(game.words), set(game.patterns)) == (set(step.words), set(step.patterns))
    )
