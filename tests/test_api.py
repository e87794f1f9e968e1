"""`import vowelscope`."""

import subprocess
import sys
import time
from contextlib import nullcontext

import numpy as np
import pytest
from sounds import RATE, SAID, speech
from support import Running, json_lines, wait_until, write_wav

import vowelscope
from vowelscope.profiles.database import open_database
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.source import Playback


def names(records):
    return [record.vowel for record in records if isinstance(record, vowelscope.VowelRecord)]


def test_every_name_is_there_and_none_is_loaded_before_its_use():
    assert all(getattr(vowelscope, name) for name in vowelscope.__all__)
    assert set(vowelscope.__all__) <= set(dir(vowelscope))
    assert not hasattr(vowelscope, "nothing")
    code = "import sys, vowelscope; print(vowelscope.__version__, 'numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[1] == "False"


@pytest.mark.parametrize("module", ["vowelscope", "vowelscope.cli.main"])
def test_the_program_runs_as_a_module(module):
    printed = subprocess.check_output([sys.executable, "-m", module, "--version"], text=True)
    assert printed == f"vowelscope {vowelscope.__version__}\n"


def test_a_file_gives_what_replay_does(cli, tmp_path):
    path = write_wav(tmp_path / "said.wav", speech())
    replayed = json_lines(cli("replay", path, "--vowels=es", "--format=jsonl", "--speaker-by=folder").stdout)
    assert vowelscope.measure(path, vowels="es") == replayed
    found = [(each.start, each.vowel, each.f1) for each in vowelscope.recognize(path, vowels="es")]
    assert found == [(each["start"], each["vowel"], each["f1"]) for each in replayed]


@pytest.mark.parametrize(
    "form",
    [
        lambda x: x,
        lambda x: x.tolist(),
        lambda x: (x * 32767).astype(np.int16),
        lambda x: (x * 127 + 128.5).astype(np.uint8),
        lambda x: np.c_[0 * x, x],
        lambda x: np.array([x, -x], float),
    ],
    ids=["floats", "a list", "16 bits", "8 bits", "channels last", "channels first"],
)
def test_samples_are_taken_as_libraries_give_them(form):
    records = vowelscope.recognize(form(speech()), rate=RATE, vowels="es")
    assert names(records) == SAID
    assert all(-30 < record.level < 0 for record in records)


def test_no_samples_hold_no_vowel():
    assert vowelscope.recognize([], rate=RATE) == []


@pytest.mark.parametrize(
    ("sound", "options", "cause"),
    [
        ("missing.wav", {}, "No such file"),
        ([0.0], {}, "rate="),
        (["a"], {"rate": RATE}, "array of numbers"),
        (np.zeros((100, 100)), {"rate": RATE}, "64 channels"),
        ([0.0], {"rate": RATE, "channel": 2}, "no channel 2"),
        ([0.0], {"rate": RATE, "vowels": "xx"}, "no vowel set"),
    ],
)
def test_bad_input_gets_one_line(sound, options, cause):
    with pytest.raises(vowelscope.VowelscopeError, match=cause):
        vowelscope.recognize(sound, **options)


def test_a_flaw_of_the_file_is_logged(tmp_path, caplog):
    path = write_wav(tmp_path / "cut.wav", speech())
    path.write_bytes(path.read_bytes()[: 2 * RATE])
    assert names(vowelscope.recognize(path, vowels="es")) == SAID[:1]
    assert "cut off" in caplog.text


def listening(save=lambda records: None, **pace):
    hearing = Hearing(vowelscope.load_model("es"), save=save)
    return vowelscope.Listening(Playback(speech(), RATE, **pace), nullcontext(hearing))


def test_iterating_waits_for_each_vowel_until_the_end():
    with listening() as live:
        assert names(live) == SAID
        assert live.ended


def test_polling_never_waits_and_a_pause_loses_nothing():
    with listening(live=True) as live:
        assert live.poll() == [], "the first vowel hasn't been said yet"
        time.sleep(2)
        records = []
        wait_until(lambda: records.extend(live.poll()) or live.ended)
    assert names(records) == SAID


def test_leaving_a_loop_stops_the_source_only_outside_a_with_block():
    with listening(live=True) as live:
        assert [next(iter(live)).vowel for _ in range(2)] == SAID[:2]
    live = listening(repeat=True)
    for _ in live:
        break
    live.poll()
    assert live.ended


def test_a_failure_reaches_the_caller():
    def fail(records):
        raise vowelscope.VowelscopeError("The disk is full.")

    with listening(fail) as live, pytest.raises(vowelscope.VowelscopeError, match="disk"):
        wait_until(live.poll)


def test_a_program_that_never_closes_the_microphone_ends_and_keeps_what_it_learned(
    virtual_microphone, tmp_path
):
    code = """if True:
        import time, vowelscope
        live, heard = vowelscope.listen(vowels="es", profile="Ana"), []
        print("listening")
        while len(heard) < 3:
            heard += live.poll()
            time.sleep(0.02)
        print(*(each.vowel for each in heard), sum(each.learned for each in heard))
    """
    program = Running([sys.executable, "-u", "-c", code], env=virtual_microphone.env)
    try:
        program.wait_for("listening")
        virtual_microphone.play(write_wav(tmp_path / "said.wav", speech()))
        assert program.wait() == 0
    finally:
        program.close()
    *said, learned = program.out[-1].split()
    with open_database() as db:
        assert db.execute("SELECT count(*) FROM observations").fetchone()[0] == int(learned) > 0
    assert said == SAID


@pytest.mark.parametrize("form", [np.ndarray.tolist, np.int32, lambda each: np.int32(each) << 16])
def test_16_bit_samples_are_heard_in_any_integer_form(form):
    samples = np.int16(32767 * speech())
    heard = vowelscope.recognize(form(samples), rate=16_000, vowels="es")
    assert heard == vowelscope.recognize(samples, rate=16_000, vowels="es") != []


def test_samples_that_are_all_nan_are_refused():
    with pytest.raises(vowelscope.VowelscopeError, match="NaN"):
        vowelscope.recognize(np.full(16_000, np.nan), rate=16_000)
