"""A broadband spectrogram for display, much like Praat's standard one."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

WINDOW = 128
"""Samples: short enough to blur a child's harmonics into formants."""
FFT_SIZE = 256
"""Twice the window, which gives a row every 62.5 Hz."""
_TAPER = np.hanning(WINDOW).astype(np.float32)
_PRE_EMPHASIS = 0.95
"""Of a first difference, which lifts the weak upper formants by 6 dB an octave."""
_HOP, _MOST_WINDOWS = 40, 4
"""A column averages up to four windows, 40 samples apart, so that glottal pulses don't make stripes."""


def decibels(samples: np.ndarray, first: int, step: int, columns: int, rows: int) -> np.ndarray:
    """Of 16-bit samples (columns, rows). Each column covers `step` samples, from the one at `first` on."""
    start, length = first - WINDOW // 2 - 1, columns * step + WINDOW + 1
    piece = np.zeros(length, np.float32)
    known = samples[max(start, 0) : start + length]
    piece[max(-start, 0) :][: len(known)] = known / np.float32(32768)
    count = min(max(step // _HOP, 1), _MOST_WINDOWS)
    centres = (np.arange(columns * count) * step + step // 2) // count
    windows = sliding_window_view(piece[1:] - _PRE_EMPHASIS * piece[:-1], WINDOW)[centres]
    power = np.abs(np.fft.rfft(windows * _TAPER, FFT_SIZE)[:, :rows]) ** 2
    return 10 * np.log10(power.reshape(columns, count, rows).mean(axis=1) + 1e-12)
