"""What the page is told about a child, as JSON."""

from dataclasses import asdict
from datetime import date
from typing import Any

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.trainer.drawing import chart
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.birth import is_estimated
from vowelscope.trainer.records.children import Child
from vowelscope.trainer.records.goals import Standing, standings, toward_goals
from vowelscope.trainer.records.lesson import lesson_today
from vowelscope.trainer.records.listening import next_listening
from vowelscope.trainer.records.period import Period
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.records.suggestions import RECENT, suggest, weakest_first
from vowelscope.trainer.words import vocabulary_of


def card(child: Child) -> dict[str, Any]:
    return {"id": child.profile.id, "name": child.profile.name, "animal": child.animal}


def overview(judge: Judge) -> dict[str, Any]:
    """The child's settings, vowels, words and goals, the stickers won, and what to play next."""
    child, vowel_set, attempts = judge.log.child, judge.model.vowel_set, judge.log.recent(RECENT)
    lesson = lesson_today(judge.log, vowel_set.labels)
    goals, vocabulary = standings(judge.log), judge.vocabulary()
    today = Period(date.today(), date.today())
    return {
        **card(child),
        **language_view(vowel_set),
        **chart(judge.scorer),
        "unknown_set": judge.log.set_key != child.vowel_set,
        "age": child.age,
        "look": child.look,
        "shown_look": child.shown_look,
        "examples": [item.model_dump() for item in judge.log.examples.items()],
        "listening": asdict(next_listening(judge.log.games(kind="point"), vowel_set, vocabulary)),
        "ling_today": any(game.played for game in judge.log.games(today, "ling")),
        "born": None if child.born is None or is_estimated(child.born) else child.born,
        "tolerance": child.tolerance,
        "keeps_recordings": child.keeps_recordings,
        "strict_about": child.strict_about,
        "lowest_pitch": child.lowest_pitch,
        "highest_pitch": child.highest_pitch,
        "recordings": judge.log.count_sounds(),
        "lesson": [asdict(step) for step in lesson.steps],
        "stages": lesson.stages,
        "lesson_over": lesson.over,
        "weakest": weakest_first(attempts, vowel_set),
        "next": asdict(
            lesson.next_step or toward_goals(goals, vowel_set.labels) or suggest(attempts, vowel_set)
        ),
        "stickers": judge.log.stickers(),
        "goals": [goal_view(each) for each in goals],
        "words": [asdict(word) for word in vocabulary.words],
        "pairs": [[word.id for word in pair] for pair in vocabulary.pairs],
    }


def goal_view(standing: Standing) -> dict[str, Any]:
    rungs = zip(standing.goal.ladder, standing.latest, standing.passed, strict=True)
    return standing.goal.model_dump(mode="json") | {
        "uid": standing.uid,
        "status": standing.status,
        "reached_on": standing.reached_on and standing.reached_on.isoformat(),
        "rung": standing.rung,
        "ladder": [
            rung._asdict() | {"passed": passed, "hits": [each.hit for each in latest]}
            for rung, latest, passed in rungs
        ],
    }


def attempt_view(attempt: Attempt) -> dict[str, Any]:
    return asdict(attempt) | {"hit": attempt.hit, "remarks": (attempt.remarks or "").split()}


def language_view(vowel_set: VowelSet) -> dict[str, Any]:
    emoji = {word.text: word.emoji for word in vocabulary_of(vowel_set).words}
    return {
        "language": vowel_set.name if vowel_set.built_in else None,
        "language_title": vowel_set.title,
        "vowels": [asdict(vowel) | {"emoji": emoji.get(vowel.word)} for vowel in vowel_set.vowels],
    }
