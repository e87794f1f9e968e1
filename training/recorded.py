"""Altered copies of recorded vowels, with targets that follow the alteration."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
import parselmouth
import soxr

from benchmarks.data import CORPORA, Row, load, manifest, numbers
from training.utterance import Utterance, targets_for
from vowelscope.features.alteration import change_voice
from vowelscope.features.network import FORMANTS, PITCH, SIZE, VOWEL
from vowelscope.features.spectrum import FRAME_SECONDS, RATE, STEP
from vowelscope.learning.vowel_set import built_in_set

TYPICAL_SIZE = {"man": 1.0, "woman": 1.16}


@cache
def speaker_scales() -> dict[str, np.ndarray]:
    """How much higher each `hillenbrand` speaker's F1–F3 are than the men's, over all vowels."""
    rows = manifest("hillenbrand")
    logs = np.log([numbers(row, "f1", "f2", "f3") for row in rows])
    vowels, men = np.array([row["vowel"] for row in rows]), np.array([row["group"] == "man" for row in rows])
    rises = defaultdict(list)
    for row, formants in zip(rows, logs, strict=True):
        rises[row["speaker"]].append(formants - np.nanmean(logs[men & (vowels == row["vowel"])], axis=0))
    return {speaker: np.exp(np.nanmean(each, axis=0)) for speaker, each in rises.items()}


def _times(samples: np.ndarray) -> np.ndarray:
    return np.arange(len(samples) // STEP) * FRAME_SECONDS


def _pitch(samples: np.ndarray) -> np.ndarray:
    track = parselmouth.Sound(samples.astype(float), RATE).to_pitch(FRAME_SECONDS, 65, 600)
    found = track.selected_array["frequency"]
    return np.interp(_times(samples), track.xs(), np.where(found > 0, found, np.nan), np.nan, np.nan)


def _without_octave_errors(pitch: np.ndarray, typical: float) -> np.ndarray:
    return np.where(np.abs(np.log(pitch / typical)) < 0.35, pitch, np.nan)


def hillenbrand_word(row: Row) -> Utterance:
    """A word with its authors' boundaries and hand-corrected formants."""
    samples = load(CORPORA / "hillenbrand" / row["file"])
    start, end, typical_pitch = numbers(row, "start", "end", "f0")
    progress = (_times(samples) - start) / (end - start)
    vowel = (progress >= 0) & (progress <= 1)
    points = np.array([numbers(row, f"f1_{at}", f"f2_{at}", f"f3_{at}") for at in (20, 50, 80)])
    formants = np.stack([np.interp(progress, [0.2, 0.5, 0.8], each) for each in points.T], axis=1)
    formants[(progress < 0.1) | (progress > 0.84)] = np.nan
    pitch = _without_octave_errors(_pitch(samples), typical_pitch)
    voiced = np.where(vowel, 1, np.where(np.isnan(pitch), 0, np.nan))
    scales = speaker_scales()[row["speaker"]]
    size = np.exp(np.average(np.log(scales), weights=[1, 2, 2]))
    targets = targets_for(samples, vowel, voiced, pitch, formants, size, scales)
    return Utterance(samples, targets, built_in_set("en").labels.index(row["vowel"]))


def held(word: Utterance, rng: np.random.Generator) -> Utterance:
    """The heart of a word's vowel, drawn out as if it were held; a diphthong keeps its glide."""
    frames = np.flatnonzero(word.targets[:, VOWEL] == 1)
    gliding = built_in_set("en").vowels[word.label].glide is not None
    first, last = np.quantile(frames, [0.1, 0.8] if gliding else [0.12, 0.55]).astype(int)
    last = max(last, first + 7)
    heart = Utterance(word.samples[first * STEP : last * STEP], word.targets[first:last], word.label)
    # Praat stretches by three at most.
    for length in (rng.uniform(2, 2.9), rng.uniform(1.1, 2.6)):
        heart = _retimed(heart, change_voice(heart.samples, 1, length=length), 1, 1)
    return heart


