"""Rhythm and intonation: the patterns that a child copies, and whether an utterance has one.

Every measure compares the speaker with themselves, so a deep, slow or soft voice is as good as any.
"""

import math
from dataclasses import dataclass
from statistics import median
from typing import Literal, get_args

import numpy as np

from vowelscope.realtime.records import FrameRecord
from vowelscope.realtime.utterances import Utterance
from vowelscope.trainer.syllables import joined

Pattern = Literal[
    "long", "short", "1", "2", "3", "4", "level", "rising", "falling", "Xx", "xX", "Xxx", "xXx", "xxX"
]
"""A number counts syllables on one breath, and X is the stressed one."""
PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
Stroke = list[tuple[float, float, float]]
"""A syllable as it is drawn: seconds, semitones and decibels, each from the start of the first."""

USUAL_SECONDS = (0.3, 1.0)
"""Limits on a child's usual vowel, so that there is room to be shorter and breath to be longer."""
_LONG, _SHORT = 1.4, 0.72
"""Multiples of the usual length, from which a vowel is clearly long or short."""
_TURN = 2.5
"""Semitones from the first fifth to the last. A level voice sinks by one or two as the breath goes."""
_STRESS_STEPS = np.array([math.log(1.4), 4.0, 2.5])
"""The difference in log length, decibels or semitones that alone makes a syllable sound stressed."""
_FAINT_DB, _BRIEF_SHARE = 15, 0.3
"""A stretch this much fainter than the loudest syllable, or this share of the longest, is a stop's release.
"""


@dataclass(frozen=True)
class Syllable:
    start: float
    seconds: float
    frames: list[FrameRecord]

    @property
    def level(self) -> float:
        return float(np.percentile([frame.level for frame in self.frames], 75))

    @property
    def pitches(self) -> list[float]:
        return [semitones(frame.f0) for frame in self.frames if frame.f0]


def semitones(hertz: float) -> float:
    return 12 * math.log2(hertz)


def syllables_of(utterance: Utterance) -> list[Syllable]:
    found = [
        Syllable(
            vowel.start, vowel.end - vowel.start, [each for each in utterance.around(vowel)[1] if each.f0]
        )
        for vowel in joined(utterance.vowels)
    ]
    found = [each for each in found if each.frames]
    loudest, longest = (
        max((getattr(each, name) for each in found), default=0) for name in ("level", "seconds")
    )
    return [
        each for each in found if each.level > loudest - _FAINT_DB and each.seconds > _BRIEF_SHARE * longest
    ]


def patterns_in(syllables: list[Syllable], usual_seconds: float) -> list[str]:
    """All that the syllables have, the most particular first."""
    span = syllables[-1].start + syllables[-1].seconds - syllables[0].start
    length = ["long"] * (max(each.seconds for each in syllables) >= _LONG * usual_seconds)
    length += ["short"] * (span <= _SHORT * usual_seconds)
    pitches = [pitch for each in syllables for pitch in each.pitches]
    fifths = [np.median(part) for part in np.array_split(pitches, min(5, len(pitches)))]
    first, last = fifths[0], fifths[-1]
    tune = ["rising"] * bool(last - first >= _TURN) + ["falling"] * bool(first - last >= _TURN)
    level = ["level"] * bool(max(fifths) - min(fifths) < _TURN)
    count = str(len(syllables))
    found = [*_stress(syllables), count, *tune, *length] if syllables[1:] else [*tune, *length, count]
    return [each for each in [*found, *level] if each in PATTERNS]


def _stress(syllables: list[Syllable]) -> list[str]:
    cues = [(math.log(each.seconds), each.level, median(each.pitches)) for each in syllables]
    prominence = (cues / _STRESS_STEPS).sum(axis=1)
    second, first = np.sort(prominence)[-2:]
    return ["".join("X" if each == first else "x" for each in prominence)] if first - second >= 1 else []


def strokes_of(syllables: list[Syllable]) -> list[Stroke]:
    first = syllables[0]
    pitch = median(first.pitches[:8])
    return [
        [
            (frame.time - first.start, semitones(frame.f0) - pitch, frame.level - first.level)
            for frame in each.frames[::2]
            if frame.f0
        ]
        for each in syllables
    ]


def strokes_for(pattern: str, usual_seconds: float) -> list[Stroke]:
    """A clear example, at the child's tempo."""
    if pattern.isdigit() or "X" in pattern:
        stresses = [letter == "X" for letter in pattern] if "X" in pattern else [False] * int(pattern)
        beat, time, strokes = 0.6 * usual_seconds, 0.0, []
        for stressed in stresses:
            end, raised = time + beat * (1.5 if stressed else 1), stressed - stresses[0]
            strokes.append([(time, 3.0 * raised, 6.0 * raised), (end, 3.0 * raised, 6.0 * raised)])
            time = end + 0.6 * beat
        return strokes
    seconds = usual_seconds * {"long": 2, "short": 0.5, "usual": 1}.get(pattern, 1.4)
    return [[(0, 0, 0), (seconds, {"rising": 7, "falling": -7}.get(pattern, 0), 0)]]
