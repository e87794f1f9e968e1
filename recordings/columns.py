"""The columns in which records are written."""

from collections.abc import Sequence

from vowelscope.features.bands import BAND_HZ
from vowelscope.features.mouth import SHAPES
from vowelscope.recordings.layout import Column, Row
from vowelscope.recordings.normalization import NORMALIZED
from vowelscope.recordings.rows import COURSE

BAND_COLUMNS = [f"band{number}_{unit}" for number in range(1, len(BAND_HZ) + 1) for unit in ("hz", "db")]


_LAST_COLUMNS = [Column("estimated"), Column("nasality")]
"""Programs may read a CSV by position, so new columns go after all the others."""


def record_columns(vowels: Sequence[str] = (), *, frames: bool) -> list[Column]:
    """`vowels` are the set's, for each of which a frame has a probability."""
    return _first_columns(frames=frames) + _LAST_COLUMNS + _weight_columns(vowels) * frames


def _weight_columns(vowels: Sequence[str]) -> list[Column]:
    return [Column(f"mouth_{each}") for each in SHAPES] + [Column(f"chances_{each}") for each in vowels]


def _first_columns(*, frames: bool, labels: bool = False) -> list[Column]:
    """`labels` adds the user's own interval labels."""
    columns = [Column("type", 5 if frames else 0)]
    if frames:
        columns += [Column("time", 7, 2), Column("heard")]
    columns += [Column("start", 7, 2), Column("end", 7, 2)]
    if labels:
        columns += [Column("label", 6)]
    columns += [Column("vowel", 5), Column("confidence", 10, 2), Column("voice", 5)]
    columns += [Column(name, 4, 0) for name in ("f0", "f1", "f2", "f3")]
    columns += [Column("size"), Column("level", 5 if frames else 0, 0), Column("learned", 7), Column("flaw")]
    if frames:
        columns += [Column(name) for name in ("voiced", *BAND_COLUMNS)]
    return columns


def replay_columns(
    format: str,
    vowels: Sequence[str] = (),
    *,
    frames: bool = False,
    labels: bool = False,
    speakers: bool = False,
    normalized: bool = False,
    praat: bool = False,
    files: int = 1,
) -> list[Column]:
    """A table names the file only if there are several."""
    columns = _first_columns(frames=frames, labels=labels)
    columns += [Column(name) for name in ("number", "duration", *COURSE)]
    if normalized:
        columns += [Column(new, 7 * (name in ("f1", "f2")), 2) for name, new in NORMALIZED.items()]
    if labels:
        columns += [Column(name) for name in ("ipa", "stress", "previous_phone", "next_phone")]
        columns += [Column("word", 12)]
    if speakers:
        columns += [Column("speaker", 10)]
    columns += _LAST_COLUMNS + [Column("ceiling")] * praat + _weight_columns(vowels) * frames
    # Last in a table, where a long name shifts nothing.
    columns.insert(len(columns) if format == "table" else 1, Column("file", 4 if files > 1 else 0))
    return columns


def in_format(row: Row, format: str) -> Row:
    """A CSV has a column for each band, mouth shape and vowel."""
    if format != "csv" or row["type"] != "frame":
        return row
    weights = {
        f"{name}_{key}": each for name in ("mouth", "chances") for key, each in (row[name] or {}).items()
    }
    return {**row, **dict(zip(BAND_COLUMNS, row["bands"] or (), strict=False)), **weights}
