"""The three main functions: `recognize` a recording, `measure` a corpus, and `listen` to the microphone."""

import logging
import os
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.speaker import VoiceChoice
from vowelscope.profiles.hearing import open_hearing
from vowelscope.realtime.audio_file import MAX_CHANNELS, MAX_RATE, MIN_RATE, AudioFile
from vowelscope.realtime.channels import VoiceChannel
from vowelscope.realtime.listening import Listening
from vowelscope.realtime.loop import records_of
from vowelscope.realtime.microphone import Microphone, block_seconds_for
from vowelscope.realtime.records import Record
from vowelscope.realtime.source import BLOCK_SECONDS, Playback
from vowelscope.recordings.ceilings import with_speakers_ceilings
from vowelscope.recordings.corpus import find_recordings
from vowelscope.recordings.measuring import Measurement, Method
from vowelscope.recordings.normalization import Normalization, Normalizer
from vowelscope.recordings.rows import Row

File = str | os.PathLike[str]

_warn = logging.getLogger("vowelscope").warning


def recognize(
    sound: File | ArrayLike,
    *,
    rate: int | None = None,
    vowels: File | None = None,
    profile: str | None = None,
    voice: VoiceChoice = "auto",
    front_end: FrontEnd = "full",
    adapt: bool = True,
    frames: bool = False,
    channel: int | None = None,
) -> list[Record]:
    """Finds and names the vowels in a recording. Returns their records, in order.

    sound: a file's path, or samples in one channel or several: floats with full scale ±1, or integers.
    rate: the samples' rate in Hz. A file has its own.
    vowels: a built-in set's name, or a TOML or trained file. By default the profile's, or else "en".
    profile: the name under which what is learned of the speaker is kept.
    voice: "adult" or "child", if "auto" isn't to decide.
    front_end: "formants" or "bands" names vowels from those alone, as the papers do.
    adapt: whether to learn the speaker's vowels meanwhile.
    frames: also return a `FrameRecord` for every 10 ms.
    channel: counted from 1. By default the one with the voice.

    >>> [each.vowel for each in vowelscope.recognize("recordings/synthetic-es.flac", vowels="es")]
    ['i', 'e', 'a', 'o', 'u']
    """
    with ExitStack() as stack:
        if isinstance(sound, str | os.PathLike):
            source: AudioFile | Playback = stack.enter_context(AudioFile(sound, channel))
        else:
            source = _playback(np.asarray(sound), rate, channel)
        hearing = stack.enter_context(open_hearing("replay", vowels, profile, front_end, voice, adapt, _warn))
        records = list(records_of(source, hearing.recognizer(source.rate, frames=frames)))
        hearing.save(records)
    for warning in source.warnings if isinstance(source, AudioFile) else ():
        _warn(warning)
    return records


def measure(
    files: File | Iterable[File],
    *,
    intervals: str | None = None,
    normalize: Normalization | None = None,
    speaker_by: Literal["folder", "file"] = "folder",
    formants: Literal["own", "praat"] = "own",
    ceiling: int | None = None,
    vowels: File | None = None,
    profile: str | None = None,
    voice: VoiceChoice = "auto",
    front_end: FrontEnd = "full",
    adapt: bool = True,
    frames: bool = False,
    channel: int | None = None,
) -> list[Row]:
    """Measures the vowels of a corpus. Returns the rows of `replay --format jsonl`, ready for a data frame.

    files: one or more recordings, or folders of them.
    intervals: the TextGrid tier whose labelled vowels are measured, in place of found ones.
    normalize: adds formants on each speaker's own scale, by "lobanov" or "nearey".
    speaker_by: whether each "folder" or each "file" is one speaker.
    formants: "praat" reports F1–F3 from Praat's Burg analysis.
    ceiling: Praat's formant ceiling in Hz. By default each speaker has their own.
    vowels, profile, voice, front_end, adapt, frames, channel: as for `recognize`.

    >>> rows = vowelscope.measure("recordings/synthetic-es.flac", vowels="es", normalize="lobanov")
    >>> max(rows, key=lambda row: row["f1_norm"])["vowel"]
    'a'
    """
    if formants not in ("own", "praat") or speaker_by not in ("folder", "file"):
        raise VowelscopeError("`formants` is 'own' or 'praat', and `speaker_by` is 'folder' or 'file'.")
    names = [os.fspath(each) for each in ([files] if isinstance(files, str | os.PathLike) else files)]
    method = Method(frames, intervals, channel, formants == "praat", ceiling, speaker_by)
    rows: list[Row] = []
    with open_hearing("replay", vowels, profile, front_end, voice, adapt, _warn) as hearing:
        recordings = list(find_recordings(names, notify=_warn))
        method = with_speakers_ceilings(method, recordings, hearing.model)
        for found in recordings:
            measurement = Measurement(found, hearing, method)
            rows += (row for batch in measurement.batches() for row in batch)
            for note in measurement.notes:
                _warn(note)
    return list(map(Normalizer(normalize, rows).normalized, rows)) if normalize else rows


