"""Reading a manifest's rows from CSV as spreadsheets and people write it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from vowelscope.learning.errors import Notify, VowelscopeError
from vowelscope.learning.text_file import read_text

MAX_MEGABYTES = 20
"""Room for the most entries that a manifest may have, with long paths."""
HEADER_WITHIN_ROWS = 50
"""Titles and notes may stand above the header."""

_HEADINGS = {
    "file": ("file", "filename", "file name", "path"),
    "vowel": ("vowel", "ipa"),
    "speaker": ("speaker", "speaker id", "talker"),
    "group": ("group",),
    "start": ("start", "start time", "begin", "onset", "tmin", "xmin"),
    "end": ("end", "end time", "stop", "tmax", "xmax"),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_SECOND_CHOICES = {
    "speaker": r"(speaker|subject|subj|participant|talker|informant|spk|spkr) ?(id|name|code|number|no)?",
    "start": r"((vowel|v|t|time) ?)?(start|begin|beg|onset)( ?time)?|t1|from",
    "end": r"((vowel|v|t|time) ?)?(end|stop|offset|finish)( ?time)?|t2|to",
}
"""Headings that count only where no heading above gives that column."""
_LIKE_A_BOUNDARY = re.compile(r"\b(start|beg|onset|offset|end\b|endtime|stop\b|t ?(min|max)|mid ?(point)?\b)")
_LIKE_A_LENGTH = re.compile(r"\b(dur|len)")
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-")


def read_rows(path: Path, notify: Notify) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and its cells by column. The header decides the separator."""
    text = read_text(path, megabytes=MAX_MEGABYTES)
    for separator in ",;\t|":
        rows = _numbered_rows(path, text, separator)
        for line, header in islice(rows, HEADER_WITHIN_ROWS):
            columns = _columns(header)
            if "file" in columns and "vowel" in columns:
                _check_header(f"{path}, line {line}", header, columns)
                _check_unused(f"{path}, line {line}", header, columns, notify)
                return _named_cells(path, rows, columns)
    raise VowelscopeError(f"{path} has no header with the columns file and vowel. Add one above the rows.")


def parse_seconds(cell: str, column: str) -> float | None:
    """A time with a decimal point or comma; a ValueError says why it isn't one."""
    cell = unicodedata.normalize("NFKC", cell)
    if cell.lower() in _MISSING:
        return None
    if not re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", cell):
        raise ValueError(f"the {column} {cell!r} isn't a time in seconds, such as 1.25")
    return float(cell.replace(",", "."))


def optional_text(cell: str) -> str | None:
    return None if cell.lower() in _MISSING else cell


def _numbered_rows(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip().strip("\ufeff\u200b") for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise VowelscopeError(
            f"{path}, line {line}: this isn't CSV ({error}). Look for a stray quote."
        ) from error


def _words(heading: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", heading.lower()))
    return re.sub(r" (in )?(s|sec|secs|seconds|ms)$", "", words)


def _column(heading: str) -> str | None:
    return _COLUMNS.get(_words(heading))


def _columns(header: list[str]) -> list[str | None]:
    columns = [_column(heading) for heading in header]
    for column, pattern in _SECOND_CHOICES.items():
        # With no start, an "offset" may well be one.
        if column not in columns and (column != "end" or "start" in columns):
            columns = [
                column if re.fullmatch(pattern, _words(heading)) else known
                for heading, known in zip(header, columns, strict=True)
            ]
    return columns


def _check_unused(place: str, header: list[str], columns: list[str | None], notify: Notify) -> None:
    """Reports the columns that aren't used, if one of them may hold times or speakers."""
    unused = [heading for heading, column in zip(header, columns, strict=True) if heading and not column]
    missing = [column for column in ("start", "end", "speaker") if column not in columns]
    has_one_time = ("start" in columns) != ("end" in columns)
    for heading in unused if {"start", "end"}.intersection(missing) else ():
        words = _words(heading)
        if _LIKE_A_BOUNDARY.search(words) or (has_one_time and _LIKE_A_LENGTH.search(words)):
            raise VowelscopeError(
                f"{place}: {heading!r} seems to hold times. Give them in seconds, in columns named start "
                "and end; or else rename it."
            )
    if unused and missing:
        listed = ", ".join(map(repr, unused[:10])) + ", …" * (len(unused) > 10)
        notify(f"{place}: not used: {listed}. If one gives the {' or '.join(missing)}, name it so.")


def _check_header(place: str, header: list[str], columns: list[str | None]) -> None:
    for heading, column in zip(header, columns, strict=True):
        if column and columns.count(column) > 1:
            raise VowelscopeError(f"{place}: two columns give the {column}. Rename or remove one.")
        if column and re.search(r"ms\W*$", heading.lower()):
            raise VowelscopeError(f"{place}: {heading!r} is in milliseconds. Give times in seconds.")


def _named_cells(
    path: Path, rows: Iterator[tuple[int, list[str]]], columns: list[str | None]
) -> Iterator[tuple[int, dict[str, str]]]:
    for line, cells in rows:
        named = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        is_comment = cells[0].startswith("#") and not named.get("vowel")
        is_header_again = all(_column(named.get(column, "")) == column for column in ("file", "vowel"))
        if is_comment or is_header_again:
            continue
        if any(cells[len(columns) :]):
            raise VowelscopeError(
                f"{path}, line {line}: more cells than the header has. Put quotes around a cell with a comma."
            )
        # An unclosed quote would silently swallow the rows below it into one cell.
        if any("\n" in cell for cell in named.values()) or any(
            _holds_rows(cell, len(columns)) for cell in cells
        ):
            raise VowelscopeError(f"{path}, line {line}: a cell runs over several lines. Close its quote.")
        yield line, dict.fromkeys(_HEADINGS, "") | named


def _holds_rows(cell: str, width: int) -> bool:
    return any(line.count(separator) >= width - 1 for line in cell.split("\n")[1:] for separator in ",;\t|")
