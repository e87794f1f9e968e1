"""The columns in which records are written."""

from typing import Any

from vowelscope.cli.output import Column
from vowelscope.features.bands import BAND_HZ
from vowelscope.realtime.records import Record, as_dict

BAND_COLUMNS = [f"band{number}_{unit}" for number in range(1, len(BAND_HZ) + 1) for unit in ("hz", "db")]


def record_columns(format: str, *, frames: bool, labels: bool = False, files: int = 0) -> list[Column]:
    """`labels` adds the user's own interval labels. A table names the file only if there are several."""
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
    if files:
        # Last in a table, where a long name shifts nothing.
        columns.insert(len(columns) if format == "table" else 1, Column("file", 4 if files > 1 else 0))
    return columns


def record_row(record: Record, format: str, **more: Any) -> dict[str, Any]:
    row = {"type": record.type} | more | as_dict(record)
    if format == "csv":
        row.update(zip(BAND_COLUMNS, row.get("bands") or (), strict=False))
    return row
