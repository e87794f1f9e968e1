"""Reads the sound of a local file, in any common format, as blocks of mono samples."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, groupby, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.channels import VoiceChannel
from vowelscope.realtime.source import BLOCK_SECONDS, Block, Event, Samples, Source
from vowelscope.realtime.truncation import is_cut_off

if TYPE_CHECKING:
    from av import AudioFrame

MIN_RATE, MAX_RATE = 4_000, 384_000
MAX_CHANNELS = 64
MAX_BLOCK_VALUES = 2**20

# Only containers that hold their own sound: a playlist could name other files or addresses.
CONTAINERS = (
    "aac,ac3,aiff,amr,ape,asf,au,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,nistsphere,ogg,w64,wav,wv"
)
# Large WAV packets spare Python most of its work, and little probing spares FFmpeg most of its own.
OPTIONS = {"format_whitelist": CONTAINERS, "max_size": str(2**18), "max_probe_packets": "1"}
SUFFIXES = frozenset(
    {".wav", ".wave", ".w64", ".aif", ".aifc", ".aiff", ".au", ".caf", ".sph", ".flac", ".ape", ".wv"}
    | {".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".ac3", ".amr", ".wma", ".mka", ".weba"}
    | {".webm", ".mp4", ".m4v", ".mov", ".mkv", ".avi", ".3gp", ".wmv", ".flv", ".mpg", ".mpeg", ".mts"}
)


class AudioFile(Source):
    """An open recording. Its memory doesn't grow with its length.

    `rate` is in Hz, and `seconds` the length that the file states, if any. Once `blocks` has ended,
    `warnings` holds one line for each flaw that didn't stop the reading.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        import av

        self.path = path
        self.warnings: list[str] = []
        self._damaged = False
        self._reached = 0.0
        self._check_readable()
        with ExitStack() as cleanup:
            try:
                self._container = av.open(
                    f"file:{os.fspath(path)}", container_options=OPTIONS, metadata_errors="ignore"
                )
            except av.FFmpegError:
                raise self._error(
                    "not audio, or cut off or damaged beyond reading. Give a whole WAV, FLAC, MP3 or M4A."
                ) from None
            cleanup.callback(self._container.close)
            if not self._container.streams.audio:
                raise self._error("has no sound track. Give a file with sound.")
            self._stream = self._container.streams.audio[0]
            if declared := self._stream.codec_context:
                self._check_limits(declared.sample_rate, declared.layout.nb_channels)
            frames = self._decode()
            first = next(frames, None)
            if first is None:
                raise self._error("holds no sound that can be decoded. Record or export it again.")
            self.rate = first.sample_rate
            self._check_limits(self.rate, first.layout.nb_channels)
            self._frames = chain([first], frames)
            cleanup.pop_all()
        self.seconds = self._container.duration / av.time_base if self._container.duration else None

    def __exit__(self, *exception: object) -> None:
        self._container.close()

    def events(self) -> Iterator[Event]:
        return map(Block, takewhile(lambda _: not self.stopped, self.blocks()))

    def blocks(self) -> Iterator[Samples]:
        """The sound as finite mono samples, a few seconds at a time. It can be read once."""
        count = invalid = 0
        for block in self._mono_blocks():
            finite = np.isfinite(block)
            if not finite.all():
                invalid += len(block) - int(finite.sum())
                block = np.where(finite, block, np.float32(0))
            count += len(block)
            yield block
        if invalid == count:
            raise self._error("holds no valid sample, only NaN or infinity. Export it again.")
        if invalid:
            self.warnings.append(f"{self.path}: {invalid} NaN or infinite samples were taken as silence.")
        if self._damaged or is_cut_off(Path(self.path), self._stream, max(count / self.rate, self._reached)):
            self.warnings.append(
                f"{self.path}: cut off or damaged; read the {count / self.rate:.2f} s that it holds."
            )

    def _mono_blocks(self) -> Iterator[Samples]:
        import av

        # Files that were joined end to end may change their rate or channels on the way.
        for (_, layout, _), frames in groupby(
            self._frames, lambda frame: (frame.sample_rate, frame.layout, frame.format.name)
        ):
            channels = layout.nb_channels
            size = min(BLOCK_SECONDS * self.rate, MAX_BLOCK_VALUES // channels)
            converter = av.AudioResampler("flt", rate=self.rate, frame_size=size)
            voice = VoiceChannel(self.rate, channels)
            for frame in chain(frames, [None]):
                for block in converter.resample(frame):
                    values = np.frombuffer(cast(bytes, block.planes[0]), np.float32, block.samples * channels)
                    yield voice.pick(values.reshape(-1, channels))

    def _decode(self) -> Iterator["AudioFrame"]:
        import av

        frame = None
        try:
            for packet in self._container.demux(self._stream):
                try:
                    for frame in packet.decode():
                        yield frame
                except av.FFmpegError:
                    self._damaged = True
        except av.FFmpegError:
            self._damaged = True
        if frame and frame.time:
            self._reached = frame.time

    def _check_readable(self) -> None:
        path = Path(self.path)
        try:
            if path.exists() and not path.is_file():
                raise self._error("not an ordinary file. Give the name of a saved recording.")
            with path.open("rb") as file:
                if not file.read(1):
                    raise self._error("the file is empty. Record or copy it again.")
        except OSError as error:
            raise self._error(f"{error.strerror}. Check the name and its permissions.") from None

    def _check_limits(self, rate: int, channels: int) -> None:
        if rate and not MIN_RATE <= rate <= MAX_RATE:
            raise self._error(
                f"a sample rate of {rate} Hz is outside {MIN_RATE}–{MAX_RATE} Hz. "
                "Export it at 16000 or 48000 Hz."
            )
        if channels > MAX_CHANNELS:
            raise self._error(
                f"{channels} channels are more than {MAX_CHANNELS}. Export the channel with the voice."
            )

    def _error(self, problem: str) -> VowelscopeError:
        return VowelscopeError(f"{self.path}: {problem}")


def read_audio(path: str | os.PathLike[str]) -> tuple[Samples, int]:
    """A whole recording as mono samples, and their rate."""
    with AudioFile(path) as audio:
        return np.concatenate(list(audio.blocks())), audio.rate


def audio_files_in(folder: str | os.PathLike[str]) -> list[Path]:
    """The recordings in a folder and its subfolders, in order of name. Hidden ones are left out."""
    return sorted(
        path
        for path in Path(folder).rglob("*")
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
