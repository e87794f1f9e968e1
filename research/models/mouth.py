"""Fits the five mouth shapes to the built-in network, on the clear vowels of read sentences."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression

from research.benchmarks.sentences import Reading
from research.corpora import CORPORA, ROOT, load, phones, training_rows
from research.models.names import in_language
from research.models.utterance import frames_of
from vowelscope.features.mouth import ANY_NETWORK, SHAPES, cues
from vowelscope.features.network import TIMBRE
from vowelscope.realtime.front_end import built_in_analysis, extractor_for

_VOWELS_OF_SHAPE = {"a": "a ɑ ʌ ɐ æ", "i": "i ɪ ɨ", "u": "u ʊ y ʏ ɯ ʉ", "e": "e ɛ eɪ", "o": "o ɔ oʊ ɒ"}
SHAPE_OF = {vowel: shape for shape, vowels in _VOWELS_OF_SHAPE.items() for vowel in vowels.split()}
"""The other vowels, such as aɪ and ɝ, have no one shape."""
_EVERY = {"read-english": 5, "read-languages": 3}
"""Only every nth sentence is used, which is plenty for a hundred weights."""


def _examples() -> Iterator[tuple[np.ndarray, int]]:
    for corpus, every in _EVERY.items():
        for row in training_rows(corpus)[::every]:
            spoken, language = phones(corpus).get(row["file"], []), row.get("language", "en")
            reading = Reading(load(CORPORA / corpus / row["file"]), spoken, row["speaker"], language)
            rows = extractor_for(built_in_analysis()).finish(reading.samples).prompt
            for phone in reading.clear:
                if shape := SHAPE_OF.get(in_language(phone.name, language)):
                    yield from ((each, SHAPES.index(shape)) for each in cues(rows[frames_of(phone)]))


def _fitted(frames: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    means = frames.mean(axis=0)
    fit = LogisticRegression(max_iter=2000).fit(frames - means, shapes)
    weights = fit.coef_.T.copy()
    weights[-1] = fit.intercept_ - means @ weights
    return weights


def main() -> None:
    frames, shapes = map(np.array, zip(*_examples(), strict=True))
    weights = {built_in_analysis().fingerprint: _fitted(frames, shapes)}
    frames[:, : TIMBRE.stop - TIMBRE.start] = 0
    np.savez(ROOT / "features" / "mouth.npz", **weights, **{ANY_NETWORK: _fitted(frames, shapes)})


if __name__ == "__main__":
    main()
