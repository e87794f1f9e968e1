"""Synthesises a set's vowels into one recording."""

from pathlib import Path

import av
import numpy as np

from vowelscope.features.spectrum import RATE
from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import Vowel, VowelSet
from vowelscope.realtime.source import Samples

_PAUSE, _LENGTH = 0.4, 0.7
"""Seconds between the vowels and of each: the pace of someone who is prompted."""
_SHORT_SHARE = 0.7
"""Of a set's `long_from`, for a vowel that must be short."""


Times = list[tuple[str, float, float]]
"""Each vowel with its start and end."""


def synthesize_one(vowel: Vowel, vowel_set: VowelSet, seed: int = 0) -> Samples:
    """At its reference formants, in a man's voice whose other traits `seed` draws."""
    seconds = _LENGTH
    if vowel_set.long_from and not (vowel.glide or vowel.ipa.endswith("ː")):
        seconds = _SHORT_SHARE * vowel_set.long_from
    return synthesize_vowel(vowel.formants, seconds=seconds, glide=vowel.glide, seed=seed)


def synthesize_set(vowel_set: VowelSet, seed: int = 0) -> tuple[Samples, Times]:
    pause: np.ndarray = np.zeros(round(_PAUSE * RATE))
    pieces, times = [pause], []
    for vowel in vowel_set.vowels:
        start, sound = sum(map(len, pieces)) / RATE, synthesize_one(vowel, vowel_set, seed)
        pieces += [sound, pause]
        times.append((vowel.ipa, round(start, 2), round(start + len(sound) / RATE, 2)))
    return np.concatenate(pieces).astype(np.float32), times


def write_recording(vowel_set: VowelSet, path: Path) -> Times:
    """Writes a FLAC file."""
    samples, times = synthesize_set(vowel_set)
    frame = av.AudioFrame.from_ndarray((samples[None] * 32767).astype(np.int16), "s16", "mono")
    frame.sample_rate = RATE
    with av.open(str(path), "w") as container:
        stream = container.add_stream("flac", rate=RATE, layout="mono")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return times
