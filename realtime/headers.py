"""Finds where a recording's header and its content disagree, which the decoder doesn't report."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from av import AudioStream

SLACK_SECONDS = 0.2
"""Codecs pad and trim their ends."""
SLACK_BYTES = 64
"""Many WAV writers miscount their own header."""
UNKNOWN_WAV_SIZE = range(0x7FFF0000, 0x80010000), range(0xFFFF0000, 0x100000000)
"""What programs put in the header when they write to a pipe."""
MOST_WAV_CHUNKS = 100
"""That are searched for the sound. Real files have a handful before it."""
LONGEST_OGG_PAGE = 65_307
"""Bytes, by RFC 3533."""


def is_cut_off(path: Path, stream: "AudioStream", decoded_seconds: float) -> bool:
    container = stream.container.format.name
    if container == "wav":
        return _wav_is_short(path)
    if container == "ogg":
        return _last_ogg_page_is_short(path)
    stated = _stated_seconds(stream)
    # A length that the file is big enough for may be a mere guess from its size, as in a bare MP3.
    bit_rate = stream.codec_context.bit_rate
    fits = bit_rate and stated * bit_rate / 8 <= path.stat().st_size * 1.001
    return not fits and decoded_seconds < stated - SLACK_SECONDS


def kind_of_wav(path: Path) -> bytes | None:
    """RIFF, RF64, or RIFX for a big-endian one; None if the file is no WAV."""
    with path.open("rb") as file:
        start = file.read(12)
    return start[:4] if start[8:] == b"WAVE" else None


def has_sound_past_its_end(path: Path) -> bool:
    """A recorder that is interrupted leaves a WAV's header with the length of its last update."""
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(12)
        for _ in range(MOST_WAV_CHUNKS):
            header = file.read(8)
            file.seek(int.from_bytes(header[4:], "little"), os.SEEK_CUR)
            if header.startswith(b"data"):
                left = size - file.tell()
                return left > SLACK_BYTES and not _starts_with_tags(file.read(9), left)
            file.seek(file.tell() % 2, os.SEEK_CUR)
    return False


def _starts_with_tags(tail: bytes, size: int) -> bool:
    """A chunk that fits, perhaps after a byte of padding, or bare tags as an MP3 has them."""
    chunk = re.match(rb"\0?[\w ]{4}(....)", tail, re.DOTALL)
    fits = chunk and int.from_bytes(chunk[1], "little") <= size
    return bool(fits or re.match(rb"\0?(ID3|TAG|APETAG|LIST)", tail))


def _stated_seconds(stream: "AudioStream") -> float:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    # A video may last longer than its sound.
    alone = len(stream.container.streams) == 1
    return (getattr(stream.container, "duration", None) or 0) / 1e6 if alone else 0


def _wav_is_short(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(8)
    stated = int.from_bytes(header[4:], "little")
    known = header.startswith(b"RIFF") and not any(stated in sizes for sizes in UNKNOWN_WAV_SIZE)
    return known and path.stat().st_size < stated - SLACK_BYTES


def _last_ogg_page_is_short(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - LONGEST_OGG_PAGE))
        tail = file.read()
    # A page has a 27-byte header that ends with the count of its segments, then each segment's size.
    page = tail[tail.rfind(b"OggS") :]
    return len(page) < 27 or len(page) < 27 + page[26] + sum(page[27 : 27 + page[26]])
