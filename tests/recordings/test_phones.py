import pytest
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.recordings.phones import Phone, look_like_phones, vowels_among


def read(labels, **options):
    return " ".join(phone.ipa for phone in vowels_among(labels.split(), **options).values())


@pytest.mark.parametrize(
    ("labels", "vowels"),
    [
        ("sil HH IY1 Y W M AH0 AH1 sp AY2", "i ə ʌ aɪ"),
        ("K AE1 T", "æ"),
        ("h# hh iy tcl ax-h axr", "i ə ɚ"),
        ("<p:> h i: I { A: V 3: m N S", "iː ɪ æ ɑː ʌ ɝ"),
        ('h I d "aI @U 3` r\\', "ɪ aɪ əʊ ɝ"),
        ("b 2: 9 y: E6 a~ ?", "øː œ yː ɛɐ ã"),
        ("spn h iː ˈaj m̩ j w i̯ ɜ˞ ɲ", "iː aj ɝ"),
        ("p aa t ie", "aa ie"),
    ],
    ids=["ARPAbet", "one word", "TIMIT", "MAUS", "X-SAMPA", "German", "IPA", "Dutch spelling"],
)
def test_only_vowels_are_picked_and_put_in_ipa(labels, vowels):
    assert read(labels) == vowels


@pytest.mark.parametrize("codes", ["iy ah oa oo ei", "A E I O U", "V1 V2", "1 2 3", "FLEECE KIT"])
def test_a_users_own_codes_for_vowels_stay_as_they_are(codes):
    assert read(codes + " sil", only_vowels=True) == codes


def test_stress_is_read_in_each_alphabet():
    assert list(vowels_among(["IY1", "IY0", "IY"]).values()) == [Phone("i", 1), Phone("i", 0), Phone("i")]
    assert list(vowels_among(["ˈa", "ˌa"]).values()) == [Phone("a", 1), Phone("a", 2)]
    assert list(vowels_among(['"{', "%{"]).values()) == [Phone("æ", 1), Phone("æ", 2)]


@pytest.mark.parametrize(
    ("labels", "phones"), [("HH IY1 D", True), ("tʃ iː z", True), ("I saw a cat", False), ("ba pa", False)]
)
def test_a_transcription_is_told_from_words(labels, phones):
    assert look_like_phones(labels.split()) == phones


@given(st.lists(st.text("aI{@:`1\\_\"'ˈ/ HY", min_size=1, max_size=4) | st.text(min_size=1)), st.booleans())
def test_any_labels_can_be_read(labels, only_vowels):
    assert vowels_among(labels, only_vowels=only_vowels).keys() <= set(labels)
