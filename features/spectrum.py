"""Windows of samples to the network's inputs: a spectrum, an autocorrelation, and changes of level."""

from dataclasses import dataclass

import numpy as np

RATE = 16_000
"""Hz. It keeps a child's F3, and is the rate of most speech corpora."""
STEP = 160
"""Samples between frames: the usual 10 ms."""
WINDOW = 640
"""Samples: 40 ms, or two periods of the lowest pitch."""
FRAME_SECONDS = STEP / RATE
SILENCE_DB = -80.0
"""Frames below this level are not analysed."""
LOWEST_PITCH, HIGHEST_PITCH = 48.0, 1000.0
"""Hz: from creak to a child's squeal."""

_FFT = 1024
"""The power of two that leaves the window enough padding for its autocorrelation."""
_TAPER = np.hanning(WINDOW + 2)[1:-1].astype(np.float32)
_TAPER_ENERGY = _TAPER @ _TAPER
BIN_HZ = np.fft.rfftfreq(_FFT, 1 / RATE)
LEVEL_MEMORY = 30
"""Frames over which the recent peak level is taken: about a syllable."""
_BROADEST_CREST = 0.33
"""The largest share of unclipped speech that lies within 20% of its peak. For a sine it is 0.41."""
_SPECTRUM_FLOOR = 1e-7
"""70 dB under the strongest channel, so that digital silence in a band looks like faint noise."""
_LAGS = int(RATE / LOWEST_PITCH) + 8
"""Samples: the longest period, with room to search around it."""

# Linear below 1 kHz, which resolves a man's harmonics, and logarithmic above.
CHANNEL_HZ = np.concatenate([np.arange(62.5, 1000, 31.25), np.geomspace(1000, 7000, 66)])


def _channel_groups() -> list[tuple[slice, np.ndarray]]:
    """The channels' weights in a few groups, each with the only bins that it draws on."""
    triangles = np.array([np.interp(BIN_HZ, CHANNEL_HZ, peak, 0, 0) for peak in np.eye(len(CHANNEL_HZ))])
    groups = np.array_split(triangles / triangles.sum(axis=1, keepdims=True), 4)
    spans = [slice(used[0], used[-1] + 1) for group in groups for used in np.nonzero(group.any(axis=0))]
    return [(bins, group.T[bins].copy()) for bins, group in zip(spans, groups, strict=True)]


_CHANNEL_GROUPS = _channel_groups()
# Rumble and hiss say nothing about pitch.
_PITCH_WEIGHTS = ((BIN_HZ > 45) / (1 + (BIN_HZ / 2000) ** 4)).astype(np.float32)
_PITCH_WEIGHTS[-1] /= 2  # the one bin with no mirror image
_TAPER_CORRELATION = np.correlate(_TAPER, _TAPER, "full")[WINDOW - 1 :][:_LAGS] / _TAPER_ENERGY
# The network sees periods down to 60 Hz; below that, a window holds too few of them to tell.
_SEEN_LAGS = 274
_LAG_GROUPS = np.geomspace(RATE / HIGHEST_PITCH - 1, _SEEN_LAGS - 6, 42).round().astype(int)[:-1]
"""The network sees the highest peak in each of these groups of lags, about a semitone wide."""
INPUTS = len(CHANNEL_HZ) + len(_LAG_GROUPS) + 2


@dataclass(frozen=True)
class Spectra:
    """A block's frames. From `spectrum` on, only the audible ones have a row."""

    level: np.ndarray
    clipped: np.ndarray
    """The share of samples at full scale, or on a flat top below it."""
    audible: np.ndarray
    """Above `SILENCE_DB`, or within the stream's `overhang` of a frame that is."""
    spectrum: np.ndarray
    """Power in each of `BIN_HZ`."""
    power: np.ndarray
    """Power in each of `CHANNEL_HZ`, relative to the frame's strongest channel."""
    correlation: np.ndarray
    """Autocorrelation by lag in samples, corrected for the window (Boersma 1993)."""
    inputs: np.ndarray
    """The network's input, which does not depend on the recording's gain."""


