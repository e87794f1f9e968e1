"""Each rule of the scorer alone, on made-up measurements for which the model's chances are given."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.learning.measurements import LENGTH, SIZE, Measured, course
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.models import load_model
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import Utterance
from vowelscope.trainer.scoring import TOLERANCE_RANGE, Scorer
from vowelscope.trainer.syllables import word_vowel
from vowelscope.trainer.targets import targets_of

LABELS = load_model("en").labels
TARGETS = targets_of(load_model("en"))
CENTRE = np.mean([each.place for each in TARGETS.values() if not each.must_glide], axis=0)
QUICK, CAREFUL = 0.15, 0.5


@pytest.fixture(autouse=True)
def given_chances(monkeypatch):
    """The chances ride in the timbre."""

    def decide(self, vector):
        return SimpleNamespace(chances=course(vector, "timbre")[0, : len(LABELS)])

    monkeypatch.setattr(Speaker, "decide", decide)


def said(at, chances=None, seconds=CAREFUL, offset=(0, 0), size=1.0, still=False, **fields):
    """A vowel at a target's place. By default the model is sure that it is that one."""
    model, chances = load_model("en"), chances or {at: 1.0}
    vector, points = model.means[0].copy(), TARGETS[at].points
    course(vector, "peaks")[:, :2] = (points[:1] if still else points) + offset + 1.05 * np.log(size)
    course(vector, "timbre")[0, : len(LABELS)] = [chances.get(label, 0) for label in LABELS]
    vector[[SIZE, LENGTH]] = np.log([size, seconds])
    measured = Measured(vector, model.fingerprint)
    record = VowelRecord(0, seconds, at, 1, "child", 250, 1, 1, 1, size, -20, True, False, None, measured, 5)
    return replace(record, **fields)


def frame(at, chances=None):
    f1, f2 = np.exp(at if isinstance(at, np.ndarray) else TARGETS[at].place)
    chances = chances and {label: chances.get(label, 0) for label in LABELS}
    return FrameRecord(0, 0, -20, True, 250, f1, f2, 2500, 1.0, None, None, None, chances)


@cache
def scorer(**options):
    return Scorer(load_model("en"), **options)


def hits(record, target, rivals=(), **options):
    return scorer(**options).score(record, target, rivals).hit


@pytest.mark.parametrize("target", LABELS)
def test_a_sure_vowel_at_its_place_hits_its_target_alone(target):
    assert [label for label in LABELS if hits(said(target), label)] == [target]


def test_a_careful_vowel_must_sound_more_like_its_target_than_a_quick_one():
    def hit(chance, seconds):
        return hits(said("i", {"i": chance, "ɪ": 1 - chance}, seconds), "i")

    assert (hit(0.5, CAREFUL), hit(0.2, CAREFUL)) == (True, False)
    assert (hit(0.2, QUICK), hit(0.02, QUICK)) == (True, False)


@pytest.mark.parametrize("target", "iɑu")
def test_a_careful_vowel_mustnt_be_centralised_whatever_its_name(target):
    inward = CENTRE - TARGETS[target].place
    assert not hits(said(target, offset=0.6 * inward), target)
    assert hits(said(target, offset=0.6 * inward, seconds=QUICK), target)
    assert hits(said(target, offset=0.15 * inward), target)
    assert hits(said(target, offset=-0.6 * inward), target)


def test_a_vowel_near_the_centre_has_room_too():
    assert hits(said("ɝ", offset=0.9 * (CENTRE - TARGETS["ɝ"].place)), "ɝ")


def test_formants_far_from_the_target_miss_whatever_their_name():
    assert hits(said("i", offset=(-0.7, 0), seconds=QUICK), "i")
    assert not hits(said("i", offset=(-0.7, 0)), "i")
    assert not hits(said("i", offset=(-1.6, 0), seconds=QUICK), "i")


@pytest.mark.parametrize("target", ["aɪ", "aʊ", "ɔɪ"])
def test_a_wide_diphthong_must_glide(target):
    verdict = scorer().score(said(target, still=True), target)
    assert (verdict.hit, verdict.advice) == (False, "glide")
    assert scorer().score(said(target, offset=(0.5, 0), still=True), target).advice == "close"


@pytest.mark.parametrize("target", ["eɪ", "oʊ"])
def test_a_narrow_diphthong_must_glide_unless_it_is_hurried(target):
    for seconds in (0.3, CAREFUL):
        verdict = scorer().score(said(target, still=True, seconds=seconds), target)
        assert (verdict.hit, verdict.advice) == (False, "glide")
    assert hits(said(target, still=True, seconds=QUICK), target)
    assert not hits(said("aɪ", still=True, seconds=QUICK), "aɪ")


def test_no_sound_is_both_of_two_twins():
    between = said("ɛ", {"ɛ": 0.55, "æ": 0.45})
    assert (hits(between, "ɛ"), hits(between, "æ")) == (True, False)
    merged = said("ɑ", {"ɑ": 0.5, "ɔ": 0.5})
    assert hits(merged, "ɑ")
    assert hits(merged, "ɔ")


def test_the_voices_size_is_divided_out_as_far_as_the_age_allows():
    assert hits(said("ɑ", size=1.4), "ɑ", age=6)
    placed = [
        scorer(age=age).score(said("ɑ", size=size), "ɑ").f1 for age, size in [(6, 1.4), (6, 1), (30, 1.4)]
    ]
    assert placed[1] < 0.9 * placed[0] < 0.81 * placed[2]
    assert placed[0] == pytest.approx(np.exp(TARGETS["ɑ"].place[0]), abs=0.1)
    assert scorer().score(said("ɑ", size=3), "ɑ").f1 > 1.5 * placed[0]
    assert scorer(age=6).for_any_voice().score(said("ɑ"), "ɑ").f1 == placed[0]


