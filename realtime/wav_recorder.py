"""Saves live sound as a WAV file that is whole after every block, so that a crash leaves it playable."""

import os
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.channels import Samples

MAX_SAMPLES = 2**31 - 2**16
"""A WAV file counts its bytes in 32 bits."""


def check_new_wav(path: Path) -> None:
    if path.suffix.lower() != ".wav":
        raise VowelscopeError(f"{path}: a recording is saved as WAV. Give a name that ends in .wav.")
    if path.exists():
        raise VowelscopeError(f"{path} exists already. Give another name, or move it away.")
    if not path.parent.is_dir():
        raise VowelscopeError(f"{path}: there is no folder {path.parent}. Make it first.")


@contextmanager
def wav_recorder(path: Path, rate: int) -> Iterator[Callable[[Samples], None]]:
    """A function that appends mono samples to a new 16-bit file, which only its owner can read."""
    check_new_wav(path)
    with (
        open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file,
        wave.open(file, "wb") as recording,
    ):
        recording.setparams((1, 2, rate, 0, "NONE", ""))

        def append(samples: Samples) -> None:
            if recording.tell() + len(samples) > MAX_SAMPLES:
                raise VowelscopeError(f"{path} has reached the 4 GB of a WAV file. Go on in a new one.")
            recording.writeframes(np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16).tobytes())
            file.flush()

        append(np.zeros(0, np.float32))
        yield append
