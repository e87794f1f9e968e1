"""Which stretches count as speech, on made-up frames."""

from pathlib import Path

import numpy as np
import pytest

from vowelscope.features.frames import COLUMNS, LEVEL, PERIODICITY
from vowelscope.features.network import PITCH, SPEECH, VOWEL
from vowelscope.realtime.front_end import evidence_for
from vowelscope.realtime.models import load_model
from vowelscope.realtime.speech_gate import SpeechGate

# A stored set's numbers stay as they are when the built-in gate is fitted anew.
EVIDENCE = evidence_for(load_model(Path(__file__).parents[1] / "stored" / "trained-format-2.npz").analysis)


def frames(count, odds, level, waver=0.002):
    rows = np.zeros((count, COLUMNS))
    rows[:, [SPEECH, VOWEL, LEVEL, PITCH, PERIODICITY]] = odds, odds, level, np.log(200), 0.8
    rows[::2, PITCH] += waver
    return rows


@pytest.mark.parametrize(
    "other",
    [frames(30, odds=-1, level=-45), frames(3, odds=-5, level=10)],
    ids=["a long echo", "a loud bump"],
)
def test_a_clear_vowel_is_not_outvoted(other):
    assert EVIDENCE.of(np.concatenate([frames(20, odds=4, level=-20), other])) > EVIDENCE.alone


def test_a_dead_steady_pitch_needs_more_evidence():
    instrument, voice = (EVIDENCE.of(frames(40, odds=2, level=-20, waver=each)) for each in (0.0001, 0.001))
    assert instrument < EVIDENCE.alone < voice


def test_a_loud_bark_is_not_saved_by_its_echo():
    rows = np.concatenate([frames(15, odds=0, level=-20), frames(25, odds=5, level=-45)])
    assert EVIDENCE.of(rows) < EVIDENCE.alone


def test_a_weak_scrap_is_a_release_after_a_long_vowel_and_a_vowel_after_a_short_one():
    weak = (EVIDENCE.after_speech + EVIDENCE.alone) / 2
    for count, kind in [(90, "nothing"), (20, "speech")]:
        gate = SpeechGate(EVIDENCE)
        assert gate.judge(0, count, 6) == "speech"
        assert gate.judge(count + 25, 12, weak) == kind
    assert SpeechGate(EVIDENCE).judge(0, 12, weak) == "doubtful"
