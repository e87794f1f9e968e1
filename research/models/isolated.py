"""Recorded words and vowels that were said on their own, held or sung."""

from collections import defaultdict
from functools import cache

import numpy as np
import parselmouth

from research.corpora import CORPORA, Row, load, manifest, numbers, phones
from research.models.utterance import (
    NASAL,
    ONSET,
    REDUCED,
    SOUND,
    SPEECH,
    VOICED,
    VOWEL,
    Utterance,
    frames_of,
    mark_measurements,
    mark_vowel,
    no_speech,
)
from research.models.voices import Intoner, faded, held_tune, praat_pitch
from vowelscope.features.spectrum import FRAME_SECONDS, RATE, STEP
from vowelscope.learning.vowel_set import built_in_set

_TYPICAL_SIZE = {"man": 1.0, "woman": 1.16}
_LONGEST_FRAMES, _LONGEST_DIP = 100, 8


@cache
def _speaker_scales() -> dict[str, np.ndarray]:
    """How much higher each `hillenbrand` speaker's F1–F3 are than the men's, over all vowels."""
    rows = manifest("hillenbrand")
    logs = np.log([numbers(row, "f1", "f2", "f3") for row in rows])
    vowels, men = np.array([row["vowel"] for row in rows]), np.array([row["group"] == "man" for row in rows])
    rises = defaultdict(list)
    for row, formants in zip(rows, logs, strict=True):
        rises[row["speaker"]].append(formants - np.nanmean(logs[men & (vowels == row["vowel"])], axis=0))
    return {speaker: np.exp(np.nanmean(each, axis=0)) for speaker, each in rises.items()}


def hillenbrand_word(row: Row) -> Utterance:
    """A word with its authors' boundaries and hand-corrected formants."""
    word = no_speech(load(CORPORA / "hillenbrand" / row["file"]))
    targets, pitch = word.targets, praat_pitch(word.samples)
    first, end = (numbers(row, "start", "end") / FRAME_SECONDS).round().astype(int)
    targets[:, [SPEECH, SOUND]], targets[np.isfinite(pitch), VOICED] = np.nan, np.nan
    mark_vowel(targets, slice(first, end), row["vowel"], "en")
    targets[first:end, [REDUCED, NASAL]] = 0
    progress = (np.arange(len(targets)) - first) / (end - first)
    points = np.array([numbers(row, f"f1_{at}", f"f2_{at}", f"f3_{at}") for at in (20, 50, 80)])
    formants = np.stack([np.interp(progress, [0.2, 0.5, 0.8], each) for each in points.T], axis=1)
    formants[(progress < 0.1) | (progress > 0.84)] = np.nan
    scales = _speaker_scales()[row["speaker"]]
    mark_measurements(targets, pitch, formants, np.exp(np.average(np.log(scales), weights=[1, 2, 2])), scales)
    return word


def drawn_out(word: Utterance, gliding: bool, rng: np.random.Generator) -> Utterance:
    """The middle of a word's vowel, as if it were held; a diphthong keeps its glide."""
    first, end = np.quantile(word.vowel_frames, [0.05, 0.92] if gliding else [0.15, 0.65]).astype(int)
    heart = word[first : max(end, first + 7)]
    heart.targets[:, ONSET], heart.targets[:2, ONSET] = 0, 1
    for longest in (2.9, 1.4 if gliding else 2.4):
        intoner, stretch = Intoner(heart), rng.uniform(0.6, 1) * longest
        heart = intoner.say(held_tune(intoner.pitch * rng.lognormal(0, 0.12), rng), stretch, stretch)
        heart = heart[heart.vowel_frames[0] : heart.vowel_frames[-1] + 1]
    return faded(heart, rng.uniform(0.005, 0.05), rng.uniform(0.02, 0.12))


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


def _longest_run(loud: np.ndarray) -> np.ndarray:
    """The frames of the longest loud stretch, so that a click before or after it doesn't count."""
    frames = np.flatnonzero(loud)
    return max(np.split(frames, np.flatnonzero(np.diff(frames) > _LONGEST_DIP) + 1), key=len)


def held_vowel(corpus: str, row: Row, rng: np.random.Generator) -> Utterance | None:
    """Up to a second of a recording of one vowel, whose boundaries are model-labelled by its level."""
    whole = no_speech(load(CORPORA / corpus / row["file"]))
    power = np.convolve((whole.samples.reshape(-1, STEP) ** 2).mean(axis=1), np.ones(3) / 3, "same")
    drop = 10 * np.log10(power / np.percentile(power, 95) + 1e-12)
    loud = _longest_run(drop > -12)
    latest = max(loud[0] + 1, loud[-1] + 20 - _LONGEST_FRAMES)
    first = max(0, rng.choice([loud[0] - 10, loud[0] - 10, latest, rng.integers(loud[0], latest)]))
    held, drop = whole[first : first + _LONGEST_FRAMES], drop[first : first + _LONGEST_FRAMES]
    core = _longest_run(drop > -14)
    if len(core) < 8:
        return None
    pitch, targets = praat_pitch(held.samples), held.targets
    targets[np.ix_(drop > -28, [VOWEL, SPEECH, VOICED, SOUND])] = np.nan
    mark_vowel(
        targets, slice(core[0], core[-1] + 1), row["vowel"], "pl" if row.get("group") == "pl" else "five"
    )
    targets[core, REDUCED] = 0
    targets[core, NASAL] = np.nan if corpus == "held" else 0  # some of its voices are disordered
    size, formants = _TYPICAL_SIZE.get(row.get("group", ""), np.nan), np.nan
    if np.isfinite(size):
        middle = held[max(core[0], core[len(core) // 2] - 12) : core[-1] + 1][:24].samples
        reference = np.array(built_in_set("es").find(row["vowel"]).formants)
        formants = _likeliest_formants(middle, size * reference, size)
    mark_measurements(targets, pitch, formants, size, size)
    return held


def shortened(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """A piece of a held vowel, as if it were said briefly."""
    frames = utterance.vowel_frames
    count = min(int(rng.integers(10, 36)), len(frames))
    first = frames[rng.integers(len(frames) - count + 1)]
    piece = utterance[first : first + count]
    piece.targets[:2, ONSET] = 1
    return faded(piece, *count * FRAME_SECONDS * rng.uniform([0.05, 0.1], [0.3, 0.5]))


def sung_syllables(row: Row) -> Utterance:
    """Only the middle of each vowel is known in `singers`."""
    song = no_speech(load(CORPORA / "singers" / row["file"]))
    song.targets[:] = np.nan
    for phone in phones("singers")[row["file"]]:
        mark_vowel(song.targets, frames_of(phone), phone.name, "ja")
    song.targets[:, ONSET] = np.where(song.targets[:, VOWEL] == 1, 0, np.nan)
    mark_measurements(song.targets, praat_pitch(song.samples))
    return song
