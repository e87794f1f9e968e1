"""`vowelscope score`, on a synthetic child."""

import csv
import io

import numpy as np
import pytest
from children import AGE, LANGUAGE, Play, add_child, hiss, spoken
from support import json_lines, write_wav

from vowelscope.profiles.database import open_database
from vowelscope.profiles.people import list_profiles
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.records.children import list_children

NEW_CHILD = ("--profile", "Ola", "--age", AGE, "--vowels", LANGUAGE)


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

    with open_database() as db:
        (child,) = list_children(db)
        assert [each.hit for each in Classroom().judge(db, child.profile.id).log.attempts()] == [
            True,
            False,
            True,
        ]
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
    with open_database() as db:
        assert [child.age for child in list_children(db)] == [AGE]


@pytest.mark.parametrize("mistake", [("--target", "x"), ("--age", "nan"), ("--vowels", "xx")])
def test_a_mistake_gets_one_line_and_makes_no_profile(cli, takes, mistake):
    result = cli("score", takes, "--target", "i", *NEW_CHILD, *mistake)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    with open_database() as db:
        assert list_profiles(db) == []


def test_practice_records_survive_export_and_import(cli, takes):
    cli("score", takes, "--target", "i", *NEW_CHILD)
    for command in (("export", "Ola", "ola.json"), ("delete", "Ola", "--yes"), ("import", "ola.json")):
        assert cli("profiles", *command).returncode == 0
    with open_database() as db:
        (child,) = list_children(db)
        assert (child.age, len(Classroom().judge(db, child.profile.id).log.attempts())) == (AGE, 3)