class SpectrumStream:
    """Cuts 16 kHz samples into 40 ms windows; frame n is centred on sample n × `STEP`.

    It gives `stride` frames at a time, or a multiple of that.
    """

    def __init__(self, overhang: int = 0, stride: int = 1) -> None:
        self._overhang, self._stride = overhang, stride
        self._waiting = np.empty(0)
        self._levels = np.full(LEVEL_MEMORY, SILENCE_DB)
        self._padded = np.empty((0, _FFT), np.float32)
        self._transform: np.ndarray = np.empty((0, len(BIN_HZ)), np.complex64)

    def push(self, samples: np.ndarray) -> Spectra | None:
        """The frames that these samples complete, if any."""
        # The start is padded with the first sample, since zeros would turn a DC offset into a click.
        lead = self._waiting if len(self._waiting) else np.repeat(samples[:1], WINDOW // 2)
        samples = np.concatenate([lead, samples], dtype=np.float32)
        count = _frames_in(len(samples)) // self._stride * self._stride
        self._waiting = samples[count * STEP :].copy()
        if not count:
            return None
        windows = _windows(samples, count, WINDOW, STEP)
        tapered = windows - np.add.reduce(windows, 1, keepdims=True) / WINDOW
        tapered *= _TAPER
        energy = np.vecdot(tapered, tapered).astype(float)
        level = 10 * np.log10(energy / _TAPER_ENERGY + 1e-12)
        recent = self._recent_levels(level)
        audible = recent[:, -1 - self._overhang :].max(axis=1) > SILENCE_DB
        clipped = _clipped_share(windows[:, (WINDOW - STEP) // 2 : (WINDOW + STEP) // 2])
        course = _level_course(recent[audible])

        magnitude = np.abs(self._transformed(tapered[audible]))
        # In double precision, since the order of these sums varies with the size of a block.
        squares = np.square(magnitude, out=np.empty(magnitude.shape))
        power = np.concatenate([squares[:, bins] @ weights for bins, weights in _CHANNEL_GROUPS], axis=1)
        power /= power.max(axis=1, keepdims=True) + 1e-30
        power += _SPECTRUM_FLOOR
        # Magnitude rather than power, so that one strong harmonic doesn't pass for the pitch.
        correlation = self._transformed(magnitude * _PITCH_WEIGHTS).real[:, :_LAGS] / _TAPER_CORRELATION
        correlation /= correlation[:, :1] + 1e-30
        peaks = np.maximum.reduceat(correlation[:, :_SEEN_LAGS], _LAG_GROUPS, axis=1)
        inputs = np.concatenate([np.log10(power) / 2 + 1.5, 3 * peaks, course], axis=1)
        return Spectra(level, clipped, audible, squares, power, correlation, inputs)

    def padded(self, last: np.ndarray) -> tuple[np.ndarray, int]:
        """The last samples, padded to give every frame that is centred in the input or the overhang.

        Also the number of spare frames after those, which only fill the last stride.
        """
        needed = WINDOW // 2 - 1 + self._overhang * STEP
        spare = -_frames_in((len(self._waiting) or WINDOW // 2) + len(last) + needed) % self._stride
        final = (last if len(last) else self._waiting)[-1:]
        return np.concatenate([last, np.repeat(final, needed + spare * STEP)], dtype=np.float32), spare

    def _transformed(self, rows: np.ndarray) -> np.ndarray:
        """Valid until the next call. Its arrays are reused, since Windows is slow to give new memory.

        Numpy is three times as fast on whole rows, four at a time, and with the scale given.
        """
        count, width = len(rows) + -len(rows) % 4, rows.shape[1]
        if count > len(self._padded):
            self._padded = np.zeros((count, _FFT), np.float32)
            self._transform = np.empty((count, len(BIN_HZ)), np.complex64)
        self._padded[: len(rows), :width], self._padded[: len(rows), width:WINDOW] = rows, 0
        return np.fft.rfft(self._padded[:count], norm="ortho", out=self._transform[:count])[: len(rows)]

    def _recent_levels(self, level: np.ndarray) -> np.ndarray:
        levels = np.concatenate([self._levels, np.maximum(level, SILENCE_DB)])
        self._levels = levels[-LEVEL_MEMORY:]
        return _windows(levels, len(level), LEVEL_MEMORY + 1, 1)


def _windows(values: np.ndarray, count: int, length: int, step: int) -> np.ndarray:
    """As `sliding_window_view`, whose checks cost more than a live block's arithmetic."""
    return np.ndarray((count, length), values.dtype, values, 0, (step * values.itemsize, values.itemsize))


def _frames_in(samples: int) -> int:
    return max(0, (samples - WINDOW) // STEP + 1)


def _clipped_share(steps: np.ndarray) -> np.ndarray:
    heights = np.abs(steps)
    peaks = heights.max(axis=1, keepdims=True)
    # Sound under -40 dB has flat tops from quantisation alone.
    peaks[peaks < 0.01] = 1
    flat = (heights > np.minimum(0.99 * peaks, 0.96)).sum(axis=1, dtype=np.uint8) / STEP
    # Resampling or coding makes a flat top ring, but it stays far broader than any wave's crest.
    broad = (heights > 0.8 * peaks).sum(axis=1, dtype=np.uint8) / STEP - _BROADEST_CREST
    return np.maximum(flat, broad)


def _level_course(recent: np.ndarray) -> np.ndarray:
    """Each frame's rise over the one before, and its drop below the recent peak."""
    rise = np.tanh((recent[:, -1] - recent[:, -2]) / 4)
    drop = np.minimum(recent.max(axis=1) - recent[:, -1], 40) / 15
    return np.array([rise, drop]).T
