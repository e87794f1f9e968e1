"""Each rule of the scorer alone, on made-up measurements for which the model's chances are given."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from children import is_in
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.learning.measurements import LENGTH, SIZE, Measured, course
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.models import load_model
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import Utterance
from vowelscope.trainer.drawing import chart
from vowelscope.trainer.scoring import TOLERANCE_RANGE, Scorer
from vowelscope.trainer.syllables import word_vowel
from vowelscope.trainer.vowel_map import VowelMap

LABELS = load_model("en").labels
MAP = VowelMap(load_model("en"))
COURSES, HOMES = (dict(zip(LABELS, each, strict=True)) for each in (MAP.courses, MAP.homes))
STEADY = [vowel.ipa for vowel in load_model("en").vowel_set.vowels if not vowel.glide]
QUICK, CAREFUL = 0.15, 0.5


@pytest.fixture(autouse=True)
def given_chances(monkeypatch):
    """The chances ride in the timbre."""

    def decide(self, vector):
        return SimpleNamespace(probabilities=course(vector, "timbre")[0, : len(LABELS)])

    monkeypatch.setattr(Speaker, "decide", decide)


def said(at, chances=None, seconds=CAREFUL, offset=(0, 0), size=1.0, still=False, **fields):
    """A vowel at a target's place. By default the model is sure that it is that one."""
    model, chances = load_model("en"), chances or {at: 1.0}
    vector, points = model.means[0].copy(), COURSES[at]
    course(vector, "peaks")[:, :2] = (points[:1] if still else points) + offset + np.log(size)
    course(vector, "timbre")[0, : len(LABELS)] = [chances.get(label, 0) for label in LABELS]
    vector[[SIZE, LENGTH]] = np.log([size, seconds])
    measured = Measured(vector, model.fingerprint)
    record = VowelRecord(0, seconds, at, 1, "child", 250, 1, 1, 1, size, -20, True, False, None, measured, 5)
    return replace(record, **fields)


def mixed(one, other, share, **options):
    """A vowel this share of the way from one to the other, in its formants and in the model's ear."""
    odds = np.array([1 - share, share]) ** 2
    chances = dict(zip((one, other), odds / odds.sum(), strict=True))
    return said(one, chances, offset=share * (HOMES[other] - HOMES[one]), **options)


def frame(at, chances=None, level=-20):
    f1, f2 = np.exp(HOMES[at])
    chances = chances and {label: chances.get(label, 0) for label in LABELS}
    return FrameRecord(0.1, 0, level, True, 250, f1, f2, 2500, 1.0, None, None, None, chances)


@cache
def scorer(**options):
    return Scorer(load_model("en"), **options)


def hits(record, target, rivals=(), **options):
    return scorer(**options).score(record, target, rivals).hit


@pytest.mark.parametrize("target", LABELS)
def test_a_sure_vowel_at_its_place_hits_its_target_alone(target):
    assert [label for label in LABELS if hits(said(target), label)] == [target]


@given(st.permutations(STEADY), st.floats(0, 0.9), st.floats(0.01, 0.1))
def test_a_sound_that_moves_toward_a_vowel_moves_pip_toward_it_by_as_much(labels, share, step):
    start, target, other = labels[:3]
    sounds = [mixed(start, target, each, seconds=QUICK) for each in (share, share + step)]
    here, nearer = (scorer().score(each, target) for each in sounds)
    assert here.spot == scorer(tolerance=0.6).score(sounds[0], other).spot
    before, after = (np.linalg.norm(np.log(each.spot) - HOMES[target]) for each in (here, nearer))
    assert before - after == pytest.approx(step * np.linalg.norm(HOMES[start] - HOMES[target]), abs=2e-3)


@pytest.mark.parametrize(("target", "central"), [("i", "ɛ"), ("ɑ", "ʌ"), ("u", "ʌ")])
def test_a_centralised_vowel_misses(target, central):
    assert hits(mixed(target, central, 0.15), target)
    assert not hits(mixed(target, central, 0.85), target)


def test_the_measured_formants_move_pip_whatever_the_name():
    spots = [scorer().score(said("i", offset=(shift, 0)), "i").spot[0] for shift in (-0.2, 0, 0.2)]
    assert spots[0] < spots[1] < spots[2]


def test_a_sound_between_two_vowels_is_no_hit_for_a_third_that_lies_there():
    verdict = scorer().score(mixed("i", "ɛ", 0.5), "ɪ")
    assert (verdict.in_zone, verdict.hit, verdict.nearest in "iɛ") == (True, False, True)