@pytest.mark.parametrize(
    ("flaw", "advice"),
    [
        ({"is_speech": False}, "again"),
        ({"speech_evidence": -0.2}, "again"),
        ({"end": 0.06}, "again"),
        ({"flaw": "overloaded"}, "softer"),
    ],
)
def test_what_cant_be_judged_is_not_heard(flaw, advice):
    verdict = scorer().score(said("i", **flaw), "i")
    assert (verdict.heard, verdict.hit, verdict.advice) == (False, False, advice)


def test_an_own_model_is_a_second_target_that_needs_its_place_and_its_sound():
    own = Scorer(load_model("en"), accepted={"i": said("ʊ").measurements})
    assert own.score(said("ʊ"), "i").hit
    assert own.score(said("i"), "i").hit
    assert not own.score(said("ʊ", offset=(0.3, 0)), "i").hit
    assert not own.score(said("ʊ", {"ɝ": 1}), "i").hit
    twin = Scorer(load_model("en"), accepted={"æ": said("ɛ").measurements})
    assert twin.score(said("ɛ"), "æ").hit
    assert twin.score(said("ɛ"), "ɛ").hit
    assert sum(twin.score(said("ɛ"), each, "ɛæ").hit for each in "ɛæ") <= 1


def test_a_miss_at_the_targets_own_place_is_advised_by_what_it_sounded_like():
    assert scorer().score(said("ɑ", {"ʊ": 1}, offset=(0.02, 0)), "ɑ").advice == "open"


def test_the_live_measure_is_that_of_the_latest_frames():
    right, wrong = frame("i", {"i": 0.3}), frame("i", {"ɪ": 0.3})
    assert scorer().follow([right] * 9 + [wrong], "i").hit
    assert not scorer().follow([wrong] * 9 + [right], "i").hit
    assert scorer().follow([right, frame("i")], "i") is None
    assert scorer().follow([frame(TARGETS["aɪ"].points[0], {"ɑ": 1})], "aɪ").hit
    assert not scorer().follow([frame("u", {"aɪ": 1})], "aɪ").hit


@pytest.mark.parametrize(
    ("times", "chosen"),
    [
        ([(0, 0.09), (0.2, 0.4), (0.5, 0.8)], 1),
        ([(0, 0.11), (0.11, 0.3), (0.4, 0.65)], 1),
        ([(0, 0.11), (0.2, 0.4)], 0),
        ([(0, 0.2), (0.2, 0.5)], 0),
    ],
)
def test_a_words_vowel_is_its_first_that_is_no_scrap_or_glide(times, chosen):
    vowels = [said("i", start=start, end=end) for start, end in times]
    assert word_vowel(vowels) is vowels[chosen]


def test_a_vowel_beside_a_far_louder_burst_is_a_sneeze(play):
    judge = play("explore").judge
    assert [judge.obstacle(Utterance(0, 1, [said("i")], loudest)) for loudest in (-15, 0)] == [
        None,
        "unheard",
    ]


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
def test_one_measure_gives_the_hit_the_ring_and_the_advice(labels, chance, offset, seconds, tolerance):
    choices, judge = labels[:2], scorer(tolerance=tolerance)
    record = said(choices[0], dict(zip(choices, (chance, 1 - chance), strict=True)), seconds, offset)
    verdicts = [judge.score(record, each, choices) for each in choices]
    assert sum(each.hit for each in verdicts) <= 1
    for verdict in verdicts:
        *goal, radius = judge.chart()["targets"][verdict.target]
        in_ring = np.linalg.norm(np.log(verdict.spot) - np.log(goal)) < radius
        assert verdict.hit == in_ring == (verdict.closeness >= 0.5) == (verdict.advice is None)
        assert verdict.distance <= tolerance + 1e-3 if verdict.hit else verdict.distance >= tolerance - 1e-3


def test_a_sound_that_two_choices_would_take_goes_to_the_nearer():
    between = said("i", {"i": 0.6, "ɪ": 0.4}, QUICK)
    assert hits(between, "ɪ")
    assert (hits(between, "i", "iɪ"), hits(between, "ɪ", "iɪ")) == (True, False)


def test_a_miss_by_a_hair_is_less_than_half_close():
    record = said("i", offset=(-0.75 * 0.5, 0))
    distance = scorer().score(record, "i").distance
    verdict = scorer(tolerance=0.7501).score(record, "i"), scorer(tolerance=0.7499).score(record, "i")
    assert (distance, *((each.hit, each.closeness >= 0.5) for each in verdict)) == (0.75, (1, 1), (0, 0))


def test_a_glide_may_pass_through_the_centre():
    assert hits(said("aɪ", offset=CENTRE - TARGETS["aɪ"].place), "aɪ")


def test_a_following_consonant_may_pull_at_the_end():
    record = said("i")
    course(record.measurements.vector, "peaks")[-1, :2] = CENTRE
    assert hits(record, "i")


def test_another_networks_timbre_is_replaced_by_that_of_the_nearest_vowel(monkeypatch):
    model, decided = load_model("en"), []
    sure = SimpleNamespace(chances=np.eye(len(LABELS))[0])
    monkeypatch.setattr(Speaker, "decide", lambda self, vector: decided.append(vector) or sure)
    older = {name: values for name, values in said("ɔ").measurements.items() if "timbre" not in name}
    Scorer(model, accepted={"i": older})
    assert decided[0] == pytest.approx(model.completed(older, LABELS.index("ɔ")))
