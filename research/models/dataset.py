"""The network's training data: utterances from several sources, as frames of inputs and targets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from research.corpora import CORPORA, WORK, load, manifest, noise_clips, speaker_folds, young_children
from research.models.babble import babble, steady_english
from research.models.noises import lookalike, noise
from research.models.recorded import (
    childs_sentence,
    excerpt,
    from_afar,
    held,
    hillenbrand_word,
    in_voice,
    isolated_vowel,
    other_voices,
    shortened,
    sped,
)
from research.models.utterance import Utterance, with_pauses
from vowelscope.features.alteration import alter_channel
from vowelscope.features.spectrum import INPUTS, WINDOW, SpectrumStream

NO_FOLD = -1
PITCHED_NOISES = ("chainsaw", "dog-bark", "person-sneeze", "rooster")
Source = Iterator[tuple[Utterance, int]]


@dataclass(frozen=True)
class Dataset:
    """Utterance n has the frames `bounds[n]` to `bounds[n + 1]`."""

    inputs: np.ndarray
    audible: np.ndarray
    targets: np.ndarray
    bounds: np.ndarray
    labels: np.ndarray
    folds: np.ndarray


@cache
def training_noises() -> list[np.ndarray]:
    return [load(path) for path in noise_clips(fold=1)]


@cache
def _rooms() -> list[np.ndarray]:
    return [load(path) for path in sorted((CORPORA / "rooms").glob("*.wav"))]


def _babble(rng: np.random.Generator) -> Source:
    return ((babble(rng), NO_FOLD) for _ in range(36_000))


def _noises(rng: np.random.Generator) -> Source:
    return ((noise(training_noises(), rng), NO_FOLD) for _ in range(9_000))


def _five_vowels(rng: np.random.Generator) -> Source:
    for row in manifest("five-vowels"):
        if utterance := isolated_vowel(row, rng):
            for voice in [utterance, *other_voices(utterance, 3, rng)]:
                yield from ((sped(voice, rng), NO_FOLD) for _ in range(2))


def _hillenbrand(rng: np.random.Generator) -> Source:
    for row in manifest("hillenbrand"):
        word = hillenbrand_word(row)
        for voice in [*3 * [word], *other_voices(word, 7, rng)]:
            yield from ((sped(voice, rng), speaker_folds()[row["speaker"]]) for _ in range(3))


def _held(rng: np.random.Generator) -> Source:
    for row in manifest("hillenbrand"):
        for voice in other_voices(held(hillenbrand_word(row), rng), 2, rng):
            yield from ((sped(voice, rng), speaker_folds()[row["speaker"]]) for _ in range(2))
    yield from ((steady_english(rng), NO_FOLD) for _ in range(5_000))


def _distant(rng: np.random.Generator) -> Source:
    for row in manifest("five-vowels"):
        if utterance := isolated_vowel(row, rng):
            for voice in other_voices(utterance, 2, rng):
                for room in _rooms():
                    yield from_afar(shortened(sped(voice, rng), rng), room, rng), NO_FOLD


def _distant_words(rng: np.random.Generator) -> Source:
    """An echo blurs the harmonics of a moving pitch, as it doesn't those of a held vowel."""
    for row in manifest("hillenbrand"):
        word, fold = hillenbrand_word(row), speaker_folds()[row["speaker"]]
        for room in 2 * _rooms():
            yield from_afar(sped(word, rng), room, rng), fold
        yield from ((from_afar(babble(rng), room, rng), NO_FOLD) for room in _rooms())


def _sentences(rng: np.random.Generator) -> Source:
    for row in young_children(for_training=True):
        sentence = childs_sentence(row)
        # Shifted down, the same sentences stand for adults' running speech.
        voices = [
            sentence,
            sentence,
            in_voice(sentence, 0.86, 200),
            in_voice(sentence, 0.75, rng.uniform(80, 130)),
        ]
        yield from ((sped(excerpt(voice, rng), rng), NO_FOLD) for voice in 15 * voices)


def _lookalikes(rng: np.random.Generator) -> Source:
    pitched = [load(path) for path in noise_clips(fold=1) if path.parent.name in PITCHED_NOISES]
    return ((lookalike(pitched, rng), NO_FOLD) for _ in range(7_000))


SOURCES: dict[str, Callable[[np.random.Generator], Source]] = {
    "babble": _babble,
    "noises": _noises,
    "five-vowels": _five_vowels,
    "hillenbrand": _hillenbrand,
    "held": _held,
    "distant": _distant,
    "sentences": _sentences,
    "lookalikes": _lookalikes,
    "distant-words": _distant_words,
}


def build(name: str) -> None:
    """Makes a source's utterances, sends most through a random channel, and stores their frames."""
    rng = np.random.default_rng(list(SOURCES).index(name))
    inputs, audible, targets, labels, folds = [], [], [], [], []
    for utterance, fold in SOURCES[name](rng):
        if rng.random() < 0.3:
            utterance = with_pauses(utterance, int(rng.integers(5, 45)), int(rng.integers(15)))
        samples = 0.5 * utterance.samples / (np.abs(utterance.samples).max() + 1e-9)
        if rng.random() < 0.85:
            samples = alter_channel(samples, rng, training_noises())
        spectra = SpectrumStream().push(np.pad(samples, (0, WINDOW // 2)))
        assert spectra is not None
        frames = np.zeros((len(spectra.audible), INPUTS), np.float16)
        frames[spectra.audible] = spectra.inputs
        inputs.append(frames[: len(utterance.targets)])
        audible.append(spectra.audible[: len(utterance.targets)])
        targets.append(utterance.targets.astype(np.float32))
        labels.append(utterance.label)
        folds.append(fold)
    WORK.mkdir(exist_ok=True)
    np.savez(
        WORK / f"{name}.npz",
        inputs=np.concatenate(inputs),
        audible=np.concatenate(audible),
        targets=np.concatenate(targets),
        bounds=np.cumsum([0, *map(len, targets)]),
        labels=labels,
        folds=folds,
    )


@cache
def dataset(name: str) -> Dataset:
    return Dataset(**np.load(WORK / f"{name}.npz"))
