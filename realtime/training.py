"""Recordings, or reference formants alone, to a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import soxr

from vowelscope.features.alteration import alter_channel, change_voice
from vowelscope.features.frames import FeatureExtractor
from vowelscope.features.network import VOICED, Network, built_in_network
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.features.synthesis import random_voice, synthesize_vowel
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.fitting import Token, fit
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Measurements
from vowelscope.learning.vowel_set import Vowel, VowelSet, is_rounded
from vowelscope.realtime.measure import measure
from vowelscope.realtime.segmenter import Segmenter
from vowelscope.realtime.speech_gate import FAINTEST_EVIDENCE, speech_evidence

_MARGIN = 0.15
_LONGEST_COPY = 1.0
_DIPHTHONG_TRAVEL = 0.22


@dataclass(frozen=True)
class Take:
    """A recording of one vowel. Without `start` and `end` (seconds), its longest vowel is meant."""

    samples: np.ndarray
    rate: int
    vowel: str
    start: float | None = None
    end: float | None = None


def _rows(samples: np.ndarray, network: Network) -> np.ndarray:
    extractor = FeatureExtractor(network)
    return np.concatenate([extractor.push(samples), extractor.finish()])


def _find_vowel(rows: np.ndarray, interval: tuple[float, float] | None) -> slice | None:
    if interval:
        first, end = (round(time / FRAME_SECONDS) for time in interval)
        frames = slice(first, max(end, first + 1))
        return frames if (rows[frames, VOICED] > 0).any() else None
    segmenter = Segmenter()
    segments = [segment for _, segment in segmenter.push(rows)] + segmenter.flush()
    spoken = [segment for segment in segments if speech_evidence(segment.rows) > FAINTEST_EVIDENCE]
    longest = max(spoken, key=lambda segment: len(segment.rows), default=None)
    return slice(longest.first, longest.first + len(longest.rows)) if longest else None


def measure_sound(
    samples: np.ndarray, network: Network, interval: tuple[float, float] | None = None
) -> Measurements | None:
    """The longest vowel in 16 kHz samples, or the given one, as a `Recognizer` would measure it."""
    rows = _rows(samples, network)
    frames = _find_vowel(rows, interval)
    return measure(rows[frames], network.fingerprint) if frames else None


def altered_copies(
    samples: np.ndarray, pitch: float, count: int, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, float]]:
    """Copies in other rooms and microphones, half of them in other voices, each with its stretch."""
    for index in range(count):
        size, length = rng.uniform(0.92, 1.24), rng.lognormal(0, 0.07)
        new_pitch = np.clip(pitch * size * rng.lognormal(0.08, 0.22), 75, 500)
        copy = change_voice(samples, size, new_pitch, length) if index % 2 else samples
        yield alter_channel(copy, rng), len(copy) / len(samples)


def measure_take(take: Take, copies: int = 8, seed: int = 0) -> list[Token]:
    """The take's vowel, then that of each altered copy; nothing if the take holds no voice."""
    network = built_in_network()
    samples = soxr.resample(np.nan_to_num(take.samples.astype(np.float32)), take.rate, RATE)
    given = take.start is not None or take.end is not None
    interval = (take.start or 0.0, take.end or len(samples) / RATE) if given else None
    rows = _rows(samples, network)
    if not (frames := _find_vowel(rows, interval)):
        return []
    measured = [measure(rows[frames], network.fingerprint)]
    start = frames.start * FRAME_SECONDS
    end = min(frames.stop * FRAME_SECONDS, start + _LONGEST_COPY)
    offset = max(0.0, start - _MARGIN)
    excerpt = samples[round(offset * RATE) : round((end + _MARGIN) * RATE)]
    excerpt = np.pad(excerpt, (0, max(0, round(2 * _MARGIN * RATE) - len(excerpt))))
    pitch = float(np.exp(measured[0]["pitch"][0]))
    for copy, stretch in altered_copies(excerpt, pitch, copies, np.random.default_rng(seed)):
        interval = ((start - offset) * stretch, (end - offset) * stretch) if given else None
        if measurements := measure_sound(copy, network, interval):
            measured.append(measurements)
    return [Token(take.vowel, measurements) for measurements in measured]


def fit_model(tokens: Sequence[Token], name: str) -> Model:
    """A model of the tokens' vowels. It carries the network, so it outlives a change of the built-in one."""
    labels = list(dict.fromkeys(token.vowel for token in tokens))
    if len(labels) < 2:
        raise VowelscopeError("Training needs recordings of at least two different vowels.")
    vowels = []
    for label in labels:
        places = [token.measurements["place"] for token in tokens if token.vowel == label]
        first, middle, last = np.median(places, axis=0).reshape(3, 3)
        glides = np.linalg.norm(last - first) > _DIPHTHONG_TRAVEL
        formants, glide = (
            tuple(np.exp(each).round().tolist()) for each in (first if glides else middle, last)
        )
        vowels.append(Vowel(label, label, "", formants, glide if glides else None, is_rounded(label)))
    network = built_in_network()
    model = fit(VowelSet(name, name, tuple(vowels)), tokens, network.fingerprint)
    return replace(model, network=network.stored)


def synthetic_takes(vowel_set: VowelSet, count: int) -> Iterator[tuple[str, np.ndarray]]:
    """Each vowel `count` times, by synthetic speakers of all sizes who miss its formants as people do."""
    rng = np.random.default_rng(0)
    centre = np.log([500, 1450, 2500])
    for vowel in vowel_set.vowels:
        for _ in range(count):
            size, scales, pitch = random_voice(rng)
            # A vowel said on its own is clearer than in the words that reference formants come from.
            clarity = rng.normal(0.08, 0.1) * (np.log(vowel.formants) - centre)
            accent = np.exp(clarity + rng.normal(0, [0.07, 0.05, 0.035])) * scales / size
            glide = None if vowel.glide is None else _in_order(accent * vowel.glide)
            sound = synthesize_vowel(
                _in_order(accent * vowel.formants),
                pitch=min(pitch, 520),
                seconds=rng.uniform(0.2, 0.45),
                size=size,
                glide=glide,
                breathiness=min(rng.lognormal(-2.2, 0.8), 0.5),
                seed=int(rng.integers(2**32)),
            )
            yield vowel.ipa, alter_channel(sound, rng) if rng.random() < 0.6 else sound


def _in_order(formants: np.ndarray) -> list[float]:
    spacing = np.array([0, 140, 340])
    return (np.maximum.accumulate(formants - spacing) + spacing).tolist()


def synthetic_tokens(vowel_set: VowelSet, count: int, network: Network) -> list[Token]:
    measured = ((vowel, measure_sound(sound, network)) for vowel, sound in synthetic_takes(vowel_set, count))
    return [Token(vowel, measurements, natural=False) for vowel, measurements in measured if measurements]
