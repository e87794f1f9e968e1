"""Which of an utterance's vowels were meant."""

import math
from dataclasses import replace

import numpy as np

from vowelscope.learning.measurements import POINTS
from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.utterances import Utterance, seconds_of
from vowelscope.trainer.words import Word

_TOUCHING = 0.04
"""Seconds. Vowels that lie closer have no consonant between them."""
_LONGEST_GLIDE = 0.17
"""Seconds. What lasts longer is a vowel of its own, even if the next one touches it, as in "silla"."""
_FULL_SHARE = 0.4
"""A vowel shorter than this share of the longest is a glide or a murmur between two others."""


def judged_in(word: Word | None, vowels: list[VowelRecord], utterance: Utterance) -> list[VowelRecord]:
    """The one of `vowels` that is judged in this word, or none if that was too faint."""
    if word and word.judged is not None and word.syllables > 1:
        return in_syllable(vowels, utterance, word.judged, word.syllables)
    return [word_vowel(vowels, word.syllables if word else 1)]


def full_vowels(vowels: list[VowelRecord]) -> list[VowelRecord]:
    longest = max(map(seconds_of, vowels))
    return [vowel for vowel in vowels if seconds_of(vowel) >= _FULL_SHARE * longest]


def word_vowel(vowels: list[VowelRecord], syllables: int = 1) -> VowelRecord:
    """That of the first full syllable of a word that has so many."""
    if len(_syllables(vowels)) >= syllables:
        return full_vowels(joined(vowels))[0]
    # Two syllables touch, as in "silla". A /j/ or /w/ before the first may be heard as a shorter vowel.
    first = _syllables(full_vowels(vowels))[0]
    return next((each for each in first if seconds_of(each) > _LONGEST_GLIDE), max(first, key=seconds_of))


def in_syllable(vowels: list[VowelRecord], utterance: Utterance, place: int, count: int) -> list[VowelRecord]:
    """The one of `vowels` that is in this syllable of a word, or none if that was too faint to judge.

    Syllables are counted on all of the utterance's vowels, since a weak one is a syllable too.
    """
    runs = _syllables(utterance.vowels)
    if len(runs) < count:
        runs = [[vowel] for vowel in utterance.vowels]  # No consonant parts those of "li-on".
    if len(runs) >= count:
        longest = sorted(runs, key=lambda run: run[0].start - run[-1].end)[:count]
        run = sorted(longest, key=lambda run: run[0].start)[place]
    else:
        # Some were swallowed or ran together, so it is the one that lies where the syllable should.
        expected = utterance.start + (place + 0.5) / count * (utterance.end - utterance.start)
        run = min(runs, key=lambda run: max(run[0].start - expected, expected - run[-1].end))
    inside = [vowel for vowel in vowels if vowel.start < run[-1].end and run[0].start < vowel.end]
    return [word_vowel(inside)] if inside else []


def joined(vowels: list[VowelRecord]) -> list[VowelRecord]:
    """Each syllable's vowels as one. A child who lingers on a diphthong's ends is heard as two vowels."""
    return [_as_one(run) if run[1:] else run[0] for run in _syllables(vowels)]


def _syllables(vowels: list[VowelRecord]) -> list[list[VowelRecord]]:
    runs: list[list[VowelRecord]] = []
    for vowel in vowels:
        if runs and vowel.start - runs[-1][-1].end <= _TOUCHING:
            runs[-1].append(vowel)
        else:
            runs.append([vowel])
    return runs


def _as_one(run: list[VowelRecord]) -> VowelRecord:
    whole = replace(max(run, key=seconds_of), start=run[0].start, end=run[-1].end)
    known, wanted = np.concatenate([_times(each) for each in run]), _times(whole)
    measurements = dict(whole.measurements) | {"length": [math.log(seconds_of(whole))]}
    for name, values in measurements.items():
        if len(values) > 1:
            rows = np.concatenate([np.reshape(each.measurements[name], (len(POINTS), -1)) for each in run])
            at_points = np.transpose([np.interp(wanted, known, column) for column in rows.T])
            measurements[name] = at_points.round(4).ravel().tolist()
    return replace(whole, measurements=measurements)


def _times(vowel: VowelRecord) -> np.ndarray:
    return vowel.start + seconds_of(vowel) * np.array(POINTS)
