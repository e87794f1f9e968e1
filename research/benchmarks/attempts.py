"""What the trainer's verdicts are measured on: real words, simulated children and synthetic music."""

import subprocess
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from research.corpora import CORPORA, TABLES, Row, load, numbers, phones, read_rows
from vowelscope.features.spectrum import RATE
from vowelscope.recordings.phones import ARPABET

SOUND_FONT = Path("/usr/share/sounds/sf2/TimGM6mb.sf2")
"""Debian's `timgm6mb-soundfont`."""
INSTRUMENTS = [program for program in range(0, 112, 3) if program not in (52, 53, 54, 85, 91)]
"""General MIDI's, without those that are recorded voices."""


class MarkedWord(NamedTuple):
    samples: np.ndarray
    vowel: str
    age: int
    marks: tuple[int, ...]

    @property
    def approved(self) -> bool:
        return min(self.marks) == 2

    @property
    def rejected(self) -> bool:
        return np.mean(self.marks) <= 0.8


def padded(samples: np.ndarray) -> np.ndarray:
    quiet = np.random.default_rng(0).normal(0, 1e-4, (2, int(0.4 * RATE)))
    return np.concatenate([quiet[0], samples, quiet[1]]).astype(np.float32)


def marked_words(rows: list[Row]) -> Iterator[MarkedWord]:
    """Each word of one syllable in these rows of `learners` whose vowel lasts 120 ms, cut out."""
    for row in rows:
        samples = load(CORPORA / "learners" / row["file"])
        for word, group in groupby(phones("learners")[row["file"]], lambda phone: phone.word):
            parts = list(group)
            vowel, *others = [phone for phone in parts if phone.vowel] or [None]
            if word and vowel and not others and vowel.marks and vowel.end - vowel.start >= 0.12:
                cut = samples[round(parts[0].start * RATE) : round(parts[-1].end * RATE)]
                yield MarkedWord(padded(cut), vowel.name, int(row["age"]), vowel.marks)


def simulated_vowel(
    formants: np.ndarray, rng: np.random.Generator, clear_pitch: float | None = None
) -> np.ndarray:
    """A cascade synthesiser (after Klatt 1980) that shares nothing with the one used in training."""
    time = np.arange(int(rng.uniform(0.35, 0.9) * RATE)) / RATE
    pitch = (clear_pitch or rng.uniform(250, 450)) * (
        1.03 - 0.08 * time + 0.01 * np.sin(2 * np.pi * 5 * time)
    )
    phase = np.cumsum(pitch) / RATE % 1 / rng.uniform(0.55, 0.8)
    flow = np.where(phase < 1, phase**2 - phase**3, 0)
    sound = np.diff(flow, prepend=0)
    sound += (0.03 if clear_pitch else rng.choice([0.03, 0.3])) * sound.std() * rng.standard_normal(len(time))
    centres = [*formants, formants[2] + 1100, formants[2] + 2200]
    for centre, bandwidth in zip(centres, [90, 120, 180, 300, 400], strict=True):
        radius = np.exp(-np.pi * bandwidth / RATE)
        sound = lfilter([1], [1, -2 * radius * np.cos(2 * np.pi * centre / RATE), radius**2], sound)
    sound *= np.minimum(1, np.minimum(time, time[::-1]) / 0.03)
    sound = np.pad(0.3 * sound / np.abs(sound).max(), RATE // 8)
    return sound + 3e-4 * rng.standard_normal(len(sound))


def simulated_children() -> Iterator[tuple[int, dict[str, np.ndarray]]]:
    """The published mean F1–F3 of each vowel, for boys and girls of five to ten."""
    rows: list[Row] = read_rows(TABLES / "children_by_age.csv")
    for age in range(5, 11):
        for sex in "mf":
            own = [row for row in rows if (row["age"], row["sex"]) == (str(age), sex)]
            yield age, {ARPABET[row["vowel"]]: numbers(row, "f1", "f2", "f3") for row in own}


def centralised(vowels: dict[str, np.ndarray], ipa: str) -> np.ndarray:
    return vowels[ipa] + 0.6 * (np.mean(list(vowels.values()), axis=0) - vowels[ipa])


def music(program: int) -> np.ndarray:
    """Ten seconds of a random tune with pauses in it, played by FluidSynth."""
    rng = np.random.default_rng(program)
    track, ticks = bytes([0, 0xC0, program]), 0
    while ticks < 10 * 48:
        note, length, rest = rng.integers(50, 80), rng.choice([8, 16, 32]), rng.choice([0, 0, 30])
        track += bytes([rest, 0x90, note, 100, length, 0x80, note, 0])
        ticks += length + rest
    track += b"\0\xff\x2f\0"
    # One track, at 48 ticks a second.
    header = b"MThd\0\0\0\6\0\0\0\1\0\x18MTrk" + len(track).to_bytes(4)
    with tempfile.TemporaryDirectory() as folder:
        tune, sound = Path(folder, "tune.mid"), Path(folder, "tune.wav")
        tune.write_bytes(header + track)
        subprocess.run(["fluidsynth", "-niq", "-r", str(RATE), "-F", sound, SOUND_FONT, tune], check=True)
        samples = load(sound)[: 10 * RATE]
    return 0.3 * samples / np.abs(samples).max()
