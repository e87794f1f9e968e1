"""One child's line in the caseload: how practice is going, and why the child needs attention."""

from dataclasses import dataclass
from datetime import date, timedelta

from vowelscope.trainer.records.goals import Standing, standings
from vowelscope.trainer.records.period import Period
from vowelscope.trainer.records.practice_log import Attempt, PracticeLog
from vowelscope.trainer.records.progress import grouped, hit_rate

RECENT_DAYS = 14
"""Two weeks, so that one missed weekly lesson raises no alarm."""
_LEAST_ATTEMPTS = 20
"""In each of the two periods that are compared."""
_FALL = 0.2
"""In the hit rate. With fewer attempts or a smaller fall, random variation would raise too many alarms."""


@dataclass(frozen=True)
class Case:
    last_day: date | None
    attempts: int
    """In the recent days, as is `hit_rate`."""
    hit_rate: float | None
    goals: list[Standing]
    attention: list[str]


def case_of(log: PracticeLog) -> Case:
    today, span = date.today(), timedelta(RECENT_DAYS)
    first = today - span + timedelta(1)
    recent = log.attempts(Period(first, today))
    before = log.attempts(Period(first - span, first - timedelta(1)))
    last_day, goals = log.last_day(), standings(log)
    statuses = {each.status for each in goals}
    reasons = {
        "overdue": "overdue" in statuses,
        "soon": "soon" in statuses,
        "falling": _is_falling(before, recent),
        "idle": last_day is not None and last_day < first,
        "reached": statuses == {"reached"},
    }
    attention = [reason for reason, holds in reasons.items() if holds]
    return Case(last_day, len(recent), hit_rate(recent) if recent else None, goals, attention)


def _is_falling(before: list[Attempt], recent: list[Attempt]) -> bool:
    """Compares the same tasks, since going on to a harder vowel or context isn't a fall."""
    earlier, later = (
        grouped(some, lambda each: (each.target, each.context, each.feedback)) for some in (before, recent)
    )
    shared = [(earlier[task], later[task]) for task in earlier.keys() & later.keys()]
    weights = [min(map(len, both)) for both in shared]
    fall = sum(
        weight * (hit_rate(one) - hit_rate(other))
        for weight, (one, other) in zip(weights, shared, strict=True)
    )
    return sum(weights) >= _LEAST_ATTEMPTS and fall >= _FALL * sum(weights)
