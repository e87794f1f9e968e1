"""Reads the sound of a local file, in any common format, as blocks of mono samples."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import accumulate, chain, groupby, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.channels import VoiceChannel
from vowelscope.realtime.headers import has_sound_past_its_end, is_cut_off, kind_of_wav
from vowelscope.realtime.source import BLOCK_SECONDS, Block, Event, Samples, Source

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream
    from av.container import InputContainer

MIN_RATE, MAX_RATE = 4_000, 384_000
"""Hz. Half the lowest leaves only F1 and F2, and the highest is that of studio recorders."""
MAX_CHANNELS = 64
"""As many as a large mixing desk records."""
MAX_BLOCK_VALUES = 2**20
"""Samples of all channels in one block, which bounds memory."""
JITTER_SECONDS = 0.03
"""Sound that comes later than this after the sound before it follows a gap."""
LONGEST_GAP_SECONDS = 3600
"""The longest pause between timestamps that is filled with silence."""
CLOCK_RESET_SECONDS = 1.0
"""Timestamps that jump further ahead than that, or back by more than this, mark where files were joined."""

# Only containers that hold their own sound: a playlist could name other files or addresses.
CONTAINERS = (
    "aac,ac3,aiff,amr,ape,asf,au,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,nistsphere,ogg,w64,wav,wv"
)
# Little probing and large WAV packets both save time.
OPTIONS = {"format_whitelist": CONTAINERS, "max_probe_packets": "1"}
WAV_OPTIONS = {"max_size": str(2**18)}


class AudioFile(Source):
    """An open recording. Its memory doesn't grow with its length.

    path: a local file in any common format.
    channel: counted from 1. By default the one with the voice.
    one_speaker: whether channels that hold different speech are an error. Otherwise they are a warning.

    `rate` is in Hz, and `seconds` is the length that the file states, if any. Once `blocks` has ended,
    `warnings` has a line for each flaw that didn't stop the reading.

    >>> with AudioFile("recordings/synthetic-es.flac") as audio:
    ...     round(sum(map(len, audio.blocks())) / audio.rate, 1)
    5.9
    """

    _block_seconds: float = BLOCK_SECONDS

    def __init__(
        self, path: str | os.PathLike[str], channel: int | None = None, *, one_speaker: bool = False
    ) -> None:
        import av

        self.path = path
        self.warnings: list[str] = []
        self._channel, self._one_speaker = channel, one_speaker
        self._damaged = False
        self._reached = 0.0
        self._check_readable()
        with ExitStack() as cleanup:
            self._container = self._open()
            cleanup.callback(self._container.close)
            if not self._container.streams.audio:
                raise self._error("has no sound track. Give a file with sound.")
            self._stream = self._track()
            channel = self._channel
            if declared := self._stream.codec_context:
                self._check_limits(declared.sample_rate, declared.layout.nb_channels)
            frames = self._decode()
            first = next(frames, None)
            if first is None:
                raise self._error("holds no sound that can be decoded. Record or export it again.")
            self.rate = first.sample_rate
            self._check_limits(self.rate, first.layout.nb_channels)
            if channel is not None and not 1 <= channel <= first.layout.nb_channels:
                raise self._error(f"has no channel {channel}, only {first.layout.nb_channels}.")
            self._frames = chain([first], frames)
            cleanup.pop_all()
        self.tags = dict(self._container.metadata)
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
        if self._damaged or self._is_cut_off(max(count / self.rate, self._reached)):
            self.warnings.append(
                f"{self.path}: cut off or damaged; read the {count / self.rate:.2f} s that it holds."
            )

    def _is_cut_off(self, seconds: float) -> bool:
        return is_cut_off(Path(self.path), self._stream, seconds)

    def _track(self) -> "AudioStream":
        """Channels are counted on through the sound tracks of a video that has several."""
        tracks = self._container.streams.audio
        counts = [track.codec_context.layout.nb_channels if track.codec_context else 0 for track in tracks]
        if self._channel is None and len(tracks) > 1:
            self.warnings.append(
                f"{self.path}: only the first of its {len(tracks)} sound tracks was read. "
                f"The second begins at --channel {counts[0] + 1}."
            )
        for track, before, count in zip(tracks, accumulate(counts, initial=0), counts, strict=False):
            if self._channel and before < self._channel <= before + count:
                self._channel -= before
                return track
        return tracks[0]

    def _open(self) -> "InputContainer":
        import av

        path = Path(self.path)
        wav = kind_of_wav(path)
        if wav == b"RIFX":  # FFmpeg would decode it as noise.
            raise self._error("a big-endian WAV (RIFX) can't be read. Export it as an ordinary WAV or FLAC.")
        options = OPTIONS | (WAV_OPTIONS if wav else {})
        if wav == b"RIFF" and has_sound_past_its_end(path):
            options["ignore_length"] = "1"
        try:
            return open_container(f"file:{os.fspath(self.path)}", options)
        except av.FFmpegError:
            raise self._error(
                "not audio, or cut off or damaged beyond reading. Give a whole WAV, FLAC, MP3 or M4A."
            ) from None

    def _mono_blocks(self) -> Iterator[Samples]:
        import av

        silence_given = 0
        # Files that were joined end to end may change their rate or channels on the way.
        for (silence, _, layout, _), timed in groupby(
            self._timed_frames(),
            lambda each: (each[0], each[1].sample_rate, each[1].layout, each[1].format.name),
        ):
            channels = layout.nb_channels
            size = min(round(self._block_seconds * self.rate), MAX_BLOCK_VALUES // channels)
            for done in range(silence_given, silence, size):
                yield np.zeros(min(size, silence - done), np.float32)
            silence_given = silence
            converter = av.AudioResampler("flt", rate=self.rate, frame_size=size)
            voice = VoiceChannel(self.rate, channels, self._channel)
            for _, frame in chain(timed, [(silence, None)]):
                for block in converter.resample(frame):
                    values = np.frombuffer(cast(bytes, block.planes[0]), np.float32, block.samples * channels)
                    samples = voice.pick(values.reshape(-1, channels))
                    if voice.has_rivals:
                        self._note_rivals()
                    yield samples

    def _timed_frames(self) -> Iterator[tuple[int, "AudioFrame"]]:
        """Each frame, with the samples of silence so far that put it at the time when it is played."""
        import av

        # A video's clock starts with its first track; a codec's own delay is no silence.
        due = (self._container.start_time or 0) / av.time_base if self._container.streams.video else None
        longest = min(self.seconds or LONGEST_GAP_SECONDS, LONGEST_GAP_SECONDS)
        silence = 0
        for frame in self._frames:
            time = frame.time
            if due is None or time is None:
                due = due or time or 0.0
            elif JITTER_SECONDS < time - due <= longest:
                silence += round((time - due) * self.rate)
                due = time
            elif abs(time - due) > longest or due - time > CLOCK_RESET_SECONDS:
                due = time
            due += frame.samples / frame.sample_rate
            yield silence, frame

    def _note_rivals(self) -> None:
        problem = self._error("its channels hold different speech. Choose one with --channel N.")
        if self._one_speaker:
            raise problem
        if str(problem) not in self.warnings:
            self.warnings.append(str(problem))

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


def open_container(source: Any, options: dict[str, str]) -> "InputContainer":
    import av

    # Before 19, PyAV fails on a tag that isn't UTF-8 unless it is told not to.
    tags: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
    return av.open(source, "r", container_options=options, **tags)


def read_audio(path: str | os.PathLike[str], channel: int | None = None) -> tuple[Samples, int]:
    """A whole recording as mono samples, and their rate."""
    with AudioFile(path, channel) as audio:
        return np.concatenate(list(audio.blocks())), audio.rate
