"""Altered copies of 16 kHz speech: other voices, rooms, microphones and noise, to train on."""

import warnings
from collections.abc import Sequence

import numpy as np
import parselmouth
import soxr
from scipy.fft import irfft, next_fast_len, rfft, rfftfreq

from vowelscope.features.spectrum import RATE, STEP


class OtherVoices:
    """Resynthesises one recording in other voices, by Praat's pitch-synchronous overlap-add."""

    def __init__(self, samples: np.ndarray) -> None:
        sound = parselmouth.Sound(samples.astype(np.float64), RATE)
        self._analysed = [sound, sound.to_pitch(pitch_floor=70, pitch_ceiling=600)]
        parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably: 1")

    def say(self, size: float, pitch: float, length: float) -> np.ndarray:
        """With formants × `size`, a median `pitch`, and duration × `length`."""
        with warnings.catch_warnings(action="ignore", category=parselmouth.PraatWarning):  # no voiced part
            slow = parselmouth.praat.call(self._analysed, "Change gender", 1, pitch / size, 1, length * size)
        # Playing it faster moves the formants. Praat would do the same, many times more slowly.
        return soxr.resample(slow.values[0], RATE * size, RATE)


def speech_level(samples: np.ndarray) -> float:
    """The root mean square of the loud part, so that pauses don't lower it."""
    power = (np.resize(samples, (max(1, len(samples) // STEP), STEP)) ** 2).mean(axis=1)
    return float(np.sqrt(power[power >= 0.05 * power.max()].mean()))


def coloured_noise(count: int, slope: float, rng: np.random.Generator) -> np.ndarray:
    """Noise of unit level whose power falls as frequency ** -slope: 0 is white, 1 pink."""
    size = next_fast_len(count, real=True)
    shape = np.maximum(rfftfreq(size, 1 / RATE), 40) ** (-slope / 2)
    noise = irfft(rfft(rng.standard_normal(size)) * shape, size)[:count]
    return noise / noise.std()


def random_room(rng: np.random.Generator) -> np.ndarray:
    """An impulse response: the direct sound, a few early echoes and a decaying tail."""
    decay_seconds = rng.uniform(0.12, 0.9)
    time = np.arange(int(0.7 * decay_seconds * RATE)) / RATE
    echoes = rng.standard_normal(len(time)) * (rng.random(len(time)) < 0.02 + (time / 0.04) ** 2)
    echoes *= 10 ** (-3 * time / decay_seconds) * (time > 0.001)
    response = echoes / np.linalg.norm(echoes) * 10 ** (rng.uniform(-12, 12) / 20)
    response[0] = 1
    return response


def random_microphone(hz: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The gains at `hz` of a random microphone. About a third have a telephone's upper limit."""
    octaves = np.log2(np.maximum(hz, 30) / 1000)
    knots = np.linspace(-4, 3, 10)
    decibels = rng.normal(0, rng.uniform(0, 4.5), len(knots)) + rng.normal(0, 1.8) * knots
    if rng.random() < 0.35:  # a close microphone booms, and a laptop's is thin
        decibels += rng.uniform(-24, 20) / (1 + 8 ** (knots - rng.uniform(-2.2, -0.3)))
    gain = 10 ** (np.interp(octaves, knots, decibels) / 20)
    line = rng.random()
    lowest = rng.uniform(240, 360) if line < 0.15 else rng.lognormal(np.log(70), 0.6)
    highest = rng.uniform(3200, 4000) if line < 0.32 else rng.uniform(4000, 16000)
    gain /= np.sqrt(1 + (lowest / np.maximum(hz, 1)) ** (2 * rng.integers(1, 9)))
    gain /= np.sqrt(1 + (hz / highest) ** (2 * rng.choice([4, 8, 16, 60])))
    return gain * (hz < 3950) if line < 0.27 else gain


def alter_channel(
    samples: np.ndarray, rng: np.random.Generator, backgrounds: Sequence[np.ndarray] = ()
) -> np.ndarray:
    """The same speech, at the same times, in a random room with random noise and microphone."""
    count = len(samples)
    room = random_room(rng) if rng.random() < 0.4 else np.ones(1)
    size = next_fast_len(count + len(room), real=True)
    sound = irfft(rfft(samples, size) * rfft(room, size), size)[:count] if len(room) > 1 else samples
    if backgrounds and rng.random() < 0.25:
        clip = backgrounds[int(rng.integers(len(backgrounds)))]
        noise = np.resize(np.roll(clip, rng.integers(len(clip))), count)
        noise = noise / (speech_level(noise) + 1e-9) / 2
    else:
        noise = coloured_noise(count, rng.uniform(0, 2), rng)
    signal_to_noise = rng.uniform(8, 25) if rng.random() < 0.45 else rng.uniform(25, 70)
    sound = sound + noise * speech_level(sound) * 10 ** (-signal_to_noise / 20)
    sound = irfft(rfft(sound, size) * random_microphone(rfftfreq(size, 1 / RATE), rng), size)[:count]
    sound /= np.abs(sound).max() + 1e-12
    if rng.random() < 0.15:
        sound += 10 ** rng.uniform(-2.5, -1) * (np.abs(sound) - sound * np.square(sound))
    if rng.random() < 0.04:
        sound = np.clip(sound * rng.uniform(1, 3), -1, 1)
    return (sound * 10 ** rng.uniform(-1.7, -0.2)).astype(np.float32)
