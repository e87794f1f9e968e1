"""Synthetic syllables in all voices, whose formants, pitch and vowel boundaries are known exactly."""

from functools import cache

import numpy as np

from research.corpora import TABLES, numbers, read_rows
from research.models.english import published_english
from research.models.utterance import Utterance, targets_for
from vowelscope.features.spectrum import RATE, STEP
from vowelscope.features.synthesis import (
    HZ,
    filtered,
    glottal_source,
    per_sample,
    random_voice,
    resonance,
    vocal_tract,
    voice_colour,
    wander,
)
from vowelscope.learning.vowel_set import estimate_f3

# Patterns of vowels (V), consonants (C), /h/, voiced stops (D) and nasals (N), and how often each is drawn.
PATTERNS = {"V": 30, "hVD": 15, "CVC": 15, "CV": 8, "VV": 10, "CVCV": 12, "VCVCV": 7, "N": 2, "C": 1}
# For each kind of sound: its length in frames, its level in dB, and the share of it that is voiced.
CONSONANTS = {
    "h": ((4, 16), (-32, -10), 0.0),
    "D": ((4, 11), (-28, -9), 1.0),
    "N": ((5, 13), (-14, -3), 1.0),
    "T": ((4, 11), (-70, -45), 0.0),
    "S": ((6, 16), (-60, -40), 0.0),
    "Z": ((5, 11), (-22, -9), 1.0),
    "L": ((4, 8), (-14, -6), 1.0),
}


@cache
def mens_vowels() -> np.ndarray:
    """Published F1–F3 of men's vowels in 224 languages; English ones weigh more, for /ɝ/."""
    vowels = []
    for row in read_rows(TABLES / "language_means.csv"):
        f1, f2, f3 = numbers(row, "f1", "f2", "f3")
        vowels.append([f1, f2, estimate_f3(row["vowel"], f2) if np.isnan(f3) else f3])
    men = [row for row in read_rows(TABLES / "peterson_barney.csv") if row["type"] == "m"]
    table = np.array(vowels + 3 * [numbers(row, "f1", "f2", "f3") for row in men])
    return table[np.isfinite(table).all(axis=1) & (table[:, 0] < 1000) & (table[:, 1] < 2700)]


def _smoothed(course: np.ndarray, span: int) -> np.ndarray:
    taper = np.hanning(2 * span + 3)[1:-1]
    return np.convolve(np.pad(course, span, mode="edge"), taper / taper.sum(), "valid")


def _vowel_course(frames: int, rng: np.random.Generator) -> np.ndarray:
    first, other = np.log(mens_vowels()[rng.integers(len(mens_vowels()), size=2)])
    first += rng.normal(0, [0.06, 0.04, 0.03])
    travel = rng.uniform(0, 0.45) if rng.random() < 0.5 else 0
    return first + (other - first) * travel * np.linspace(0, 1, frames)[:, None] ** rng.uniform(1, 2.5)


