"""Where the corpora and tables are, and how to read them. They are not part of the project."""

import csv
import os
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from vowelscope.features.spectrum import RATE
from vowelscope.realtime.audio_file import read_audio

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("VOWELSCOPE_DATA", ROOT.parent / "shared"))
CORPORA = DATA / "corpora"
TABLES = DATA / "tables"
WORK = Path(os.environ.get("VOWELSCOPE_WORK", ROOT / ".work"))
"""Training data, and the networks and models of the cross-validation folds."""
FOLDS = 5

Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def manifest(corpus: str) -> list[Row]:
    """A corpus's rows; `hillenbrand`'s come with the authors' measurements."""
    return read_rows(CORPORA / corpus / ("measurements.csv" if corpus == "hillenbrand" else "manifest.csv"))


def load(path: Path) -> np.ndarray:
    """A recording at 16 kHz."""
    samples, rate = read_audio(path)
    return samples if rate == RATE else soxr.resample(samples, rate, RATE)


def noise_clips(fold: int) -> list[Path]:
    return sorted((CORPORA / "noise").glob(f"*/{fold}-*.ogg"))


@cache
def speaker_folds() -> dict[str, int]:
    """Each `hillenbrand` speaker's fold; men, women, boys and girls are dealt out evenly."""
    speakers = sorted({row["speaker"] for row in manifest("hillenbrand")})
    return {speaker: index % FOLDS for index, speaker in enumerate(speakers)}


def young_children(for_training: bool) -> list[Row]:
    """The sentences of every other `young-children` speaker: one half trains, and the other tests."""
    rows = read_rows(CORPORA / "young-children" / "transcripts.csv")
    trained_on = sorted({row["speaker"] for row in rows})[::2]
    return [row for row in rows if (row["speaker"] in trained_on) == for_training]


def numbers(row: Row, *columns: str) -> np.ndarray:
    return np.array([float(row[column] or "nan") for column in columns])
