"""The product as the benchmarks run it: from raw audio, with no boundaries given."""

from functools import cache

import numpy as np

from research.corpora import WORK
from vowelscope.features.spectrum import RATE
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import Record, VowelRecord


@cache
def fold_model(fold: int) -> Model:
    """The English model whose network and learners never heard this fold's speakers."""
    path = WORK / f"en-{fold}.npz"
    if not path.exists():
        raise SystemExit(
            "The cross-validation models are missing. Make them with `python -m research.models`."
        )
    return load_model(path)


def records(
    model: Model | Speaker, samples: np.ndarray, adapt: bool = True, frames: bool = False
) -> list[Record]:
    recognizer = Recognizer(model, RATE, adapt=adapt, frames=frames)
    return recognizer.process(samples) + recognizer.finish()


def vowels(heard: list[Record]) -> list[VowelRecord]:
    return [record for record in heard if isinstance(record, VowelRecord)]


def named(heard: list[Record]) -> list[VowelRecord]:
    return [record for record in vowels(heard) if record.vowel]
