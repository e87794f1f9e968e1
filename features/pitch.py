"""Exact pitch from the autocorrelation, in the octave that the network chose."""

import numpy as np

from vowelscope.features.spectrum import HIGHEST_PITCH, LOWEST_PITCH, RATE

_SEARCH = np.geomspace(0.82, 1.22, 41)
_DEEP_LAG, _LOW_VOICE_LAG = RATE // 75, RATE // 125


def refined_pitch(correlation: np.ndarray, log_guess: np.ndarray) -> np.ndarray:
    """The log pitch at the highest autocorrelation peak within a fifth of each frame's guess."""
    period = RATE / np.exp(log_guess).clip(LOWEST_PITCH, HIGHEST_PITCH)
    rows = np.arange(len(period))[:, None]
    longest = correlation.shape[1] - 4
    lags = np.minimum((period[:, None] * _SEARCH).round().astype(int), longest)
    best = lags[rows, correlation[rows, lags].argmax(axis=1)[:, None]]
    # Under 70 Hz a window holds too few periods for the network, which then guesses a plain low voice.
    deepest = _DEEP_LAG + correlation[:, _DEEP_LAG:longest].argmax(axis=1)[:, None]
    deeper = (period[:, None] > _LOW_VOICE_LAG) & (correlation[rows, deepest] > correlation[rows, best] + 0.3)
    best = np.where(deeper, deepest, best)
    # Long periods are searched in steps of up to three samples, so the top may lie beside the best.
    best += correlation[rows, best + np.arange(-2, 3)].argmax(axis=1)[:, None] - 2
    before, peak, after = correlation[rows, best + np.arange(-1, 2)].T
    shift = (after - before) / np.maximum(2 * (2 * peak - before - after), 1e-9)
    period = np.where(np.abs(shift) <= 0.5, best[:, 0] + shift, period)
    return np.log((RATE / period).clip(LOWEST_PITCH, HIGHEST_PITCH))
