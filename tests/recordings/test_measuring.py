"""The table that a phonetician gets."""

import math

import numpy as np
import parselmouth
import pytest
from sounds import RATE, SAID, speech
from support import write_textgrid, write_wav

from vowelscope import VowelscopeError, measure
from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.profiles.database import open_database
from vowelscope.recordings.normalization import Normalizer

WORDS = [(0.1, 0.9, "heed"), (1.25, 2.75, "ah-moo")]
PHONES = [
    *[(0.1, 0.25, "HH"), (0.25, 0.75, "IY1"), (0.75, 0.9, "D"), (0.9, 1.25, "sp")],
    *[(1.25, 1.75, "AA2"), (2.25, 2.45, "M"), (2.45, 2.75, "UW0")],
]


@pytest.fixture
def said(tmp_path):
    (tmp_path / "ann").mkdir()
    return write_wav(tmp_path / "ann/said.wav", speech())


def cells(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def learned_count():
    with open_database() as db:
        return db.execute("SELECT count(*) FROM observations").fetchone()[0]


def test_an_aligners_vowels_get_their_context_and_consonants_get_nothing(said, tmp_path):
    write_textgrid(said, {"words": WORDS, "phones": PHONES})
    rows = measure(tmp_path, intervals="phones", vowels="es", profile="Ann")
    assert cells(
        rows, "speaker", "word", "label", "ipa", "stress", "previous_phone", "next_phone", "duration"
    ) == [
        ("ann", "heed", "IY1", "i", 1, "HH", "D", 0.5),
        ("ann", "ah-moo", "AA2", "ɑ", 2, "sp", None, 0.5),
        ("ann", "ah-moo", "UW0", "u", 0, "M", None, 0.3),
    ]
    assert [row["vowel"] for row in rows] == SAID
    assert learned_count() == sum(row["learned"] for row in rows) > 0


def test_words_are_measured_but_teach_nothing(said):
    write_textgrid(said, {"words": [(0.25, 0.75, "ee"), (1.25, 1.75, "ah")]})
    rows = measure(said, intervals="words", vowels="es", profile="Ann")
    assert cells(rows, "label", "vowel", "learned") == [("ee", "i", False), ("ah", "a", False)]
    assert learned_count() == 0


def test_each_speakers_tier_is_measured_with_their_own_words(said):
    tiers = {
        "Al - words": WORDS[:1],
        "Al - phones": PHONES[:3],
        "Bo - words": WORDS[1:],
        "Bo - phones": PHONES[4:],
    }
    write_textgrid(said, tiers)
    assert cells(measure(said, intervals="phones"), "number", "speaker", "word") == [
        (1, "Al", "heed"),
        (2, "Bo", "ah-moo"),
        (3, "Bo", "ah-moo"),
    ]
    assert measure(said, intervals="Al - phones", speaker_by="file")[0]["speaker"] == "said - Al"
    for one_persons in ({"profile": "Al"}, {"channel": 1}):
        with pytest.raises(VowelscopeError, match="choose --intervals 'Al - phones' or"):
            measure(said, intervals="phones", **one_persons)


def test_labels_never_get_the_other_channels_speaker(tmp_path):
    other = np.tile(np.pad(synthesize_vowel((500, 1900, 2600), pitch=233), RATE // 4), 3)
    path = write_wav(tmp_path / "pair.wav", np.c_[speech() / 3, other])
    write_textgrid(path, {"phones": PHONES})
    with pytest.raises(VowelscopeError, match="different speech"):
        measure(path, intervals="phones")
    assert [row["vowel"] for row in measure(path, intervals="phones", channel=1, vowels="es")] == SAID


def test_a_part_that_kept_its_times_gives_those_times(said):
    write_textgrid(said, {"phones": [(start + 60, end + 60, label) for start, end, label in PHONES]}, 60, 63)
    rows = measure(said, intervals="phones", vowels="es", frames=True)
    assert cells([row for row in rows if row["type"] == "vowel"], "start", "vowel") == [
        (60.25, "i"),
        (61.25, "a"),
        (62.45, "u"),
    ]
    assert rows[0]["time"] == pytest.approx(60, abs=0.02)


def test_the_course_follows_a_glide_and_is_praats_when_asked(tmp_path):
    glide = synthesize_vowel((750, 1250, 2500), glide=(330, 2200, 2900))
    path = write_wav(tmp_path / "ai.wav", np.pad(glide, RATE // 4))
    write_textgrid(path, {"vowels": [(0.25, 0.75, "ai")]}, end=1)
    (own,), (praats,) = (measure(path, intervals="vowels", formants=each) for each in ("own", "praat"))
    analysis = parselmouth.Sound(str(path)).to_formant_burg(maximum_formant=praats["ceiling"])
    for percent, time in ((20, 0.35), (50, 0.5), (80, 0.65)):
        for number in (1, 2, 3):
            expected = analysis.get_value_at_time(number, time)
            assert praats[f"f{number}_{percent}"] == pytest.approx(expected, abs=0.051)
            assert own[f"f{number}_{percent}"] == pytest.approx(expected, rel=0.15)
    assert own["f2_20"] < own["f2_50"] < own["f2_80"]


def test_a_label_on_digital_silence_gets_plausible_formants_or_none(tmp_path):
    path = write_wav(tmp_path / "a.wav", np.pad(synthesize_vowel((700, 1250, 2500)), (0, RATE)))
    write_textgrid(path, {"vowels": [(0.48, 1.4, "a")]}, end=1.5)
    (row,) = measure(path, intervals="vowels")
    assert all(row[name] is None or row[name] > 200 for name in ("f1", "f2", "f1_20", "f1_80"))


@pytest.mark.parametrize("intervals", [None, "phones"])
def test_frames_carry_the_number_of_the_vowel_that_they_lie_in(said, intervals):
    write_textgrid(said, {"phones": [(0.25, 0.5, "i"), (0.5, 0.75, "i"), (2.25, 2.75, "u")]})
    rows = measure(said, intervals=intervals, frames=True)
    vowels = [row for row in rows if row["type"] == "vowel"]
    frames = [row for row in rows if row["type"] == "frame"]
    assert [row["number"] for row in vowels] == [1, 2, 3]
    assert np.diff([frame["time"] for frame in frames]) == pytest.approx(0.01)
    for frame in frames:
        around = [each for each in vowels if each["start"] <= frame["time"] < each["end"]]
        assert frame["number"] == (around[0]["number"] if around else None)
        assert all(rows.index(frame) < rows.index(each) for each in around)


def vowel(speaker, f1, f2, f3):
    return {"type": "vowel", "is_speech": True, "speaker": speaker, "f1": f1, "f2": f2, "f3": f3}


ANN = [vowel("ann", 300, 2200, 3000), vowel("ann", 500, 1000, 2500), vowel("ann", 700, 1300, 2600)]
OTHERS = [vowel("bo", 900, 1500, 3000), vowel("ann", None, None, None)]


def test_lobanov_agrees_with_a_computation_by_hand():
    # F1 has the mean 500 and the deviation 200; F2 has 1500 and √((700² + 500² + 200²) / 2) = 624.5.
    normalized = Normalizer("lobanov", ANN + OTHERS).normalized
    assert cells(map(normalized, ANN), "f1_norm", "f2_norm") == [(-1, 1.1209), (0, -0.8006), (1, -0.3203)]
    assert normalized(ANN[0] | {"f1_20": 400})["f1_20_norm"] == -0.5
    assert cells(map(normalized, OTHERS), "f1_norm") == [(None,), (None,)]


def test_nearey_agrees_with_a_computation_by_hand_and_forgets_the_size_of_a_voice():
    # The geometric mean of Ann's nine formants is 1216.99 Hz.
    child = [vowel("child", *(1.3 * row[name] for name in ("f1", "f2", "f3"))) for row in ANN]
    normalized = Normalizer("nearey", ANN + child + OTHERS).normalized
    assert normalized(ANN[0])["f1_norm"] == round(math.log(300 / 1216.99), 4)
    assert cells(map(normalized, child), "f1_norm", "f3_norm") == cells(
        map(normalized, ANN), "f1_norm", "f3_norm"
    )
