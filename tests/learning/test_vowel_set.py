import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import (
    BUILT_IN,
    VowelSet,
    built_in_set,
    estimate_f3,
    normalize_ipa,
    read_vowel_set,
)

MINE = """title = "Mine"

[[vowel]]
ipa = "iː"
letter = "í"
word = "sí"
formants = [300, 2300, 3000]

[[vowel]]
ipa = "õ"
formants = [480, 900]
glide = [400, 800]
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="mine.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_vowel_set(tmp_path / name)

    return read


def test_built_in_sets_have_their_labels_in_order():
    assert {name: " ".join(built_in_set(name).labels) for name in BUILT_IN} == {
        "en": "i ɪ eɪ ɛ æ ɑ ɔ oʊ ʊ u ʌ ɝ aɪ aʊ ɔɪ",
        "en-GB": "iː ɪ eɪ ɛ æ ʌ ɑː ɒ ɔː əʊ ʊ uː ɜː aɪ aʊ ɔɪ",
        "de": "iː ɪ yː ʏ eː ɛ ɛː øː œ a aː oː ɔ uː ʊ aɪ aʊ ɔʏ",
        "fr": "i y e ø ɛ œ a ɔ o u ɛ̃ ɑ̃ ɔ̃",
        "it": "i e ɛ a ɔ o u",
        "pl": "i ɨ ɛ a ɔ u",
        "es": "i e a o u",
        "te": "ə a i u e o",
    }


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_set_survives_json_and_its_f3_could_have_been_estimated(name):
    vowel_set = built_in_set(name)
    assert VowelSet.from_dict(json.loads(json.dumps(vowel_set.to_dict()))) == vowel_set
    for vowel in vowel_set.vowels:
        within = 0.1 if name == "de" else 0.08  # German's front rounded vowels have a low F3.
        assert estimate_f3(vowel.ipa, vowel.formants[1]) == pytest.approx(vowel.formants[2], rel=within)


def test_what_is_left_out_is_filled_in(read):
    first, second = read(MINE).vowels
    assert (first.letter, first.word, first.formants, first.rounded) == ("í", "sí", (300, 2300, 3000), False)
    assert (second.letter, second.formants, second.rounded) == ("õ", (480, 900, 2400), True)
    assert second.glide == (400, 800, 2400)


def test_a_childs_formants_are_scaled_to_a_mans(read):
    assert read('voice = "Child"\n' + MINE).vowels[0].formants == pytest.approx((231, 1769, 2308), abs=0.5)


def test_a_users_file_is_never_taken_for_the_built_in_set_of_its_name(read):
    assert built_in_set("en").built_in
    assert not read(MINE, "en.toml").built_in


@pytest.mark.parametrize(
    "variant",
    [
        MINE.encode("utf-8-sig"),
        MINE.encode("utf-16"),
        MINE.replace("\n", "\r\n"),
        MINE.replace("\n", "\r"),
        MINE.replace('"iː"', '" /i:/"'),
        MINE.replace("vowel", "Vowel").replace("ipa", "IPA"),
        MINE.replace("vowel", "vowels").replace(" = ", "\xa0=\xa0"),
        unicodedata.normalize("NFD", MINE),
    ],
    ids=range(8),
)
def test_a_file_as_people_save_it_gives_the_same_set(read, variant):
    assert read(variant) == read(MINE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (MINE.replace("iː", "æ").encode("cp1252"), "line 4: this isn't Unicode"),
        (MINE.replace("iː", "?"), "lost a letter"),
        (MINE.replace("õ", "i:"), "vowel 2: iː is there twice"),
        (MINE.replace("2300, 3000", "2,300"), "F2 of iː is 2 Hz"),
        (MINE.replace("2300, 3000", "nan"), "F2 of iː is nan"),
        (MINE.replace("480, 900", "900, 480"), "must rise"),
        (MINE.replace("480, 900]\nglide = [400, 800", "300, 2300, 3000"), "sound the same"),
        (MINE.replace("word", "wrod"), "'wrod' is not one of the keys"),
        (MINE.replace('"sí"', "“sí”"), "straight quotes"),
        (MINE.replace("sí", "\\u001b[2J"), "one short line"),
        ('voice = "dog"\n' + MINE, "voice must be"),
        ("", "2 to 64 vowels"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=range(13),
)
def test_a_mistake_is_named(read, content, cause):
    with pytest.raises(VowelscopeError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("en", "/i:/", "i"),
        ("en", "Cat", "æ"),
        ("en", "ε", "ɛ"),
        ("en", "ɜ˞", "ɝ"),
        ("pl", "Y", "ɨ"),
        ("es", "A", "a"),
    ],
)
def test_find_forgives(name, typed, meant):
    assert built_in_set(name).find(typed).ipa == meant


@pytest.mark.parametrize("typed", ["a", "e", "", ":"])
def test_find_does_not_guess_from_english_spelling(typed):
    with pytest.raises(VowelscopeError, match=r"i \(bee\), ɪ \(fish\)"):
        built_in_set("en").find(typed)


@given(st.text("aɛεɜ˞ːẽ:/[] \u0303\u200b"))
def test_normalising_twice_changes_nothing(text):
    assert normalize_ipa(normalize_ipa(text)) == normalize_ipa(text)


def test_the_command_lists_the_sets_and_gives_one_to_start_from(cli, tmp_path):
    assert "i ɨ ɛ a ɔ u" in cli("vowels").stdout
    (tmp_path / "my.toml").write_text(cli("vowels", "es", "--toml").stdout.replace("luna", "[b]uva"), "utf-8")
    assert "[b]uva" in cli("vowels", "my.toml").stdout
