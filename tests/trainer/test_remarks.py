"""The faults of deaf speech, on synthetic vowels and on real children's altered words."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from children import RATE, pause, spoken, vowel

from research.benchmarks import faults
from research.benchmarks.scoring import judge_for, verdicts
from research.corpora import load, manifest
from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.realtime.source import Playback
from vowelscope.trainer.level_check import check_level


@pytest.fixture(scope="module")
def words(corpora):
    rows = [row for row in manifest("hillenbrand") if row["vowel"] in ("i", "ɑ", "u")]
    return list(islice(faults.childrens_words(rows), 0, None, 3))


def share_with(words, alter, wanted):
    found = [verdicts(judge_for(11), alter(word)).get(word.vowel) for word in words]
    return np.mean([bool(each and wanted(each)) for each in found])


@pytest.mark.parametrize("alter", [faults.Word.as_said, faults.Word.held])
def test_a_clean_attempt_hits_with_no_remark(words, alter):
    assert share_with(words, alter, lambda each: each.hit and not each.remarks) >= 0.85


@pytest.mark.parametrize("into_schwa", [True, False])
def test_a_vowel_that_slides_is_told_to_keep_steady(words, into_schwa):
    assert (
        share_with(words, lambda word: word.sliding(into_schwa), lambda each: each.advice == "steady") >= 0.8
    )


@pytest.mark.parametrize(
    ("alter", "remark", "floor"),
    [
        (faults.Word.with_added_syllable, "added_syllable", 0.75),
        (lambda word: word.with_pitch_break(1.6), "pitch_break", 0.9),
        (faults.Word.nasal, "nasal", 0.3),
    ],
)
def test_a_fault_is_remarked(words, alter, remark, floor):
    assert share_with(words, alter, lambda each: remark in each.remarks) >= floor


@pytest.mark.parametrize(("strict_about", "outcome"), [((), "hit"), (("high_pitch",), "miss")])
def test_a_pitch_outside_the_childs_range_costs_a_star_only_if_chosen(play, strict_about, outcome):
    player = play("syllable", "a", lowest_pitch=220.0, highest_pitch=300.0, strict_about=strict_about)
    assert [player.say("a", pitch=pitch)[0] for pitch in (190, 250, 340)] == ["hit", "hit", outcome]
    assert [each.remarks for each in player.log.attempts()] == ["low_pitch", "", "high_pitch"]


@pytest.mark.parametrize(("word", "remarks"), [("pan", "added_syllable"), ("casa", "")])
def test_a_second_syllable_is_remarked_only_in_a_word_of_one(play, word, remarks):
    player = play("word", "a")
    player.game.words[0] = player.judge.vocabulary().find(word)
    assert player.hear(vowel("a", 0.3), pause(0.1), vowel("e", 0.2), pause()) == ["hit"]
    assert player.log.attempts()[0].remarks == remarks


@pytest.mark.parametrize(("word", "unsteady"), [("miś", True), ("wilk", False)])
def test_a_liquid_in_the_word_excuses_a_slide(play, word, unsteady):
    player = play("word", "i")
    player.game.words[0] = replace(player.game.words[0], text=word, syllables=1)
    player.hear(synthesize_vowel((311, 2255, 2946), 250, 0.7, 1.32, (500, 1450, 2500)), pause())
    assert ("unsteady" in player.log.attempts()[0].remarks) == unsteady


def is_cut(*sounds):
    messages = []
    list(check_level(Playback(np.concatenate(sounds).astype(np.float32), RATE), messages.append))
    return messages[-1]["cut"]


def test_the_level_check_notices_a_held_vowel_that_is_silenced_or_muffled():
    held = vowel("a", 2.5)
    silenced, muffled = (
        held * np.interp(np.arange(len(held)) / RATE, (0.35, 0.5), (1, to)) for to in (0, 0.1)
    )
    assert is_cut(pause(), silenced, pause())
    assert is_cut(pause(), muffled, pause())
    assert not is_cut(pause(), silenced, pause(), held, np.zeros(RATE))
    assert not is_cut(spoken("a"), pause())


def test_the_level_check_notices_real_noise_suppression(corpora):
    folder = corpora.parent / "cases" / "noise-suppression-eats-held-vowel"
    assert [is_cut(load(folder / f"{name}.flac")) for name in ("plain", "suppressed")] == [False, True]
