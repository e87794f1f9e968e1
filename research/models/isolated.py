"""Altered copies of recorded vowels, with targets that follow the alteration."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
import parselmouth
import soxr
from scipy.ndimage import maximum_filter1d, uniform_filter1d
from scipy.signal import butter, fftconvolve, sosfilt, sosfiltfilt

from research.corpora import CORPORA, Row, load, manifest, numbers
from research.models.utterance import Utterance, targets_for, with_pauses
from vowelscope.features.alteration import change_voice
from vowelscope.features.network import FORMANTS, PITCH, SIZE, VOWEL
from vowelscope.features.spectrum import FRAME_SECONDS, RATE, STEP
from vowelscope.learning.vowel_set import built_in_set

TYPICAL_SIZE = {"man": 1.0, "woman": 1.16, "young child": 1.35}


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


def shortened(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """A piece of a held vowel, as if it were said briefly."""
    frames = np.flatnonzero(utterance.targets[:, VOWEL] == 1)
    count = min(int(rng.integers(8, 32)), len(frames))
    first = frames[rng.integers(len(frames) - count + 1)]
    time = np.linspace(0, 1, count * STEP)
    swell = np.minimum(1, np.minimum(time / rng.uniform(0.05, 0.3), (1 - time) / rng.uniform(0.1, 0.5)))
    samples = utterance.samples[first * STEP : (first + count) * STEP] * swell
    return Utterance(samples, utterance.targets[first : first + count], utterance.label)


def from_afar(utterance: Utterance, room: np.ndarray, rng: np.random.Generator) -> Utterance:
    """The utterance in a measured room, whose echo is cut down at random."""
    piece = with_pauses(utterance, int(rng.integers(5, 45)), 15)
    room = room[np.abs(room).argmax() :][: RATE // 2]
    room = room * np.exp(-np.arange(len(room)) / (RATE * rng.uniform(0.03, 0.5)))
    room[0] *= rng.uniform(0.1, 1)
    echoed = fftconvolve(soxr.resample(room, RATE * rng.lognormal(0, 0.2), RATE), piece.samples)
    if rng.random() < 0.6:  # a raised voice and a small microphone both weaken the lowest harmonics
        echoed = sosfilt(butter(2, rng.uniform(250, 1100), "highpass", fs=RATE, output="sos"), echoed)
    return Utterance(echoed[: len(piece.samples)], piece.targets, piece.label)


def childs_sentence(row: Row) -> Utterance:
    """A `young-children` sentence, model-labelled: vowels lie at the voiced peaks of mid-band energy."""
    samples = load(CORPORA / "young-children" / row["file"])
    pitch = _pitch(samples)
    voiced = np.isfinite(pitch)
    pitch = _without_octave_errors(pitch, np.nanmedian(pitch))
    middle = sosfiltfilt(butter(2, [450, 3800], "bandpass", fs=RATE, output="sos"), samples)
    level = 10 * np.log10(uniform_filter1d(middle**2, 2 * STEP)[::STEP][: len(pitch)] + 1e-12)
    below_top, below_near = np.percentile(level, 97) - level, maximum_filter1d(level, 17) - level
    near_voice = maximum_filter1d(voiced, 5)
    vowel = np.where(~near_voice | (below_near > 16), 0, np.nan)
    vowel[voiced & (below_near < 6) & (below_top < 16)] = 1
    sounding = np.where(voiced & (below_top < 30), 1, np.where(near_voice, np.nan, 0))
    return Utterance(samples, targets_for(samples, vowel, sounding, pitch, size=TYPICAL_SIZE["young child"]))


def excerpt(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """Most of a second around a random vowel."""
    first = max(0, rng.choice(np.flatnonzero(utterance.targets[:, VOWEL] == 1)) - 45)
    targets = utterance.targets[first : first + 80]
    return Utterance(utterance.samples[first * STEP : (first + len(targets)) * STEP], targets)


def _retimed(utterance: Utterance, samples: np.ndarray, size: float, pitch: float) -> Utterance:
    """The utterance's targets for `samples`, whose formants and pitch are that many times higher."""
    source = np.arange(len(samples) // STEP) * len(utterance.samples) / len(samples)
    targets = utterance.targets[np.minimum(source.round().astype(int), len(utterance.targets) - 1)]
    targets[:, FORMANTS] += np.log(size)
    targets[:, SIZE] += np.log(size)
    targets[:, PITCH] += np.log(pitch)
    return Utterance(samples, targets, utterance.label)


def _own_pitch(utterance: Utterance) -> float:
    return float(np.exp(np.nanmedian(utterance.targets[:, PITCH])))


def in_voice(utterance: Utterance, size: float, pitch: float, length: float = 1) -> Utterance:
    samples = change_voice(utterance.samples, size, pitch, length)
    return _retimed(utterance, samples, size, pitch / _own_pitch(utterance))


def other_voices(utterance: Utterance, count: int, rng: np.random.Generator) -> Iterator[Utterance]:
    """The utterance itself, then copies with another size, pitch and length."""
    yield utterance
    for _ in range(count - 1 if np.isfinite(utterance.targets[:, PITCH]).any() else 0):
        size = rng.uniform(0.92, 1.26)
        pitch = np.clip(_own_pitch(utterance) * size * rng.lognormal(0.08, 0.24), 75, 520)
        yield in_voice(utterance, size, pitch, rng.lognormal(0, 0.08))


def sped(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """Played a little faster or slower, which moves pitch and formants together and adds no artefacts."""
    speed = rng.lognormal(0, 0.045)
    return _retimed(utterance, soxr.resample(utterance.samples, RATE * speed, RATE, "MQ"), speed, speed)
