"""Reference formants alone to a model, by way of synthetic speakers and the atlas of real vowels."""

from functools import partial

import numpy as np

from vowelscope.features.alteration import alter_channel
from vowelscope.features.synthesis import clearer, random_voice, synthesize_vowel
from vowelscope.learning.atlas import atlas_tokens_for
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.fitting import Token, fit
from vowelscope.learning.model import Model
from vowelscope.learning.vowel_set import Vowel, VowelSet
from vowelscope.realtime.front_end import built_in_analysis, without_weights
from vowelscope.realtime.progress import tracked
from vowelscope.realtime.training import longest_vowel
from vowelscope.realtime.workers import spread

_MOST_TAKES, _MOST_IN_ALL = 50, 2200
"""Synthetic takes of each vowel and of the whole set. They keep a set's first use to a few seconds."""
_SECONDS_A_TAKE = 0.003
"""What one core takes to synthesise and measure one, which tells how many workers pay."""


def model_from_formants(vowel_set: VowelSet) -> Model:
    vowels, tokens = vowel_set.vowels, atlas_tokens_for(vowel_set)
    takes = min(_MOST_TAKES, _MOST_IN_ALL // len(vowels))
    results = spread(
        partial(_synthetic_tokens, takes), enumerate(vowels), len(vowels) * takes * _SECONDS_A_TAKE
    )
    heard = list(tracked(results, len(vowels), "Learning vowels"))
    if unheard := [vowel.ipa for vowel, some in zip(vowels, heard, strict=True) if not some]:
        raise VowelscopeError(f"The formants of {', '.join(sorted(unheard))} make no vowel. Check them.")
    tokens += [token for some in heard for token in some]
    return fit(vowel_set, tokens, without_weights(built_in_analysis()))


def _synthetic_tokens(takes: int, numbered: tuple[int, Vowel]) -> list[Token]:
    seed, vowel = numbered
    rng = np.random.default_rng(seed)
    heard = (longest_vowel(built_in_analysis(), _synthetic_take(vowel, rng)) for _ in range(takes))
    return [Token(vowel.ipa, each.measured, natural=False) for each in heard if each and each.measured]


def _synthetic_take(vowel: Vowel, rng: np.random.Generator) -> np.ndarray:
    """In a random voice, with formants that vary around the reference as people's do."""
    size, scales, pitch = random_voice(rng)
    clarity = rng.normal(0.08, 0.1)
    accent = np.exp(rng.normal(0, [0.07, 0.05, 0.035])) * scales / size * clearer(vowel.formants, clarity)
    sound = synthesize_vowel(
        _in_order(accent * vowel.formants),
        pitch=min(pitch, 520),
        seconds=rng.uniform(0.2, 0.45),
        size=size,
        glide=None if vowel.glide is None else _in_order(accent * vowel.glide),
        breathiness=min(rng.lognormal(-2.2, 0.8), 0.5),
        seed=int(rng.integers(2**32)),
    )
    return alter_channel(sound, rng) if rng.random() < 0.6 else sound


def _in_order(formants: np.ndarray) -> list[float]:
    spacing = np.array([0, 140, 340])
    return (np.maximum.accumulate(formants - spacing) + spacing).tolist()
