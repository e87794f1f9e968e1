"""Floors on recorded speakers who were kept out of training. The figures are in the benchmarks."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest
from voices import hear, names

from research.benchmarks import articulation, formants, streams
from research.benchmarks.cases import CASES
from research.benchmarks.sentences import READINGS, paired, total
from research.benchmarks.swaps import swapped_vowels
from research.corpora import load, noise_clips
from research.corpora import tested_rows as rows_of
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import main_vowel

pytestmark = pytest.mark.usefixtures("corpora")


@pytest.fixture(scope="module")
def sentences():
    return list(islice(READINGS["read-english"].readings(), 40))


def test_strangers_ordinary_words_are_named(corpora):
    rows = rows_of("words")[::4]
    answers = [main_vowel(hear(load(corpora / "words" / row["file"]), "en")) for row in rows]
    right = [each and each.vowel in row["vowel"].split() for each, row in zip(answers, rows, strict=True)]
    assert Counter(right)[True] > 0.79 * len(rows)


def test_the_vowels_of_sentences_are_found_and_named(sentences):
    with_letters_and_numbers = list(READINGS["read-english"].readings())[::3]
    for readings, floor in [(sentences, 0.68), (with_letters_and_numbers, 0.8)]:
        tally = total([each.tally(hear(each.samples, "en")) for each in readings])
        assert tally.found > 0.95 * tally.findable
        assert tally.right > floor * tally.clear
        assert tally.extra < 0.06 * tally.vowels


def test_reduced_vowels_are_reported_as_such_and_teach_nothing(sentences):
    heard = [(each, hear(each.samples, "en")) for each in sentences]
    pairs = [
        pair
        for each, records in heard
        for pair in paired([p for p in each.phones if p.vowel], records).items()
    ]
    weak = [record for phone, record in pairs if phone.name == "ə"]
    assert sum(record.vowel in ("ə", None) for record in weak) > 0.52 * len(weak)
    assert sum(record.learned for record in weak) < 0.05 * len(weak)
    assert not any(record.learned for _, record in pairs if record.vowel == "ə")


def test_with_another_vowel_in_a_common_word_the_name_follows_the_vowel(sentences):
    follows = swapped_vowels(sentences, common=2)
    assert follows["vowel"] > 0.68 * follows.total()
    assert follows["word"] < 0.07 * follows.total()


@pytest.mark.parametrize(("front_end", "floor"), [("formants", 0.85), ("bands", 0.82)])
def test_the_papers_front_ends_name_careful_words(front_end, floor):
    model, trials = load_model("en", front_end), CASES["clean"].trials()
    answers = [(main_vowel(hear(each.samples, model)), each) for each in trials]
    assert np.mean([bool(answer) and each.is_right(answer.vowel) for answer, each in answers]) > floor


@pytest.mark.parametrize(("front_end", "floor"), [("full", 0.86), ("formants", 0.89), ("bands", 0.87)])
def test_adapting_to_a_strangers_lone_vowels_mends_errors(front_end, floor):
    runs = (streams.all_vowels(load_model("es", front_end), adapt, orders=1) for adapt in (False, True))
    frozen, adapting = map(streams.right, runs)
    assert adapting > floor
    assert 1 - adapting < 0.8 * (1 - frozen)


def test_after_another_speaker_of_the_same_size_adapting_still_pays():
    runs = (streams.after_another_speaker(load_model("es"), adapt) for adapt in (False, True))
    frozen, adapting = map(streams.right, runs)
    assert adapting > frozen + 0.02


def test_formants_are_near_the_hand_corrected_ones():
    errors = formants.errors("clean")["vowels"]
    assert (np.nanmedian(errors, axis=(0, 1)) < [0.019, 0.015, 0.012]).all()
    assert (errors > 0.2).any(axis=2).mean() < 0.01


def test_formants_follow_a_shift_in_words_and_in_sentences():
    for vowels in ((vowel for _, vowel, _ in formants.hillenbrand()), formants.clear_vowels()):
        assert formants.shares_followed(islice(vowels, 0, 240, 2)) == pytest.approx([1, 1], abs=0.15)


def test_the_nose_and_the_lips_are_heard(sentences):
    alone = articulation.nasality_alone(READINGS["fr"].readings())
    assert articulation.area_under_roc(alone["nasal"], alone["oral"]) > 0.75
    assert min(articulation.lips(sentences)) > 0.9


def test_machines_and_animals_get_no_name_and_sneezes_few_that_hardly_teach():
    heard = {path: hear(load(path), "en") for path in noise_clips(fold=2)[::2]}
    assert sum(len(names(each)) for path, each in heard.items() if path.parent.name != "person-sneeze") == 0
    assert sum(len(names(each)) for each in heard.values()) <= 3
    assert sum(record.learned for each in heard.values() for record in each) <= 1
