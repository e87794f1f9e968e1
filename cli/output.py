"""Writes rows to standard output, each batch flushed at once."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Sequence

from vowelscope.recordings.layout import Column, Layout, Row


class Writer:
    """Standard output, with the header before the first row."""

    def __init__(self, format: str, columns: Sequence[Column]) -> None:
        self.layout = Layout(format, columns)
        self._header = self.layout.header()
        if format == "csv":
            # Excel reads a file as UTF-8 only after this mark. Programs on a pipe are better off without.
            self._print(("\ufeff" if _starts_a_file() else "") + self._header)

    def write(self, rows: Iterable[Row]) -> None:
        self.write_text(self.layout.text(rows))

    def write_text(self, text: str) -> None:
        """Writes what `layout.text` made, perhaps in another process."""
        if text:
            self._print(self._header + text)

    def _print(self, text: str) -> None:
        self._header = ""
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError as error:
            # Windows' word for a pipe whose reader has left.
            if sys.platform == "win32" and error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise


def _starts_a_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except io.UnsupportedOperation:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0