def listen(
    *,
    vowels: File | None = None,
    profile: str | None = None,
    voice: VoiceChoice = "auto",
    front_end: FrontEnd = "full",
    adapt: bool = True,
    frames: bool = False,
    device: str | int | None = None,
    channel: int | None = None,
    seconds: float | None = None,
) -> Listening:
    """Opens the microphone. Returns a `Listening`, which gives the records as they come.

    device: the input's name, a part of it, or its number. By default the system's.
    seconds: when to stop. By default it goes on until it is closed.
    vowels, profile, voice, front_end, adapt, frames, channel: as for `recognize`.

    >>> with vowelscope.listen(frames=True, seconds=0.2) as live:
    ...     next(iter(live)).type
    'frame'
    """
    microphone = Microphone(device, block_seconds_for(frames), channel)
    hearing = open_hearing("listen", vowels, profile, front_end, voice, adapt, _warn)
    return Listening(microphone, hearing, frames=frames, seconds=seconds, notify=_warn)


def _playback(samples: np.ndarray, rate: int | None, channel: int | None) -> Playback:
    """The shorter of two axes is the channels."""
    if rate is None or not MIN_RATE <= rate <= MAX_RATE:
        raise VowelscopeError(f"Samples need their rate=, from {MIN_RATE} to {MAX_RATE} Hz.")
    table = samples.reshape(-1, 1) if samples.ndim == 1 else samples
    if table.ndim != 2 or table.dtype.kind not in "fiu" or min(table.shape) > MAX_CHANNELS:
        raise VowelscopeError(f"Samples are an array of numbers, with at most {MAX_CHANNELS} channels.")
    table = table.T if table.shape[1] > len(table) > 0 else table
    if channel is not None and not 1 <= channel <= table.shape[1]:
        raise VowelscopeError(f"The samples have no channel {channel}, only {table.shape[1]}.")
    scaled = table.astype(np.float32)
    if table.dtype.kind != "f":
        scaled /= _full_scale(table)
        scaled -= table.dtype.kind == "u"
    elif invalid := int(np.count_nonzero(~np.isfinite(scaled))):
        if invalid == scaled.size:
            raise VowelscopeError("The samples are all NaN or infinite.")
        _warn(f"{invalid} NaN or infinite samples were taken as silence.")
    voice, size = VoiceChannel(round(rate), table.shape[1], channel), round(BLOCK_SECONDS * rate)
    blocks = [voice.pick(scaled[start : start + size]) for start in range(0, len(scaled), size)]
    return Playback(np.concatenate([np.zeros(0, np.float32), *blocks]), round(rate))


def _full_scale(whole: np.ndarray) -> int:
    """That of their type. But a list or a wide type often holds samples of fewer bits."""
    bits = 8 * whole.itemsize
    narrower = {"int32": (16,), "int64": (16, 24, 32)}.get(whole.dtype.name, ())
    peak = max(-int(whole.min(initial=0)), int(whole.max(initial=0)))
    return 2 ** (next((each for each in narrower if peak <= 2 ** (each - 1)), bits) - 1)
