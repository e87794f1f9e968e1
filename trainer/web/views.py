"""What the page is told about a child, as JSON."""

from dataclasses import asdict
from datetime import date
from typing import Any

from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.children import Child
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.records.progress import grouped, progress
from vowelscope.trainer.records.suggestions import steps_done, suggest, weakest_first
from vowelscope.trainer.scoring import Scorer

LISTED_ATTEMPTS = 30


def card(child: Child) -> dict[str, Any]:
    return {"id": child.profile.id, "name": child.profile.name, "animal": child.animal}


def overview(judge: Judge) -> dict[str, Any]:
    """The child's settings and vowels, the stickers won, and what to play next."""
    child, vowel_set = judge.log.child, judge.model.vowel_set
    attempts, games = judge.log.attempts(), judge.log.games()
    # A lesson planned in another language is kept, for when the child goes back to it.
    lesson = tuple(step for step in child.lesson if set(step.vowels) <= set(vowel_set.labels))
    done = steps_done(lesson, games, date.today())
    waiting = [step for step, is_done in zip(lesson, done, strict=True) if not is_done]
    return card(child) | {
        "age": child.age,
        "language": vowel_set.name if vowel_set.built_in else None,
        "language_title": vowel_set.title,
        "tolerance": child.tolerance,
        "keeps_recordings": child.keeps_recordings,
        "recordings": sum(each.recorded for each in judge.log.attempts(every_set=True)),
        "vowels": [asdict(vowel) for vowel in vowel_set.vowels],
        "targets": judge.scorer.targets(),
        "lesson": [asdict(step) for step in lesson],
        "done": done,
        "weakest": weakest_first(attempts, vowel_set),
        "next": asdict(waiting[0] if waiting else suggest(attempts, vowel_set)),
        "stickers": sum(game.won for game in games),
    }


def report(judge: Judge) -> dict[str, Any]:
    attempts = judge.log.attempts()
    accepted = sorted((each for each in attempts if each.accepted), key=lambda each: each.accepted or 0)
    recorded = grouped((each for each in attempts if each.recorded), lambda each: each.target)
    played: dict[str, dict[str, int]] = {}
    for game in judge.log.games():
        tally = played.setdefault(game.exercise, {"played": 0, "won": 0})
        tally["played"] += 1
        tally["won"] += game.won
    return progress(attempts, judge.model.vowel_set) | {
        "targets": Scorer(judge.model).targets(),
        "demo": any(each.demo for each in attempts),
        "overruled": sum(each.ruled_hit is not None for each in attempts),
        "games": played,
        "models": list({each.target: _attempt(each) for each in accepted}.values()),
        "recordings": [
            {"first": _attempt(some[0]), "latest": _attempt(some[-1]) if some[1:] else None}
            for some in recorded.values()
        ],
        "latest": [_attempt(each) for each in attempts[: -LISTED_ATTEMPTS - 1 : -1]],
    }


def _attempt(attempt: Attempt) -> dict[str, Any]:
    return asdict(attempt) | {"hit": attempt.hit}
