"""Reading the small text files that users write."""

import codecs
from pathlib import Path

from vowelscope.learning.errors import VowelscopeError


def encoding_of(start: bytes) -> str:
    """By the byte-order mark, which every program that saves UTF-16 writes."""
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def read_text(path: Path, *, megabytes: int) -> str:
    """The text of a UTF-8 or UTF-16 file, with plain line ends.

    Older code pages are refused, not guessed: they can't hold IPA, and one byte is æ in one and ć in another.
    """
    limit = megabytes * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise VowelscopeError(f"Can't read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise VowelscopeError(f"{path} is over the limit of {megabytes} MB for this kind of file.")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise VowelscopeError(
                f"{path} isn't a text file, or is damaged. Check that it is the right one."
            ) from error
        line = data.count(b"\n", 0, error.start) + 1
        raise VowelscopeError(
            f"{path}, line {line}: this isn't Unicode text, so its letters can't be told for sure. "
            "Save the file as UTF-8 (in a spreadsheet, as 'CSV UTF-8')."
        ) from error
    if "\0" in text:
        raise VowelscopeError(f"{path} isn't a text file, or is UTF-16 without its mark. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
