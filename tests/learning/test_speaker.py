from dataclasses import replace

import numpy as np
import pytest
from voices import hear, names, spaced, vowel

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.measurements import as_vector
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import MEMORY, Speaker
from vowelscope.realtime.models import load_model


def observed(ipa, sound=None, taught=False):
    (record,) = hear(spaced(vowel(ipa) if sound is None else sound), adapt=False)
    return Observation(ipa, record.measurements, taught)


def state(speaker):
    own = speaker.adaptation()
    return own.means.tolist(), len(own.matcher.labels) if own.matcher else 0


def test_an_accepted_vowel_reaches_both_learners_but_not_the_model():
    model = load_model("es")
    speaker, before = Speaker(model), state(Speaker(model))
    assert hear(spaced(vowel("a")), speaker)[0].learned
    (old_means, old_count), (means, count) = before, state(speaker)
    assert means != old_means
    assert count == old_count + 1
    assert state(Speaker(model)) == before


def test_a_frozen_speaker_stays_as_it_was():
    speaker = Speaker(load_model("es"))
    assert not hear(spaced(vowel("a")), speaker, adapt=False)[0].learned
    assert state(speaker) == state(Speaker(load_model("es")))


def test_the_observations_restore_the_speaker():
    speaker = Speaker(load_model("es"))
    records = hear(spaced(*map(vowel, "aeiouai")), speaker)
    again = Speaker(
        speaker.model, [Observation(each.vowel, each.measurements) for each in records if each.learned]
    )
    assert state(again) == state(speaker)


def test_drilling_one_vowel_stays_bounded_and_consistent_and_spares_the_others():
    speaker, takes = Speaker(load_model("es")), [observed("e", vowel("e", seed=n)) for n in range(7)]
    for index in range(300):
        speaker.learn(takes[index % 7])
    matcher = speaker.adaptation().matcher
    assert len(matcher.labels) == MEMORY
    nearest = type(matcher).from_state(matcher.state(), rule="nearest")
    assert (nearest.predict(matcher.vectors) == matcher.labels).all()
    assert names(hear(spaced(*map(vowel, "aiou")), speaker, adapt=False)) == list("aiou")


def test_a_few_vowels_move_those_not_yet_heard():
    def fronted(ipa):
        return synthesize_vowel(load_model("es").vowel_set.find(ipa).formants * np.array([1, 1.15, 1]))

    model, unheard = load_model("es"), as_vector(observed("e", fronted("e")).measurements)
    speaker = Speaker(model, [observed(ipa, fronted(ipa)) for ipa in "aou"])
    assert speaker.zones()["e"][0][1] / speaker.zones()["e"][0][0] != pytest.approx(
        Speaker(model).zones()["e"][0][1] / Speaker(model).zones()["e"][0][0]
    )
    own, anyones = (
        each.adaptation("adult").means[model.labels.index("e")] for each in (speaker, Speaker(model))
    )
    assert np.linalg.norm(own - anyones) > 0.2
    assert model.labels[speaker.decide(unheard).label] == "e"


def test_another_voice_teaches_a_known_speaker_nothing():
    speaker = Speaker(load_model("es"), map(observed, "aiu"))
    (record,) = hear(spaced(vowel("a", size=1.4, pitch=280)), speaker)
    assert (record.vowel, record.learned) == ("a", False)
    assert [record] == hear(spaced(vowel("a", size=1.4, pitch=280)), adapt=False)


def test_observations_from_another_front_end_still_teach():
    model = load_model("es")
    taught = [observed("e", vowel("i", seed=n), taught=True) for n in range(3)]
    foreign = [
        Observation(
            "e",
            {"formants": each["formants"], "place": each["place"], "timbre 0": [9.0] * 18, "new": [1]},
            True,
        )
        for each in (observation.measurements for observation in taught)
    ]
    start, own, other = (Speaker(model, some).zones()["e"][0] for some in ([], taught, foreign))
    assert np.abs(np.log(other / own)).max() < 0.4 * np.abs(np.log(start / own)).max()


def test_a_profile_belongs_to_whoever_mostly_speaks():
    speaker = Speaker(load_model("es"))
    man = hear(spaced(*map(vowel, "aiu")), speaker)
    girl = hear(
        spaced(*(vowel(ipa, size=1.35, pitch=260, seed=n) for n in range(4) for ipa in "aeiou")), speaker
    )
    assert all(each.learned for each in man)
    assert not any(each.learned for each in girl[:5])
    assert sum(each.learned for each in girl[10:]) >= 8
    journal = [Observation(each.vowel, each.measurements) for each in man + girl if each.learned]
    for hers in (speaker, Speaker(speaker.model, journal)):
        assert not hers.learn(observed("a"))
        assert hers.learn(observed("a", vowel("a", size=1.35, pitch=260)))


@pytest.mark.parametrize("weight", ["gaussian_weight", "matcher_weight"])
def test_each_trained_learner_names_vowels_without_the_other(weight):
    model = load_model("es")
    alone = replace(
        model, settings=replace(model.settings, **{"gaussian_weight": 0, "matcher_weight": 0, weight: 1})
    )
    assert names(hear(spaced(*map(vowel, "aeiu")), alone, adapt=False)) == list("aeiu")
