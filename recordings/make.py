"""Synthesises a set's vowels into one recording."""

from pathlib import Path

import av
import numpy as np

from vowelscope.features.spectrum import RATE
from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import VowelSet

_PAUSE, _LENGTH = 0.4, 0.7


def write_recording(vowel_set: VowelSet, path: Path) -> list[tuple[str, float, float]]:
    """Writes a FLAC file, and returns each vowel with its start and end."""
    pause = np.zeros(round(_PAUSE * RATE))
    pieces, times = [pause], []
    for index, vowel in enumerate(vowel_set.vowels):
        pieces += [synthesize_vowel(vowel.formants, 125, _LENGTH, glide=vowel.glide, seed=1), pause]
        start = _PAUSE + index * (_PAUSE + _LENGTH)
        times.append((vowel.ipa, round(start, 2), round(start + _LENGTH, 2)))
    frame = av.AudioFrame.from_ndarray((np.concatenate(pieces)[None] * 32767).astype(np.int16), "s16", "mono")
    frame.sample_rate = RATE
    with av.open(str(path), "w") as container:
        stream = container.add_stream("flac", rate=RATE, layout="mono")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return times
