"""The faults that a teacher of the deaf listens for, beside the vowel itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, get_args

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import Utterance, seconds_of
from vowelscope.trainer.vowel_map import VowelMap

Excusable = Literal["added_syllable", "nasal", "pitch_break", "high_pitch", "low_pitch"]
"""These cost a star only where the therapist has chosen so."""
Remark = Literal["unsteady", "lips", "r", Excusable]
REMARKS: tuple[Remark, ...] = get_args(Remark)
PitchRange = tuple[float | None, float | None]

_AS_LOUD = 10.0
"""Decibels. A voiced frame this near to the vowel's level counts as vowel, even outside its record."""
_SCHWA = np.log([500, 1450])
"""Log F1 and F2 of a man's neutral vocal tract."""
_LEAST_SLIDE, _SLIDE_GROWTH = 0.075, 0.3
"""In log frequency. One end of a slide is nearer to schwa by this, plus this share of its own distance."""
_SHORTEST_SLIDE = 0.35
"""Seconds. In a quicker vowel the consonants move the formants as much."""
_DIP, _SHORTEST_SYLLABLE = 4.0, 0.07
"""A syllable is so many decibels louder than the consonant before it, for so many seconds."""
_NASAL_SECONDS, _NASAL_FROM = (0.22, 0.38), (0.7, 0.09)
"""A vowel of each of these lengths is nasal from this `nasality` on.

A quick one needs more, since it takes nasality from the consonants around it.
"""
_NASAL_CONSONANT, _BESIDE = 0.3, 0.15
"""The nasality of an m or an n, and the seconds around the vowel in which one excuses it."""
_BREAK, _SIDE_FRAMES, _JUMP_FRAMES = 4.0, 8, 3
"""A break is a jump of so many semitones between two stretches, which takes no longer than this."""
_NASAL_LETTERS, _GLIDING_LETTERS = "[mnñńమనణం]", "[lrwyjłలళరవయ]"


@dataclass(frozen=True)
class Asked:
    """What the child was asked to say, as far as it excuses a remark."""

    spelling: str = ""
    """Empty if the consonants aren't known."""
    syllables: int | None = 1
    """None if more vowels may follow, as in a row of them."""
    steady: bool = True
    nasal: bool = False

    def has(self, letters: str) -> bool:
        return bool(re.search(letters, self.spelling, re.IGNORECASE))


def remarks_on(
    vowel: VowelRecord, utterance: Utterance, asked: Asked, vowel_map: VowelMap, pitches: PitchRange
) -> Iterator[Remark]:
    before, inside, after = utterance.around(vowel)
    if not inside:
        return
    faintest = np.percentile([frame.level for frame in inside], 75) - _AS_LOUD

    def is_vowel(frame: FrameRecord) -> bool:
        return bool(frame.voiced and frame.f1 and frame.level > faintest and (frame.nasality or 0) < 0.5)

    nucleus = [frame for frame in inside if frame.voiced and frame.f1 and frame.level > faintest]
    if asked.syllables == 1:
        # The segmenter takes a slide's first or last part for a consonant.
        nucleus = [*reversed([*takewhile(is_vowel, before[::-1])]), *nucleus, *takewhile(is_vowel, after)]
    if asked.steady and not asked.has(_GLIDING_LETTERS) and _slides(nucleus, vowel_map, vowel.size or 1):
        yield "unsteady"
    if asked.syllables == 1 and _has_a_syllable(
        [*inside[-3:], *after], [*map(is_vowel, inside[-3:] + after)]
    ):
        yield "added_syllable"
    beside = round(_BESIDE / FRAME_SECONDS)
    if not (asked.nasal or asked.has(_NASAL_LETTERS)) and _is_nasal(vowel, before[-beside:] + after[:beside]):
        yield "nasal"
    if _pitch_breaks(nucleus):
        yield "pitch_break"
    lowest, highest = pitches
    if vowel.f0 and highest and vowel.f0 > highest:
        yield "high_pitch"
    if vowel.f0 and lowest and vowel.f0 < lowest:
        yield "low_pitch"


def _slides(frames: Sequence[FrameRecord], vowel_map: VowelMap, size: float) -> bool:
    """Into schwa or out of it: the first third and the last lie unequally far from it."""
    if len(frames) * FRAME_SECONDS < _SHORTEST_SLIDE:
        return False
    first, _, last = np.array_split(
        vowel_map.scaled([(each.f1 or 1, each.f2 or 1) for each in frames], size), 3
    )
    near, far = sorted(np.linalg.norm(np.median(third, axis=0) - _SCHWA) for third in (first, last))
    return far - near > _LEAST_SLIDE + _SLIDE_GROWTH * near


def _has_a_syllable(frames: Sequence[FrameRecord], vowel_like: list[bool]) -> bool:
    levels, length = np.array([frame.level for frame in frames]), round(_SHORTEST_SYLLABLE / FRAME_SECONDS)
    risen = (levels > np.minimum.accumulate(levels) + _DIP) & vowel_like
    return len(frames) >= length and bool(sliding_window_view(risen, length).all(axis=1).any())


def _is_nasal(vowel: VowelRecord, beside: Sequence[FrameRecord]) -> bool:
    murmur = sum(frame.voiced and (frame.nasality or 0) > _NASAL_CONSONANT for frame in beside)
    least = float(np.interp(seconds_of(vowel), _NASAL_SECONDS, _NASAL_FROM))
    return murmur < 3 and (vowel.nasality or 0) > least


def _pitch_breaks(frames: Sequence[FrameRecord]) -> bool:
    semitones, step = 12 * np.log2([frame.f0 for frame in frames if frame.f0]), _SIDE_FRAMES + _JUMP_FRAMES
    if len(semitones) < step + _SIDE_FRAMES:
        return False
    stretches = sliding_window_view(semitones, _SIDE_FRAMES)
    lows, highs = stretches.min(axis=1), stretches.max(axis=1)
    return bool(np.maximum(lows[step:] - highs[:-step], lows[:-step] - highs[step:]).max() > _BREAK)
