"""Prepares a recording for the page: its way over the map, its vowels, its spectrogram and its sound."""

import io
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from pydantic_core import to_json

from vowelscope.features.spectrum import RATE
from vowelscope.learning.model import Model
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.loop import records_of
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.source import Samples
from vowelscope.realtime.wav import wav_writer
from vowelscope.trainer.drawing import chart, sight
from vowelscope.trainer.scoring import FOLLOWED_FRAMES, Scorer
from vowelscope.trainer.studio.opening import check_length
from vowelscope.trainer.web.spectrogram import LAYOUT, spectrogram
from vowelscope.trainer.web.views import language_view

_WAV_HEADER_BYTES = 44
_CHUNK_BYTES = 2**18
"""Sent at once, so that the server never copies a whole recording."""


@dataclass(frozen=True)
class PreparedRecording:
    facts: dict[str, Any]
    warnings: list[str]
    shades: memoryview
    wav: memoryview

    def chunks(self, **more_facts: object) -> Iterator[memoryview]:
        """As the page reads it: a line of JSON, then the shades, then the WAV. Nothing large is copied."""
        for part in (memoryview(to_json(self.facts | more_facts) + b"\n"), self.shades, self.wav):
            yield from (part[at : at + _CHUNK_BYTES] for at in range(0, len(part), _CHUNK_BYTES))


def prepare_playback(
    path: Path, channel: int | None, model: Model, scorer: Scorer | None = None, target: str | None = None
) -> PreparedRecording:
    """With a child's `scorer` and `target`, Pip flies as in the game. Nothing is kept.

    The file is decoded twice, so that one that is too long is refused before the slow part.
    """
    with AudioFile(path, channel) as audio:
        wav = _wav_of(audio)
    samples = np.frombuffer(wav, np.int16, offset=_WAV_HEADER_BYTES)
    shades = spectrogram(samples)
    with AudioFile(path, channel) as audio:
        recognizer = Recognizer(model, audio.rate, adapt=scorer is None, frames=True)
        scorer = scorer or Scorer(model)
        labels, frames = _heard(audio, recognizer, scorer, target)
    facts = chart(scorer) | {
        "seconds": len(samples) / RATE,
        "vowels": language_view(model.vowel_set)["vowels"],
        "labels": labels,
        "frames": frames,
        "spectrogram": LAYOUT | {"columns": len(shades)},
    }
    return PreparedRecording(facts, audio.warnings, shades.ravel().data, wav)


def _heard(
    audio: AudioFile, recognizer: Recognizer, scorer: Scorer, target: str | None
) -> tuple[list[dict[str, Any]], list[tuple[Any, ...]]]:
    """The vowels, and each voiced frame's time, formants, mouth, spot and whether the ring is lit."""
    labels, frames = [], []
    recent: deque[FrameRecord] = deque(maxlen=FOLLOWED_FRAMES)
    for record in records_of(audio, recognizer):
        if isinstance(record, VowelRecord):
            labels.append({"start": record.start, "end": record.end, "vowel": record.vowel})
            continue
        recent.append(record)
        if record.voiced and record.f1 and record.f2:
            sound = scorer.map.going_on(recent)
            seen = sight(scorer, sound, scorer.verdict(sound, target) if sound and target else None)
            frames.append((record.time, (record.f1, record.f2), seen["mouth"], seen["spot"], seen["inside"]))
    return labels, frames


def _wav_of(audio: AudioFile) -> memoryview:
    file = io.BytesIO()
    with wav_writer(file, RATE) as append:
        for block in _resampled(audio):
            append(block)
            check_length((file.tell() - _WAV_HEADER_BYTES) / 2 / RATE)
    return file.getbuffer()


def _resampled(audio: AudioFile) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(audio.rate, RATE, 1)
    yield from map(resampler.resample_chunk, audio.blocks())
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
