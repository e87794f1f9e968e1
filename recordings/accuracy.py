"""Counting how often a model names labelled recordings rightly."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from vowelscope.learning.errors import VowelscopeError
from vowelscope.recordings.manifest import Entry

_Z_95 = 1.96
"""Standard deviations around the mean that hold 95% of a Gaussian."""


@dataclass(frozen=True)
class Answer:
    """`heard` is None where the model named no vowel, which counts as wrong."""

    entry: Entry
    heard: str | None

    @property
    def right(self) -> bool:
        return self.heard == self.entry.vowel


@dataclass(frozen=True)
class Accuracy:
    """The share of right answers, with its 95% interval."""

    right: int
    count: int
    low: float
    high: float

    @property
    def share(self) -> float:
        return self.right / self.count


def accuracy(answers: Sequence[Answer]) -> Accuracy:
    """Wilson's interval, widened as far as errors bunch by speaker (Kish's design effect)."""
    count, right = len(answers), sum(answer.right for answer in answers)
    share = right / count
    surplus: dict[object, float] = {}
    for index, answer in enumerate(answers):
        speaker = answer.entry.speaker or index
        surplus[speaker] = surplus.get(speaker, 0) + answer.right - share
    effective = float(count)
    if 1 < len(surplus) < count and 0 < right < count:
        variance = sum(each**2 for each in surplus.values()) * len(surplus) / (len(surplus) - 1)
        effective /= max(1, variance / (count * share * (1 - share)))
    pull = _Z_95**2 / effective
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Accuracy(right, count, max(centre - reach, 0), min(centre + reach, 1))


def speaker_folds(entries: Sequence[Entry], folds: int) -> dict[str | None, int]:
    """Each speaker's fold. Speakers are dealt out group by group, so that the folds are alike."""
    for entry in entries:
        if entry.speaker is None:
            raise VowelscopeError(
                f"{entry.place}: cross-validation needs every take's speaker. "
                "Give a speaker column, or a subfolder for each speaker."
            )
    groups = {entry.speaker: entry.group or "" for entry in entries}
    if len(groups) < 2:
        raise VowelscopeError("Cross-validation needs at least two speakers.")
    in_order = sorted(groups, key=lambda speaker: (groups[speaker], speaker))
    return {speaker: index % folds for index, speaker in enumerate(in_order)}
