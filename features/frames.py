"""The feature extractor: 16 kHz samples in, a table with one row every 10 ms out."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from vowelscope.features.bands import BAND_HZ, Bands
from vowelscope.features.formants import find_formants
from vowelscope.features.network import (
    FORMANTS,
    ONSET,
    OUTPUTS,
    PITCH,
    SETTLED,
    SIZE,
    SPEECH,
    VOICED,
    VOWEL,
    Network,
    NetworkStream,
)
from vowelscope.features.pitch import find_pitch
from vowelscope.features.spectrum import LEVEL_MEMORY, SILENCE_DB, STEP, WINDOW, SpectrumStream

# A frame is a row of numbers: the network's outputs, then these columns.
BANDS = slice(OUTPUTS, OUTPUTS + 2 * len(BAND_HZ))
LEVEL = BANDS.stop
CLIPPED = LEVEL + 1
PERIODICITY = CLIPPED + 1
PEAKS = slice(PERIODICITY + 1, PERIODICITY + 4)
"""Log F1–F3 from the spectrum. One that it doesn't show is copied from the network's `FORMANTS`."""
MEASURED = slice(PEAKS.stop, PEAKS.stop + 3)
"""For each of F1–F3, 1 if the spectrum showed it."""
COLUMNS = MEASURED.stop

_FAINTEST_VOWEL = -2
"""The log odds of a vowel from which formants are given. It is under 0, to include a vowel's faint edges."""

_SILENT_ROW = np.zeros(COLUMNS)
"""Silence gets no analysis, and log odds that mean a sure no."""
_SILENT_ROW[[VOWEL, ONSET, SPEECH, VOICED]], _SILENT_ROW[LEVEL] = -10, SILENCE_DB
_BATCH_SAMPLES = 512 * STEP
"""Larger batches are no faster, and memory would grow with the caller's block."""


class Frames(NamedTuple):
    prompt: np.ndarray
    """Rows (frames, `COLUMNS`) as first estimated, for a display."""
    settled: np.ndarray
    """As many rows, `Shape.delay` frames behind, revised with the sound that followed them."""

    @staticmethod
    def joined(parts: Iterable["Frames"]) -> "Frames":
        return Frames(*map(np.concatenate, zip(*parts, strict=True)))


def has_formants(rows: np.ndarray) -> np.ndarray:
    return (rows[:, VOICED] > 0) | (rows[:, VOWEL] > _FAINTEST_VOWEL)


def no_frames() -> Frames:
    return Frames(*np.empty((2, 0, COLUMNS)))


class FeatureExtractor:
    """Causal, and gives the same rows however the samples are cut into blocks."""

    def __init__(self, network: Network, bands: Bands) -> None:
        shape, self._delay = network.shape, network.shape.delay
        frames_heard = LEVEL_MEMORY + WINDOW // STEP + shape.delay
        self.memory_steps = sum(shape.look_backs) + frames_heard // shape.stride + 2
        """How far back a row depends on the sound, in steps of the network."""
        self._spectra = SpectrumStream(self._delay, shape.stride)
        self._network, self._bands = NetworkStream(network), bands
        self._unsettled = np.tile(_SILENT_ROW, (self._delay, 1))

    def push(self, samples: np.ndarray) -> Frames:
        """The rows that these samples complete."""
        if len(samples) <= _BATCH_SAMPLES:
            return self._frames(samples)
        batches = np.split(samples, range(_BATCH_SAMPLES, len(samples), _BATCH_SAMPLES))
        return Frames.joined(map(self._frames, batches))

    def finish(self, last: np.ndarray) -> Frames:
        """Ends the input. Returns the rows of the `last` samples, and all that had yet to settle."""
        padded, spare = self._spectra.padded(last)
        prompt, settled = self.push(padded)
        count = max(len(prompt) - spare, 0)
        return Frames(prompt[: max(count - self._delay, 0)], settled[:count])

    def _frames(self, samples: np.ndarray) -> Frames:
        spectra = self._spectra.push(samples)
        if spectra is None:
            return no_frames()
        audible = spectra.audible
        outputs, revised = self._network.push(spectra.inputs, audible)
        prompt = np.zeros((len(audible), COLUMNS))
        if len(outputs):
            prompt[audible, :OUTPUTS] = outputs
            pitch = find_pitch(spectra.correlation, prompt[audible, PITCH], outputs[:, VOICED] > 0)
            prompt[audible, PITCH], prompt[audible, PERIODICITY] = pitch
            prompt[audible, BANDS] = self._bands.features(spectra.power, outputs[:, SIZE])
            prompt[:, PEAKS] = prompt[:, FORMANTS]
            if (shaped := has_formants(outputs)).any():
                rows = np.flatnonzero(audible)[shaped]
                prompt[rows, PEAKS], prompt[rows, MEASURED] = find_formants(
                    spectra.spectrum[shaped],
                    prompt[rows, FORMANTS],
                    prompt[rows, SIZE],
                    np.where(prompt[rows, VOICED] > 0, prompt[rows, PITCH], 0),
                )
        prompt[spectra.level <= SILENCE_DB] = _SILENT_ROW
        prompt[:, LEVEL], prompt[:, CLIPPED] = spectra.level, spectra.clipped

        timeline = np.concatenate([self._unsettled, prompt])
        settled, self._unsettled = timeline[: len(prompt)], timeline[len(prompt) :]
        sounding = settled[:, LEVEL] > SILENCE_DB
        settled[sounding, :SETTLED] = revised[sounding[audible]]
        return Frames(prompt, settled)
