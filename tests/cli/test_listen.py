"""`listen` and `devices` through PortAudio, with a virtual microphone."""

import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from sounds import RATE, SAID, speech
from support import PROGRAM, Running, json_lines, require, wait_until, write_wav

from research.virtual_microphone import VirtualMicrophone
from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.profiles.database import open_database
from vowelscope.profiles.journal import Journal
from vowelscope.profiles.people import get_profile
from vowelscope.realtime.audio_file import read_audio

VOWEL = '"type": "vowel"'


@pytest.fixture
def said(tmp_path):
    return write_wav(tmp_path / "said.wav", speech())


@pytest.fixture
def listen(start_cli, virtual_microphone):
    def start(*arguments, vowels="es"):
        running = start_cli(
            "listen", "--format=jsonl", "--vowels", vowels, *arguments, env=virtual_microphone.env
        )
        running.wait_for("Listening")
        return running

    return start


def records(running, kind="vowel"):
    return [record for record in json_lines("\n".join(running.out)) if record["type"] == kind]


def names(running):
    return [record["vowel"] for record in records(running)]


def test_recorded_words_are_named_in_order(listen, virtual_microphone, corpora, tmp_path):
    words = {"w01iy": "i", "w01ah": "ɑ", "w01uw": "u", "w01er": "ɝ", "w01ei": "eɪ"}
    pause = np.zeros(RATE // 4)
    parts = [part for word in words for part in (pause, read_audio(corpora / f"hillenbrand/{word}.wav")[0])]
    running = listen(vowels="en")
    virtual_microphone.play(write_wav(tmp_path / "words.wav", np.concatenate([*parts, pause])))
    # They come while it runs, not when it ends.
    running.wait_for(VOWEL, len(words))
    assert running.interrupt() == 0
    assert names(running) == list(words.values())
    assert not any("file" in record for record in records(running))
    assert not any("Traceback" in line for line in running.err)


def test_devices_are_listed_and_opened_at_their_own_rate(cli, virtual_microphone, tmp_path):
    listed = json_lines(cli("devices", "--format=jsonl", env=virtual_microphone.env).stdout)
    device = next(each for each in listed if each["default"])
    for wanted in (device["name"].upper(), device["number"]):
        path = tmp_path / f"{wanted}.wav"
        result = cli(
            "listen", "--device", wanted, "--seconds=0.25", "--record", path, env=virtual_microphone.env
        )
        samples, rate = read_audio(path)
        assert (result.returncode, rate, len(samples)) == (0, device["rate"], device["rate"] / 4)
        assert rate != 16_000


def test_two_channels_that_cancel_are_heard(start_cli, tmp_path):
    require(VirtualMicrophone.available(), "PulseAudio, for a virtual microphone")
    with VirtualMicrophone(channels=2) as microphone:
        running = start_cli("listen", "--format=jsonl", "--vowels=es", env=microphone.env)
        running.wait_for("Listening")
        microphone.play(write_wav(tmp_path / "inverted.wav", np.c_[-speech(), speech()]))
        running.wait_for(VOWEL, 3)
    assert names(running) == SAID


def test_unplugging_is_told_and_listening_goes_on(listen, virtual_microphone, said):
    running = listen("--profile=Ada")
    virtual_microphone.play(said)
    running.wait_for(VOWEL, 3)
    virtual_microphone.unplug()
    running.wait_for("is gone")
    virtual_microphone.plug()
    running.wait_for("is back")
    virtual_microphone.play(said)
    running.wait_for(VOWEL, 6)
    assert running.interrupt() == 0
    assert names(running) == SAID * 2
    assert not any("Expression" in line for line in running.err)
    with open_database() as db:
        saved = [each.vowel for each in Journal(db, get_profile(db, "Ada"), "es", 100).read()]
    assert saved == [record["vowel"] for record in records(running) if record["learned"]] != []


def test_a_device_that_falls_mute_without_an_error_is_noticed(listen, virtual_microphone):
    running = listen("--frames")
    running.wait_for("frame")
    with virtual_microphone.frozen():
        running.wait_for("is gone")
    running.wait_for("is back")
    running.wait_for("frame", len(running.out) + 20)
    assert running.interrupt() == 0


def test_a_stall_is_a_gap_that_ends_the_vowel_unlearned(virtual_microphone, tmp_path):
    held = write_wav(tmp_path / "held.wav", synthesize_vowel((700, 1250, 2500), seconds=15))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "pipesize": 4096}
    command = [*PROGRAM, "listen", "--format=jsonl", "--frames", "--vowels=es"]
    with subprocess.Popen(command, env=virtual_microphone.env, encoding="utf-8", **pipes) as process:
        try:
            virtual_microphone.play(held, wait=False)
            voiced = (line for line in process.stdout if '"vowel": "' in line)
            for _ in range(30):
                next(voiced)
            # Nobody reads its output for longer than its queue lasts.
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(4.5)
            vowel = next(json_lines(line)[0] for line in process.stdout if VOWEL in line)
            next(process.stdout)
            process.send_signal(signal.SIGINT)
            told = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (vowel["flaw"], vowel["learned"]) == ("gap", False)
    assert "Lost" in told


