import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from support import write_wav
from synthetic_takes import sound_of, write_manifest
from voices import hear

from vowelscope.learning.vowel_set import built_in_set
from vowelscope.profiles.database import open_database
from vowelscope.profiles.people import list_profiles
from vowelscope.profiles.run import use_profile
from vowelscope.profiles.takes import PATIENCE_SECONDS, fault_of, hear_takes
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer, main_vowel
from vowelscope.realtime.source import Block, Gap

SPANISH = built_in_set("es")
PAUSE = np.zeros(8000)


def heard(listener, samples):
    return main_vowel(hear(samples, listener, adapt=False))


def takes_in(*events):
    events = [each if isinstance(each, Gap) else Block(each) for each in events]
    source = SimpleNamespace(rate=16_000, events=lambda: events)
    return list(hear_takes(source, Recognizer(load_model("es"), 16_000, adapt=False, frames=True)))


def taught():
    with open_database() as db:
        return [row[0] for row in db.execute("SELECT vowel FROM observations WHERE taught ORDER BY id")]


def test_each_kind_of_bad_take_is_named():
    model, a = load_model("es"), SPANISH.find("a")
    good = heard(model, sound_of("a"))
    assert fault_of(good, a) is None
    assert fault_of(heard(model, PAUSE), a) == "no vowel was heard"
    assert fault_of(replace(good, end=good.start + 0.05), a) == "too short"
    assert "too loud" in fault_of(heard(model, np.clip(8 * sound_of("a"), -1, 1)), a)
    assert "lost" in fault_of(takes_in(sound_of("a")[:7000], Gap(1600), PAUSE)[0], a)
    assert fault_of(heard(model, sound_of("i")), a) == "too far from a"
    assert fault_of(heard(model, sound_of("i")), a, lenient=True) is None


def test_an_utterance_answers_one_prompt_and_silence_runs_out_of_patience():
    in_two_parts = np.concatenate([sound_of("a", seconds=0.6)[:-2400], sound_of("i", seconds=0.2)[2400:]])
    silence = np.zeros(round(16_000 * PATIENCE_SECONDS))
    takes = takes_in(in_two_parts, PAUSE, sound_of("i"), PAUSE, silence)
    assert [take and take.vowel for take in takes] == ["a", "i", None]


def test_calibration_mends_a_model_that_is_wrong_by_a_whole_vowel(cli, tmp_path):
    """This speaker's e sounds like others' i, their a like e, their o like a, and their u like o."""
    sounds_like = {"i": (250, 2700, 3400), "e": "i", "a": "e", "o": "a", "u": "o"}
    rows = [(label, sound_of(like, seed=n), "", "") for label, like in sounds_like.items() for n in range(3)]
    manifest = write_manifest(tmp_path, rows)
    assert cli("calibrate", "--profile", "Ann", "--vowels", "es", "--from", manifest).returncode == 0

    def right(listener):
        takes = [
            (label, heard(listener, sound_of(sounds_like[label], seed=n)))
            for label in "eaou"
            for n in range(3, 8)
        ]
        return sum(take is not None and take.vowel == label for label, take in takes)

    with use_profile("Ann", command="listen", adapt=False) as run:
        assert right(run.model) == 0
        assert right(run.speaker) == 20


def test_bad_takes_in_files_are_named_and_left_out(cli, tmp_path):
    said = [("i", sound_of("i")), ("a", PAUSE), ("a", sound_of("i"))]
    manifest = write_manifest(tmp_path, [(label, sound, "", "") for label, sound in said])
    lines = cli("calibrate", "--profile", "Ann", "--vowels", "es", "--from", manifest).stdout.splitlines()
    assert lines[1].endswith("line 3: no vowel was heard. Left out.")
    assert lines[2].endswith("too far from a. Left out.")
    assert taught() == ["i"]


def test_takes_of_several_speakers_need_a_choice(cli, tmp_path):
    manifest = write_manifest(tmp_path, [("a", sound_of("a"), "al", ""), ("i", sound_of("i"), "bo", "")])
    command = ("calibrate", "--profile", "Bo", "--vowels", "es", "--from", manifest)
    assert "choose a --speaker" in cli(*command).stderr
    with open_database() as db:
        assert list_profiles(db) == []
    assert cli(*command, "--speaker", "BO").returncode == 0
    assert taught() == ["i"]


def test_at_the_microphone_a_bad_take_is_asked_for_again(start_cli, virtual_microphone, tmp_path):
    running = start_cli(
        "calibrate", "--profile", "Ann", "--vowels", "es", "--takes", 1, env=virtual_microphone.env
    )
    answered = 0
    for prompted, said in zip("iieaou", "aieaou", strict=True):
        # A loaded machine may lose sound, and then the same vowel is rightly asked for once more.
        while True:
            answered += 1
            assert running.wait_for("Say ", answered).startswith(f"Say {prompted} as in")
            virtual_microphone.play(write_wav(tmp_path / "take.wav", sound_of(said)))
            verdict = running.wait_for("  ", answered)
            if not re.search("lost|no vowel", verdict):
                break
        assert verdict.endswith(f"learned as {said}." if said == prompted else "too far from i. Once more.")
    assert running.wait() == 0
    assert taught() == list("ieaou")
