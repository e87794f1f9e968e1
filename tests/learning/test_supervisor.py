"""Each gate on learning, closed alone while all the others stay open."""

from dataclasses import replace

import pytest
from voices import hear, spaced, vowel

from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.supervisor import Circumstances, Supervisor
from vowelscope.realtime.models import load_model

GOOD = Circumstances(seconds=0.3, level=-20, reduced=0.01, evidence=5, flawed=False)


@pytest.fixture
def offer():
    """Offers a clear /a/, with some changes to what is known of it, and says whether the model changed."""
    speaker = Speaker(load_model("es"))
    supervisor = Supervisor(speaker)
    (record,) = hear(spaced(vowel("a")), adapt=False)

    def offered(**changes):
        before, decision = speaker.adaptation().means, speaker.decide(record.measurements.vector)
        learned = supervisor.offer(Observation("a", record.measurements), decision, replace(GOOD, **changes))
        assert learned == (speaker.adaptation().means != before).any()
        return learned

    return offered


@pytest.mark.parametrize("fault", [{"seconds": 0.08}, {"reduced": 0.4}, {"evidence": 0.5}, {"flawed": True}])
def test_a_short_reduced_faint_or_flawed_vowel_teaches_nothing(offer, fault):
    assert not offer(**fault)
    assert offer()


def test_a_voice_far_below_the_speakers_teaches_nothing_however_long_it_talks(offer):
    assert offer()
    assert not any(offer(level=-50) for _ in range(30))
    assert offer(level=-32)


def test_a_distant_voice_that_spoke_first_stops_teaching_when_the_speaker_starts(offer):
    assert all(offer(level=-50) for _ in range(10))
    assert offer()
    assert not offer(level=-50)


def test_the_recogniser_tells_the_supervisor_of_level_and_length():
    said = spaced(vowel("a"), vowel("i") / 32, vowel("i"), vowel("i"))
    intervals = [(0.3, 0.7), (1.05, 1.45), (1.8, 2.2), (2.7, 2.78)]
    assert [(each.vowel, each.learned) for each in hear(said, intervals=intervals)] == [
        ("a", True),
        ("i", False),
        ("i", True),
        ("i", False),
    ]


def test_a_sound_unlike_any_of_the_sets_vowels_gets_no_name():
    model, said = load_model("es"), spaced(vowel("a"))
    for setting in ({"farthest": 0.01}, {"least_confidence": 1.01}):
        (record,) = hear(said, replace(model, settings=replace(model.settings, **setting)))
        assert (record.vowel, record.confidence, record.learned, record.is_speech) == (None, 0, False, True)
