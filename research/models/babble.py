"""Synthetic syllables in all voices, whose formants, pitch and vowel boundaries are known exactly."""

from functools import cache
from typing import NamedTuple

import numpy as np

from research.corpora import TABLES, numbers, read_rows
from research.models.english import published_english
from research.models.names import NASAL_VOWELS, plain, quality
from research.models.utterance import (
    NASAL,
    REDUCED,
    SOUND,
    SPEECH,
    VOICED,
    VOWEL,
    Utterance,
    mark_measurements,
    mark_vowel,
    no_speech,
)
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
from vowelscope.learning.vowel_set import built_in_set, estimate_f3

# Patterns of vowels (V), consonants (C), /h/, voiced stops (D) and nasals (N), and how often each is drawn.
PATTERNS = {"V": 42, "hVD": 8, "CVC": 14, "CV": 10, "VV": 12, "CVCV": 8, "VCVCV": 3, "N": 2, "C": 1}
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

_LONE_SHARES = {"en": 40, "en-GB": 14, "de": 14, "fr": 11, "it": 5, "pl": 6, "es": 5, "te": 5}


class _Said(NamedTuple):
    frames: slice
    name: str
    language: str


@cache
def _mens_vowels() -> list[tuple[str, str, np.ndarray]]:
    """Published vowels of men in 224 languages: the name, the language and log F1–F3."""
    vowels = []
    for row in read_rows(TABLES / "language_means.csv"):
        f1, f2, f3 = numbers(row, "f1", "f2", "f3")
        if f1 < 1000 and f2 < 2700:
            name, formants = (
                plain(row["vowel"]),
                [f1, f2, estimate_f3(row["vowel"], f2) if np.isnan(f3) else f3],
            )
            # No corpus has front rounded vowels said alone, and few languages have them at all.
            copies = 4 if name in set("yʏøœ") else 1
            vowels += copies * [(name, f"published {row['language']}", np.log(formants))]
    return vowels


def _smoothed(course: np.ndarray, span: int) -> np.ndarray:
    taper = np.hanning(2 * span + 3)[1:-1]
    return np.convolve(np.pad(course, span, mode="edge"), taper / taper.sum(), "valid")


def _vowel(frames: int, rng: np.random.Generator) -> tuple[str, str, np.ndarray]:
    """A vowel that drifts toward another has no name."""
    (name, language, first), (*_, other) = (
        _mens_vowels()[n] for n in rng.integers(len(_mens_vowels()), size=2)
    )
    travel = rng.uniform(0, 0.45) if rng.random() < 0.3 else 0
    course = first + (other - first) * travel * np.linspace(0, 1, frames)[:, None] ** rng.uniform(1, 2.5)
    return "" if travel else name, language, course + rng.normal(0, [0.05, 0.035, 0.03])


def _script(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[_Said]]:
    """Each frame's kind of sound, a man's log formants and its level in dB; and the vowels."""
    weights = np.array(list(PATTERNS.values()))
    pattern = str(rng.choice(list(PATTERNS), p=weights / weights.sum()))
    longest = {1: 100, 2: 45, 3: 42}.get(len(pattern), 18)
    kinds, formants, levels, vowels = [], [], [], []
    pauses = (int(rng.integers(2, 14)), int(rng.integers(3, 20)))
    for symbol in pattern:
        kind = str(rng.choice(list(CONSONANTS))) if symbol == "C" else symbol
        if kind == "V":
            frames = int(rng.integers(max(5, longest // 6), longest))
            name, language, course = _vowel(frames, rng)
            vowels.append(
                _Said(slice(pauses[0] + len(kinds), pauses[0] + len(kinds) + frames), name, language)
            )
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
    return (
        np.pad(kinds, pauses, constant_values=" "),
        np.pad(np.concatenate(formants), (pauses, (0, 0)), mode="edge"),
        np.pad(np.concatenate(levels), pauses, constant_values=-70),
        vowels,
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


def lone_vowel(rng: np.random.Generator) -> Utterance:
    """A vowel of a built-in set, from published formants, in a random voice."""
    language = str(rng.choice(list(_LONE_SHARES), p=np.divide(list(_LONE_SHARES.values()), 100)))
    vowels, frames = built_in_set(language).vowels, int(rng.integers(20, 100))
    vowel = vowels[rng.integers(len(vowels))]
    first, last = np.log([vowel.formants, vowel.glide or vowel.formants]) + rng.normal(0, [0.05, 0.035, 0.03])
    if language == "en" and not vowel.glide and rng.random() < 0.7:
        first = last = published_english(vowel.ipa, rng)
    moved = np.interp(np.linspace(0, 1, frames), rng.uniform([0.05, 0.7], [0.5, 1]), [0, 1])
    course = np.pad(first + (last - first) * moved[:, None], ((5, 5), (0, 0)), mode="edge")
    kinds = np.pad(["V"] * frames, 5, constant_values=" ")
    said = _Said(slice(5, 5 + frames), quality(vowel.ipa, language), language)
    return _spoken(kinds, course, np.where(kinds == "V", 0, -70), [said], rng)


def _spoken(
    kinds: np.ndarray, course: np.ndarray, levels: np.ndarray, vowels: list[_Said], rng: np.random.Generator
) -> Utterance:
    size, scales, median_pitch = random_voice(rng)
    if rng.random() < 0.07:  # creak
        median_pitch = rng.uniform(46, 70)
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
    if any(said.name in NASAL_VOWELS for said in vowels):
        softness = rng.uniform(0.7, 1)
    response = vocal_tract(formants, size, softness, rng) * voice_colour(max(median_pitch, 90), size, rng)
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

    utterance = no_speech(samples.astype(np.float32))
    targets = utterance.targets
    targets[:, VOICED], targets[kinds == "L", VOWEL] = voiced, np.nan
    targets[np.ix_(kinds != " ", [SPEECH, SOUND])] = np.nan
    for said in vowels:
        mark_vowel(targets, *said, trust=0.5)
        targets[said.frames, NASAL] = 1 if said.name in NASAL_VOWELS else np.nan if softness else 0
        targets[said.frames, REDUCED] = 0 if said.frames.stop - said.frames.start > 18 else np.nan
    mark_measurements(targets, np.where(voiced, pitch, np.nan), formants, size, scales)
    return utterance[int(rng.integers(frames // 2)) if rng.random() < 0.1 else 0 :]
