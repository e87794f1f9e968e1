"""Fits the speech gate to the new network: its weights by logistic regression, then its thresholds by search.

The network has seen none of these game sounds or the held-out lone words, and the rest only in other rooms.
"""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, fields, replace
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from research.corpora import CORPORA, load, phones, tested_rows, training_rows
from research.models.dataset import SHAPE, recorded_elsewhere
from research.models.isolated import hillenbrand_word
from research.models.network import weights
from research.models.noises import game_sounds, recorded_calls, recorded_instruments, recorded_noises
from research.models.pools import sounds
from research.models.utterance import ONSET, VOWEL, Utterance, no_speech, transcribed
from research.models.voices import Intoner
from research.models.work import kept
from vowelscope.features.bands import Bands
from vowelscope.features.frames import FeatureExtractor
from vowelscope.features.network import Network
from vowelscope.features.spectrum import RATE
from vowelscope.realtime.segmenter import Segment, Segmenter
from vowelscope.realtime.speech_gate import Cues, Evidence, SpeechGate

_SPEECH = {"lone-vowels": 3, "held": 2, "high-notes": 2, "hillenbrand": 5, "learners": 2, "read-english": 6}
"""Pools, each with the n of which every nth sound is used."""
_NOISES = ("game sounds", "noises")
KINDS = (*_SPEECH, "lone words", "slow words", *_NOISES)
_FALSE_NAME, _EXTRA_VOWEL = 3.0, 0.5
"""What one name a minute of noise costs, and 1% of extra vowels, where 1% of missed vowels costs 1."""
_FAINTEST_SHARE = 0.003
"""Of the real vowels, so many may go without even a record."""

_WEIGHTS = {"speech_weight": 1, "vowel_weight": 1, "brevity": 10, "hoarseness": 2}
_WEIGHTS |= {"shrillness": 1, "jumpiness": 1, "stiffness": 1}
_RAMPS = {"shrill": (6.1, 6.5), "jumpy": (0.01, 0.025), "stiff": (0.001, 0.0003)}
"""Where the search starts. A ramp's two ends move together, or it would shrink to a step at one noise."""
_ODDS = np.arange(-4, 6, 0.25)
_CHOICES = {"alone": _ODDS, "after_speech": _ODDS, "clear": _ODDS, "phrase_frames": (30, 50, 100, 150)}
_CHOICES |= {"closure_frames": (30, 10, 50), "release_share": (0.1, 0.15, 0.25, 0.35)}


class _Stretch(NamedTuple):
    segment: Segment
    is_vowel: bool
    is_known: bool
    """Whether the labels say what most of it is."""


_Streams = dict[str, list[list[_Stretch]]]
"""For each kind of sound, each recording's stretches."""


def _sounds_of(kind: str) -> Iterator[Utterance]:
    rng = np.random.default_rng(zlib.crc32(kind.encode()))
    if kind in _SPEECH:
        yield from sounds(kind)[:: _SPEECH[kind]]
    elif kind == "lone words":
        for file in (row["file"] for row in tested_rows("lone-words")):
            word = transcribed(load(CORPORA / "lone-words" / file), phones("lone-words")[file], "en")
            yield from (word, recorded_elsewhere(word, rng))
    elif kind == "slow words":  # whose last stop is released into a brief vowel
        for intoner in (Intoner(hillenbrand_word(row)) for row in training_rows("hillenbrand")[::3]):
            yield intoner.say(np.full(2, intoner.pitch) * [1.1, 0.9], *np.full(2, rng.uniform(1.5, 2.9)))
    else:
        heard = [*recorded_noises(), *recorded_instruments(), *recorded_calls()[::4]]
        for clip in map(no_speech, game_sounds(for_the_gate=True) if kind == "game sounds" else heard):
            yield from (clip, recorded_elsewhere(clip, rng)) if len(clip.targets) > 5 else ()


@kept
def stretches(kind: str) -> tuple[list[list[_Stretch]], float]:
    """Each recording's stretches, and the minutes of sound. Of a vowel's pieces, the longest is the vowel."""
    network, bands, streams, minutes = Network(SHAPE, weights()), Bands(), [], 0.0
    for utterance in _sounds_of(kind):
        segmenter, rows = Segmenter(-SHAPE.delay), FeatureExtractor(network, bands).finish(utterance.samples)
        segments = [each for _, each in segmenter.push(rows.settled)] + segmenter.flush()
        starts = np.diff(utterance.targets[:, ONSET] == 1, prepend=False) & (utterance.targets[:, ONSET] == 1)
        numbers = np.where(utterance.targets[:, VOWEL] == 1, starts.cumsum(), -1)
        numbers[np.isnan(utterance.targets[:, VOWEL])] = -2
        inside = [numbers[max(each.first, 0) : each.first + len(each.rows)] for each in segments]
        overlaps = np.array([np.bincount(each[each >= 0], minlength=starts.sum() + 1) for each in inside])
        vowels = {column.argmax() for column in overlaps.T if column.max() >= 2}
        known = [2 * np.count_nonzero(each == -2) <= len(each) for each in inside]
        streams.append(
            [_Stretch(each, n in vowels, n in vowels or known[n]) for n, each in enumerate(segments)]
        )
        minutes += len(utterance.samples) / RATE / 60
    return streams, minutes