@pytest.mark.parametrize("target", ["aɪ", "aʊ", "ɔɪ", "eɪ", "oʊ"])
def test_an_unhurried_diphthong_must_glide(target):
    verdict = scorer().score(said(target, still=True), target)
    assert (verdict.hit, verdict.in_zone, verdict.advice) == (False, True, "glide")
    assert hits(said(target, still=True, seconds=QUICK), target)
    assert not hits(said(target, {"ʌ": 1}, QUICK, still=True), target)


def test_a_diphthong_for_a_steady_vowel_is_told_to_keep_steady():
    verdict = scorer().score(said("eɪ"), "ɪ")
    assert (verdict.in_zone, verdict.advice, verdict.remarks) == (True, "steady", ("unsteady",))


@pytest.mark.parametrize(
    ("vowel", "target", "advice", "remarks"),
    [
        ("ɑ", "u", "round", ("lips",)),
        ("ɛ", "oʊ", "round", ("lips",)),
        ("u", "i", "spread", ("lips",)),
        ("ʊ", "ɝ", "r", ("r",)),
        ("u", "ɑ", "open", ()),
        ("ɔ", "u", "close", ()),
    ],
)
def test_the_lips_and_the_r_are_advised_before_the_tongue(vowel, target, advice, remarks):
    verdict = scorer().score(said(vowel), target)
    assert (verdict.advice, verdict.remarks) == (advice, remarks)


@pytest.mark.parametrize("vowel", ["i", "ɛ", "u"])
def test_a_miss_is_confused_with_the_vowel_that_was_said(vowel):
    assert scorer().score(said(vowel), "æ").nearest == vowel


def test_the_voices_size_is_divided_out_as_far_as_the_age_allows():
    assert hits(said("ɑ", size=1.4), "ɑ", age=6)
    placed = [
        scorer(age=age).score(said("ɑ", size=size), "ɑ").f1 for age, size in [(6, 1.4), (6, 1), (30, 1.4)]
    ]
    assert placed[1] < 0.9 * placed[0] < 0.81 * placed[2]
    assert placed[0] == pytest.approx(np.exp(HOMES["ɑ"][0]), abs=0.1)
    assert scorer().score(said("ɑ", size=3), "ɑ").f1 > 1.5 * placed[0]
    assert scorer().score(said("ɑ"), "ɑ").f1 == placed[0]


@pytest.mark.parametrize(
    ("flaw", "advice"),
    [
        ({"is_speech": False}, "again"),
        ({"speech_evidence": -0.2}, "again"),
        ({"end": 0.06}, "again"),
        ({"flaw": "gap"}, "again"),
        ({"flaw": "overloaded"}, "softer"),
    ],
)
def test_what_cant_be_judged_is_not_heard(flaw, advice):
    verdict = scorer().score(said("i", **flaw), "i")
    assert (verdict.heard, verdict.hit, verdict.advice) == (False, False, advice)


@given(st.permutations(STEADY), st.integers(1, 3), st.floats(0, 1), st.floats(*TOLERANCE_RANGE))
def test_all_on_the_way_from_each_model_to_the_target_hits_and_no_other_target_moves(
    labels, count, share, tolerance
):
    target, models = labels[0], labels[1 : 1 + count]
    own = Scorer(load_model("en"), None, tolerance, {target: [said(each).measurements for each in models]})
    assert all(own.score(mixed(model, target, share), target).hit for model in models)
    zones, plain = chart(own)["zones"], chart(scorer(tolerance=tolerance))["zones"]
    assert [label for label in LABELS if zones[label] != plain[label]] == [target]


def test_a_model_that_sounds_like_the_rival_wins_only_one_side_of_a_contrast():
    twin = Scorer(load_model("en"), models={"æ": [said("ɛ").measurements]})
    assert twin.score(said("ɛ"), "æ").hit
    assert twin.score(said("ɛ"), "ɛ").hit
    assert sum(twin.score(said("ɛ"), each, "ɛæ").hit for each in "ɛæ") <= 1


def test_with_head_as_the_model_of_heed_hid_hits_and_hod_does_not():
    own = Scorer(load_model("en"), models={"i": [said("ɛ").measurements]})
    assert [label for label in ("i", "ɪ", "ɛ", "ɑ", "u") if own.score(said(label), "i").hit] == [
        "i",
        "ɪ",
        "ɛ",
    ]
    assert own.score(said("ɛ"), "ɛ").hit
    assert sum(own.score(said("ɪ"), each, "iɪ").hit for each in "iɪ") == 1


def test_like_models_are_condensed_and_another_vowels_model_bounds_them():
    alike = [said("ʌ", offset=(shift / 50, 0)).measurements for shift in range(8)]
    alone = Scorer(load_model("en"), models={"i": alike})
    assert len(chart(alone)["zones"]["i"]) <= 3
    between = mixed("ʌ", "ɔ", 0.6)
    beside = Scorer(load_model("en"), models={"i": alike, "u": [between.measurements]})
    assert (alone.score(between, "i").hit, beside.score(between, "i").hit) == (True, False)


