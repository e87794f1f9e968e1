"""`replay` and `demo`, and what they write."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sounds import RATE, SAID, speech
from support import PROGRAM, json_lines, require, write_wav

from vowelscope.learning.vowel_set import built_in_set


@pytest.fixture
def said(tmp_path):
    return write_wav(tmp_path / "said.wav", speech())


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "takes/more").mkdir(parents=True)
    write_wav(tmp_path / "takes/a.wav", np.tile(speech(), 5))
    write_wav(tmp_path / "takes/b.WAV", speech()[RATE:])
    (tmp_path / "takes/broken.wav").write_text("not sound")
    write_wav(tmp_path / "takes/more/ć.wav", speech())
    return "./takes"


def test_records_have_the_published_fields(cli, said):
    result = cli("replay", "./said.wav", "--vowels=es", "--format=jsonl", "--frames")
    records = json_lines(result.stdout)
    vowels = [record for record in records if record["type"] == "vowel"]
    frames = [record for record in records if record["type"] == "frame"]
    assert (result.returncode, result.stderr) == (0, "")
    assert [record["vowel"] for record in vowels] == SAID
    assert {record["file"] for record in records} == {"./said.wav"}
    assert vowels[0].keys() >= {"start", "end", "confidence", "voice", "f0", "f1", "f2", "f3", "learned"}
    assert frames[0].keys() >= {"time", "heard", "level", "f0", "f1", "f2", "f3", "bands", "vowel"}
    assert np.diff([frame["time"] for frame in frames]) == pytest.approx(0.01)


def test_options_reach_the_recognizer(cli, said):
    def replay(*options):
        return json_lines(cli("replay", said, "--vowels=es", "--format=jsonl", *options).stdout)

    plain = replay()
    assert any(record["learned"] for record in plain)
    assert {(each["voice"], each["learned"]) for each in replay("--voice=child", "--no-adapt")} == {
        ("child", False)
    }
    assert replay("--front-end=bands") != plain


def test_files_are_independent_and_a_bad_one_stops_nothing(cli, folder):
    together = cli("replay", "missing.wav", folder, "--format=jsonl", "--vowels=es")
    alone = cli("replay", f"./takes{os.sep}more{os.sep}ć.wav", "--format=jsonl", "--vowels=es")
    problems = [line for line in together.stderr.splitlines() if line.startswith("vowelscope:")]
    assert (together.returncode, alone.returncode) == (1, 0)
    assert [line.split(": ")[1] for line in problems] == ["missing.wav", f"./takes{os.sep}broken.wav"]
    assert len(json_lines(together.stdout)) == 15 + 2 + 3
    assert json_lines(together.stdout)[-3:] == json_lines(alone.stdout)


def test_jobs_change_nothing_in_the_output(cli, folder):
    one, three = (cli("replay", folder, "--format=csv", "--frames", "--jobs", jobs) for jobs in (1, 3))
    assert one.stdout == three.stdout
    assert len(three.stdout.splitlines()) > 1900
    assert three.returncode == 1
    assert "broken.wav" in three.stderr


def test_a_profile_hears_the_files_as_one_speaker_and_remembers(cli, said):
    def replay(*arguments):
        result = cli("replay", *arguments, "--format=jsonl")
        return json_lines(result.stdout), result.stderr

    both, told = replay(said, said, "--profile=Both", "--vowels=es", "--jobs=2")
    first, _ = replay(said, "--profile=Each", "--vowels=es")
    frozen, _ = replay(said, "--profile=Each", "--no-adapt")
    second, told_again = replay(said, "--profile=Each")
    assert "new profile" in told
    assert told_again == ""
    assert [record["vowel"] for record in frozen] == SAID
    assert any(record["learned"] for record in first)
    assert both == first + second


def test_csv_is_safe_and_legible_in_a_spreadsheet(cli, tmp_path):
    name = "=SUM(1,2).wav" if sys.platform == "win32" else '=SUM(1,"2").wav'
    write_wav(tmp_path / name, speech())
    arguments = ["replay", name, "--format=csv", "--frames", "--vowels=es"]
    with (tmp_path / "out.csv").open("wb") as file:
        subprocess.run([*PROGRAM, *arguments], stdout=file, cwd=tmp_path, check=True)
    piped = cli(*arguments).stdout
    assert (tmp_path / "out.csv").read_text("utf-8") == "\ufeff" + piped
    rows = list(csv.DictReader(io.StringIO(piped)))
    vowels = [row for row in rows if row["type"] == "vowel"]
    assert {row["file"] for row in rows} == {"'" + name}
    assert [row["vowel"] for row in vowels] == SAID
    assert {row["learned"] for row in vowels} <= {"TRUE", "FALSE"}
    assert rows[0]["f1"] == ""
    assert float(rows[50]["level"]) < 0 < float(rows[50]["band1_hz"]) < float(rows[50]["band2_hz"])


def test_odd_names_stay_text(cli, tmp_path):
    require(sys.platform == "linux", "a file system that takes any bytes as a name")
    names = ["\x1b[2J[red]a\nb.wav", os.fsdecode(b"latin-\xe9.wav")]
    for name in names:
        write_wav(tmp_path / name, speech()[:RATE])
    table = cli("replay", *names, "\x1b[2Jgone.wav")
    assert "\x1b" not in table.stdout + table.stderr
    assert len(table.stdout.splitlines()) == 3
    assert [each["file"] for each in json_lines(cli("replay", *names, "--format=jsonl").stdout)] == names


def test_the_demo_names_its_vowels_in_utf_8_whatever_the_console(cli):
    result = cli("demo", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    shown, labels = [line.split()[2] for line in result.stdout.splitlines()[1:]], built_in_set("en").labels
    assert sum(name == label for name, label in zip(shown, labels, strict=True)) >= 13
    assert "synthetic" in result.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_it_quietly(tmp_path, folder, jobs):
    command = [*PROGRAM, "replay", *["takes/a.wav"] * 4, "--frames", "--jobs", jobs]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert [line for line in process.stderr if not line.startswith(b"Replaying")] == []


def test_ctrl_c_ends_the_workers_quietly(start_cli, folder):
    running = start_cli("replay", *["takes/a.wav"] * 500, "--jobs=2")
    running.wait_for("a.wav")
    assert running.interrupt() == 130
    assert [line for line in running.err if not line.startswith("Replaying")] == []


def test_a_full_disk_gets_one_line(said):
    require(Path("/dev/full").exists(), "/dev/full")
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PROGRAM, "replay", said], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "vowelscope: No space left on device.\n")


def test_heavy_libraries_stay_off_the_start_up_path(cli, said):
    heavy = {"scipy", "matplotlib", "parselmouth", "sklearn", "starlette", "sounddevice", "torch"}
    heavy |= {"librosa", "numba", "ijson"}
    for arguments in (["replay", said], ["demo"], ["--help"]):
        report = cli(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        imported = {line.split("|")[-1].strip() for line in report.splitlines()}
        assert "typer" in imported
        assert not imported & heavy


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_while_the_workers_start_replaces_nothing_and_leaves_no_draft(cli, tmp_path, name, status):
    require(os.name == "posix", "POSIX signals")
    # The signal comes just as the first worker is started.
    program = f"""
import os, signal
from multiprocessing.context import SpawnProcess
from vowelscope.cli.main import main
start = SpawnProcess.start
SpawnProcess.start = lambda self: (start(self), os.kill(os.getpid(), signal.{name}))
main()"""
    folder = tmp_path / "work"
    folder.mkdir()
    files = [write_wav(folder / f"{each}.wav", np.zeros(16_000)) for each in "ab"]
    (output := folder / "old.csv").write_text("earlier results")
    command = [sys.executable, "-c", program, "replay", *files, "--jobs=2", "--force", "-o", output]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (status, "")
    assert (output.read_text(), len(list(folder.iterdir()))) == ("earlier results", 3)
