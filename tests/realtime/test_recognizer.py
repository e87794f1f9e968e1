import json

import numpy as np
import pytest
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.signal import butter, sosfilt
from voices import PAUSE, RATE, hear, names, spaced, vowel

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.realtime.audio_file import read_audio
from vowelscope.realtime.loop import records_of
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer, main_vowel
from vowelscope.realtime.records import as_dict
from vowelscope.recordings.demo import demo_source
from vowelscope.recordings.demo.make import synthesize_set

SPEECH = spaced(*(vowel(ipa, seconds=0.25) for ipa in "aiuai"))
TIME = np.arange(2 * RATE) / RATE


@settings(max_examples=12)
@given(st.lists(st.integers(0, 6000), min_size=1, max_size=60), st.sampled_from([8000, 16000, 44100]))
def test_records_do_not_depend_on_how_the_audio_is_cut(sizes, rate):
    samples = soxr.resample(SPEECH, RATE, rate)
    recognizer = Recognizer(load_model("es"), rate, frames=True)
    records = [each for block in np.split(samples, np.cumsum(sizes)) for each in recognizer.process(block)]
    assert records + recognizer.finish() == hear(samples, rate=rate, frames=True)
    assert any(record.type == "vowel" and record.learned for record in records)


@pytest.mark.parametrize("rate", [8000, 16000, 48000])
def test_a_frame_depends_on_nothing_after_what_it_says_it_heard(rate):
    samples = soxr.resample(SPEECH, RATE, rate)
    changed = np.concatenate([samples[: round(0.4 * rate)], np.ones(rate // 2)])
    one, other = (
        [each for each in hear(sound, rate=rate, frames=True) if each.type == "frame" and each.heard <= 0.4]
        for sound in (samples, changed)
    )
    assert one == other
    assert one[-1].vowel == "a"


@pytest.mark.parametrize("name", BUILT_IN)
def test_most_of_the_demos_vowels_are_named_rightly_whichever_synthetic_voice_says_them(name):
    vowel_set, right = built_in_set(name), []
    source = demo_source(vowel_set)
    heard = [list(records_of(source, Recognizer(load_model(name), source.rate)))]
    heard += [hear(synthesize_set(vowel_set, seed)[0], name) for seed in range(1, 6)]
    for records in heard:
        right += [record.vowel == label for record, label in zip(records, vowel_set.labels, strict=True)]
    assert np.mean(right) >= 0.75


@pytest.mark.parametrize(
    ("name", "size", "pitch", "voice"),
    [
        *((name, 1, 120, "adult") for name in ("pl", "es", "te")),
        *((name, 1.35, 260, "child") for name in ("pl", "es", "te")),
        *((name, 1.42, 290, "child") for name in ("pl", "es")),
    ],
)
def test_each_language_serves_adults_and_children(name, size, pitch, voice):
    records = hear(spaced(*(vowel(ipa, name, size=size, pitch=pitch) for ipa in "iau")), name)
    assert [(record.vowel, record.voice) for record in records] == [(ipa, voice) for ipa in "iau"]


def test_a_vowels_record_waits_for_less_than_a_fifth_of_a_second():
    sound = spaced(vowel("a", seconds=0.3))
    (record,) = Recognizer(load_model("es"), RATE).process(sound[: round(0.72 * RATE)])
    assert (record.vowel, record.end) == ("a", pytest.approx(0.55, abs=0.03))


def test_a_frame_gives_every_vowels_chance():
    frames = [each for each in hear(spaced(vowel("o")), frames=True) if each.type == "frame"]
    assert frames[5].chances is None
    chances = frames[50].chances
    assert tuple(chances) == load_model("es").labels
    assert chances["o"] == frames[50].confidence == max(chances.values())
    assert sum(chances.values()) == pytest.approx(1, abs=0.05)
    assert as_dict(frames[50])["chances"] == chances


@pytest.mark.parametrize("ipa", "aiu")
def test_a_creaky_vowel_is_named(ipa):
    assert names(hear(spaced(vowel(ipa, pitch=50, seconds=0.8)))) == [ipa]


def test_a_high_pitch_alone_makes_no_child():
    assert [record.voice for record in hear(spaced(vowel("e", pitch=300), vowel("a", pitch=300)))] == [
        "adult"
    ] * 2


def test_a_vowel_has_its_times():
    (record,) = hear(spaced(vowel("o", seconds=0.6)))
    assert (record.start, record.end) == pytest.approx((0.25, 0.85), abs=0.03)


@pytest.mark.parametrize("pair", ["ai", "ia", "ou", "ue", "ei", "oa"])
@pytest.mark.parametrize("seconds", [0.3, 0.8])
def test_two_vowels_joined_without_a_pause_are_two(pair, seconds):
    first, second = (vowel(ipa, seconds=seconds + 0.1)[800:-800] for ipa in pair)
    records = hear(spaced(np.concatenate([first, second])))
    assert names(records) == list(pair)
    assert records[1].start == pytest.approx(0.25 + seconds, abs=0.06)


@pytest.mark.parametrize("ipa", ["eɪ", "oʊ", "aɪ", "aʊ", "ɔɪ"])
@pytest.mark.parametrize("seconds", [0.3, 1.0])
def test_a_diphthong_is_one_vowel(ipa, seconds):
    diphthong = built_in_set("en").find(ipa)
    sound = synthesize_vowel(diphthong.formants, seconds=seconds, glide=diphthong.glide)
    assert names(hear(spaced(sound), "en")) == [ipa]


def test_a_long_vowel_that_fills_its_recording_is_one_good_vowel():
    (record,) = hear(vowel("a", seconds=7)[RATE // 2 : -RATE // 2])
    assert (record.vowel, record.learned) == ("a", True)
    assert record.end - record.start > 5.9


def test_a_telephone_line_at_a_high_rate_keeps_the_vowels():
    line = sosfilt(butter(8, [300, 3400], "bandpass", fs=RATE, output="sos"), spaced(*map(vowel, "aeiou")))
    assert names(hear(soxr.resample(line, RATE, 48000), rate=48000)) == list("aeiou")


def test_gain_and_offset_change_nothing():
    assert names(hear(SPEECH / 16)) == names(hear(SPEECH + 0.3)) == list("aiuai")


@pytest.mark.parametrize(
    "sound",
    [
        pytest.param(np.zeros(RATE), id="silence"),
        pytest.param(np.random.default_rng(0).normal(0, 0.1, 2 * RATE), id="hiss"),
        pytest.param(sum(np.sin(2 * np.pi * 50 * n * TIME) / n for n in range(1, 20)) / 8, id="hum"),
        pytest.param(0.3 * np.sin(2 * np.pi * 300 * TIME), id="tone"),
        pytest.param(0.3 * np.sin(2 * np.pi * (900 * TIME + 200 * TIME**2)), id="whistle"),
        pytest.param(np.sin(2 * np.pi * 420 * TIME) * np.exp(-(TIME % 0.4) / 0.02) / 2, id="knocks"),
    ],
)
def test_noises_get_no_vowel(sound):
    assert names(hear(spaced(sound), "en")) == []


@given(arrays(np.float32, st.integers(0, 2000)))
def test_nothing_but_finite_numbers_reaches_a_record(junk):
    records = hear(np.concatenate([vowel("a", seconds=0.2), junk, vowel("i", seconds=0.2)]), frames=True)
    json.dumps(
        [[as_dict(each), dict(getattr(each, "measurements", {}))] for each in records], allow_nan=False
    )
    assert names(records)[0] == "a"


def test_a_gap_ends_the_vowel_unlearned_and_time_moves_on():
    recognizer, sound = Recognizer(load_model("es"), RATE), vowel("a", seconds=1)
    records = recognizer.process(sound[:8000]) + recognizer.gap(RATE)
    records += recognizer.process(np.concatenate([sound[8000:], spaced(vowel("i"))])) + recognizer.finish()
    assert [(each.vowel, each.flaw, each.learned) for each in records] == [
        ("a", "gap", False),
        ("a", "gap", False),
        ("i", None, True),
    ]
    assert records[2].start == pytest.approx(2.25, abs=0.03)


@pytest.mark.parametrize(("gain", "rate"), [(1, 16_000), (0.3, 16_000), (0.3, 48_000)])
def test_an_overloaded_vowel_teaches_nothing_also_if_it_was_turned_down_later(gain, rate):
    clipped = np.clip(25 * soxr.resample(spaced(vowel("a")), RATE, rate), -1, 1)
    record = main_vowel(hear(gain * clipped, rate=rate))
    assert (record.flaw, record.learned) == ("overloaded", False)


def test_each_given_interval_gets_one_record():
    records = hear(np.concatenate([PAUSE, vowel("u")]), intervals=[(0, 0.1), (0.3, 0.7), (5, 6)])
    assert [(each.start, each.vowel) for each in records] == [(0, None), (0.3, "u"), (5, None)]


def test_two_channels_are_refused():
    with pytest.raises(VowelscopeError, match="one channel"):
        hear(np.zeros((100, 2)))


def test_recorded_words_give_one_vowel_without_their_consonants(corpora):
    # Accuracy on unseen speakers is a benchmark; these speakers were trained on.
    for name, ipa, start, end in [("m01ae", "æ", 0.177, 0.5), ("m02ae", "æ", 0.132, 0.382)]:
        samples, rate = read_audio(corpora / "hillenbrand" / f"{name}.wav")
        (record,) = hear(samples, "en", rate)
        assert record.vowel == ipa
        assert (record.start, record.end) == pytest.approx((start, end), abs=0.04)


def test_an_interval_that_is_mostly_silence_has_the_formants_of_its_sound():
    (record,) = hear(np.concatenate([vowel("a", seconds=0.2), np.zeros(3 * RATE)]), intervals=[(0, 3)])
    assert (record.f1, record.f2) == pytest.approx((700, 1360), rel=0.15)
