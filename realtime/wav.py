"""Writes mono sound as 16-bit WAV: in memory, or to a file that a crash leaves playable."""

import io
import os
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.source import Block, Gap, Samples

MAX_SAMPLES = 2**31 - 2**16
"""A WAV file counts its bytes in 32 bits."""


def as_16_bits(samples: np.ndarray) -> np.ndarray:
    if samples.dtype == np.int16:
        return samples
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16)


def wav_bytes(samples: np.ndarray, rate: int) -> bytes:
    file = io.BytesIO()
    with wav_writer(file, rate) as append:
        append(samples)
    return file.getvalue()


def check_new_wav(path: Path) -> None:
    if path.suffix.lower() != ".wav":
        raise VowelscopeError(f"{path}: a recording is saved as WAV. Give a name that ends in .wav.")
    if path.exists():
        raise VowelscopeError(f"{path} exists already. Give another name, or move it away.")
    if not path.parent.is_dir():
        raise VowelscopeError(f"{path}: there is no folder {path.parent}. Make it first.")


@contextmanager
def wav_recorder(path: Path, rate: int) -> Iterator[Callable[[Block | Gap], None]]:
    """A function that appends sound to a new file, which only its owner can read."""
    check_new_wav(path)
    with (
        open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file,
        wav_writer(file, rate) as append,
    ):

        def record(event: Block | Gap) -> None:
            if isinstance(event, Block):
                append(event.samples)
                return
            # Silence in a gap's place keeps the records' times true of the file.
            for done in range(0, event.count, rate):
                append(np.zeros(min(event.count - done, rate), np.float32))

        yield record


@contextmanager
def wav_writer(file: BinaryIO, rate: int) -> Iterator[Callable[[Samples], None]]:
    """The file is whole after every block."""
    with wave.open(file, "wb") as recording:
        recording.setparams((1, 2, rate, 0, "NONE", ""))

        def append(samples: Samples) -> None:
            if recording.tell() + len(samples) > MAX_SAMPLES:
                raise VowelscopeError("The recording has reached the 4 GB of a WAV file. Go on in a new one.")
            recording.writeframes(as_16_bits(samples).tobytes())
            file.flush()

        append(np.zeros(0, np.float32))
        yield append
