"""The test conditions of the accuracy table, the same for the product and its peers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import soxr
from scipy.signal import butter, fftconvolve, sosfilt

from research.altered import change_voice
from research.corpora import CORPORA, Row, load, tested_rows
from vowelscope.features.alteration import coloured_noise, speech_level
from vowelscope.features.spectrum import RATE

FOLDS = 5
CHILDREN = ("boy", "girl", "child")
Alteration = Callable[[np.ndarray, np.random.Generator], np.ndarray]


@dataclass(frozen=True)
class Trial:
    """One recording at 16 kHz. A set that is trained on its corpus must not have heard its `fold`."""

    samples: np.ndarray
    vowel: str
    speaker: str
    child: bool
    fold: int

    def is_right(self, answer: str | None) -> bool:
        """Where a corpus gives two labels, either is right."""
        return answer in self.vowel.split()


def _is_a_childs(row: Row) -> bool:
    return row.get("group") in CHILDREN


@dataclass(frozen=True)
class Case:
    title: str
    corpus: str
    vowel_set: str | None  # None: trained on the corpus's other folds
    alter: Alteration | None = None
    wanted: Callable[[Row], bool] = bool

    def trials(self) -> Iterator[Trial]:
        rows = tested_rows(self.corpus)
        speakers = sorted({row["speaker"] for row in rows})
        for seed, row in enumerate(rows):
            child = _is_a_childs(row)
            if self.wanted(row):
                samples = load(CORPORA / self.corpus / row["file"])
                if self.alter:
                    samples = self.alter(samples, np.random.default_rng(seed))
                    samples = (samples / max(1, np.abs(samples).max())).astype(np.float32)
                yield Trial(
                    samples, row["vowel"], row["speaker"], child, speakers.index(row["speaker"]) % FOLDS
                )


def in_pink_noise(samples: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The noise is 15 dB below the loud part of the word, not below the whole file."""
    return samples + coloured_noise(len(samples), 1, rng) * speech_level(samples) * 10 ** (-15 / 20)


@cache
def small_room(seat: int) -> np.ndarray:
    """The response of a 4.2 × 3.5 × 2.6 m room at 1 m, by image sources, which training never uses."""
    rng = np.random.default_rng(seat)
    walls, reflection, reach = np.array([4.2, 3.5, 2.6]), 0.87, 30
    mouth, angle = rng.uniform([1.3, 1.3, 1.0], [2.9, 2.2, 1.5]), rng.uniform(0, 2 * np.pi)
    microphone = mouth + np.array([np.cos(angle), np.sin(angle), -0.1])
    cells = np.mgrid[-reach : reach + 1, -reach : reach + 1, -reach : reach + 1].reshape(3, -1).T
    images = cells * walls + np.where(cells % 2, walls - mouth, mouth)
    metres = np.linalg.norm(images - microphone, axis=1)
    delays = ((metres - metres.min()) / 343 * RATE).round().astype(int)
    response = np.bincount(delays, reflection ** np.abs(cells).sum(axis=1) / metres)[: int(0.4 * RATE)]
    response = sosfilt(butter(2, 80, "highpass", fs=RATE, output="sos"), response)  # images pile up at 0 Hz
    return response / np.linalg.norm(response)


def in_small_room(samples: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return fftconvolve(samples, small_room(int(rng.integers(8))))[: len(samples) + RATE // 5]


def over_telephone(samples: np.ndarray, _: np.random.Generator) -> np.ndarray:
    band = sosfilt(butter(6, [300, 3400], "bandpass", fs=RATE, output="sos"), samples)
    return soxr.resample(soxr.resample(band, RATE, 8000), 8000, RATE)


def as_young_child(samples: np.ndarray, _: np.random.Generator) -> np.ndarray:
    return change_voice(samples, 1.15, 400)


def in_creak(samples: np.ndarray, _: np.random.Generator) -> np.ndarray:
    return change_voice(samples, 1, 52)


def _on_note(hertz: float) -> Alteration:
    return lambda samples, _: change_voice(samples, 1, hertz)


def _is_first_open_vowel(row: Row) -> bool:
    return row["file"].endswith("_a1.opus")


CASES = {
    "words": Case("`words`", "words", "en"),
    "clean": Case("`hillenbrand`", "hillenbrand", "en"),
    "children": Case("its children", "hillenbrand", "en", None, _is_a_childs),
    "noise": Case("in pink noise at 15 dB SNR", "hillenbrand", "en", in_pink_noise),
    "room": Case("in a simulated small room", "hillenbrand", "en", in_small_room),
    "phone": Case("300–3400 Hz at 8 kHz", "hillenbrand", "en", over_telephone),
    "young": Case(
        "children, formants ×1.15, 400 Hz (simulated)", "hillenbrand", "en", as_young_child, _is_a_childs
    ),
    "held": Case("`held` with `es`", "held", "es"),
    "creak": Case("the same at 52 Hz (altered)", "held", "es", in_creak),
    "sustained": Case("`sustained` with `es`", "sustained", "es"),
    "polish": Case("`polish` with `pl`", "polish", "pl"),
    "vietnamese": Case("`vietnamese`, trained on its other speakers", "vietnamese", None),
    "lone": Case("`lone-vowels` with `es`", "lone-vowels", "es", None, lambda row: row["group"] != "pl"),
    "c5": Case("their /a/ at 523 Hz (altered)", "lone-vowels", "es", _on_note(523), _is_first_open_vowel),
    "e5": Case("their /a/ at 659 Hz (altered)", "lone-vowels", "es", _on_note(659), _is_first_open_vowel),
    "french": Case("`french-syllables` with `fr`", "french-syllables", "fr"),
    "sung": Case("`sung` with `es`", "sung", "es"),
}
