"""Sound and its frames over time, and any stretch of them as the page draws it."""

import base64
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from vowelscope.features.spectrogram import FFT_SIZE, WINDOW, decibels
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.realtime.records import FrameRecord
from vowelscope.realtime.source import Samples
from vowelscope.realtime.wav import as_16_bits
from vowelscope.trainer.studio.ring import Ring

ROWS = 88
"""Of the spectrogram: up to 5.5 kHz."""
LIVE_STEP = RATE // 200
"""Samples between the live spectrogram's columns."""
_FINEST_STEP = 8
"""Samples between columns at the closest zoom: half a millisecond, which shows each glottal pulse."""
_OLDEST_NEWS = 5
"""Seconds: what the live view usually shows."""
_QUIETEST_DB, _SHADES_A_DB = -90, 2
"""The level of shade 0, and the shades to a decibel. One byte then spans every level of 16-bit sound."""
_FIELDS = ("f0", "f1", "f2", "f3", "size", "nasality", "confidence")
_DERIVED = ("vowel_number", "in_vowel", "f1_estimated", "f2_estimated", "f3_estimated")
LAYOUT = {
    "rows": ROWS,
    "row_hertz": RATE / FFT_SIZE,
    "shades_a_decibel": _SHADES_A_DB,
    "frame_seconds": FRAME_SECONDS,
    "fields": [*_FIELDS, *_DERIVED],
}


class Timeline:
    """Keeps the latest so many `seconds`. A frame's vowel is sent as its place in `labels`, from 1."""

    def __init__(self, seconds: float, labels: Sequence[str]) -> None:
        self._labels = (None, *labels)
        self._sound = Ring(round(seconds * RATE), np.int16)
        self._frames = Ring(round(seconds / FRAME_SECONDS), np.float32, len(_FIELDS) + len(_DERIVED))
        self._columns_shown = self._frames_shown = 0

    @property
    def start(self) -> float:
        return self._sound.first / RATE

    @property
    def end(self) -> float:
        return self._sound.end / RATE

    def add_sound(self, samples: Samples, lost: int = 0) -> None:
        self._sound.write(self._sound.end + lost, as_16_bits(samples))

    def add_frames(self, frames: Sequence[FrameRecord]) -> None:
        """They follow each other without a gap."""
        if frames:
            numbers = np.array([*map(self._numbers, frames)])
            self._frames.write(round(frames[0].time / FRAME_SECONDS), numbers)

    def sound(self, start: float, end: float) -> np.ndarray:
        return self._sound.read(round(start * RATE), round(end * RATE))

    def stretch(self, start: float, end: float, columns: int) -> dict[str, Any]:
        """With up to about so many columns of spectrogram."""
        step = max(math.ceil((end - start) * RATE / columns), _FINEST_STEP)
        frames = range(math.floor(start / FRAME_SECONDS), math.ceil(end / FRAME_SECONDS) + 1)
        return self._piece(range(math.floor(start * RATE / step), math.ceil(end * RATE / step)), step, frames)

    def retell(self) -> None:
        """Makes the next `news` start over, for a page that has just connected."""
        self._columns_shown = self._frames_shown = 0

    def news(self) -> dict[str, Any]:
        """What has come since the last call."""
        columns, frames = max(self._sound.end - WINDOW // 2, 0) // LIVE_STEP, self._frames.end
        piece = self._piece(
            range(max(self._columns_shown, columns - _OLDEST_NEWS * RATE // LIVE_STEP), columns),
            LIVE_STEP,
            range(max(self._frames_shown, frames - round(_OLDEST_NEWS / FRAME_SECONDS)), frames),
        )
        self._columns_shown, self._frames_shown = columns, frames
        return piece

    def _piece(self, columns: range, step: int, frames: range) -> dict[str, Any]:
        sound = self._sound.read(columns.start * step - WINDOW, columns.stop * step + WINDOW)
        shades = _SHADES_A_DB * (decibels(sound, WINDOW, step, len(columns), ROWS) - _QUIETEST_DB)
        return {
            "step": step / RATE,
            "first_column": columns.start,
            "shades": _base64(shades.clip(0, 255).astype(np.uint8)),
            "first_frame": frames.start,
            "frames": _base64(self._frames.read(frames.start, frames.stop).astype("<f4")),
        }

    def _numbers(self, frame: FrameRecord) -> list[float]:
        """0 stands for what isn't known."""
        figures = [getattr(frame, name) or 0 for name in _FIELDS]
        estimated = [name in (frame.estimated or "") for name in ("f1", "f2", "f3")]
        return [*figures, self._labels.index(frame.vowel), frame.chances is not None, *estimated]


def _base64(values: np.ndarray) -> str:
    return base64.b64encode(values.tobytes()).decode()
