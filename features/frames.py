"""The feature extractor: 16 kHz samples in, a table with one row every 10 ms out."""

import numpy as np

from vowelscope.features.bands import BAND_HZ, band_features
from vowelscope.features.network import PITCH, SIZE, TIMBRE, VOICED, VOWEL, Network, NetworkStream
from vowelscope.features.pitch import find_pitch
from vowelscope.features.spectrum import SpectrumStream

# A row has the network's columns, then these.
BANDS = slice(TIMBRE.stop, TIMBRE.stop + 2 * len(BAND_HZ))
LEVEL = BANDS.stop
CLIPPED = LEVEL + 1
PERIODICITY = CLIPPED + 1
COLUMNS = PERIODICITY + 1

_NO_CHANCE = -10.0
# Larger batches leave the processor's cache, and memory would grow with the caller's block.
_BATCH_SAMPLES = 2**15


class FeatureExtractor:
    """Causal, and gives the same rows however the samples are cut into blocks."""

    def __init__(self, network: Network) -> None:
        self._spectra = SpectrumStream()
        self._network = NetworkStream(network)

    def push(self, samples: np.ndarray) -> np.ndarray:
        """The rows (frames, `COLUMNS`) that these samples complete."""
        starts = range(0, max(len(samples), 1), _BATCH_SAMPLES)
        return np.concatenate([self._rows(samples[start : start + _BATCH_SAMPLES]) for start in starts])

    def finish(self) -> np.ndarray:
        """The last rows, whose windows reach past the end of the input."""
        return self._rows(self._spectra.padding())

    def _rows(self, samples: np.ndarray) -> np.ndarray:
        spectra = self._spectra.push(samples)
        if spectra is None:
            return np.empty((0, COLUMNS))
        rows = np.zeros((len(spectra.level), COLUMNS))
        rows[:, LEVEL], rows[:, CLIPPED] = spectra.level, spectra.clipped
        rows[:, VOWEL] = rows[:, VOICED] = _NO_CHANCE
        outputs = self._network.push(spectra.inputs, spectra.audible)
        if len(outputs):
            pitch = find_pitch(spectra.correlation, outputs[:, PITCH], outputs[:, VOICED] > 0)
            outputs[:, PITCH], rows[spectra.audible, PERIODICITY] = pitch
            rows[spectra.audible, : TIMBRE.stop] = outputs
            rows[spectra.audible, BANDS] = band_features(spectra.power, outputs[:, SIZE])
        return rows
