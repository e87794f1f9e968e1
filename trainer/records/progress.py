"""The figures of a child's report, over time and by vowel, with feedback and without."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from itertools import combinations, pairwise
from statistics import mean, median
from typing import Any, TypeVar

import numpy as np

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.trainer.games.exercises import CONTEXTS
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.remarks import REMARKS

Point = tuple[float, float]
Key = TypeVar("Key")
Item = TypeVar("Item")
Measure = Callable[[list[Attempt]], dict[str, Any]]

MOST_POINTS = 26
"""In a chart: half a year of weeks. More would run together."""
_TWIN_NAMING_SCORERS, _FARTHEST_CONFUSION = range(2, 5), 0.25
"""These versions stored a `nearest` vowel for every miss.

It counts as a confusion only within this distance of that vowel, in log frequency.
"""
_STEP_FORMATS = {"day": "%Y %j", "week": "%G %V", "month": "%Y %m"}


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def corner_vowels(vowel_set: VowelSet) -> list[str]:
    """The three steady vowels that span the largest triangle, such as /i a u/, from front to back."""
    steady = [vowel for vowel in vowel_set.vowels if not vowel.glide]
    vowels = steady if len(steady) >= 3 else vowel_set.vowels
    corners = max(
        combinations(vowels, min(3, len(vowels))),
        key=lambda three: _area([vowel.formants[:2] for vowel in three]),
    )
    return [vowel.ipa for vowel in sorted(corners, key=lambda vowel: -vowel.formants[1])]


def confusions(attempts: Iterable[Attempt], vowel_set: VowelSet) -> list[tuple[str, int]]:
    """The other vowels that the misses sounded like, most often first."""
    homes = {vowel.ipa: np.log(vowel.formants[:2]) for vowel in vowel_set.vowels}

    def is_plausible(miss: Attempt) -> bool:
        f1, f2 = miss.placed_f1, miss.placed_f2
        if miss.scorer in _TWIN_NAMING_SCORERS and miss.nearest in homes and f1 and f2:
            return math.dist(np.log([f1, f2]), homes[miss.nearest]) < _FARTHEST_CONFUSION
        return True

    misses = (each for each in attempts if not each.hit and each.nearest != each.target)
    return Counter(each.nearest for each in misses if each.nearest and is_plausible(each)).most_common()


def hit_rate(attempts: Sequence[Attempt]) -> float:
    return sum(each.hit for each in attempts) / len(attempts)


def progress(attempts: list[Attempt], vowel_set: VowelSet) -> dict[str, Any]:
    corners = corner_vowels(vowel_set)
    by_vowel = grouped(attempts, lambda each: each.target)
    days = sorted({each.day for each in attempts})
    step, point_of = _points(days)
    return {
        "corners": corners,
        "span": days[:1] + days[-1:],
        "step": step,
        "all": _over_time(attempts, partial(_overall, vowel_set, corners), point_of),
        "vowels": {
            label: _over_time(by_vowel[label], partial(_scores, vowel_set), point_of)
            | _first_and_latest_spot(by_vowel[label])
            # An edit may have taken a vowel out of a user's own set, and its history stays.
            for label in dict.fromkeys([*vowel_set.labels, *by_vowel])
            if label in by_vowel
        },
        "remarks": [
            name for name in REMARKS if any(name in (each.remarks or "").split() for each in attempts)
        ],
        "tolerances": sorted({each.tolerance for each in attempts}),
        "changes": changes(attempts),
    }


def totals(attempts: list[Attempt], vowel_set: VowelSet) -> dict[str, Any]:
    """The same figures without their days, for a period that another is compared with."""
    corners = corner_vowels(vowel_set)
    return {
        "all": _by_condition(attempts, partial(_overall, vowel_set, corners)),
        "vowels": {
            label: _by_condition(some, partial(_scores, vowel_set))
            for label, some in grouped(attempts, lambda each: each.target).items()
        },
    }


def for_parents(attempts: list[Attempt]) -> list[dict[str, Any]]:
    """The report's figures for each vowel, the most practised first, as counts with their task and days."""

    def counts(some: list[Attempt]) -> dict[str, Any]:
        return {
            "hits": sum(each.hit for each in some),
            "tries": len(some),
            "first": some[0].day,
            "last": some[-1].day,
            "contexts": [context for context in CONTEXTS if any(each.context == context for each in some)],
        }

    def figures(some: list[Attempt]) -> dict[str, Any]:
        days = list(grouped(some, lambda each: each.day).values())
        ends = days[0] + days[-1]
        # The first day is given only if it had the same task, judged in the same way.
        alike = (
            len(
                {(each.context, each.tolerance, each.scorer, each.front_end, each.own_model) for each in ends}
            )
            == 1
        )
        return counts(some) | {
            "latest": counts(days[-1]) if days[1:] else None,
            "earliest": counts(days[0]) if days[1:] and alike else None,
        }

    by_vowel = sorted(grouped(attempts, lambda each: each.target).items(), key=lambda item: -len(item[1]))
    return [
        {"vowel": vowel, "rate": hit_rate(some), **_by_condition(some, figures)} for vowel, some in by_vowel
    ]


