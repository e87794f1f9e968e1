"""The product as the benchmarks run it: from raw audio, with no boundaries given."""

import numpy as np

from vowelscope.features.spectrum import RATE
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import Record, VowelRecord


def records(
    model: Model | Speaker, samples: np.ndarray, adapt: bool = True, frames: bool = False
) -> list[Record]:
    recognizer = Recognizer(model, RATE, adapt=adapt, frames=frames)
    return recognizer.process(samples) + recognizer.finish()


def vowels(heard: list[Record]) -> list[VowelRecord]:
    return [record for record in heard if isinstance(record, VowelRecord)]


def named(heard: list[Record]) -> list[VowelRecord]:
    return [record for record in vowels(heard) if record.vowel]
