"""What the page is told about a child, as JSON."""

import sqlite3
from dataclasses import asdict
from typing import Any

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.children import Child
from vowelscope.trainer.records.lesson import lesson_today
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.records.progress import grouped, progress
from vowelscope.trainer.records.suggestions import suggest, weakest_first

LISTED_ATTEMPTS = 30


def card(child: Child) -> dict[str, Any]:
    return {"id": child.profile.id, "name": child.profile.name, "animal": child.animal}


def overview(judge: Judge) -> dict[str, Any]:
    """The child's settings and vowels, the stickers won, and what to play next."""
    child, vowel_set, attempts = judge.log.child, judge.model.vowel_set, judge.log.attempts()
    lesson = lesson_today(judge.log, vowel_set.labels)
    return {
        **card(child),
        **_language(vowel_set),
        **judge.scorer.chart(),
        "age": child.age,
        "tolerance": child.tolerance,
        "keeps_recordings": child.keeps_recordings,
        "recordings": sum(each.recorded for each in judge.log.attempts(every_set=True)),
        "lesson": [asdict(step) for step in lesson.steps],
        "stages": lesson.stages,
        "lesson_over": lesson.over,
        "weakest": weakest_first(attempts, vowel_set),
        "next": asdict(lesson.next_step or suggest(attempts, vowel_set)),
        "stickers": sum(game.won for game in judge.log.games()),
    }


def report(classroom: Classroom, db: sqlite3.Connection, child_id: int) -> dict[str, Any]:
    """The figures for the child's language, and those for each other one that the child has practised."""
    judge = classroom.judge(db, child_id)
    others = [key for key in judge.log.set_keys() if key != judge.log.set_key]
    games = grouped((game for game in judge.log.games() if game.played), lambda game: game.exercise)
    return _figures(judge) | {
        "other_sets": [_figures(classroom.judge(db, child_id, key)) for key in others],
        "games": {
            kind: {"played": len(some), "won": sum(game.won for game in some)} for kind, some in games.items()
        },
    }


def attempt_view(attempt: Attempt) -> dict[str, Any]:
    return asdict(attempt) | {"hit": attempt.hit}


def _language(vowel_set: VowelSet) -> dict[str, Any]:
    return {
        "language": vowel_set.name if vowel_set.built_in else None,
        "language_title": vowel_set.title,
        "vowels": [asdict(vowel) for vowel in vowel_set.vowels],
    }


def _figures(judge: Judge) -> dict[str, Any]:
    attempts, models = judge.log.attempts(), judge.log.model_ids().values()
    recorded = grouped((each for each in attempts if each.recorded), lambda each: each.target)
    return {
        **progress(attempts, judge.model.vowel_set, judge.scorer.spot),
        **judge.scorer.chart(),
        "set": _language(judge.model.vowel_set),
        "demo": any(each.demo for each in attempts),
        "overruled": sum(each.ruled_hit is not None for each in attempts),
        "models": [attempt_view(each) for each in attempts if each.id in models],
        "recordings": [
            {"first": attempt_view(some[0]), "latest": attempt_view(some[-1]) if some[1:] else None}
            for some in recorded.values()
        ],
        "latest": [attempt_view(each) for each in attempts[: -LISTED_ATTEMPTS - 1 : -1]],
    }