def changes(attempts: list[Attempt]) -> list[dict[str, Any]]:
    """Each day on which verdicts came to rest on something else, so that figures across it don't compare."""
    found: list[dict[str, Any]] = []
    models: dict[str, float | None] = {}
    for before, each in pairwise([*attempts[:1], *attempts]):
        if each.tolerance != before.tolerance:
            found.append(
                {"day": each.day, "kind": "tolerance", "from": before.tolerance, "to": each.tolerance}
            )
        if (each.scorer, each.front_end) != (before.scorer, before.front_end):
            found.append({"day": each.day, "kind": "scorer"})
    for each in _judged_on_their_day(attempts):
        # A period may begin with a model that is older than it.
        if each.own_model != models.get(each.target, _model_before(each, attempts[0])):
            found.append(
                {"day": each.day, "kind": "model" if each.own_model else "no_model", "vowel": each.target}
            )
        models[each.target] = each.own_model
    return sorted({tuple(change.values()): change for change in found}.values(), key=lambda each: each["day"])


def _judged_on_their_day(attempts: list[Attempt]) -> list[Attempt]:
    """Not the recordings that were scored later, with the models that the child had by then."""
    late, newest = set(), -math.inf
    for each in sorted(attempts, key=lambda each: each.id or 0):
        if each.exercise == "recording" and each.time < max(newest, each.own_model or newest):
            late.add(each.id)
        newest = max(newest, each.time)
    return [each for each in attempts if each.id not in late]


def _model_before(attempt: Attempt, first: Attempt) -> float | None:
    return attempt.own_model if attempt.own_model and attempt.own_model < first.time else None


def _by_condition(attempts: list[Attempt], measure: Measure) -> dict[str, Any]:
    return {
        "feedback" if feedback else "blind": measure(some)
        for feedback, some in grouped(attempts, lambda each: each.feedback).items()
    }


def _points(days: list[str]) -> tuple[str, dict[str, str]]:
    """The shortest step that leaves few enough points, and each day's point: its step's middle day."""
    groups = {
        step: grouped(days, partial(_spelled, spelling)).values() for step, spelling in _STEP_FORMATS.items()
    }
    step = next((step for step, points in groups.items() if len(points) <= MOST_POINTS), "month")
    return step, {day: some[len(some) // 2] for some in groups[step] for day in some}


def _spelled(spelling: str, day: str) -> str:
    return date.fromisoformat(day).strftime(spelling)


def _over_time(attempts: list[Attempt], measure: Measure, point_of: dict[str, str]) -> dict[str, Any]:
    def with_days(some: list[Attempt]) -> dict[str, Any]:
        days = grouped(some, lambda each: point_of[each.day])
        return measure(some) | {"days": {day: measure(of_day) for day, of_day in days.items()}}

    return _by_condition(attempts, with_days)


def _overall(vowel_set: VowelSet, corners: list[str], attempts: list[Attempt]) -> dict[str, Any]:
    voice = {
        "pitch": _median(each.f0 for each in attempts),
        "loudness": _median(each.level for each in attempts),
    }
    return _scores(vowel_set, attempts) | _space(attempts, corners) | voice | _remark_rates(attempts)


def _remark_rates(attempts: list[Attempt]) -> dict[str, float | None]:
    listened = [each.remarks.split() for each in attempts if each.remarks is not None]
    return {name: mean(name in each for each in listened) if listened else None for name in REMARKS}


def _scores(vowel_set: VowelSet, attempts: list[Attempt]) -> dict[str, Any]:
    return {
        "attempts": len(attempts),
        "hit_rate": hit_rate(attempts),
        "distance": _median(each.distance for each in attempts),
        "confusions": confusions(attempts, vowel_set),
    }


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


def _space(attempts: list[Attempt], corners: list[str]) -> dict[str, float | None]:
    """From the corner vowels alone, so that a day isn't judged by which vowels it happened to practise.

    Misses count too: leaving them out would hide a collapsed vowel space. The Hz are the child's own.
    """
    by_vowel = grouped(attempts, lambda each: each.target)
    found = [_middle((each.f1, each.f2) for each in by_vowel.get(label, ())) for label in corners]
    front, back, points = found[0], found[-1], [point for point in found if point]
    return {
        "f2_range": front[1] - back[1] if front and back else None,
        "area": _area(points) if len(points) == 3 else None,
    }


def _first_and_latest_spot(attempts: list[Attempt]) -> dict[str, Point | None]:
    def middling(day: list[Attempt]) -> Point | None:
        return _middle((each.placed_f1, each.placed_f2) for each in day)

    days = list(grouped(attempts, lambda each: each.day).values())
    return {"first": middling(days[0]) if len(days) > 1 else None, "latest": middling(days[-1])}


def _middle(points: Iterable[tuple[float | None, float | None]]) -> Point | None:
    known = [(f1, f2) for f1, f2 in points if f1 and f2]
    return (median(f1 for f1, _ in known), median(f2 for _, f2 in known)) if known else None


def _area(points: Sequence[Point]) -> float:
    edges = zip(points, [*points[1:], points[0]], strict=True)
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges)) / 2
