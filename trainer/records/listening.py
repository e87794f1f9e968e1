"""What a child hears: beside what they say, in Ling's checks, and what to listen to next."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.profiles.tables import local_time
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.practice_log import Attempt, PlayedGame
from vowelscope.trainer.words import Vocabulary

LING_DAYS_SHOWN = 14
"""As many as fit across a printed page."""
_PASSING, _LATEST = 0.85, 8
"""A step is passed with this share of its latest answers right: 7 of 8, which guessing gives once in 28."""


def answers_by_ear(games: Iterable[PlayedGame]) -> list[tuple[PlayedGame, str, str]]:
    """Each with its game, the vowel that was played, and the one that was pointed to."""
    pointed = (game for game in games if game.exercise == "point")
    return [(game, *answer) for game in pointed for answer in game.answers if answer[1] in game.vowels]


def contrasts(
    games: list[PlayedGame], attempts: list[Attempt], labels: Sequence[str]
) -> list[dict[str, Any]]:
    """For each two vowels that were listened to together: how often one was not taken for the other."""
    answers = answers_by_ear(games)
    said = Counter(
        (each.target, each.target if each.hit else each.nearest)
        for each in attempts
        if each.hit or each.nearest != each.target
    )

    def kept_apart(counts: Counter[Any], one: str, other: str) -> dict[str, int]:
        right = counts[one, one] + counts[other, other]
        return {"right": right, "tries": right + counts[one, other] + counts[other, one]}

    rows: list[dict[str, Any]] = []
    for pair in combinations(labels, 2):
        heard = Counter((played, chosen) for game, played, chosen in answers if {*pair} <= {*game.vowels})
        if (hears := kept_apart(heard, *pair))["tries"]:
            rows.append({"vowels": pair, "hears": hears, "says": kept_apart(said, *pair)})
    return sorted(rows, key=lambda row: row["hears"]["right"] / row["hears"]["tries"])


def ling_checks(games: list[PlayedGame]) -> list[dict[str, Any]]:
    """The latest days' marks. A second check on a day replaces the sounds that it has."""
    days: dict[str, dict[str, str]] = {}
    for game in (each for each in games if each.exercise == "ling" and each.answers):
        days.setdefault(local_time(game.time).date().isoformat(), {}).update(game.answers)
    return [{"day": day, "marks": marks} for day, marks in days.items()][-LING_DAYS_SHOWN:]


def next_listening(games: list[PlayedGame], vowel_set: VowelSet, vocabulary: Vocabulary) -> Exercise:
    """The first step that isn't passed, from the two most distant vowels down to the closest minimal pair."""
    answers, ladder = answers_by_ear(games), _ladder(vowel_set, vocabulary)
    for step in ladder:
        task = ({*step.vowels}, step.context)
        right = [
            played == chosen for game, played, chosen in answers if ({*game.vowels}, game.context) == task
        ]
        if not right[5:] or sum(right[-_LATEST:]) < _PASSING * len(right[-_LATEST:]):
            return step
    return ladder[-1]


def _ladder(vowel_set: VowelSet, vocabulary: Vocabulary) -> list[Exercise]:
    places = {vowel.ipa: [*map(math.log, vowel.formants[:2])] for vowel in vowel_set.vowels}

    def closest(vowels: Iterable[str]) -> float:
        return min(math.dist(places[one], places[other]) for one, other in combinations(vowels, 2))

    steady = [vowel.ipa for vowel in vowel_set.vowels if not vowel.glide]
    candidates = steady if steady[1:] else [*places]
    spread: list[tuple[str, ...]] = [max(combinations(candidates, 2), key=closest)]
    while len(spread[-1]) < min(4, len(candidates)):
        spread.append(max(((*spread[-1], each) for each in candidates), key=closest))
    pairs = {tuple(sorted(word.vowel for word in pair)) for pair in vocabulary.pairs}
    return [
        *(Exercise("point", vowels, context="alone") for vowels in spread),
        *(
            Exercise("point", vowels)
            for vowels in [spread[-1], *sorted(sorted(pairs), key=closest, reverse=True)]
        ),
    ]
