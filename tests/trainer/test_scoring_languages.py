"""Lips and length, which English doesn't need. The voices are synthetic."""

import pytest
from voices import hear, spaced

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import main_vowel
from vowelscope.trainer.scoring import Scorer


def verdict(name, said, target, seconds=0.5):
    sound = synthesize_vowel(built_in_set(name).find(said).formants, 200, seconds, size=1.17, seed=1)
    return Scorer(load_model(name)).score(main_vowel(hear(spaced(sound), name, adapt=False)), target)


@pytest.mark.parametrize(
    ("name", "said", "target", "advice"),
    [
        ("fr", "i", "y", "round"),
        ("fr", "e", "ø", "round"),
        ("fr", "y", "i", "spread"),
        ("fr", "u", "y", "front"),
        ("fr", "a", "y", "round"),
        ("de", "iː", "yː", "round"),
        ("de", "øː", "eː", "spread"),
        ("de", "yː", "yː", None),
    ],
)
def test_the_lips_are_advised_where_the_tongue_is_right(name, said, target, advice):
    assert verdict(name, said, target).advice == advice


@pytest.mark.parametrize(
    ("seconds", "target", "advice"),
    [(0.11, "a", None), (0.11, "aː", "longer"), (0.5, "a", "shorter"), (0.5, "aː", None)],
)
def test_a_length_that_tells_two_vowels_apart_is_judged(seconds, target, advice):
    judged = verdict("de", "aː", target, seconds)
    assert (judged.hit, judged.advice) == (advice is None, advice)


def test_a_wrong_vowel_is_not_blamed_on_its_length():
    assert verdict("de", "uː", "a").advice == "open"
