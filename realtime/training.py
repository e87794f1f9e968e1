"""Recordings to a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import soxr

from vowelscope.features.alteration import OtherVoices, alter_channel
from vowelscope.features.spectrum import RATE
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.fitting import Token, fit
from vowelscope.learning.measurements import PITCH, SIZE, course
from vowelscope.learning.model import Analysis, Model
from vowelscope.learning.vowel_set import Vowel, VowelSet, is_rounded
from vowelscope.realtime.finder import Found, find_vowels
from vowelscope.realtime.front_end import built_in_analysis

_MARGIN = 0.15
"""Seconds kept around a vowel for its altered copies, so that the network hears its consonants."""
_LONGEST_COPY = 1.0
"""Seconds of a held vowel that are altered. More would only cost time."""
_DIPHTHONG_TRAVEL = 0.22
"""In log F1–F3, from 20 to 80% of a vowel. One that moves farther gets a glide in the set."""


@dataclass(frozen=True)
class Take:
    """A recording of one vowel, to train on.

    samples: mono, with full scale ±1.
    rate: in Hz.
    vowel: its label.
    start, end: where it lies, in seconds. With neither, the recording's longest vowel is meant.

    >>> take = Take(synthesize_vowel([300, 2300, 3000]), 16_000, "i", start=0.1, end=0.4)
    >>> [token.vowel for token in measure_take(take, copies=0)]
    ['i']
    """

    samples: np.ndarray
    rate: int
    vowel: str
    start: float | None = None
    end: float | None = None


def longest_vowel(
    analysis: Analysis, samples: np.ndarray, rate: int = RATE, interval: tuple[float, float] | None = None
) -> Found | None:
    """The vowel that a `Recognizer` would take for the recording's, or the one in the interval."""
    found = find_vowels(analysis, samples, rate, [interval] if interval else None)
    return max(found, key=lambda each: (each.is_speech, each.seconds), default=None)


def altered_copies(
    samples: np.ndarray, pitch: float, count: int, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, float]]:
    """Copies in other rooms and microphones, half of them in other voices, each with its change of length."""
    voices = OtherVoices(samples) if count > 1 else None
    for index in range(count):
        size, length = rng.uniform(0.92, 1.24), rng.lognormal(0, 0.07)
        new_pitch = np.clip(pitch * size * rng.lognormal(0.08, 0.22), 75, 500)
        copy = voices.say(size, new_pitch, length) if voices and index % 2 else samples
        yield alter_channel(copy, rng), len(copy) / len(samples)


def measure_take(take: Take, copies: int = 8, seed: int = 0) -> list[Token]:
    """Returns the tokens to train on: the take's vowel, then that of each copy. With no voice there are none.

    take: a labelled recording.
    copies: how many to alter, with other voices, rooms and microphones.
    seed: chooses the alterations.

    >>> len(measure_take(Take(synthesize_vowel([750, 1300, 2500]), 16_000, "a"), copies=2))
    3
    """
    analysis, given = built_in_analysis(), take.start is not None or take.end is not None
    interval = (take.start or 0.0, take.end or len(take.samples) / take.rate) if given else None
    found = longest_vowel(analysis, take.samples, take.rate, interval)
    if not (found and found.measured):
        return []
    measured = [found.measured]
    start, end = found.start, found.start + min(found.seconds, _LONGEST_COPY)
    offset = max(0.0, start - _MARGIN)
    excerpt = take.samples[round(offset * take.rate) : round((end + _MARGIN) * take.rate)]
    excerpt = soxr.resample(np.nan_to_num(excerpt.astype(np.float32)), take.rate, RATE)
    excerpt = np.pad(excerpt, (0, max(0, round(2 * _MARGIN * RATE) - len(excerpt))))
    pitch = float(np.exp(found.measured.vector[PITCH]))
    for copy, stretch in altered_copies(excerpt, pitch, copies, np.random.default_rng(seed)):
        interval = ((start - offset) * stretch, (end - offset) * stretch) if given else None
        if (found := longest_vowel(analysis, copy, RATE, interval)) and found.measured:
            measured.append(found.measured)
    return [Token(take.vowel, measurements) for measurements in measured]


def fit_model(tokens: Sequence[Token], name: str) -> Model:
    """Returns a model of the tokens' vowels. It carries the network, so a later release gives the same
    answers.

    tokens: from `measure_take`, of at least two vowels.
    name: of the vowel set.

    >>> formants = {"i": [300, 2300, 3000], "a": [750, 1300, 2500]}
    >>> takes = [Take(synthesize_vowel(formants[ipa]), 16_000, ipa) for ipa in formants]
    >>> fit_model([token for take in takes for token in measure_take(take)], "two vowels").labels
    ('i', 'a')
    """
    labels = list(dict.fromkeys(token.vowel for token in tokens))
    if len(labels) < 2:
        raise VowelscopeError("Training needs recordings of at least two different vowels.")
    vowels = []
    for label in labels:
        vectors = (token.measurements.vector for token in tokens if token.vowel == label)
        first, middle, last = np.median([course(each, "peaks") - each[SIZE] for each in vectors], axis=0)
        glides = np.linalg.norm(last - first) > _DIPHTHONG_TRAVEL
        formants, glide = (
            tuple(np.exp(each).round().tolist()) for each in (first if glides else middle, last)
        )
        vowels.append(Vowel(label, label, "", formants, glide if glides else None, is_rounded(label)))
    return fit(VowelSet(name, name, tuple(vowels)), tokens, built_in_analysis())
