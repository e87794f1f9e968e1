"""Praat's TextGrids, and what their tiers hold."""

import os
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from vowelscope.learning.errors import Notify, VowelscopeError
from vowelscope.recordings.phones import is_pause, look_like_phones
from vowelscope.recordings.textgrid_file import Interval, read_tiers

OUR_TIERS = ("vowel", "confidence")
"""Those of a TextGrid that `replay` wrote."""
ROUNDING_SECONDS = 0.001
"""An interval that adds less than this to its tier is empty, since aligners round to milliseconds."""

_VOWELS = re.compile(r"vowels?$")
_PHONES = re.compile(r"phon|segment|^mau$")
_WORDS = re.compile(r"word|token|^ort")


def textgrid_beside(audio_path: str | os.PathLike[str]) -> Path | None:
    """The TextGrid that has this recording's name, if there is one."""
    audio = Path(audio_path)
    candidates = (
        audio.parent / (audio.stem + suffix)
        for suffix in (".TextGrid", ".textgrid", ".Textgrid", ".TEXTGRID")
    )
    return next((path for path in candidates if path.is_file()), None)


@dataclass(frozen=True)
class Tier:
    """`intervals` are labelled and in order. `unusable` ones are empty, or lie inside another."""

    number: int
    name: str
    intervals: list[Interval]
    unusable: list[Interval]
    namesakes_before: int = 0
    """Some programs give each speaker's tier the same name."""

    @property
    def speaker(self) -> str | None:
        """Aligners call a tier "Ann - phones" where there are several speakers, and ELAN "phones@Ann"."""
        return self.name.rpartition(" - ")[0].strip() or self.name.partition("@")[2].strip() or None

    @property
    def kind(self) -> str:
        return _folded(self.name.rpartition(" - ")[2] if " - " in self.name else self.name.partition("@")[0])

    @property
    def labels(self) -> list[str]:
        return [label for _, _, label in self.intervals]

    @property
    def holds_vowels(self) -> bool:
        """Vowels alone, whatever their labels."""
        return bool(_VOWELS.match(self.kind))

    @property
    def holds_words(self) -> bool:
        return bool(_WORDS.search(self.kind))

    @property
    def holds_phones(self) -> bool:
        if self.holds_vowels or self.holds_words:
            return False
        return bool(_PHONES.search(self.kind)) or look_like_phones(self.labels)

    def shared_boundaries(self, other: "Tier") -> int:
        """A speaker's words begin and end where their phones do."""
        ours, theirs = (
            {round(time, 3) for each in tier.intervals for time in each[:2]} for tier in (self, other)
        )
        return len(ours & theirs)

    def label_at(self, time: float) -> str | None:
        index = bisect_right(self.intervals, time, key=lambda interval: interval[0]) - 1
        return self.intervals[index][2] if index >= 0 and time < self.intervals[index][1] else None


class TextGrid:
    """`tiers` are the interval tiers, and `start` and `end` the times that they cover."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.start, self.end, tiers = read_tiers(self.path)
        self.tiers: list[Tier] = []
        for number, (name, intervals) in tiers.items():
            self.tiers.append(self._tier(number, name, intervals))

    @property
    def is_ours(self) -> bool:
        return tuple(tier.name for tier in self.tiers) == OUR_TIERS

    def find_tiers(self, wanted: str) -> list[Tier]:
        """The tier of this name or number, or else each speaker's tier of this kind."""
        for matches in (
            [tier for tier in self.tiers if tier.name == wanted],
            [tier for tier in self.tiers if _folded(tier.name) == _folded(wanted)],
            [tier for tier in self.tiers if str(tier.number) == wanted],
            [tier for tier in self.tiers if tier.kind == _folded(wanted)],
        ):
            if _one_a_speaker(matches):
                return matches
            if matches:
                raise VowelscopeError(
                    f"{self.path} has several tiers {wanted!r}. Give a number: {self._listing()}."
                )
        raise VowelscopeError(f"{self.path} has no interval tier {wanted!r}. It has {self._listing()}.")

    def likely_tiers(self) -> list[Tier]:
        """Each speaker's tier with the vowels, where its name tells or there is no other."""
        for pattern in (re.compile("vowel"), _PHONES, re.compile("")):
            if _one_a_speaker(matches := [tier for tier in self.tiers if pattern.search(tier.kind)]):
                return matches
        raise VowelscopeError(
            f"{self.path}: say with --tier which tier has the vowels. It has {self._listing()}."
        )

    def tell_unusable(self, tier: Tier, notify: Notify) -> None:
        if lost := [f"{label!r} at {start:g} s" for start, _, label in tier.unusable if not is_pause(label)]:
            listed = ", ".join(lost[:5]) + ", …" * (len(lost) > 5)
            notify(f"{self.path}: left out as empty, or as lying inside another interval: {listed}.")

    def _listing(self) -> str:
        return ", ".join(f"{tier.number} {tier.name!r}" for tier in self.tiers) or "none"

    def _tier(self, number: int, name: str, intervals: list[Interval]) -> Tier:
        tier = Tier(number, name, [], [], sum(each.name == name for each in self.tiers))
        reached = self.start
        for interval in sorted(intervals, key=lambda each: (each[0], -each[1])):
            start, end, _ = interval
            if end - max(start, reached) >= ROUNDING_SECONDS:
                tier.intervals.append(interval)
                reached = end
            else:
                tier.unusable.append(interval)
        return tier


def _one_a_speaker(tiers: list[Tier]) -> bool:
    return 0 < len(tiers) == len({tier.speaker for tier in tiers})


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())