def _script(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each frame's kind of sound, a man's log formants, and its level in dB."""
    weights = np.array(list(PATTERNS.values()))
    pattern = str(rng.choice(list(PATTERNS), p=weights / weights.sum()))
    longest = {1: 100, 2: 45, 3: 42}.get(len(pattern), 18)
    kinds, formants, levels = [], [], []
    for symbol in pattern:
        kind = str(rng.choice(list(CONSONANTS))) if symbol == "C" else symbol
        if kind == "V":
            frames = int(rng.integers(max(5, longest // 6), longest))
            course = _vowel_course(frames, rng)
            level = rng.uniform(-4, 0) + np.linspace(0, rng.uniform(-9, 2), frames)
        else:
            lengths, loudness, _ = CONSONANTS[kind]
            frames = int(rng.integers(*lengths)) * (6 if len(pattern) == 1 else 1)
            locus = [rng.uniform(210, 330), rng.uniform(850, 2000), rng.uniform(2200, 2800)]
            course, level = np.tile(np.log(locus), (frames, 1)), np.full(frames, rng.uniform(*loudness))
        kinds += [kind] * frames
        formants.append(course)
        levels.append(level)
    for index, symbol in enumerate(pattern[:-1]):
        if symbol == "h":
            formants[index][:] = formants[index + 1][0]
    pauses = (int(rng.integers(2, 14)), int(rng.integers(3, 20)))
    return (
        np.pad(kinds, pauses, constant_values=" "),
        np.pad(np.concatenate(formants), (pauses, (0, 0)), mode="edge"),
        np.pad(np.concatenate(levels), pauses, constant_values=-70),
    )


def _hiss(kinds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The noise of fricatives, and of each stop's release."""
    level = np.isin(kinds, ["S", "Z"]) * 10 ** rng.uniform(-1.5, -0.3)
    stops = np.isin(kinds, ["T", "D"])
    for release in np.flatnonzero(stops[:-1] & ~stops[1:]):
        level[release : release + (4 if kinds[release + 1] == " " else 1)] = 10 ** rng.uniform(-1.4, -0.4)
    spectrum = np.fft.rfft(rng.standard_normal(len(kinds) * STEP))
    hz = np.linspace(1, RATE / 2, len(spectrum))
    noise = np.fft.irfft(spectrum / (1 + 6 * np.log(hz / rng.uniform(1800, 7000)) ** 2))
    return noise / noise.std() * per_sample(level)


def babble(rng: np.random.Generator) -> Utterance:
    return _spoken(*_script(rng), rng)


def steady_english(rng: np.random.Generator) -> Utterance:
    """A steady English vowel from published measurements, in a random voice."""
    label, formants = published_english(rng)
    kinds = np.array([" "] * 5 + ["V"] * int(rng.integers(20, 90)) + [" "] * 5)
    utterance = _spoken(
        kinds, np.tile(np.log(formants), (len(kinds), 1)), np.where(kinds == "V", 0, -70), rng
    )
    return Utterance(utterance.samples, utterance.targets, label)


def _spoken(kinds: np.ndarray, course: np.ndarray, levels: np.ndarray, rng: np.random.Generator) -> Utterance:
    size, scales, median_pitch = random_voice(rng)
    frames = len(kinds)
    span = int(rng.integers(1, 5))
    course = np.stack([_smoothed(each, span) + 0.008 * wander(frames, 8, rng) for each in course.T], axis=1)
    vibrato = rng.choice([0, 0.04], p=[0.9, 0.1]) * np.sin(np.arange(frames) * 0.35)
    pitch = median_pitch * np.exp(rng.uniform(0, 0.45) ** 2 * wander(frames, 25, rng) + vibrato)
    formants = np.exp(course) * scales
    formants[:, 0] = np.maximum(formants[:, 0], 0.9 * pitch)
    formants[:, 1] = np.maximum(formants[:, 1], formants[:, 0] + 130 * size)
    formants[:, 2] = np.maximum(formants[:, 2], formants[:, 1] + 200 * size)

    softness = rng.random() if rng.random() < 0.45 else 0
    response = vocal_tract(formants, size, softness, rng) * voice_colour(median_pitch, size, rng)
    response[kinds == "D"] /= 1 + (HZ / rng.uniform(250, 450)) ** 2
    response[kinds == "Z"] /= 1 + HZ / 300
    nasal = resonance(270 * size, 90) / resonance(rng.uniform(700, 1300) * size, 500)
    response[kinds == "N"] *= nasal / (1 + HZ / rng.uniform(1500, 6000))
    response[kinds == "h"] *= HZ / (HZ + 1500)
    voiced = np.isin(kinds, ["V", *(kind for kind, (_, _, share) in CONSONANTS.items() if share)])
    roughness = rng.uniform(0.2, 1) if rng.random() < 0.2 else rng.uniform(0, 0.15)
    pulses = glottal_source(pitch, min(rng.lognormal(-2.4, 0.9), 0.8), roughness, rng)
    breath = per_sample((kinds == "h").astype(float))
    source = pulses * (1 - breath) + rng.standard_normal(len(pulses)) * breath
    amplitude = _smoothed(10 ** ((levels + 0.7 * wander(frames, 7, rng)) / 20), int(rng.integers(0, 3)))
    samples = filtered(source, response) * per_sample(amplitude) + _hiss(kinds, rng)

    vowel = np.where(kinds == "L", np.nan, kinds == "V")
    targets = targets_for(samples, vowel, voiced, np.where(voiced, pitch, np.nan), formants, size, scales)
    first = int(rng.integers(frames // 2)) if rng.random() < 0.1 else 0
    return Utterance(samples[first * STEP :], targets[first:])
