"""What `replay` can do only once every file is measured: normalise each speaker, and draw their charts."""

import json
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Self

from vowelscope.cli.messages import tell
from vowelscope.cli.output import Writer
from vowelscope.cli.plots.pictures import save_picture
from vowelscope.cli.plots.speakers import draw_speakers
from vowelscope.cli.terminal.reports import counted
from vowelscope.recordings.columns import in_format
from vowelscope.recordings.normalization import Normalization, Normalizer
from vowelscope.recordings.rows import Row

MOST_LISTED = 12
"""Speakers that fit in a line or two."""
ROWS_AT_ONCE = 1000
"""Written in one call, which is fast and bounds memory."""


class Spool:
    """Rows wait on disk, since a corpus's frames could fill memory."""

    def __init__(self, normalization: Normalization | None) -> None:
        self._normalization = normalization
        self._normalizer: Normalizer | None = None

    def __enter__(self) -> Self:
        self._file = tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="\n")
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()

    def add(self, json_lines: str) -> None:
        self._file.write(json_lines)

    def write(self, writer: Writer) -> None:
        if self._normalization:
            self._normalizer = Normalizer(self._normalization, self._rows())
            _tell_speakers(self._normalizer.counts)
        rows = (in_format(row, writer.layout.format) for row in self._rows())
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            writer.write(batch)

    def draw(self, path: Path) -> None:
        vowels = (row for row in self._rows() if row["type"] == "vowel")
        save_picture(draw_speakers(vowels, self._normalization), path)
        tell(f"Wrote {path}")

    def _rows(self) -> Iterator[Row]:
        self._file.seek(0)
        rows = map(json.loads, self._file)
        return map(self._normalizer.normalized, rows) if self._normalizer else rows


def _tell_speakers(counts: dict[str, int]) -> None:
    """Lets the user see if two people were taken for one."""
    listed = [f"{speaker} ({counted(count, 'vowel')})" for speaker, count in counts.items()]
    more = ", …" * (len(listed) > MOST_LISTED)
    tell(f"Normalised {counted(len(counts), 'speaker')}: {', '.join(listed[:MOST_LISTED]) or 'none'}{more}")
