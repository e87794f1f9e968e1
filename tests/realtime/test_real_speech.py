"""Coarse floors on recorded speakers who were kept out of training. The figures are in the benchmarks."""

from collections import Counter
from itertools import islice

import pytest
from voices import hear, names

from research.benchmarks.sentences import READINGS, paired, total
from research.benchmarks.swaps import swapped_vowels
from research.corpora import load, noise_clips
from research.corpora import tested_rows as rows_of
from vowelscope.realtime.recognizer import main_vowel

pytestmark = pytest.mark.usefixtures("corpora")
VOCAL = ("dog-bark", "person-sneeze", "rooster")


@pytest.fixture(scope="module")
def sentences():
    return list(islice(READINGS["read-english"].readings(), 40))


def test_strangers_ordinary_words_are_named(corpora):
    rows = rows_of("words")[::4]
    answers = [main_vowel(hear(load(corpora / "words" / row["file"]), "en")) for row in rows]
    right = [each and each.vowel in row["vowel"].split() for each, row in zip(answers, rows, strict=True)]
    assert Counter(right)[True] > 0.7 * len(rows)


def test_the_vowels_of_sentences_are_found_and_named(sentences):
    tally = total([each.tally(hear(each.samples, "en")) for each in sentences])
    assert tally.found > 0.88 * tally.findable
    assert tally.right > 0.65 * tally.clear
    assert tally.extra < 0.08 * tally.vowels


def test_reduced_vowels_are_reported_as_such_and_teach_nothing(sentences):
    heard = [(each, hear(each.samples, "en")) for each in sentences]
    pairs = [
        pair
        for each, records in heard
        for pair in paired([p for p in each.phones if p.vowel], records).items()
    ]
    weak = [record for phone, record in pairs if phone.name == "ə"]
    assert sum(record.vowel in ("ə", None) for record in weak) > 0.4 * len(weak)
    assert sum(record.learned for record in weak) < 0.05 * len(weak)
    assert not any(record.learned for _, record in pairs if record.vowel == "ə")


def test_with_another_vowel_in_a_common_word_the_name_follows_the_vowel(sentences):
    follows = swapped_vowels(sentences, common=2)
    assert follows["vowel"] > 0.55 * follows.total()
    assert follows["word"] < 0.07 * follows.total()


def test_machines_get_no_name_and_animals_and_sneezes_few_that_hardly_teach():
    heard = {path: hear(load(path), "en") for path in noise_clips(fold=2)[::2]}
    assert sum(len(names(each)) for path, each in heard.items() if path.parent.name not in VOCAL) == 0
    assert sum(len(names(each)) for each in heard.values()) < len(heard) / 6
    assert sum(record.learned for each in heard.values() for record in each) <= 1
