"""Profiles with the recogniser, and their commands."""

import json
import shutil
import sys

import numpy as np
import pytest
from children import imported
from support import STORED, exported, json_lines, wait_until, write_wav
from synthetic_takes import sound_of

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.model_file import save_model
from vowelscope.learning.speaker import Speaker
from vowelscope.profiles.database import database_path, open_database
from vowelscope.profiles.migrations import FORMAT
from vowelscope.profiles.people import get_profile, list_profiles
from vowelscope.profiles.run import use_profile
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer


def speech(size=1.1):
    return np.concatenate([sound_of(vowel, size, seed) for seed in range(2) for vowel in "iau"])


def hear(run, size=1.1):
    recognizer = Recognizer(run.speaker, 16_000)
    records = recognizer.process(speech(size)) + recognizer.finish()
    run.save(records)
    learned = sum(record.learned for record in records)
    assert learned
    return learned


def centres(speaker):
    return np.array([centre for centre, _ in speaker.zones().values()]).tolist()


def stored(name="Ann", vowels=None, notify=print):
    with use_profile(name, vowels, command="listen", adapt=False, notify=notify) as run:
        return centres(run.speaker)


def fresh(vowels="es"):
    return centres(Speaker(load_model(vowels)))


def saved_count():
    with open_database() as db:
        return db.execute("SELECT count(*) FROM observations").fetchone()[0]


@pytest.fixture
def ann():
    """Ann's state after one run with the Spanish set."""
    with use_profile("Ann", "es", command="listen") as run:
        hear(run)
    return centres(run.speaker)


def test_the_next_run_starts_where_the_last_ended_with_the_same_set(ann):
    assert stored() == ann != fresh()


def test_each_set_has_its_own_state_and_reading_changes_nothing(ann):
    before = database_path().read_bytes()
    assert stored(vowels="pl") == fresh("pl")
    assert database_path().read_bytes() == before


def test_what_is_learned_is_saved_in_the_silence_that_follows():
    with use_profile("Ann", "es", command="listen") as run:
        learned = hear(run)
        wait_until(lambda: saved_count() == learned, timeout=20)


def test_a_failure_to_save_reaches_the_listener(ann):
    with pytest.raises(VowelscopeError, match="damaged"), use_profile("Ann", command="listen") as run:
        with open_database() as db:
            db.execute("DROP TABLE observations")
        hear(run)


def test_a_mistyped_set_makes_no_profile():
    with pytest.raises(VowelscopeError), use_profile("Ann", "xx", command="listen"):
        pass
    with open_database() as db:
        assert list_profiles(db) == []


def test_a_users_own_set_is_remembered_when_its_file_is_gone_or_moved(tmp_path):
    save_model(load_model("es"), tmp_path / "es")
    with use_profile("Ann", str(tmp_path / "es"), command="listen") as run:
        hear(run)
    learned, notes = centres(run.speaker), []
    moved = (tmp_path / "es").rename(tmp_path / "moved")
    assert stored(notify=notes.append) == stored(vowels=str(moved)) == learned
    assert "own copy" in notes[0]
    assert stored(vowels="es") == fresh()


def test_a_profile_outlives_a_change_of_front_end(ann):
    with open_database() as db:
        for row in db.execute("SELECT id, measurements FROM observations").fetchall():
            kept = {name: json.loads(row[1])[name] for name in ("formants", "size")}
            db.execute(
                "UPDATE observations SET measurements = ? WHERE id = ?",
                (json.dumps(kept | {"new": [1]}), row[0]),
            )
    moved = np.log(np.divide(ann, fresh()))
    assert np.abs(np.log(np.divide(stored(), ann))).mean() < np.abs(moved).mean() / 2


def test_replay_makes_a_profile_and_undo_restores_it_exactly(cli, ann, tmp_path):
    recording = write_wav(tmp_path / "speech.wav", speech(1.14))
    result = cli("replay", recording, "--profile", "ann", "--format", "jsonl")
    assert any(record["learned"] for record in json_lines(result.stdout))
    assert stored() != ann
    assert cli("profiles", "undo", "Ann", input="y\n").returncode == 0
    assert stored() == ann


