"""Pitch from the autocorrelation. In a voice, the network's estimate chooses the octave."""

import numpy as np

from vowelscope.features.spectrum import HIGHEST_PITCH, LOWEST_PITCH, RATE

PERIODIC = 0.5
"""A sound with a higher autocorrelation peak has a pitch, even if it is no voice."""

_SEARCH = np.geomspace(0.82, 1.22, 41)
"""Periods to try, as multiples of the estimate's: within 3.5 semitones, so never another octave."""
_STRONG_PEAK = 0.8
"""The share of the highest peak that a shorter period's must reach."""
_ESTIMATE_BONUS = 0.35
"""How much lower the peak near the network's estimate may be than that one, and still be chosen."""
_SHORTEST_LAG = int(RATE / HIGHEST_PITCH)
_LONGEST_LAG = int(RATE / LOWEST_PITCH) + 3
"""Samples, with room to interpolate around the longest period."""


def _in_range(pitch: np.ndarray) -> np.ndarray:
    return np.minimum(np.maximum(pitch, LOWEST_PITCH), HIGHEST_PITCH)


def _first_strong_peak(correlation: np.ndarray) -> np.ndarray:
    """The shortest lag whose peak is nearly the highest: every multiple of a period has one too."""
    before, values, after = (
        correlation[:, _SHORTEST_LAG + step : _LONGEST_LAG + step] for step in (-1, 0, 1)
    )
    peaks = values * ((values > before) & (values >= after))
    return _SHORTEST_LAG + (peaks >= _STRONG_PEAK * peaks.max(axis=1, keepdims=True)).argmax(axis=1)[:, None]


def find_pitch(
    correlation: np.ndarray, log_guess: np.ndarray, voiced: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's log pitch, and the height of its autocorrelation peak."""
    period = RATE / _in_range(np.exp(log_guess))
    rows = np.arange(len(period))[:, None]
    lags = np.minimum(np.rint(period[:, None] * _SEARCH).astype(int), _LONGEST_LAG)
    best = lags[rows, correlation[rows, lags].argmax(axis=1)[:, None]]
    # The estimate is unreliable at the ends of the range, and means nothing for a sound that is no voice.
    plain = _first_strong_peak(correlation)
    best = np.where(
        voiced[:, None] & (correlation[rows, best] > correlation[rows, plain] - _ESTIMATE_BONUS), best, plain
    )
    # Long periods are searched in steps of up to three samples, so the top may lie beside the best.
    best += correlation[rows, best + np.arange(-2, 3)].argmax(axis=1)[:, None] - 2
    before, peak, after = correlation[rows, best + np.arange(-1, 2)].T
    is_peak = (peak > before) & (peak >= after)
    shift = (after - before) / np.maximum(2 * (2 * peak - before - after), 1e-9)
    period = np.where(is_peak, best[:, 0] + shift, period)
    return np.log(_in_range(RATE / period)), peak * is_peak