def _likeliest_formants(samples: np.ndarray, expected: np.ndarray, size: float) -> np.ndarray:
    """Model labels: of Praat's analyses at several ceilings, the steady one nearest to the known vowel."""
    sound = parselmouth.Sound(samples.astype(float), RATE)
    best, lowest_cost = np.full(3, np.nan), 0.9
    for ceiling in size * np.array([4200, 4700, 5300]):
        track = sound.to_formant_burg(0.02, 5, ceiling)
        logs = np.log([[track.get_value_at_time(n, time) for n in (1, 2, 3)] for time in track.xs()])
        centre = np.median(logs, axis=0)
        cost = np.abs(centre - np.log(expected)) @ [0.7, 1.5, 1.5] + 3 * np.abs(logs - centre).mean(0).sum()
        if cost < lowest_cost:
            best, lowest_cost = np.exp(centre), cost
    return best


def isolated_vowel(row: Row, rng: np.random.Generator) -> Utterance | None:
    """Up to a second of a `five-vowels` recording, unless Praat finds no voice in it."""
    samples = load(CORPORA / "five-vowels" / row["file"])
    power = (np.resize(samples, (len(samples) // STEP, STEP)) ** 2).mean(axis=1)
    drop = 10 * np.log10(np.convolve(power, np.ones(3), "same") / np.percentile(power, 95) / 3 + 1e-12)
    loud = np.flatnonzero(drop > -12)
    first = max(
        0, rng.choice([loud[0] - 10, loud[-1] - 70, rng.integers(loud[0], max(loud[0] + 1, loud[-1] - 70))])
    )
    samples, drop = samples[first * STEP : (first + 90) * STEP], drop[first : first + 90]
    pitch = _pitch(samples)
    core = np.flatnonzero((drop > -14) & np.isfinite(pitch))
    if len(core) < 6:
        return None
    vowel = np.where(drop < -28, 0, np.nan)
    vowel[core[0] : core[-1] + 1] = np.where(drop[core[0] : core[-1] + 1] > -14, 1, np.nan)
    size, spanish = TYPICAL_SIZE[row["group"]], built_in_set("es")
    middle = samples[max(core[0], core[len(core) // 2] - 15) * STEP : (core[-1] + 1) * STEP][: 30 * STEP]
    formants = _likeliest_formants(middle, size * np.array(spanish.find(row["vowel"]).formants), size)
    pitch = _without_octave_errors(pitch, np.median(pitch[core]))
    targets = targets_for(samples, vowel, vowel, pitch, formants, size, size)
    return Utterance(samples, targets, spanish.labels.index(row["vowel"]))


def _retimed(utterance: Utterance, samples: np.ndarray, size: float, pitch: float) -> Utterance:
    """The utterance's targets for `samples`, whose formants and pitch are that many times higher."""
    source = np.arange(len(samples) // STEP) * len(utterance.samples) / len(samples)
    targets = utterance.targets[np.minimum(source.round().astype(int), len(utterance.targets) - 1)]
    targets[:, FORMANTS] += np.log(size)
    targets[:, SIZE] += np.log(size)
    targets[:, PITCH] += np.log(pitch)
    return Utterance(samples, targets, utterance.label)


def other_voices(utterance: Utterance, count: int, rng: np.random.Generator) -> Iterator[Utterance]:
    """The utterance itself, then copies with another size, pitch and length."""
    yield utterance
    pitches = utterance.targets[:, PITCH]
    own_pitch = np.exp(np.nanmedian(pitches)) if np.isfinite(pitches).any() else None
    for _ in range(count - 1 if own_pitch else 0):
        size = rng.uniform(0.92, 1.26)
        pitch = min(own_pitch * size * rng.lognormal(0.08, 0.24), 520)
        samples = change_voice(utterance.samples, size, max(pitch, 75), rng.lognormal(0, 0.12))
        yield _retimed(utterance, samples, size, max(pitch, 75) / own_pitch)


def sped(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """Played a little faster or slower, which moves pitch and formants together and adds no artefacts."""
    speed = rng.lognormal(0, 0.045)
    return _retimed(utterance, soxr.resample(utterance.samples, RATE * speed, RATE, "MQ"), speed, speed)
