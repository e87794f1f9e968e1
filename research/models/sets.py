"""Fits the built-in vowel sets to vowels as a network measures them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from research.corpora import CORPORA, load, manifest, speaker_folds
from research.models.babble import steady_english
from research.models.dataset import NO_FOLD
from research.models.recorded import held, hillenbrand_word
from vowelscope.features.alteration import alter_channel
from vowelscope.features.network import Network
from vowelscope.features.spectrum import RATE
from vowelscope.learning.fitting import Token
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.training import altered_copies, measure_sound, synthetic_takes

# `hillenbrand` has the only labelled vowels of real children, so the other languages borrow from it.
NEIGHBOURS = {
    "es": {"i": "i", "eɪ": "e", "ɛ": "e", "ɑ": "a", "ʌ": "a", "oʊ": "o"},
    "pl": {"i": "i", "ɪ": "ɨ", "ɛ": "ɛ", "ɑ": "a", "oʊ": "ɔ", "u": "u"},
    "te": {"i": "i", "eɪ": "e", "ɑ": "a", "oʊ": "o", "u": "u"},
}


@dataclass(frozen=True)
class Sound:
    vowel: str
    samples: np.ndarray
    natural: bool
    fold: int = NO_FOLD


def _with_copies(samples: np.ndarray, pitch: float, count: int, rng: np.random.Generator) -> list[np.ndarray]:
    return [samples, *(copy for copy, _ in altered_copies(samples, pitch, count, rng))]


def _english() -> Iterator[Sound]:
    rng, english = np.random.default_rng(1), built_in_set("en")
    for row in manifest("hillenbrand"):
        word, fold = hillenbrand_word(row), speaker_folds()[row["speaker"]]
        for samples in _with_copies(word.samples, float(row["f0"]), 6, rng):
            yield Sound(row["vowel"], samples, True, fold)
        yield Sound(row["vowel"], alter_channel(held(word, rng).samples, rng), False, fold)
    for _ in range(2000):
        utterance = steady_english(rng)
        yield Sound(english.labels[utterance.label], alter_channel(utterance.samples, rng), False)
    yield from (Sound(vowel, samples, False) for vowel, samples in synthetic_takes(english, 60))


def _five_vowels() -> Iterator[Sound]:
    rng = np.random.default_rng(2)
    for row in manifest("five-vowels"):
        samples = load(CORPORA / "five-vowels" / row["file"])
        first = max(0, int(np.argmax(np.abs(samples) > 0.3 * np.abs(samples).max())) - RATE // 10)
        excerpt = np.pad(samples[first : first + RATE * 8 // 10], RATE // 20)
        copies = _with_copies(excerpt, 125 if row["group"] == "man" else 215, 2, rng)
        yield from (Sound(row["vowel"], copy, natural=False) for copy in copies)


def _borrowed(name: str) -> Iterator[Sound]:
    """Real English vowels under the names of their nearest neighbours in another language."""
    for sound in sounds("en"):
        if sound.natural and sound.vowel in NEIGHBOURS[name]:
            yield Sound(NEIGHBOURS[name][sound.vowel], sound.samples, natural=False)


@cache
def sounds(name: str) -> list[Sound]:
    if name == "en":
        return list(_english())
    synthetic = [Sound(vowel, samples, False) for vowel, samples in synthetic_takes(built_in_set(name), 400)]
    return [*synthetic, *_borrowed(name), *(_five_vowels() if name == "es" else [])]


def tokens(heard: Iterable[Sound], network: Network) -> list[Token]:
    measured = ((sound, measure_sound(sound.samples, network)) for sound in heard)
    return [
        Token(sound.vowel, measurements, sound.natural) for sound, measurements in measured if measurements
    ]
