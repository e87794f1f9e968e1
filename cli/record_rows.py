"""The columns in which records are written."""

from vowelscope.cli.output import Column, Row
from vowelscope.features.bands import BAND_HZ
from vowelscope.recordings.normalization import NORMALIZED
from vowelscope.recordings.rows import COURSE

BAND_COLUMNS = [f"band{number}_{unit}" for number in range(1, len(BAND_HZ) + 1) for unit in ("hz", "db")]


_LAST_COLUMNS = [Column("estimated"), Column("nasality")]
"""Programs may read a CSV by position, so new columns go after all the others."""


def record_columns(*, frames: bool) -> list[Column]:
    return _first_columns(frames=frames) + _LAST_COLUMNS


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
    format: str, *, frames: bool, labels: bool, speakers: bool, normalized: bool, praat: bool, files: int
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
    columns += _LAST_COLUMNS + [Column("ceiling")] * praat
    # Last in a table, where a long name shifts nothing.
    columns.insert(len(columns) if format == "table" else 1, Column("file", 4 if files > 1 else 0))
    return columns


def in_format(row: Row, format: str) -> Row:
    """A CSV has a column for each band."""
    if format == "csv" and row.get("bands"):
        return {**row, **dict(zip(BAND_COLUMNS, row["bands"], strict=False))}
    return row
