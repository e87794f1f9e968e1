"""`replay -`, which reads standard input."""

import csv
import io
import json
import signal
import subprocess
import sys

import pytest
from sounds import SAID, encode, speech
from support import PROGRAM, json_lines, require, wait_until, write_wav

COMMAND = ["replay", "-", "--vowels=es", "--format=jsonl"]


def piped(content, *options):
    return subprocess.run([*PROGRAM, *COMMAND, *options], input=content, capture_output=True)


@pytest.mark.parametrize(
    ("name", "codec"), [("a.wav", "pcm_s24le"), ("a.flac", "flac"), ("a.ogg", "libopus")]
)
def test_a_pipe_gives_the_files_records(cli, tmp_path, name, codec):
    path = encode(tmp_path / name, speech(), codec, 48_000)
    from_file = json_lines(cli("replay", path, *COMMAND[2:]).stdout)
    result = piped(path.read_bytes())
    assert (result.returncode, result.stderr) == (0, b"")
    assert json_lines(result.stdout.decode()) == [each | {"file": "-"} for each in from_file]


def test_records_come_while_the_pipe_is_open_and_a_signal_keeps_them(start_cli, tmp_path):
    require(sys.platform != "win32", "POSIX signals")
    wav = write_wav(tmp_path / "a.wav", speech()).read_bytes()
    running = start_cli(*COMMAND, "--frames", "--output=said.jsonl")
    # A header with no length, as from a recorder, and the sound to the middle of the third vowel.
    running.process.stdin.buffer.write(wav[:40] + bytes(4) + wav[44 : 44 + 2 * 40_000])
    running.process.stdin.flush()

    def rows():
        text = (tmp_path / "said.jsonl").read_text("utf-8") if (tmp_path / "said.jsonl").exists() else ""
        return [json.loads(line) for line in text.split("\n")[:-1]]

    wait_until(lambda: any(row.get("time", 0) > 2.4 for row in rows()))
    running.process.send_signal(signal.SIGTERM)
    assert running.wait() == 0
    assert [row["vowel"] for row in rows() if row["type"] == "vowel"] == SAID


def test_a_csv_of_frames_has_each_weight_of_the_json(tmp_path):
    wav = write_wav(tmp_path / "a.wav", speech()).read_bytes()
    frame = json_lines(piped(wav, "--frames").stdout.decode())[50]
    row = list(csv.DictReader(io.StringIO(piped(wav, "--frames", "--format=csv").stdout.decode())))[50]
    for field, names in [("chances", "aeiou"), ("mouth", [*"aeiou", "closed"])]:
        assert frame[field] == {name: float(row[f"{field}_{name}"]) for name in names}


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", [], "header"),
        (bytes(9000), [], "header"),
        (b"", ["a.wav"], "own"),
        (b"", ["--plot=a.png"], "file"),
    ],
    ids=["empty", "raw", "with a file", "with a plot"],
)
def test_what_a_pipe_cannot_do_is_told_in_one_line(content, options, cause):
    result = piped(content, *options)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert cause in result.stderr.decode()
