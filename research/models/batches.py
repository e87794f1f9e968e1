"""Batches of training frames, altered once more so that no utterance is ever seen the same twice."""

from typing import NamedTuple

import numpy as np
import torch

from research.models.dataset import SHAPE, Dataset, dataset
from research.models.utterance import NAME, VOWEL
from vowelscope.features.spectrum import CHANNEL_HZ

FRAMES = 8192
# Each source's share of the frames, in percent.
_SENTENCES = {"read-english": 11, "untranscribed": 16, "learners": 16, "read-languages": 9, "prompts": 4}
_WORDS = {"lone-words": 10, "hillenbrand": 7, "word-lists": 4, "spoken-words": 3}
_CUT = {
    "cut-words": 6,
    "cut-syllables": 7,
    "cut-prompts": 2,
    "cut-vowels": 2.5,
    "cut-french": 1.5,
    "drawn-out": 3,
}
_HELD = {"lone-vowels": 7, "held": 6, "murmured": 6, "high-notes": 2.5, "called-out": 5, "synthetic": 5}
SHARES = _SENTENCES | _WORDS | _CUT | _HELD | {"calls": 7, "farmyard": 4, "no-speech": 7}
_LONGEST = 200
_CHANNELS = np.arange(len(CHANNEL_HZ), dtype=np.float32)
_RIPPLES = np.cos(np.pi * np.arange(1, 25)[:, None] * _CHANNELS / len(_CHANNELS)).astype(np.float32)
_EMPTY, _STRONGEST = -2.0, 1.5


class Batch(NamedTuple):
    """Utterances laid end to end; `position` counts from each one's start."""

    inputs: np.ndarray
    audible: np.ndarray
    position: np.ndarray
    targets: np.ndarray


def _with_vowels_swapped(frames: np.ndarray, data: Dataset, rng: np.random.Generator) -> np.ndarray:
    """Swaps the vowels between words, so that a vowel can't be predicted from its word."""
    in_vowel = data.targets[frames, VOWEL] == 1
    runs = np.split(frames, np.flatnonzero(np.diff(in_vowel)) + 1)
    vowels = runs[1 - in_vowel[0] :: 2]
    runs[1 - in_vowel[0] :: 2] = [vowels[index] for index in rng.permutation(len(vowels))]
    return np.concatenate(runs)


def _course(source: str, data: Dataset, index: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """A piece of an utterance at a new tempo: the frames that each new one lies between, and where."""
    first, end = data.bounds[index : index + 2]
    if end - first > _LONGEST:
        first = np.clip(rng.integers(first - 40, end - _LONGEST + 40), first, end - _LONGEST)
    frames = np.arange(first, min(end, first + _LONGEST))
    if source in _SENTENCES and rng.random() < 0.2:
        frames = _with_vowels_swapped(frames, data, rng)
    lengths = np.full(len(frames), data.hastes[index] * rng.lognormal(0, 0.1))
    if rng.random() < 0.14:
        drawl = rng.uniform(1.1, 1.7 if source in _SENTENCES else 3.2)
        lengths *= np.where(np.isfinite(data.targets[frames, NAME]), drawl, drawl ** rng.uniform(0, 0.6))
    times = np.cumsum(lengths) - lengths
    places = np.interp(np.arange(rng.random(), times[-1]), times, np.arange(len(frames)))
    places = places[: len(places) - len(places) % SHAPE.stride]
    before = places.astype(int)
    return frames[before], frames[np.minimum(before + 1, len(frames) - 1)], places - before


def _recolour(spectra: np.ndarray, utterances: np.ndarray, rng: np.random.Generator) -> None:
    """Each utterance through yet another microphone, some with a few channels masked."""
    count = utterances[-1] + 1
    depths = rng.uniform(0, 0.13, (count, 1)) / np.arange(1, len(_RIPPLES) + 1) ** 0.7
    colours = (depths * rng.standard_normal(depths.shape)).astype(np.float32) @ _RIPPLES
    empty = spectra < _EMPTY + 0.05
    spectra += colours[utterances]
    spectra += _STRONGEST - spectra.max(axis=1, keepdims=True)
    np.copyto(spectra, _EMPTY, where=empty | (spectra < _EMPTY))
    reach = rng.uniform(-10, 5, (count, 1))
    blotted = np.abs(_CHANNELS - rng.uniform(0, len(_CHANNELS), (count, 1))) < reach
    np.copyto(spectra, spectra.mean(axis=1, keepdims=True), where=blotted[utterances])


class Batches:
    def __init__(self) -> None:
        self._data = {source: dataset(source) for source in SHARES}
        typical = [np.diff(data.bounds).clip(max=_LONGEST).mean() for data in self._data.values()]
        self._chances = np.divide(list(SHARES.values()), typical)
        self._chances /= self._chances.sum()

    def make(self, seed: int) -> Batch:
        rng, pieces, count = np.random.default_rng(seed), [], 0
        for source in rng.choice(list(self._data), FRAMES // 20, p=self._chances):
            data = self._data[source]
            index = rng.integers(len(data.hastes))
            if source in _SENTENCES:  # by length
                index = np.searchsorted(data.bounds, rng.integers(data.bounds[-1]), "right") - 1
            before, after, share = _course(source, data, index, rng)
            nearest = np.where(share < 0.5, before, after)
            share = np.where(data.audible[before] & data.audible[after], share, share >= 0.5)
            ends = data.inputs[before], data.inputs[after]
            pieces.append((*ends, share, data.audible[nearest], np.arange(len(share)), data.targets[nearest]))
            if (count := count + len(share)) >= FRAMES:
                break
        before, after, share, audible, position, targets = (
            np.concatenate(each)[:FRAMES] for each in zip(*pieces, strict=True)
        )
        inputs = _between(before, after, share)
        _recolour(inputs[:, : len(_CHANNELS)], np.cumsum(position == 0) - 1, rng)
        return Batch(inputs, audible, position, targets)


def _between(before: np.ndarray, after: np.ndarray, share: np.ndarray) -> np.ndarray:
    """By PyTorch, which reads half precision many times faster than numpy."""
    first, second, weight = (torch.from_numpy(each).float() for each in (before, after, share[:, None]))
    return first.lerp(second, weight).numpy()
