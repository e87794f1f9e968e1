"""Measurements of real vowels from many languages, for the sets that are written without recordings."""

from collections.abc import Sequence
from importlib import resources
from pathlib import Path

import numpy as np

from vowelscope.learning.fitting import Token
from vowelscope.learning.measurements import Measured, course
from vowelscope.learning.vowel_set import SPELLINGS, Vowel, VowelSet

_FARTHEST = 0.5
"""If a set's F1 and F2 lie farther than this from the atlas's, in log frequency, it means another vowel."""
_WEIGHT = 0.3
"""Of each token, so that together they count about as much as the set's own synthetic vowels."""
_SAME_QUALITY = str.maketrans("", "", "ːˑ")
_STAND_INS = SPELLINGS | {"ʏ": "y", "ɒ": "ɔ"}


def save_atlas(tokens: Sequence[Token], path: Path) -> None:
    vectors = np.array([token.measurements.vector for token in tokens])
    np.savez_compressed(
        path,
        hundredths=(100 * vectors).round().astype(np.int16),
        vowels=[token.vowel for token in tokens],
        fingerprint=tokens[0].measurements.fingerprint,
    )


def _distance(vowel: Vowel, vectors: np.ndarray) -> float:
    first, middle, _ = course(np.median(vectors, axis=0), "place")[:, :2]
    return float(np.linalg.norm((first if vowel.glide else middle) - np.log(vowel.formants[:2])))


def atlas_tokens_for(vowel_set: VowelSet) -> list[Token]:
    """The atlas's tokens of each vowel that it has under the same symbol, with about the same formants."""
    with (resources.files(__package__) / "sets" / "atlas.npz").open("rb") as file, np.load(file) as atlas:
        vectors, symbols, fingerprint = atlas["hundredths"] / 100, atlas["vowels"], str(atlas["fingerprint"])
    claims: dict[str, list[Vowel]] = {}
    for vowel in vowel_set.vowels:
        symbol = vowel.ipa.translate(_SAME_QUALITY)
        claims.setdefault(symbol if symbol in symbols else _STAND_INS.get(symbol, symbol), []).append(vowel)
    tokens = []
    for symbol, vowels in claims.items():
        if len(examples := vectors[symbols == symbol]):
            # Of a long and a short vowel with one symbol, the nearer gets them.
            vowel = min(vowels, key=lambda each: _distance(each, examples))
            if _distance(vowel, examples) < _FARTHEST:
                tokens += [
                    Token(vowel.ipa, Measured(each, fingerprint), natural=False, weight=_WEIGHT)
                    for each in examples
                ]
    return tokens
