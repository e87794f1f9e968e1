"""A recording's spectrogram, as the shades that the page paints."""

import numpy as np
from numpy.typing import NDArray

from vowelscope.features.spectrogram import FFT_SIZE, decibels
from vowelscope.features.spectrum import RATE

STEP = RATE // 100
ROWS = 96
"""Up to 6 kHz."""
LAYOUT = {"step": STEP / RATE, "rows": ROWS, "top": ROWS * RATE / FFT_SIZE}

_RANGE_DB = 55
"""From black to white, a little more than Praat's 50."""
_QUIETEST_PEAK_DB = -46
"""A recording of nothing but faint noise stays white."""
_COLUMNS_AT_ONCE = 500
"""Five seconds, which bounds the memory of the transform."""


def spectrogram(samples: NDArray[np.int16]) -> NDArray[np.uint8]:
    """From 0 (quiet) to 255, of shape (columns, ROWS), a column every STEP samples."""
    shades = np.empty((len(samples) // STEP + 1, ROWS), np.float32)
    for first in range(0, len(shades), _COLUMNS_AT_ONCE):
        columns = shades[first : first + _COLUMNS_AT_ONCE]
        columns[:] = decibels(samples, first * STEP, STEP, len(columns), ROWS)
    # In place: a long recording's would be the largest thing in memory.
    shades -= max(shades.max(), _QUIETEST_PEAK_DB) - _RANGE_DB
    shades *= 255 / _RANGE_DB
    return shades.clip(0, 255, out=shades).astype(np.uint8)