def test_digital_silence_names_its_likely_cause(listen):
    assert "permission" in listen().wait_for("pure silence")


def test_a_recording_survives_a_crash_and_replays_alike(listen, virtual_microphone, said, cli, tmp_path):
    running = listen("--record=take.wav")
    virtual_microphone.play(said)
    running.wait_for(VOWEL, 3)
    running.process.kill()
    running.wait()
    result = cli("replay", "take.wav", "--vowels=es", "--format=jsonl")
    replayed = json_lines(result.stdout)
    assert result.stderr == ""
    assert [record["vowel"] for record in replayed] == SAID
    starts = [record["start"] for record in records(running)]
    assert [record["start"] for record in replayed] == pytest.approx(starts, abs=0.025)


def test_nothing_is_stored_unasked(cli, virtual_microphone, home, tmp_path):
    assert cli("listen", "--seconds=0.2", env=virtual_microphone.env).returncode == 0
    assert not home.exists()
    assert list(tmp_path.iterdir()) == []


def test_a_closed_pipe_ends_it_quietly(virtual_microphone):
    command = [*PROGRAM, "listen", "--frames"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=virtual_microphone.env, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        try:
            wait_until(lambda: process.poll() is not None)
        finally:
            process.kill()
        assert [line for line in process.stderr if b"Listening" not in line and b"silence" not in line] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--device=nothing like it"], "vowelscope devices"),
        (["--record=mine.wav"], "exists already"),
        (["--record=take.mp3"], "ends in .wav"),
        (["--record=nowhere/take.wav"], "no folder"),
        (["--seconds=nan"], "above zero"),
    ],
)
def test_bad_options_get_one_line_and_change_nothing(
    cli, virtual_microphone, tmp_path, home, arguments, cause
):
    (tmp_path / "mine.wav").write_text("precious")
    result = cli("listen", "--profile=Ada", *arguments, env=virtual_microphone.env)
    assert result.returncode == 1
    assert [cause in line for line in result.stderr.splitlines()] == [True]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
    assert not home.exists()


def test_no_input_device_gets_one_line(cli, virtual_microphone):
    require(not list(Path("/dev/snd").glob("pcm*c")), "a machine without a microphone of its own")
    virtual_microphone.unplug()
    for command in ("listen", "devices"):
        result = cli(command, env=virtual_microphone.env)
        assert result.returncode == 1
        assert ["No input device" in line for line in result.stderr.splitlines()] == [True]


def test_without_portaudio_only_the_microphone_fails(said):
    require(sys.platform == "linux", "Linux: elsewhere sounddevice brings its own PortAudio")
    hidden = "import ctypes.util; ctypes.util.find_library = lambda name: None"
    program = [sys.executable, "-c", f"{hidden}; from vowelscope.cli.main import main; main()"]
    listen, demo, replay = (
        subprocess.run([*program, *arguments], capture_output=True, encoding="utf-8", cwd=said.parent)
        for arguments in (["listen"], ["demo"], ["replay", said])
    )
    assert (listen.returncode, demo.returncode, replay.returncode) == (1, 0, 0)
    assert ["libportaudio2" in line for line in listen.stderr.splitlines()] == [True]


def test_the_voice_is_found_on_any_input_or_on_the_chosen_one(start_cli, tmp_path):
    require(VirtualMicrophone.available(), "PulseAudio, for a virtual microphone")
    with VirtualMicrophone(channels=8) as microphone:
        found, chosen = (
            start_cli("listen", "--format=jsonl", "--vowels=es", *options, env=microphone.env)
            for options in ([], ["--channel=1"])
        )
        found.wait_for("Listening")
        chosen.wait_for("Listening")
        microphone.play(write_wav(tmp_path / "seventh.wav", np.outer(speech(), np.arange(8) == 6)))
        found.wait_for(VOWEL, 3)
    assert (names(found), names(chosen)) == (SAID, [])


def run_python(microphone, code):
    return Running([sys.executable, "-u", "-c", textwrap.dedent(code)], env=microphone.env)


def test_a_programs_own_stream_outlasts_ours(virtual_microphone):
    program = run_python(
        virtual_microphone,
        """
        import sounddevice
        from vowelscope.realtime.microphone import Microphone
        with sounddevice.InputStream(channels=1) as own:
            for _ in range(2):
                with Microphone() as microphone:
                    next(microphone.events())
            print(own.active, len(own.read(100)[0]))
        """,
    )
    assert (program.wait(), program.out) == (0, ["True 100"])


def test_a_start_of_portaudio_that_fails_is_told_and_the_next_one_works(virtual_microphone):
    program = run_python(
        virtual_microphone,
        """
        import sounddevice
        from vowelscope.learning.errors import VowelscopeError
        from vowelscope.realtime.devices import allow_rescans, input_devices

        def fail():
            raise sounddevice.PortAudioError("Unanticipated host error")

        allow_rescans()
        start, sounddevice._initialize = sounddevice._initialize, fail
        try:
            input_devices()
        except VowelscopeError as error:
            print(error)
        sounddevice._initialize = start
        print(bool(input_devices()))
        """,
    )
    assert program.wait() == 0
    assert "sound server" in program.out[0]
    assert program.out[1] == "True"
