"""The network's training data: each source's utterances through random rooms and microphones, as frames."""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.signal import fftconvolve

from research.corpora import CORPORA, load
from research.models.noises import recorded_noises
from research.models.sources import SOURCES
from research.models.utterance import Utterance, with_pauses
from research.models.voices import from_afar
from research.models.work import kept
from research.music import TRAINING_FONT, music
from vowelscope.features.alteration import alter_channel
from vowelscope.features.network import Shape
from vowelscope.features.spectrum import INPUTS, SpectrumStream

SHAPE = Shape(look_backs=(1, 2, 4, 1, 8, 3, 6), delay=7, normalised=True, stride=2, knows_nose_and_lips=True)
_SENTENCE_FRAMES = 160


@dataclass(frozen=True)
class Dataset:
    """Utterance n has the frames `bounds[n]` to `bounds[n + 1]`."""

    inputs: np.ndarray
    audible: np.ndarray
    targets: np.ndarray
    bounds: np.ndarray
    hastes: np.ndarray


@cache
def _responses(corpus: str) -> list[np.ndarray]:
    return [load(path) for path in sorted((CORPORA / corpus).iterdir()) if path.suffix in (".wav", ".flac")]


@cache
def _backgrounds() -> list[np.ndarray]:
    return [*recorded_noises(), *np.array_split(music(TRAINING_FONT, 120, seed=1), 20)]


def recorded_elsewhere(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """With pauses around a short one; then in some room, with some noise and microphone, or left clean."""
    short = len(utterance.targets) < _SENTENCE_FRAMES
    if short and rng.random() < 0.8:
        utterance = with_pauses(utterance, int(rng.integers(2, 35)), int(rng.integers(5, 25)))
    if rng.random() < 0.06:
        utterance = from_afar(utterance, _responses("rooms")[rng.integers(2)], rng)
    samples = utterance.samples
    if rng.random() < 0.15:
        microphone = _responses("microphones")[rng.integers(len(_responses("microphones")))]
        samples = fftconvolve(samples, microphone)[np.abs(microphone).argmax() :][: len(samples)]
    samples = 0.5 * samples / (np.abs(samples).max() + 1e-9)
    # Sentences come with their speakers' own rooms and microphones.
    if rng.random() < (0.85 if short else 0.55) and samples.any():
        samples = alter_channel(samples, rng, _backgrounds())
    return Utterance(samples, utterance.targets, utterance.haste)


@kept
def dataset(source: str) -> Dataset:
    rng = np.random.default_rng(zlib.crc32(f"network {source}".encode()))
    inputs, audible, targets, hastes = [], [], [], []
    for clean in SOURCES[source](rng, 1):
        if len(clean.targets) < 5:
            continue
        utterance, stream = recorded_elsewhere(clean, rng), SpectrumStream(SHAPE.delay)
        spectra = stream.push(stream.padded(utterance.samples)[0])
        frames = np.zeros((len(spectra.audible), INPUTS), np.float16)
        frames[spectra.audible] = spectra.inputs
        inputs.append(frames)
        audible.append(spectra.audible)
        unknown = ((0, len(frames) - len(utterance.targets)), (0, 0))
        targets.append(np.pad(utterance.targets, unknown, constant_values=np.nan))
        hastes.append(utterance.haste)
    bounds = np.cumsum([0, *map(len, targets)])
    return Dataset(*map(np.concatenate, (inputs, audible, targets)), bounds, np.array(hastes))
