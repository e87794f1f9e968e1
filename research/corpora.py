"""Where the corpora and tables are, how to read them, and which speakers are kept out of training."""

import csv
import os
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import soxr

from vowelscope.features.spectrum import RATE
from vowelscope.realtime.audio_file import read_audio

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("VOWELSCOPE_DATA", ROOT.parent / "shared"))
CORPORA = DATA / "corpora"
TABLES = DATA / "tables"
WORK = Path(os.environ.get("VOWELSCOPE_WORK", ROOT / ".work"))
"""What the steps of `python -m research.models` have made so far."""

OLDEST_CHILD = 12

_TESTED_ONE_IN = {
    "hillenbrand": 5,
    "read-english": 7,
    "learners": 5,
    "read-languages": 3,
    "held": 5,
    "lone-vowels": 3,
    "lone-words": 8,
}
_SOUND_FILES = (".ogg", ".opus", ".wav", ".mp3", ".flac", ".g722")
_TESTED_LANGUAGES = ("es", "pl", "te", "de", "fr", "it")

Row = dict[str, str]


class Phone(NamedTuple):
    start: float
    end: float
    name: str
    """IPA; empty for a vowel whose name is in doubt."""
    vowel: bool
    stressed: bool = False
    word: str = ""
    marks: tuple[int, ...] = ()
    """In `learners`, each expert's: 2 right, 1 heavily accented, 0 wrong."""


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def manifest(corpus: str) -> list[Row]:
    """A corpus's rows; `hillenbrand`'s come with the authors' measurements."""
    return read_rows(CORPORA / corpus / ("measurements.csv" if corpus == "hillenbrand" else "manifest.csv"))


@cache
def phones(corpus: str) -> dict[str, list[Phone]]:
    """Each file's phones, in order."""
    by_file = defaultdict(list)
    for row in read_rows(CORPORA / corpus / "phones.csv"):
        marks = tuple(int(mark) for mark in row.get("marks", "").split())
        times, kind = map(float, (row["start"], row["end"])), (row["vowel"] == "1", row.get("stress") == "1")
        by_file[row["file"]].append(Phone(*times, row["phone"], *kind, row.get("word", ""), marks))
    return by_file


def load(path: Path) -> np.ndarray:
    """A recording at 16 kHz."""
    if path.suffix == ".g722":  # it has no header, so the product refuses it
        with av.open(path) as file:
            return np.concatenate([frame.to_ndarray()[0] for frame in file.decode()]) / np.float32(32768)
    samples, rate = read_audio(path)
    return samples if rate == RATE else soxr.resample(samples, rate, RATE)


def packaged(package: str) -> list[Path]:
    """The sound files of a Debian package."""
    listed = subprocess.run(["dpkg", "--listfiles", package], capture_output=True, text=True, check=False)
    if listed.returncode:
        raise SystemExit(f"Install Debian's {package}, whose sounds are trained on.")
    paths = map(Path, listed.stdout.splitlines())
    return sorted(path for path in paths if path.suffix in _SOUND_FILES)


def noise_clips(fold: int) -> list[Path]:
    return sorted((CORPORA / "noise").glob(f"*/{fold}-*.ogg"))


def instrument_clips(tested: bool) -> list[Path]:
    """Every third clip of each instrument is kept out of training."""
    files = sorted(row["file"] for row in manifest("instruments"))
    return [CORPORA / "instruments" / file for n, file in enumerate(files) if (n % 3 == 1) == tested]


@cache
def _tested_speakers(corpus: str) -> frozenset[str]:
    """Dealt out in order of language, age or group, so that the tested are like the rest."""
    rows = [row for row in manifest(corpus) if row.get("language", "es") in _TESTED_LANGUAGES]
    kinds = {row["speaker"]: (row.get("language", ""), int(row.get("age", 0))) for row in rows}
    return frozenset(sorted(kinds, key=lambda each: (kinds[each], each))[1 :: _TESTED_ONE_IN[corpus]])


def is_tested(corpus: str, speaker: str) -> bool:
    """Whether the speaker is one of those that nothing is trained on."""
    return speaker in _tested_speakers(corpus)


def british_rows() -> list[Row]:
    """The few speakers from England in `read-english`, who are all kept to test `en-GB`."""
    return [row for row in manifest("read-english") if row["accent"] == "England English"]


def training_rows(corpus: str) -> list[Row]:
    british = {row["speaker"] for row in british_rows()} if corpus == "read-english" else set()
    return [
        row
        for row in manifest(corpus)
        if not is_tested(corpus, row["speaker"]) and row["speaker"] not in british
    ]


def tested_rows(corpus: str) -> list[Row]:
    """The tested speakers' rows, or all of a corpus that is for testing only."""
    split = corpus in _TESTED_ONE_IN
    return [row for row in manifest(corpus) if not split or is_tested(corpus, row["speaker"])]


def numbers(row: Row, *columns: str) -> np.ndarray:
    return np.array([float(row[column] or "nan") for column in columns])
