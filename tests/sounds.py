"""Synthetic vowels for tests, and the files that people would keep them in."""

from fractions import Fraction
from functools import cache

import av
import numpy as np
import soxr

from vowelscope.features.synthesis import synthesize_vowel

RATE = 16_000
CORNERS = [(290, 2300, 3000), (760, 1280, 2500), (300, 720, 2350)]
SAID = ["i", "a", "u"]
"""What `speech` says, in the set `es`."""


@cache
def speech():
    """Three seconds, with a vowel from 0.25 to 0.75 s of each."""
    pause = np.zeros(RATE // 4, np.float32)
    vowels = (synthesize_vowel(formants, pitch=150) for formants in CORNERS)
    samples = np.concatenate([part for vowel in vowels for part in (pause, vowel, pause)])
    samples += np.random.default_rng(0).normal(0, 2e-4, len(samples)).astype(np.float32)
    samples.flags.writeable = False
    return samples


def encode(path, samples, codec, rate=RATE, *, video=False, late=0, options=None):
    """Writes 16 kHz samples of shape (n,) or (n, channels) at another rate, and returns the path."""
    samples = np.asarray(samples, np.float32).reshape(len(samples), -1)
    if rate != RATE:
        samples = soxr.resample(samples, RATE, rate)
    layout = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}[samples.shape[1]]
    with av.open(str(path), "w", options=options or {}) as file:
        pictures = file.add_stream("mpeg4", rate=2, width=32, height=32) if video else None
        sound = file.add_stream(codec, rate=rate, layout=layout, options={"strict": "experimental"})
        if pictures:
            # It goes on for a second after the sound.
            for _ in range(2 * len(samples) // rate + 2):
                file.mux(pictures.encode(av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))))
            file.mux(pictures.encode())
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="flt", layout=layout)
        frame.sample_rate, frame.pts = rate, late
        frame.time_base = Fraction(1, rate)
        file.mux(sound.encode(frame))
        file.mux(sound.encode())
    return path
