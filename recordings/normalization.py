"""Formants on a scale that speakers share."""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean, stdev
from typing import Literal, get_args

from vowelscope.learning.errors import VowelscopeError
from vowelscope.recordings.rows import COURSE, FORMANTS, Row

Normalization = Literal["lobanov", "nearey"]

NORMALIZED = {name: f"{name}_norm" for name in (*FORMANTS, *COURSE)}


class Normalizer:
    """Finds each speaker's scale from `f1`, `f2` and `f3` of all their vowels that have the three.

    Lobanov (1971) gives each formant's z-score, with the sample's standard deviation. Nearey (1978) gives
    a formant's natural logarithm less the speaker's one mean logarithm of F1, F2 and F3.
    """

    def __init__(self, method: Normalization, rows: Iterable[Row]) -> None:
        if method not in get_args(Normalization):
            raise VowelscopeError(f"There is no normalisation {method!r}. Choose lobanov or nearey.")
        self._transform = math.log if method == "nearey" else float
        measured: dict[str, list[list[float]]] = defaultdict(list)
        for row in rows:
            if row["type"] == "vowel" and row["is_speech"] and all(row[name] for name in FORMANTS):
                measured[row["speaker"]].append([self._transform(row[name]) for name in FORMANTS])
        self.counts = {speaker: len(vowels) for speaker, vowels in measured.items()}
        self._scales: dict[tuple[str, str], tuple[float, float]] = {}
        for speaker, vowels in measured.items():
            shared_mean = fmean(map(fmean, vowels))
            for name, values in zip(FORMANTS, zip(*vowels, strict=True), strict=True):
                if method == "nearey":
                    self._scales[speaker, name] = shared_mean, 1
                elif len(set(values)) > 1:
                    self._scales[speaker, name] = fmean(values), stdev(values)

    def normalized(self, row: Row) -> Row:
        """The row with `f1_norm` beside `f1`, and so on."""
        return row | {new: self._value(row, name) for name, new in NORMALIZED.items() if name in row}

    def _value(self, row: Row, name: str) -> float | None:
        scale = self._scales.get((row["speaker"], name[:2]))
        return round((self._transform(row[name]) - scale[0]) / scale[1], 4) if scale and row[name] else None