def test_the_live_place_is_that_of_the_latest_frames():
    def follow(frames, target):
        return scorer().verdict(MAP.going_on(frames), target)

    right, wrong = frame("i", {"i": 0.3}), frame("ɛ", {"ɛ": 0.3})
    assert follow([right] * 19 + [wrong], "i").hit
    assert not follow([wrong] * 9 + [right], "i").hit
    assert MAP.going_on([right, frame("i")]) is None
    assert follow([frame("ɑ", {"ɑ": 1})], "aɪ").advice == "glide"
    assert not follow([frame("u", {"u": 1})], "aɪ").hit


@pytest.mark.parametrize(
    ("times", "chosen"),
    [
        ([(0, 0.09), (0.2, 0.4), (0.5, 0.8)], 1),
        ([(0, 0.11), (0.11, 0.3)], 1),
        ([(0, 0.11), (0.2, 0.4)], 0),
        ([(0, 0.2), (0.2, 0.5)], 0),
    ],
)
def test_a_words_vowel_is_its_first_that_is_no_scrap_or_glide(times, chosen):
    vowels = [said("i", start=start, end=end) for start, end in times]
    assert word_vowel(vowels, syllables=2) is vowels[chosen]


def test_a_vowel_beside_a_far_louder_burst_is_a_sneeze(play):
    judge = play("explore").judge

    def obstacle(level, time):
        return judge.obstacle(Utterance(0, 1, [said("i")], [replace(frame("i", level=level), time=time)]))

    assert (obstacle(-15, 0.7), obstacle(0, 0.7)) == (None, "unheard")
    assert obstacle(0, 0.05) is None  # A vowel may fade from a loud start.


@pytest.mark.parametrize(
    ("age", "f0", "size", "obstacle"),
    [
        (6, 120, 1.05, "demonstration"),
        (6, 180, 0.98, "demonstration"),
        (6, 140, 1.3, None),
        (6, 250, 1.05, None),
        (14, 120, 1.0, None),
        (None, 120, 1.0, None),
    ],
)
def test_a_mans_voice_is_known_by_pitch_and_size_together(play, age, f0, size, obstacle):
    judge = play("explore", age=age).judge
    assert judge.obstacle(Utterance(0, 1, [said("i", size=size, f0=f0)])) == obstacle


@given(
    labels=st.permutations(LABELS),
    chance=st.floats(0, 1),
    offset=st.tuples(st.floats(-0.3, 0.3), st.floats(-0.3, 0.3)),
    seconds=st.floats(0.1, 1),
    tolerance=st.floats(*TOLERANCE_RANGE),
)
def test_the_drawn_zone_is_the_one_that_decides(labels, chance, offset, seconds, tolerance):
    choices, judge = labels[:2], scorer(tolerance=tolerance)
    record = said(choices[0], dict(zip(choices, (chance, 1 - chance), strict=True)), seconds, offset)
    verdicts = [judge.score(record, each, choices) for each in choices]
    assert sum(each.hit for each in verdicts) <= 1
    for verdict in verdicts:
        zone = chart(judge, tuple(choices))["zones"][verdict.target]
        assert is_in(zone, verdict.spot, -1e-3) <= verdict.in_zone <= is_in(zone, verdict.spot, 1e-3)
        assert verdict.in_zone >= verdict.hit == (verdict.closeness >= 0.5) == (verdict.advice is None)
        assert verdict.distance <= tolerance + 1e-3 if verdict.hit else verdict.distance >= tolerance - 1e-3


def test_a_sound_that_two_choices_would_take_goes_to_the_nearer():
    between = mixed("i", "ɪ", 0.4)
    assert hits(between, "ɪ")
    assert (hits(between, "i", "iɪ"), hits(between, "ɪ", "iɪ")) == (True, False)


def test_a_miss_by_a_hair_is_less_than_half_close():
    record = said("i", offset=(-1.6, 0))
    distance = scorer().score(record, "i").distance
    verdicts = [scorer(tolerance=distance + hair).score(record, "i") for hair in (6e-4, -6e-4)]
    assert [(each.hit, each.closeness >= 0.5) for each in verdicts] == [(True, True), (False, False)]


def test_a_following_consonant_may_pull_at_the_end():
    record = said("i")
    course(record.measurements.vector, "peaks")[-1, :2] = HOMES["ʌ"]
    assert scorer().score(record, "i").spot == scorer().score(said("i"), "i").spot
