"""Rows as the text of a table, JSON lines or CSV."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vowelscope.learning.text import csv_cell, printable

Row = Mapping[str, Any]
_as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


@dataclass(frozen=True)
class Column:
    """A field of the table and the CSV. Numbers have `decimals`; `width` 0 leaves it out of the table."""

    name: str
    width: int = 0
    decimals: int | None = None


@dataclass(frozen=True)
class Layout:
    """Turns rows into text. JSON lines hold every field of a row; the other formats hold the columns."""

    format: str
    columns: Sequence[Column]

    def header(self) -> str:
        names = {column.name: column.name for column in self.columns}
        return "" if self.format == "jsonl" else self.text([names])

    def text(self, rows: Iterable[Row]) -> str:
        if self.format == "textgrid":  # Its rows go to files.
            return ""
        if self.format == "jsonl":
            return "".join(_as_json(row) + "\n" for row in rows)
        if self.format == "csv":
            text = io.StringIO()
            cells = ([csv_cell(row.get(column.name)) for column in self.columns] for row in rows)
            csv.writer(text, lineterminator="\n").writerows(cells)
            return text.getvalue()
        shown = [column for column in self.columns if column.width]
        return "".join("  ".join(_table_cell(row, each) for each in shown).rstrip() + "\n" for row in rows)


def _table_cell(row: Row, column: Column) -> str:
    value = row.get(column.name, "")
    if value is None:
        text = "?" if column.name == "vowel" else "-"
    elif isinstance(value, bool):
        text = "yes" if value else "no"
    elif isinstance(value, int | float):
        text = f"{value:.{column.decimals or 0}f}"
    else:
        text = printable(" ".join(value) if isinstance(value, tuple) else value)
    padding = " " * (max(column.width, len(column.name)) - cell_width(text))
    return text + padding if column.decimals is None else padding + text


def cell_width(text: str) -> int:
    """The number of terminal cells that text takes: none for an accent, two for a wide character."""
    if text.isascii():
        return len(text)
    letters = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in letters)
