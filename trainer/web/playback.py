"""Prepares a recording for the page: its way over the map, its vowels, its spectrogram and its sound."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.model import Model
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.source import Samples
from vowelscope.trainer.scoring import Scorer
from vowelscope.trainer.tape import RATE, wav_bytes

MAX_MINUTES = 15
STEP = RATE // 100
WINDOW = 128
"""Samples: short enough to blur a child's harmonics into formants."""
FFT_SIZE = 256
ROWS = 96
"""Up to 6 kHz."""
RANGE_DB = 55


def prepare_playback(path: Path, model: Model, scorer: Scorer | None = None) -> dict[str, Any]:
    """Without the speaker's `scorer`, the size of the voice is taken from the recording. Nothing is kept."""
    samples, warnings = _read(path)
    recognizer = Recognizer(model, RATE, frames=True)
    blocks = np.split(samples, range(5 * RATE, len(samples), 5 * RATE))
    records = [record for block in blocks for record in recognizer.process(block)] + recognizer.finish()
    vowels = [record for record in records if isinstance(record, VowelRecord)]
    scorer = scorer or Scorer(model, sizes=[vowel.size for vowel in vowels if vowel.size])
    return {
        "seconds": len(samples) / RATE,
        "warnings": warnings,
        "targets": scorer.targets(),
        "vowels": model.vowel_set.to_dict()["vowels"],
        "labels": [{"start": each.start, "end": each.end, "vowel": each.vowel} for each in vowels],
        "frames": [
            {"time": each.time, "formants": (each.f1, each.f2), "place": scorer.place(each.f1, each.f2)}
            for each in records
            if isinstance(each, FrameRecord) and each.voiced and each.f1 and each.f2
        ],
        "spectrogram": {
            "step": STEP / RATE,
            "rows": ROWS,
            "top": ROWS * RATE / FFT_SIZE,
            "shades": b64encode(spectrogram(samples).tobytes()).decode(),
        },
        "sound": b64encode(wav_bytes(samples)).decode(),
    }


def spectrogram(samples: Samples) -> np.ndarray:
    """Shades from 0 (quiet) to 255, of shape (columns, ROWS), a column every STEP samples."""
    emphasised = np.pad(samples[1:] - 0.95 * samples[:-1], (WINDOW // 2, STEP + WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, WINDOW)
    taper = np.hanning(WINDOW).astype(np.float32)
    count = len(samples) // STEP + 1
    # Averaging overlapping windows keeps the voice's pulses from striping the picture.
    power = sum(
        np.abs(np.fft.rfft(windows[offset::STEP][:count] * taper, FFT_SIZE)[:, :ROWS]) ** 2
        for offset in range(0, STEP, STEP // 4)
    )
    decibels = 10 * np.log10(power + 1e-12)
    shades = 1 + (decibels - max(decibels.max(), -40)) / RANGE_DB
    return (255 * shades.clip(0, 1)).astype(np.uint8)


def _read(path: Path) -> tuple[Samples, list[str]]:
    with AudioFile(path) as audio:
        resampler = soxr.ResampleStream(audio.rate, RATE, 1)
        blocks, count = [], 0
        for block in audio.blocks():
            blocks.append(resampler.resample_chunk(block))
            count += len(block)
            if count > MAX_MINUTES * 60 * audio.rate:
                raise VowelscopeError(
                    f"{path}: longer than {MAX_MINUTES} minutes. Cut it, or use `vowelscope replay`."
                )
        blocks.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
        return np.concatenate(blocks), audio.warnings
