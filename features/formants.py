"""F1–F3 by linear prediction, with the network's estimates to say which pole is which formant.

The estimates alone lean toward the vowel's usual values, and would hide a third of any change. Linear
prediction alone follows the sound, but can't tell a formant from a spurious peak.
"""

import numpy as np

from vowelscope.features.spectrum import BIN_HZ

_ORDER = 12
"""Two poles for each of the five formants under the ceiling, and two for the slope of the voice source."""
_CEILINGS = np.geomspace(3600, 8000, 21)
"""Hz, 4% apart. As in Praat, only the spectrum under a ceiling is modelled."""
_MANS_CEILING, _TRIED = 4700, np.array([-3, 0, 3])[:, None]
"""In Hz, to be multiplied by the voice's size. The ceilings three steps below and above are tried too."""
_HZ = BIN_HZ[1:].reshape(-1, 2).mean(axis=1)
"""The bins are taken in pairs, which is fine enough and halves the work."""
_EMPHASIS = 400**2 + _HZ**2
"""Raises the spectrum by 6 dB an octave from 400 Hz."""
_NOISE_FLOOR = 1e-3
"""White noise, as a share of the power. It keeps the fit stable on a pure tone or an empty band."""
_NEWTON_STEPS, _CONVERGED = 6, 0.01
"""A pole has converged if its last step in the z-plane is this small, which is about 15 Hz."""
_WIDEST_HZ = 700
"""The largest bandwidth of a formant. A broader pole only models the spectrum's slope."""
_FARTHEST = 0.2
"""In log frequency. A peak that is farther from the network's estimate is some other resonance."""
_HIGHEST_PITCH, _FEWEST_HARMONICS = np.log(350), np.log(3)
"""Log Hz, and a log ratio. Above this pitch a peak among the lowest three harmonics is just a harmonic."""
_EDGE_POWER, _BELOW_THE_EDGE = 1e-5, 0.85
"""A phone line ends where the spectrum stays 50 dB under its top.

That edge makes a peak of its own, so a formant must lie under 85% of its frequency.
"""

# The autocorrelation of the band under each ceiling is a cosine transform of its power (Makhoul 1975).
_COSINES = np.cos(np.pi * (_HZ[:, None] / _CEILINGS)[..., None] * np.arange(_ORDER + 1))
_COSINES *= (_HZ[:, None] <= _CEILINGS)[..., None]


def _correlations(power: np.ndarray, tried: np.ndarray) -> np.ndarray:
    """Autocorrelations (lag, ceiling, frame). Only the ceilings that some frame tries are computed."""
    lowest, highest = tried.min(), tried.max()
    cosines = _COSINES.reshape(len(_HZ), -1)[:, lowest * (_ORDER + 1) : (highest + 1) * (_ORDER + 1)]
    by_ceiling = (power @ cosines).reshape(len(power), -1, _ORDER + 1)
    return by_ceiling[np.arange(len(power)), tried - lowest].transpose(2, 0, 1).copy()


def _predictors(correlations: np.ndarray) -> np.ndarray:
    """Levinson's recursion for many frames at once. Lags, and then coefficients, run along the first axis."""
    predictors, error = np.zeros(correlations.shape), correlations[0] * (1 + _NOISE_FLOOR) + 1e-30
    predictors[0] = 1
    for order in range(1, _ORDER + 1):
        reflection = np.add.reduce(predictors[:order] * correlations[order:0:-1]) / -error
        predictors[1 : order + 1] += reflection * predictors[order - 1 :: -1]
        error *= 1 - reflection * reflection
    return predictors


def _poles_near(predictors: np.ndarray, poles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The predictors' roots, by Newton's method from these poles, and whether it converged."""
    # Horner's rule, for the polynomial and its derivative at once. Flat arrays of one shape are the fastest.
    coefficients = np.zeros((_ORDER + 1, 2, *poles.shape), complex)
    coefficients[:, 0] = predictors[:, None]
    coefficients[1:, 1] = (predictors[:-1] * np.arange(_ORDER, 0, -1)[:, None, None])[:, None]
    highest, *others = coefficients.reshape(_ORDER + 1, -1)
    twice, count = np.concatenate([poles.ravel()] * 2), poles.size
    for _ in range(_NEWTON_STEPS):
        values = highest.copy()
        for coefficient in others:
            values *= twice
            values += coefficient
        step = values[:count] / (values[count:] + 1e-30)
        twice[:count] -= step
        twice[count:] -= step
    return twice[:count].reshape(poles.shape), np.abs(step).reshape(poles.shape) < _CONVERGED


def find_formants(
    power: np.ndarray, estimates: np.ndarray, log_size: np.ndarray, log_pitch: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Log F1–F3 (frames, 3), and which of them were measured. The others are the network's `estimates`.

    `power` is each frame's spectrum over `BIN_HZ`.
    """
    emphasised = (power[:, 1::2] + power[:, 2::2]) * _EMPHASIS
    tried = np.searchsorted(_CEILINGS, _MANS_CEILING * np.exp(log_size)) + _TRIED
    tried = np.minimum(np.maximum(tried, 0), len(_CEILINGS) - 1)
    predictors = _predictors(_correlations(emphasised, tried))

    # From here on the axes are formant, ceiling and frame.
    wanted, hz_a_radian = estimates.T[:, None], _CEILINGS[tried] / np.pi
    poles, sure = _poles_near(predictors, 0.95 * np.exp(1j * np.exp(wanted) / hz_a_radian))
    hertz = np.abs(np.angle(poles)) * hz_a_radian
    found = np.log(np.maximum(hertz, 1))
    sure &= np.abs(poles) > np.exp(-_WIDEST_HZ / 2 / hz_a_radian)
    apart = np.abs(found[:, None] - wanted)
    sure &= (apart.argmin(axis=1) == np.arange(3)[:, None, None]) & (apart.min(axis=1) < _FARTHEST)
    sure &= (log_pitch < _HIGHEST_PITCH) | (wanted - log_pitch > _FEWEST_HARMONICS)
    has_sound = emphasised > _EDGE_POWER * emphasised.max(axis=1, keepdims=True)
    edge = _HZ[-1 - has_sound[:, ::-1].argmax(axis=1)]
    sure &= np.maximum(hertz, np.exp(wanted)) < _BELOW_THE_EDGE * edge

    # The median of three, or else the mean of those that are left.
    counts, sums = sure.sum(axis=1), (found * sure).sum(axis=1)
    middle = np.where(counts == 3, sums - found.min(axis=1) - found.max(axis=1), sums / np.maximum(counts, 1))
    return np.where(counts.T > 0, middle.T, estimates).astype(np.float32), counts.T > 0
