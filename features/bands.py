"""Centres of gravity and energies of overlapping bands, which need no formant peaks to be found."""

from collections.abc import Sequence

import numpy as np

from vowelscope.features.spectrum import CHANNEL_HZ

# The corners of each band's trapezoid, in Hz for a man's voice. The first two are Grocholewski's pair, one
# over F1 and one over F2. His paper doesn't give their edges.
BAND_HZ = [
    (120, 230, 800, 1100),
    (650, 950, 2400, 2900),
    (350, 600, 1200, 1600),
    (950, 1250, 1800, 2200),
    (1500, 1900, 2900, 3300),
]
_LOG_SIZES = np.linspace(np.log(0.8), np.log(1.75), 48)
"""The voice sizes that weights are prepared for: from a large man's to a toddler's, under 2% apart."""
_CHANNEL_WIDTHS = np.gradient(CHANNEL_HZ)


class Bands:
    def __init__(self, edges: Sequence[Sequence[float]] = BAND_HZ) -> None:
        self.edges = [list(band) for band in edges]
        self._weights = np.array([self._weights_at(size) for size in np.exp(_LOG_SIZES)], np.float32)

    def features(self, power: np.ndarray, log_size: np.ndarray) -> np.ndarray:
        """Each band's log centre of gravity and log share of the energy, in pairs: (frames, 2 × bands).

        The bands are scaled to each frame's voice size.
        """
        weights = self._weights[np.searchsorted(_LOG_SIZES[:-1], log_size)]
        sums = (weights @ power.astype(np.float32)[:, :, None])[:, :, 0]
        energies, moments = sums[:, : len(self.edges)], sums[:, len(self.edges) :]
        features = np.empty_like(sums)
        features[:, 0::2] = moments / energies
        features[:, 1::2] = np.log(energies / energies[:, :2].sum(axis=1, keepdims=True))
        return features

    def _weights_at(self, size: float) -> np.ndarray:
        """Rows that sum each band's power, then rows that sum its power times log frequency."""
        shapes = np.array([np.interp(CHANNEL_HZ / size, band, [0, 1, 1, 0]) for band in self.edges])
        # Speech falls by about 6 dB an octave; uncorrected, every centre would cling to its band's low edge.
        shapes *= _CHANNEL_WIDTHS * np.maximum(CHANNEL_HZ / size, 400) ** 2
        return np.concatenate([shapes, shapes * np.log(CHANNEL_HZ)])
