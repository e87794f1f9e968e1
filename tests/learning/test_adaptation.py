"""Adaptation on made-up speakers, whose takes are drawn around means that the test chooses."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.learning.measurements import LENGTH, SIZE, SPANS, Measured
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import MEMORY, Speaker
from vowelscope.learning.supervisor import Circumstances, Supervisor
from vowelscope.learning.vowel_set import BUILT_IN
from vowelscope.realtime.models import load_model

MODEL = load_model("es")
MEANS = dict(zip(MODEL.labels, MODEL.means.copy(), strict=True))
for mean in MEANS.values():
    mean[[SIZE, LENGTH]] = 0.05, np.log(0.6)
GOOD = Circumstances(seconds=0.6, level=-20, reduced=0, evidence=5, flawed=False)


def between(one, other, share):
    return (1 - share) * MEANS[one] + share * MEANS[other]


def along(offsets, speaker):
    """The least change of measurements that moves a take by so much in the speaker's space."""
    return offsets @ np.linalg.pinv(speaker.adaptation().space.projection)


def takes(mean, count, seed=0):
    speaker = Speaker(MODEL)
    axes = len(speaker.adaptation().space.shared)
    scatter = along(np.random.default_rng(seed).normal(0, 0.7, (count, axes)), speaker)
    scatter[:, SIZE] = 0
    return mean + scatter


def observed(label, vector, taught=False):
    return Observation(label, Measured(vector, MODEL.fingerprint), taught)


def name(speaker, vector):
    return MODEL.labels[speaker.decide(vector).label]


def offer(speaker, vector):
    """As the recogniser does: under the name that it is given, and only if the guard agrees."""
    return Supervisor(speaker).offer(observed(name(speaker, vector), vector), speaker.decide(vector), GOOD)


def test_a_vowel_that_was_first_learned_under_its_neighbours_name_is_put_right():
    own = MEANS | {"o": between("o", "u", 0.62), "u": between("o", "u", 1.4)}
    speaker, close_o = Speaker(MODEL), takes(own["o"], 30, seed=9)
    assert [name(speaker, each) for each in close_o].count("u") > 20
    speaker.learn(*(observed("u", each) for each in close_o[:5]))
    for seed, mean in enumerate(6 * list(own.values())):
        offer(speaker, takes(mean, 1, seed)[0])
    assert [name(speaker, each) for each in close_o].count("o") >= 27
    assert {name(speaker, each) for each in takes(own["u"], 10)} == {"u"}


def test_taught_takes_keep_their_names_against_any_number_of_others():
    speaker = Speaker(MODEL, [observed("o", each, taught=True) for each in takes(MEANS["u"], 3)])
    speaker.learn(*(observed("u", each) for each in takes(between("o", "u", 2.5), MEMORY, seed=1)))
    assert [name(speaker, each) for each in takes(MEANS["u"], 30, seed=2)].count("o") >= 27


def test_the_subset_holds_two_ways_of_saying_a_vowel_with_another_between_them():
    ways = {"e": [between("i", "e", -0.3), between("e", "a", 1.0)], "a": [between("e", "a", 0.3)]}
    taught = [observed(v, each, True) for v in ways for mean in ways[v] for each in takes(mean, 3)]
    speaker = Speaker(MODEL, taught)
    heard = [(v, each) for v in ways for mean in ways[v] for each in takes(mean, 5, seed=1)]
    assert sum(name(speaker, each) == v for v, each in heard) >= 13
    speaker.adaptation().matcher = None
    assert sum(name(speaker, each) == v for v, each in heard) <= 10


def test_the_zones_extent_is_dynamic_so_no_fixed_one_admits_the_same():
    """λ grows with a take's plain distance, so a class's wide axes reach farther even in SDs (eq. 8)."""
    speaker = Speaker(MODEL)
    deviations, label = np.sqrt(speaker.adaptation().zone_variances[0]), MODEL.labels.index("a")

    def reach(axis):
        steps = np.arange(1, 80) / 4
        offsets = along(np.outer(steps, np.eye(len(deviations))[axis] * deviations), speaker)
        return steps[[speaker.admits(MODEL.means[label] + each, label) for each in offsets]].max()

    assert 1.5 * reach(deviations.argmin()) < reach(deviations.argmax()) < 19


def test_a_take_outside_its_guard_zone_is_named_but_teaches_nothing():
    speaker = Speaker(MODEL)
    stray = between("e", "a", 3)
    assert name(speaker, stray) == "a"
    assert not offer(speaker, stray)
    assert offer(speaker, between("e", "a", 1.1))


def test_a_speakers_subset_keeps_under_7_percent_and_their_memory_is_bounded():
    speaker = Speaker(MODEL)
    for seed, mean in enumerate(3 * MEMORY * list(MEANS.values())):
        offer(speaker, takes(mean, 1, seed)[0])
    matcher = speaker.adaptation().matcher
    assert len(matcher.labels) == pytest.approx(5 * MEMORY, abs=10)
    assert len(matcher.labels) <= 5 * MEMORY
    assert len(matcher.representatives) < 0.07 * len(matcher.labels)


@pytest.mark.parametrize("vowels", BUILT_IN)
def test_a_built_in_sets_subsets_keep_under_7_percent(vowels):
    for expert in load_model(vowels).experts:
        assert len(expert.matcher.representatives) < 0.07 * len(expert.matcher.labels)


@given(st.sampled_from(MODEL.labels), st.floats(-0.3, 0.3))
def test_drilling_one_vowel_spares_the_others(drilled, share):
    neighbour = MODEL.labels[MODEL.labels.index(drilled) - 1]
    repeats = takes(between(drilled, neighbour, share / 2), 7)
    speaker = Speaker(MODEL, [observed(drilled, each) for each in np.tile(repeats, (40, 1))])
    assert [name(speaker, mean) for mean in MEANS.values()] == list(MEANS)


@pytest.mark.parametrize(
    ("voice", "used", "unused"), [("adult", "peaks", "bands"), ("child", "bands", "peaks")]
)
def test_adults_are_heard_by_their_formants_and_children_by_the_bands(voice, used, unused):
    speaker, vector = Speaker(MODEL), between("o", "u", 0.5)
    before = speaker.decide(vector, voice).probabilities
    for feature, matters in [(used, True), (unused, False)]:
        moved = vector.copy()
        moved[SPANS[feature]] = MEANS["u"][SPANS[feature]]
        assert (speaker.decide(moved, voice).probabilities != pytest.approx(before)) == matters
    assert speaker.adaptation(voice).space.projection[SPANS[used]].any()


@pytest.mark.parametrize(("changed", "set_aside"), [("", False), ("a", False), ("ieaou", True)])
def test_earlier_takes_are_set_aside_only_when_several_vowels_change(changed, set_aside):
    speaker = Speaker(MODEL)
    shift = along(np.full(len(speaker.adaptation().space.shared), 3.0), speaker)
    shift[SIZE] = 0
    earlier = [observed(ipa, takes(MEANS[ipa], 1, n)[0]) for n, ipa in enumerate(6 * "ieaou")]
    later = [observed(ipa, takes(MEANS[ipa] + shift, 1, 100 + n)[0]) for n, ipa in enumerate(4 * changed)]
    speaker.learn(*earlier, *later)
    assert (speaker.adaptation().admitted.max() < len(later)) == set_aside