def test_a_killed_replay_leaves_what_it_had_learned_and_no_lock(start_cli, tmp_path):
    recording = write_wav(tmp_path / "speech.wav", np.tile(speech(), 10))
    running = start_cli("replay", *[recording.name] * 2000, "--profile", "Ann", "--vowels", "es")
    running.wait_for("Made a new profile")
    wait_until(saved_count)
    with pytest.raises(VowelscopeError, match="Another run"), use_profile("Ann", command="listen"):
        pass
    running.process.kill()
    running.wait()
    with use_profile("Ann", command="listen") as run:
        assert centres(run.speaker) != fresh()


@pytest.mark.parametrize("command", ["undo", "reset", "delete"])
def test_what_destroys_data_asks_first(cli, ann, command):
    result = cli("profiles", command, "Ann", input={"undo": "n\n", "reset": "\n", "delete": ""}[command])
    assert (result.returncode, stored()) == (1, ann)
    assert "[y/N]" in result.stderr


def test_export_import_reset_delete_and_list(cli, ann, tmp_path):
    twin = "[b]$x^$\x1b[2J 李"
    cli("profiles", "export", "Ann", "ann.json")
    cli("profiles", "import", "ann.json", "--name", twin)
    assert sys.platform == "win32" or (tmp_path / "ann.json").stat().st_mode & 0o077 == 0
    cli("profiles", "reset", "Ann", "--yes")
    assert (stored(), stored(twin)) == (fresh(), ann)
    cli("profiles", "delete", "Ann", "--yes")
    (_, row) = cli("profiles", "list").stdout.splitlines()
    assert row.startswith("[b]$x^$\\x1b[2J 李  es")
    shown = cli("profiles", "show", twin, "--plot", "moved.png").stdout
    assert f"{fresh()[0][1]:4.0f} → {ann[0][1]:4.0f}" in shown
    assert (tmp_path / "moved.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_an_upgraded_database_has_the_tables_of_a_new_one(format):
    """It fails if a released script of the schema was edited."""

    def schema():
        with open_database() as db:
            return {tuple(row) for row in db.execute("SELECT name, sql FROM sqlite_master")}

    new = schema()
    shutil.copy(STORED / f"format-{format}.db", database_path())
    assert schema() == new


def test_an_observation_records_its_front_end(ann):
    with open_database() as db:
        recorded = {name for (name,) in db.execute("SELECT front_end FROM observations")}
    assert recorded == {load_model("es").fingerprint}


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_the_files_of_each_format_open_whole(home, format):
    """These files stand for users' data. Never make them anew: teach the program to read them."""
    home.mkdir()
    shutil.copy(STORED / f"format-{format}.db", database_path())
    archive = json.loads((STORED / f"format-{format}.json").read_text("utf-8"))
    # An age becomes a date of birth, and stamps become histories. A second copy has an identity of its own,
    # and no consent to recordings.
    for column in ("age", "keeps_recordings"):
        archive["tables"]["children"][0].pop(column, None)
    kept = {table: rows for table, rows in archive["tables"].items() if table not in ("identities", "edits")}
    with open_database() as db:
        imported(db, STORED / f"format-{format}.json", "Twin")
        for name in ("Zoë", "Twin"):
            tables = exported(db, get_profile(db, name))["tables"]
            for table, rows in kept.items():
                assert rows
                assert all(old.items() <= new.items() for old, new in zip(rows, tables[table], strict=True))
            for row in tables["observations"] + tables["attempts"]:
                assert f"timbre {row['front_end']}" in row["measurements"] or format > 1
                assert row["front_end"]
    assert stored("Zoë") == stored("Twin") != fresh()


def test_reading_a_mistyped_profile_makes_none(cli, ann, tmp_path):
    result = cli("replay", write_wav(tmp_path / "a.wav", speech()), "--no-adapt", "--profile=Anne")
    assert (result.returncode, result.stdout) == (1, "")
    assert "no profile 'Anne'" in result.stderr
    with open_database() as db:
        assert [each.name for each in list_profiles(db)] == ["Ann"]