def _costs(streams: _Streams, minutes: dict[str, float]) -> np.ndarray:
    """What it costs to judge each stretch wrongly. The kinds of speech count alike, as do those of noise."""
    costs = []
    for kind, recordings in streams.items():
        is_vowel = np.array([each.is_vowel for some in recordings for each in some])
        if kind in _NOISES:
            costs.append(np.full(len(is_vowel), _FALSE_NAME / minutes[kind] / len(_NOISES)))
        else:
            share = 100 / is_vowel.sum() / (len(streams) - len(_NOISES))
            costs.append(share * np.where(is_vowel, 1, _EXTRA_VOWEL))
    return np.concatenate(costs) * [each.is_known for some in chain(*streams.values()) for each in some]


def _weighted(start: Evidence, cues: Cues, is_vowel: np.ndarray, costs: np.ndarray) -> tuple[float, Evidence]:
    """The least log loss, and the weights that give it. A search by logarithms keeps them positive."""

    def changed(values: np.ndarray) -> Evidence:
        factors = iter(np.exp(values[1:]).tolist())
        found = {name: weight * next(factors) for name, weight in _WEIGHTS.items()}
        for (name, ends), factor in zip(_RAMPS.items(), factors, strict=True):
            moved = np.add(ends, np.log(factor)) if name == "shrill" else np.multiply(ends, factor)
            found[f"{name}_from"], found[f"{name}_to"] = moved
        return replace(start, alone=values[0], **found)

    def loss(values: np.ndarray) -> float:
        odds = changed(values).weigh(cues) - values[0]
        return (
            np.average(np.logaddexp(0, np.where(is_vowel, -odds, odds)), weights=costs)
            + 1e-5 * values @ values
        )

    best = minimize(loss, np.zeros(1 + len(_WEIGHTS) + len(_RAMPS)))
    return best.fun, changed(best.x)


def _named(evidence: Evidence, streams: _Streams, odds: list[float]) -> np.ndarray:
    named, each_odds = [], iter(odds)
    for recording in (each for recordings in streams.values() for each in recordings if each):
        gate = SpeechGate(evidence)
        named += (
            gate.judge(each.first, len(each.rows), next(each_odds)) == "speech" for each, *_ in recording
        )
    return np.array(named)


def _is_longest_vowel(recording: list[_Stretch]) -> np.ndarray:
    lengths = np.array([len(each.segment.rows) * each.is_vowel for each in recording])
    return (lengths == lengths.max()) & (lengths > 0)


@kept
def evidence() -> dict[str, float]:
    found = {kind: stretches(kind) for kind in KINDS}
    streams, minutes = ({kind: each[part] for kind, each in found.items()} for part in (0, 1))
    kinds, every = zip(*((k, each) for k in streams for some in streams[k] for each in some), strict=True)
    is_vowel, costs = np.array([each.is_vowel for each in every]), _costs(streams, minutes)
    # The weights tell noises from a recording's longest vowel, which must pass with no help from another.
    longest = [_is_longest_vowel(some) for some in chain(*streams.values()) if some]
    telling = costs * (np.concatenate(longest) | np.isin(kinds, _NOISES))

    fits, unset = [], Evidence(*[-np.inf] * len(fields(Evidence)))
    for emphasis, surest in product((1, 2, 3), (6, 9, 12)):
        start = replace(unset, emphasis=emphasis, surest_frame=surest)
        cues = Cues(*np.array([start.cues(each.segment.rows) for each in every]).T)
        fits.append((*_weighted(start, cues, is_vowel, telling), cues))
    _, best, cues = min(fits, key=lambda fit: fit[0])
    odds = best.weigh(cues)
    best = replace(best, after_speech=best.alone - 2, clear=best.alone + 2, phrase_frames=100)

    for name, choices in 3 * list(_CHOICES.items()):
        tried = (replace(best, **{name: choice}) for choice in choices)
        ordered = (each for each in tried if each.after_speech <= each.alone <= each.clear)
        best = min(ordered, key=lambda each: costs @ (_named(each, streams, odds.tolist()) != is_vowel))
    best = replace(best, faintest=min(np.quantile(odds[is_vowel], _FAINTEST_SHARE), best.after_speech))
    wrong = (_named(best, streams, odds.tolist()) != is_vowel) & (costs > 0)
    print("gate, missed:", dict(Counter(np.array(kinds)[wrong & is_vowel].tolist())))
    print("gate, falsely named:", dict(Counter(np.array(kinds)[wrong & ~is_vowel].tolist())))
    return {name: float(f"{value:.3g}") for name, value in asdict(best).items()}
