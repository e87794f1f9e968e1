"""`vowelscope score`, on a synthetic child."""

import csv
import io
import os
from datetime import datetime
from types import SimpleNamespace

import av
import numpy as np
import pytest
from children import (
    AGE,
    LANGUAGE,
    MAN,
    RATE,
    Play,
    add_child,
    hiss,
    overloaded,
    pause,
    spoken,
    two_speakers,
    vowel,
)
from support import json_lines, write_wav

from vowelscope.profiles.database import open_database
from vowelscope.profiles.people import list_profiles
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.records.children import list_cards

NEW_CHILD = ("--profile", "Ola", "--age", AGE, "--vowels", LANGUAGE)


def kept():
    with open_database() as db:
        log = Classroom().judge(db, list_cards(db)[0].id).log
        return SimpleNamespace(age=log.child.age, born=log.child.born, attempts=log.attempts())


@pytest.fixture
def takes(tmp_path):
    write_wav(tmp_path / "takes.wav", np.concatenate([spoken(ipa) for ipa in "iai"]))
    return "takes.wav"


def test_each_vowel_gets_the_trainers_verdict_and_enters_the_report(cli, takes):
    result = cli("score", takes, "--target", "i", *NEW_CHILD, "--format", "jsonl")
    records = json_lines(result.stdout)
    assert (result.returncode, "new profile" in result.stderr) == (0, True)
    assert [(each["vowel"], each["hit"]) for each in records] == [("i", True), ("a", False), ("i", True)]
    assert {(each["type"], each["file"], each["target"], each["learned"]) for each in records} == {
        ("vowel", takes, "i", False)
    }
    assert records[0]["advice"] is None is not records[1]["advice"]
    assert records[0]["remarks"] == []

    with open_database() as db:
        assert [each.hit for each in kept().attempts] == [True, False, True]
        player = Play(db, add_child(db), "word", "i")
        player.hear(*(spoken(ipa) for ipa in "iai"))
        live = [each.closeness for each in player.log.attempts()]
    assert [each["closeness"] for each in records] == pytest.approx(live, abs=0.1)


def test_the_set_and_age_are_remembered_and_a_bad_file_stops_no_other(cli, takes, tmp_path):
    assert "yes" in cli("score", takes, "--target", "silla", *NEW_CHILD).stdout
    write_wav(tmp_path / "hiss.wav", hiss())
    result = cli(
        "score", "gone.wav", "hiss.wav", takes, "--target", "a", "--profile", "ola", "--format", "csv"
    )
    assert [row["hit"] for row in csv.DictReader(io.StringIO(result.stdout))] == ["FALSE", "TRUE", "FALSE"]
    assert result.returncode == 1
    assert ["gone.wav" in line or "hiss.wav" in line for line in result.stderr.splitlines()] == [True, True]
    assert int(kept().age) == AGE


@pytest.mark.parametrize(
    "mistake", [("--target", "x"), ("--age", "nan"), ("--vowels", "xx"), ("--date", "2999-01-01")]
)
def test_a_mistake_gets_one_line_and_makes_no_profile(cli, takes, mistake):
    result = cli("score", takes, "--target", "i", *NEW_CHILD, *mistake)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    with open_database() as db:
        assert list_profiles(db) == []


def test_practice_records_survive_export_and_import(cli, takes):
    cli("score", takes, "--target", "i", *NEW_CHILD)
    for command in (("export", "Ola", "ola.json"), ("delete", "Ola", "--yes"), ("import", "ola.json")):
        assert cli("profiles", *command).returncode == 0
    assert (int(kept().age), len(kept().attempts)) == (AGE, 3)
    cli("score", takes, "--target", "i", *NEW_CHILD)
    assert len(kept().attempts) == 3


def test_a_word_is_one_attempt_and_a_man_or_an_overload_none(cli, tmp_path):
    word = [pause(), vowel("i", 0.25), pause(0.12), vowel("a", 0.35), pause()]
    others = [spoken("i", **MAN), overloaded(spoken("i"))]
    write_wav(tmp_path / "a.wav", np.concatenate([*word, *others, vowel("i")]))
    result = cli("score", "a.wav", "--target", "i", *NEW_CHILD, "--format", "jsonl")
    assert [(each["heard"], each["hit"]) for each in json_lines(result.stdout)] == [
        (each, each) for each in (True, False, False, True)
    ]
    assert "a man's voice" in result.stderr
    assert "too loud" in result.stderr
    assert [each.hit for each in kept().attempts] == [True, True]


def test_attempts_are_dated_by_their_recording_and_count_once(cli, takes, tmp_path):
    os.utime(tmp_path / takes, (0, datetime(2024, 5, 6, 12).timestamp()))
    (tmp_path / "copy.wav").write_bytes((tmp_path / takes).read_bytes())
    with av.open(tmp_path / "phone.m4a", "w") as file:
        file.metadata["creation_time"] = datetime(2023, 2, 3, 12).astimezone().isoformat()
        stream = file.add_stream("aac", rate=RATE, layout="mono")
        frame = av.AudioFrame.from_ndarray(spoken("i")[None], "fltp", "mono")
        frame.sample_rate = RATE
        file.mux(stream.encode(frame) + stream.encode())
    result = cli("score", takes, "copy.wav", "phone.m4a", "--target", "i", *NEW_CHILD)
    assert "copy.wav: this sound is in the report already" in result.stderr
    assert [each.day for each in kept().attempts] == ["2023-02-03", *["2024-05-06"] * 3]
    cli("score", "phone.m4a", "--target", "i", "--date", "2025-01-02", *NEW_CHILD)
    cli("score", "phone.m4a", "--target", "e", "--date", "2025-01-03", *NEW_CHILD)
    assert [each.day for each in kept().attempts[3:]] == ["2025-01-02", "2025-01-03"]


def test_two_speakers_channels_are_not_mixed_up(cli, tmp_path):
    write_wav(tmp_path / "pair.wav", two_speakers())
    result = cli("score", "pair.wav", "--target", "i", *NEW_CHILD)
    assert (result.returncode, "--channel" in result.stderr, kept().attempts) == (1, True, [])
    cli("score", "pair.wav", "--target", "i", "--channel", 2, *NEW_CHILD)
    assert [each.hit for each in kept().attempts] == [True] * 4


def test_history_stays_with_an_own_set_that_is_edited_after_an_import(cli, takes, tmp_path):
    entry = '[[vowel]]\nipa = "{}"\nformants = {}\n'
    own = tmp_path / "my.toml"
    own.write_text(entry.format("a", [700, 1360]) + entry.format("i", [310, 2250]))
    cli("score", takes, "--target", "i", "--profile", "Ola", "--vowels", own)
    for command in (("export", "Ola", "ola.json"), ("delete", "Ola", "--yes"), ("import", "ola.json")):
        cli("profiles", *command)
    own.write_text(own.read_text() + "# Checked on Monday.\n")
    cli("score", takes, "--target", "a", "--profile", "Ola", "--vowels", own)
    assert len(kept().attempts) == 6


def test_a_date_of_birth_is_remembered_and_no_age_replaces_it(cli, takes):
    assert cli("score", takes, "--target", "a", *NEW_CHILD, "--born", "2999-01-01").returncode == 1
    cli("score", takes, "--target", "a", "--profile", "Ola", "--vowels", LANGUAGE, "--born", "2019-05-17")
    assert "--age isn't used" in cli("score", takes, "--target", "a", *NEW_CHILD).stderr
    assert kept().born == "2019-05-17"
