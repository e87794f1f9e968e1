"""What the page is told for a review, as JSON: a child's report, the parents' summary and the caseload."""

import sqlite3
from dataclasses import asdict
from datetime import date, timedelta
from typing import Any

from vowelscope.profiles.tables import local_time
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.drawing import chart
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.caseload import case_of
from vowelscope.trainer.records.children import Card, list_cards
from vowelscope.trainer.records.listening import contrasts, ling_checks
from vowelscope.trainer.records.notes import notes_of
from vowelscope.trainer.records.period import ALWAYS, Period
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.records.progress import changes, for_parents, grouped, progress, totals
from vowelscope.trainer.web.views import attempt_view, goal_view, language_view

Json = dict[str, Any]

LISTED_ATTEMPTS = 30
"""About one lesson's. The CSV has all of them."""


def report(
    classroom: Classroom,
    db: sqlite3.Connection,
    child_id: int,
    period: Period = ALWAYS,
    compared: Period | None = None,
) -> Json:
    """The figures for the child's language, and those for each other one that the child has practised."""
    judge = classroom.judge(db, child_id)
    keys = [key for key in judge.log.set_keys() if key != judge.log.set_key]
    others = [classroom.judge(db, child_id, key) for key in keys if classroom.model(db, judge.log.child, key)]
    games = grouped((game for game in judge.log.games(period) if game.played), lambda game: game.exercise)
    tries = [each for game in games.get("pattern", []) for each in game.answers if each[0] != "usual"]
    return _figures(judge, period, compared) | {
        "other_sets": [_figures(other, period, compared) for other in others],
        "unknown_sets": len(keys) - len(others),
        "in_the_future": judge.log.count_attempts(Period(date.today() + timedelta(1))),
        "games": {
            kind: {"played": len(some), "won": sum(game.won for game in some)} for kind, some in games.items()
        },
        "ling": ling_checks(games.get("ling", [])),
        "patterns": {
            name: {"hits": sum(answer == "hit" for _, answer in some), "tries": len(some)}
            for name, some in grouped(tries, lambda each: each[0]).items()
        },
        "notes": [note for note in notes_of(db, child_id) if date.fromisoformat(note["day"]) in period],
    }


def summary(judge: Judge, period: Period) -> Json:
    attempts, games = judge.log.attempts(period), judge.log.games(period)
    days = sorted(
        {each.day for each in attempts} | {local_time(each.time).date().isoformat() for each in games}
    )
    return {
        "days": days,
        "attempts": len(attempts),
        "stickers": sum(game.won for game in games),
        "vowels": for_parents(attempts),
        "demo": any(each.demo for each in attempts),
    }


def caseload(classroom: Classroom, db: sqlite3.Connection) -> list[Json]:
    return [asdict(card) | _case(classroom, db, card) for card in list_cards(db)]


def _case(classroom: Classroom, db: sqlite3.Connection, card: Card) -> Json:
    try:
        log = classroom.log(db, card.id)
    except Refusal:
        return {"attention": ["damaged"], "goals": []}
    case = case_of(log)
    return vars(case) | {
        "age": log.child.age,
        "last_day": case.last_day and case.last_day.isoformat(),
        "goals": [goal_view(each) for each in case.goals],
    }


def _figures(judge: Judge, period: Period, compared: Period | None) -> Json:
    log, vowel_set = judge.log, judge.model.vowel_set
    attempts = log.attempts(period)
    recorded = grouped((each for each in attempts if each.recorded), lambda each: each.target)
    return {
        **progress(attempts, vowel_set),
        **chart(judge.scorer),
        "set": language_view(vowel_set),
        "demo": any(each.demo for each in attempts),
        "contrasts": contrasts(log.games(period, "point"), attempts, vowel_set.labels),
        "overruled": sum(each.ruled_hit is not None for each in attempts),
        "models": [attempt_view(each) for each in log.model_attempts()],
        "recordings": [
            {"first": attempt_view(some[0]), "latest": attempt_view(some[-1]) if some[1:] else None}
            for some in recorded.values()
        ],
        "latest": [attempt_view(each) for each in attempts[: -LISTED_ATTEMPTS - 1 : -1]],
        "compared": compared and _comparison(judge, attempts, compared),
    }


def _comparison(judge: Judge, attempts: list[Attempt], compared: Period) -> Json:
    """The compared period's figures, and whether verdicts rested on the same things throughout both."""
    earlier = judge.log.attempts(compared)
    both = sorted({*earlier, *attempts}, key=lambda each: (each.time, each.id))
    return totals(earlier, judge.model.vowel_set) | {"same_basis": not changes(both)}
