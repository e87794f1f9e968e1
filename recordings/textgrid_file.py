"""The tiers in a TextGrid's file.

Praat reads `0,5` as 0 and drops the interval after an empty one, both in silence. So its two text formats
are read here, and Praat only turns its other ones into them.
"""

import math
import re
import tempfile
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text_file import read_text

MAX_MEGABYTES = 50
"""Over ten hours of speech, phone by phone."""

Interval = tuple[float, float, str]

_HEADER = re.compile(r'\s*File type = "ooTextFile[^"]*"\s*(Object class = )?"TextGrid[^"]*"')
# Both formats are the same texts and numbers in a row. The long one's other words are only for people.
_VALUE = re.compile(r'"([^"]*(?:""[^"]*)*)"|(?<![^\s=])([-+]?\.?\d[^\s"]*)|![^\n]*')


def read_tiers(path: Path) -> tuple[float, float, dict[int, tuple[str, list[Interval]]]]:
    """The start, the end, and by its number each interval tier's name and labelled intervals."""
    text = _text_of(path)
    header = _HEADER.match(text)
    values = _Values(text, header.end() if header else len(text))
    try:
        start, end = values.number(), values.number()
        tiers = {}
        for number in range(1, int(values.number()) + 1):
            kind, name, _, _ = values.text(), values.text(), values.number(), values.number()
            times = 2 if kind == "IntervalTier" else 1
            count = int(values.number())
            items = [([values.number() for _ in range(times)], values.text()) for _ in range(count)]
            if kind == "IntervalTier":
                tiers[number] = name, [(first, last, label) for (first, last), label in items if label]
        values.check_end()
    except ValueError as error:
        raise VowelscopeError(
            f"{path} isn't a whole TextGrid ({error}). Save it again from Praat."
        ) from error
    return start, end, tiers


class _Values:
    def __init__(self, text: str, start: int) -> None:
        self._matches: Iterator[re.Match[str]] = (m for m in _VALUE.finditer(text, start) if m.lastindex)

    def number(self) -> float:
        match = self._next(2, "a number")
        try:
            if math.isfinite(number := float(match[2].replace(",", "."))):
                return number
        except ValueError:
            pass
        raise ValueError(f"line {_line_of(match)}: {match[2]:.30} isn't a number")

    def text(self) -> str:
        text = self._next(1, "a text in quotes")[1].replace('""', '"').strip()
        return unicodedata.normalize("NFC", _without_trigraphs(text) if "\\" in text else text)

    def check_end(self) -> None:
        if match := next(self._matches, None):
            raise ValueError(f"line {_line_of(match)}: it goes on after its last tier")

    def _next(self, group: int, expected: str) -> re.Match[str]:
        match = next(self._matches, None)
        if match is None:
            raise ValueError("it ends too soon")
        if match.lastindex != group:
            raise ValueError(f"line {_line_of(match)}: {expected} is missing")
        return match


def _line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def _text_of(path: Path) -> str:
    if path.is_file() and path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise VowelscopeError(f"{path} is over the limit of {MAX_MEGABYTES} MB for a TextGrid.")
    try:
        text = read_text(path, megabytes=MAX_MEGABYTES)
    except VowelscopeError as error:
        if isinstance(error.__cause__, OSError):
            raise
        text = path.read_text("latin-1")  # As Praat reads what isn't Unicode.
    if not text.strip():
        raise VowelscopeError(f"{path} isn't a whole TextGrid (it is empty). Save it again from Praat.")
    return text if _HEADER.match(text) else _converted_by_praat(path)


def _converted_by_praat(path: Path) -> str:
    """A binary or chronological file."""
    import parselmouth

    try:
        with warnings.catch_warnings(action="ignore"):
            grid = parselmouth.read(str(path.absolute()))
    except TypeError as error:
        raise VowelscopeError(f"Praat can't open {path}: its name isn't Unicode. Rename it.") from error
    except (parselmouth.PraatError, UnicodeError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise VowelscopeError(
            f"{path} isn't a whole TextGrid ({cause}). Save it again from Praat."
        ) from error
    if not isinstance(grid, parselmouth.TextGrid):
        raise VowelscopeError(f"{path} holds a {grid.class_name}, not a TextGrid.")
    with tempfile.TemporaryDirectory() as folder:
        grid.save_as_short_text_file(str(copy := Path(folder, "short")))
        return read_text(copy, megabytes=4 * MAX_MEGABYTES)


@cache
def _without_trigraphs(text: str) -> str:
    """Praat shows `\\ae` as æ."""
    from parselmouth.praat import call

    grid = call("Create TextGrid", 0, 1, "text", "")
    call(grid, "Set interval text", 1, 1, text)
    call(grid, "Convert to Unicode")
    return call(grid, "Get label of interval", 1, 1)
