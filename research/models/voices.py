"""An utterance in another voice, tune, tempo or room, with targets that follow the alteration."""

import warnings

import numpy as np
import parselmouth
import soxr
from parselmouth.praat import call
from scipy.linalg import solve_toeplitz
from scipy.ndimage import uniform_filter1d
from scipy.signal import ShortTimeFFT, butter, fftconvolve, sosfilt
from scipy.signal.windows import hann

from research.models.utterance import FORMANTS, NASAL, PITCH, PLACE, SIZE, VOICED, Utterance, with_pauses
from vowelscope.features.alteration import random_room
from vowelscope.features.spectrum import FRAME_SECONDS, RATE, STEP
from vowelscope.features.synthesis import wander


def praat_pitch(samples: np.ndarray) -> np.ndarray:
    """Each frame's pitch; NaN where there is none, or Praat seems an octave out."""
    track = parselmouth.Sound(samples.astype(float), RATE).to_pitch(FRAME_SECONDS, 65, 600)
    found, times = track.selected_array["frequency"], np.arange(len(samples) // STEP) * FRAME_SECONDS
    pitch = np.interp(times, track.xs(), np.where(found > 0, found, np.nan), np.nan, np.nan)
    typical = np.median(found[found > 0]) if found.any() else 1
    return np.where(np.abs(np.log(pitch / typical)) < 0.42, pitch, np.nan)


def sped(utterance: Utterance, speed: float) -> Utterance:
    """Played faster or slower, which moves pitch and formants together and adds no artefacts."""
    samples = soxr.resample(utterance.samples.astype(np.float32), RATE * speed, RATE, "MQ")
    source = (np.arange(len(samples) // STEP) * speed).round().astype(int)
    targets = utterance.targets[np.minimum(source, len(utterance.targets) - 1)]
    targets[:, [PITCH, SIZE, *range(FORMANTS.start, FORMANTS.stop)]] += np.log(speed)
    return Utterance(samples[: len(targets) * STEP], targets, utterance.haste * speed)


class Intoner:
    """Says an utterance again with another tune and tempo, by Praat's overlap-add."""

    def __init__(self, utterance: Utterance) -> None:
        self._utterance = with_pauses(utterance, 2, 2)
        sound = parselmouth.Sound(self._utterance.samples.astype(float), RATE)
        with warnings.catch_warnings(action="ignore", category=parselmouth.PraatWarning):
            self._manipulation = call(sound, "To Manipulation", 0.02, 70, 600)
        mean = call(call(self._manipulation, "Extract pitch tier"), "Get mean (points)", 0, 0)
        self.pitch = mean if np.isfinite(mean) else 150.0

    def say(self, tune: np.ndarray, vowel_stretch: float = 1, stretch: float = 1) -> Utterance:
        """`tune` has pitches in Hz, evenly spread over the utterance. Praat stretches by three at most."""
        targets = self._utterance.targets
        seconds, vowel = len(targets) * FRAME_SECONDS, self._utterance.vowel_frames
        tier, times = call("Create PitchTier", "tune", 0, seconds), np.linspace(0, seconds, len(tune))
        for time, hertz in zip(times, tune.clip(50.5, 900), strict=True):
            call(tier, "Add point", time, hertz)
        call([self._manipulation, tier], "Replace pitch tier")
        edges = np.array([vowel[0], vowel[0] + 2, vowel[-1] + 1, vowel[-1] + 3]) * FRAME_SECONDS
        factors = np.minimum([stretch, vowel_stretch, vowel_stretch, stretch], 2.9)
        tier = call("Create DurationTier", "tempo", 0, seconds)
        for time, factor in zip(edges, factors, strict=True):
            call(tier, "Add point", time, factor)
        call([self._manipulation, tier], "Replace duration tier")
        samples = call(self._manipulation, "Get resynthesis (overlap-add)").values[0].astype(np.float32)

        before = np.arange(len(targets)) * FRAME_SECONDS
        after = np.concatenate([[0], np.cumsum(np.interp(before, edges, factors))[:-1]])
        source = np.interp(np.arange(len(samples) // STEP), after, np.arange(len(targets)))
        targets = targets[source.round().astype(int)]
        pitch = np.log(np.interp(source * FRAME_SECONDS, times, tune.clip(50.5, 900)))
        targets[:, PITCH] = np.where(
            np.isfinite(targets[:, PITCH]) & (targets[:, VOICED] == 1), pitch, np.nan
        )
        return Utterance(samples[: len(targets) * STEP], targets)


def spoken_tune(pitch: float, rng: np.random.Generator) -> np.ndarray:
    """A word on its own mostly falls, at times into creak."""
    fall = rng.normal(0.2, 0.25) * np.linspace(0.5, -0.5, 8)
    tune = pitch * np.exp(fall + 0.03 * wander(8, 3, rng))
    if rng.random() < 0.12:
        tune[rng.integers(3, 7) :] = rng.uniform(50, 75)
    return tune


def held_tune(pitch: float, rng: np.random.Generator) -> np.ndarray:
    """Steady, with a singer's vibrato, or in uneven creak."""
    if rng.random() < 0.1:
        return rng.uniform(50, 72) * rng.lognormal(0, rng.uniform(0, 0.15), 40)
    vibrato = rng.choice([0, rng.uniform(0.005, 0.05)]) * np.sin(np.arange(24) * rng.uniform(1, 1.8))
    return pitch * np.exp(vibrato + rng.uniform(0, 0.12) ** 2 * 3 * wander(24, 6, rng))


def faded(utterance: Utterance, rise: float, fall: float) -> Utterance:
    """With a soft start and end, of so many seconds."""
    time = np.arange(len(utterance.samples), dtype=np.float32) / RATE
    swell = np.minimum(1, np.minimum(time / rise, time[::-1] / fall))
    return Utterance(utterance.samples * swell, utterance.targets, utterance.haste)


def opened(utterance: Utterance, pitch: float, factor: float) -> Utterance:
    """With the jaw lower, as in clear speech, or higher: F1 of all but close vowels moves by `factor`."""
    transform = ShortTimeFFT(hann(3 * STEP, sym=False), STEP, RATE, mfft=1024)
    spectra, hz = transform.stft(utterance.samples), transform.f
    lifted = np.abs(spectra) ** 2 * (1 + (hz[:, None] / 500) ** 2) + 1e-12
    lags = np.fft.irfft(lifted, axis=0)[:21].T
    lags[:, 0] *= 1.00001
    predictors = np.array([[1, *-solve_toeplitz(each[:-1], each[1:])] for each in lags])
    envelopes = -np.log(np.abs(np.fft.rfft(predictors, 1024)))
    knots = np.interp(pitch, [120, 210, 290], [1, 1.16, 1.33]) * np.array(
        [0, 330, 550, 800, 1400, 2000, 8000]
    )
    source = np.interp(hz, knots * factor ** np.array([0, 0, 1, 0.8, 0.15, 0, 0]), knots)
    changes = np.array([np.interp(source, hz, each) - each for each in envelopes])
    frames = np.arange(len(changes)) + transform.p_min
    in_vowel = uniform_filter1d(np.isin(frames, utterance.vowel_frames).astype(float), 5)
    samples = transform.istft(spectra * np.exp(changes.T * in_vowel), k1=len(utterance.samples))
    targets = utterance.targets.copy()
    targets[:, FORMANTS.start : PLACE.stop] = np.nan
    return Utterance(samples.astype(np.float32), targets, utterance.haste)


def muted(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """As through a soft or nasal voice: the lowest harmonics stand out above the first formant."""
    spectrum = np.fft.rfft(utterance.samples)
    hz = np.linspace(0, RATE / 2, len(spectrum))
    murmur, notch = rng.uniform(180, 450), rng.uniform(500, 1000)
    decibels = rng.uniform(4, 24) / (1 + (hz / murmur / 1.25) ** 6)
    decibels -= rng.uniform(0, 10) * np.exp(-((np.log((hz + 1) / notch) / 0.2) ** 2))
    decibels -= rng.uniform(0, 12) * np.log2(np.clip(hz / 1000, 1, 3))
    samples = np.fft.irfft(spectrum * 10 ** (decibels / 20), len(utterance.samples))
    targets = utterance.targets.copy()
    targets[:, NASAL] = np.nan
    return Utterance(samples.astype(np.float32), targets, utterance.haste)


def dying_away(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """With a vowel that starts loudly and loses up to 25 dB."""
    first, last = utterance.vowel_frames[[0, -1]] * STEP
    times = [first, first + rng.uniform(0.3, 1) * (last - first)]
    decibels = np.interp(np.arange(len(utterance.samples)), times, [0, rng.uniform(-25, -8)])
    return Utterance(utterance.samples * 10 ** (decibels / 20), utterance.targets, utterance.haste)


def called_out(utterance: Utterance, rng: np.random.Generator) -> Utterance:
    """As a raised voice across a room: bright, with weak low harmonics, and a long echo."""
    utterance = with_pauses(utterance, 2, int(rng.integers(10, 30)))
    spectrum = np.fft.rfft(utterance.samples)
    octaves = np.log2(np.linspace(1, RATE / 2, len(spectrum)) / rng.uniform(350, 1000))
    decibels = rng.uniform(0, 14) * octaves.clip(-2.5, 0) + rng.uniform(-2, 5) * octaves.clip(0, 2)
    samples = np.fft.irfft(spectrum * 10 ** (decibels / 20), len(utterance.samples))
    if rng.random() < 0.8:
        samples = fftconvolve(samples, random_room(rng))[: len(samples)]
    return Utterance(samples.astype(np.float32), utterance.targets, utterance.haste)


def from_afar(utterance: Utterance, room: np.ndarray, rng: np.random.Generator) -> Utterance:
    """The utterance in a measured room, whose echo is cut down at random."""
    room = room[np.abs(room).argmax() :][: RATE // 2]
    room = room * np.exp(-np.arange(len(room)) / (RATE * rng.uniform(0.03, 0.4)))
    room[0] *= rng.uniform(0.1, 1)
    echoed = fftconvolve(soxr.resample(room, RATE * rng.lognormal(0, 0.2), RATE), utterance.samples)
    if rng.random() < 0.6:  # a raised voice and a small microphone both weaken the lowest harmonics
        echoed = sosfilt(butter(2, rng.uniform(200, 900), "highpass", fs=RATE, output="sos"), echoed)
    return Utterance(echoed[: len(utterance.samples)], utterance.targets, utterance.haste)
