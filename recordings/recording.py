"""A recording as its TextGrid's times refer to it: its channel, its start, and how it was decoded."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.piped import STANDARD_INPUT, PipedAudio
from vowelscope.realtime.source import Samples
from vowelscope.recordings.textgrid import TextGrid

PRAATS_MP3_TRIM = 625
"""Samples that Praat takes off the start of every MP3."""
SAME_LENGTH_SECONDS = 0.002
"""A TextGrid whose length is this near to what Praat makes of an MP3 was made in Praat."""
NEAR_SECONDS = 0.1
"""Other programs' lengths for the same sound differ by up to this, from codecs' padding."""


@dataclass(frozen=True)
class Recording:
    """`start` is the time of the first sample. `like_praat` reads an MP3 as Praat does, some 40 ms late."""

    path: str | os.PathLike[str]
    channel: int | None = None
    one_speaker: bool = False
    start: float = 0.0
    like_praat: bool = False

    @property
    def is_piped(self) -> bool:
        return self.path == STANDARD_INPUT

    def open(self) -> AudioFile:
        if self.is_piped:
            return PipedAudio(self.channel)
        reader = _PraatsReading if self.like_praat else AudioFile
        return reader(self.path, self.channel, one_speaker=self.one_speaker)

    def fitted_to(self, grid: TextGrid) -> "Recording":
        """Only a TextGrid's start and end tell which program made it, and from which part of a recording."""
        length = grid.end - grid.start
        with _PraatsReading(self.path, self.channel) as audio:
            like_praat = abs(length - (audio.praats_seconds or -1)) < SAME_LENGTH_SECONDS
            fitted = replace(self, one_speaker=True, like_praat=like_praat)
            if grid.start == 0:
                return fitted
            seconds = audio.seconds or sum(map(len, audio.blocks())) / audio.rate
        if abs(length - seconds) < min(NEAR_SECONDS, abs(grid.end - seconds)):
            return replace(fitted, start=grid.start)
        if grid.start > -NEAR_SECONDS and grid.end < seconds + NEAR_SECONDS:
            return fitted
        raise VowelscopeError(
            f"{grid.path} runs from {grid.start:g} to {grid.end:g} s, but its sound lasts {seconds:.2f} s. "
            "Move it to the recording's times with Praat's 'Shift times'."
        )


class _PraatsReading(AudioFile):
    """Praat plays an MP3's header and its encoder's delay as sound, where other programs skip them."""

    def __init__(
        self, path: str | os.PathLike[str], channel: int | None, *, one_speaker: bool = False
    ) -> None:
        super().__init__(path, channel, one_speaker=one_speaker)
        self.praats_seconds = None
        if self._container.format.name == "mp3":
            frame = 1152 if self.rate >= 32_000 else 576
            delay = round((self._stream.start_time or 0) * (self._stream.time_base or 0) * self.rate)
            self._lead = (frame + delay if delay else 0) - PRAATS_MP3_TRIM
            self._length = (self._count_packets() - (not delay)) * frame - PRAATS_MP3_TRIM
            self.praats_seconds = self._length / self.rate

    def blocks(self) -> Iterator[Samples]:
        if self.praats_seconds is None:
            yield from super().blocks()
            return
        lead, tail = np.zeros(max(self._lead, 0), np.float32), np.zeros(self.rate, np.float32)
        position = min(self._lead, 0)
        for block in chain([lead], super().blocks(), [tail]):
            if len(kept := block[max(-position, 0) : max(self._length - position, 0)]):
                yield kept
            position += len(block)

    def _count_packets(self) -> int:
        import av

        count = 0
        with self._open() as container, suppress(av.FFmpegError):
            for packet in container.demux(audio=0):
                count += bool(packet.size)
        return count
