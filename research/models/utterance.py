"""A stretch of sound with what the network should say about each of its frames."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from research.corpora import Phone
from research.models.names import (
    CONSONANTS,
    NASAL_CONSONANTS,
    TILDE,
    VOICELESS,
    VOWELS,
    in_language,
    inventories,
    plain,
)
from vowelscope.features.spectrum import FRAME_SECONDS, STEP

# The columns of the targets, which hold NaN where nothing is known. The first five are probabilities.
VOWEL, ONSET, SPEECH, REDUCED, VOICED, PITCH, SIZE = range(7)
FORMANTS, PLACE = slice(7, 10), slice(10, 13)
NAME, LANGUAGE, TRUST, SOUND = range(13, 17)
"""Indices into `VOWELS` and `inventories()`, the name's weight, and an index into `SOUNDS`."""
NASAL = SOUND + 1
"""The probability that the nose is open."""
SOUNDS = ("pause", "vowel", *CONSONANTS)
_WITH_SCHWA = ("en", "lone words", "en-GB", "de", "nl")


@dataclass
class Utterance:
    samples: np.ndarray
    targets: np.ndarray
    haste: float = 1.0
    """How much faster than life it is, after being played at another speed."""

    def __getitem__(self, frames: slice) -> "Utterance":
        first, end, _ = frames.indices(len(self.targets))
        return Utterance(self.samples[first * STEP : end * STEP], self.targets[first:end].copy(), self.haste)

    def unhurried(self) -> "Utterance":
        """For one that was slowed beforehand by as much as it was then sped."""
        return replace(self, haste=1.0)

    @property
    def vowel_frames(self) -> np.ndarray:
        return np.flatnonzero(self.targets[:, VOWEL] == 1)


def no_speech(samples: np.ndarray) -> Utterance:
    targets = np.full((len(samples) // STEP, NASAL + 1), np.nan, np.float32)
    targets[:, [VOWEL, ONSET, SPEECH, VOICED, SOUND]] = 0
    return Utterance(samples[: len(targets) * STEP], targets)


def joined(*parts: Utterance) -> Utterance:
    samples, targets = (np.concatenate([getattr(p, name) for p in parts]) for name in ("samples", "targets"))
    return Utterance(samples, targets, max(parts, key=lambda part: len(part.vowel_frames)).haste)


def with_pauses(utterance: Utterance, before: int, after: int) -> Utterance:
    """Silence on both sides, in frames, for noise and echoes to fill."""
    first, last = (no_speech(np.zeros(frames * STEP, np.float32)) for frames in (before, after))
    return replace(joined(first, utterance[:], last), haste=utterance.haste)


def mark_vowel(targets: np.ndarray, frames: slice, name: str, language: str, trust: float = 1) -> None:
    targets[frames, [VOWEL, SPEECH, VOICED, SOUND]] = 1
    targets[max(frames.start - 1, 0) : frames.start + 2, ONSET] = 1
    if name in inventories().get(language, ()):
        targets[frames, NAME : TRUST + 1] = VOWELS.index(name), list(inventories()).index(language), trust


def mark_measurements(
    targets: np.ndarray,
    pitch: np.ndarray | float = np.nan,
    formants: np.ndarray | float = np.nan,
    size: float = np.nan,
    scales: np.ndarray | float = np.nan,
) -> None:
    """From measurements in Hz. `scales` says how much higher each formant is than a man's."""
    targets[:, PITCH], targets[:, SIZE], targets[:, FORMANTS] = np.log(pitch), np.log(size), np.log(formants)
    targets[:, PLACE] = targets[:, FORMANTS] - np.log(scales)
    targets[targets[:, VOWEL] != 1, SIZE : PLACE.stop] = np.nan


def frames_of(phone: Phone) -> slice:
    return slice(round(phone.start / FRAME_SECONDS), round(phone.end / FRAME_SECONDS))


def trust_in(phone: Phone, following: str) -> float:
    """How surely a vowel sounds as the dictionary says."""
    by_experts = {5: 1, 4: 0.6}.get(phone.marks.count(2), 0)
    trust = by_experts if phone.marks else 0.5 + 0.5 * phone.stressed
    return trust * (0.3 if following == "ɹ" else 1)


def _is_nasal(phone: Phone) -> bool:
    return plain(phone.name) in NASAL_CONSONANTS or TILDE in unicodedata.normalize("NFD", phone.name)


def mark_nasality(targets: np.ndarray, spoken: Sequence[Phone], language: str) -> None:
    """The velum moves slowly, so a vowel is nasal beside a nasal consonant (Mathad et al. 2021)."""
    nasal = [False, False, *map(_is_nasal, spoken), False, False]
    for index, phone in enumerate(spoken):
        _, before, own, after, _ = around = nasal[index : index + 5]
        nasality = targets[frames_of(phone), NASAL]
        if own or (phone.vowel and before and after):
            nasality[:] = 1
        elif not any(around[1:]) and phone.name not in VOICELESS:
            nasality[:] = 0
        elif phone.vowel and after and language in ("en", "lone words"):  # English lowers it early
            nasality[len(nasality) // 3 :] = 1


def transcribed(samples: np.ndarray, spoken: Sequence[Phone], language: str) -> Utterance:
    utterance = no_speech(samples)
    targets = utterance.targets
    targets[:, SPEECH] = np.nan
    for phone, following in zip(spoken, [*(phone.name for phone in spoken[1:]), ""], strict=True):
        frames, name = frames_of(phone), in_language(phone.name, language)
        if phone.vowel:
            mark_vowel(targets, frames, name, language, trust_in(phone, following))
            if language in _WITH_SCHWA and name and phone.name not in ("ɚ", "ɜ"):
                targets[frames, REDUCED] = name == "ə"
            continue
        targets[frames, SPEECH] = 1
        targets[frames, SOUND] = SOUNDS.index(name) if name in CONSONANTS else np.nan
        targets[frames, VOICED] = 0 if name in VOICELESS else 1 if name in set("mnŋlɹwj") else np.nan
        if name in VOWELS:  # the weaker half of a diphthong that the corpus writes as two phones
            targets[frames, VOWEL] = np.nan
    mark_nasality(targets, spoken, language)
    return utterance
