"""The database, its journals and their archives, below the recogniser."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from children import imported
from hypothesis import given
from hypothesis import strategies as st
from support import exported, require

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.observation import Observation
from vowelscope.profiles.archive import export_profile
from vowelscope.profiles.database import database_path, open_database
from vowelscope.profiles.journal import UNDO_DEPTH, Journal, forget, undo_run, undoable_runs
from vowelscope.profiles.people import (
    claim,
    delete_profile,
    find_or_create_profile,
    find_profile,
    get_profile,
    list_profiles,
)
from vowelscope.profiles.sets import ProfileSet, identify_file, remember_set, sets_of

MEMORY = 3

# Saves numbered batches of 20 without end, and prints each number once it is saved.
WRITER = """
import itertools, sys, time
from vowelscope.profiles.database import open_database
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.journal import Journal
from vowelscope.learning.observation import Observation
from vowelscope.profiles.sets import ProfileSet, remember_set
from vowelscope.profiles.people import claim, find_or_create_profile

print("starting", flush=True)
try:
    with open_database() as db, claim(profile := find_or_create_profile(db, sys.argv[1])[0]):
        remember_set(db, profile, ProfileSet("en"))
        journal = Journal(db, profile, "en", int(sys.argv[2]))
        last = max((each.measurements["batch"][0] for each in journal.read()), default=0)
        for batch in itertools.count(int(last) + 1):
            journal.append([Observation("a", {"batch": [batch], "bulk": [0.123] * 200})] * 20, "listen", "f0")
            print(batch, flush=True)
            time.sleep(float(sys.argv[3]))
except VowelscopeError as error:
    sys.exit(str(error))
"""


def start_writer(name, memory=60, pause=0, **options):
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    writer = subprocess.Popen(
        [sys.executable, "-c", WRITER, name, str(memory), str(pause)], text=True, **pipes, **options
    )
    assert writer.stdout.readline() == "starting\n"
    return writer


def saved_batches(name):
    with open_database() as db:
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        profile = find_profile(db, name)
        return (
            [each.measurements["batch"][0] for each in Journal(db, profile, "en", 60).read()]
            if profile
            else []
        )


def last_three(batch):
    return [each for each in range(max(int(batch) - 2, 1), int(batch) + 1) for _ in range(20)]


@pytest.fixture
def db():
    with open_database() as db:
        db.execute("PRAGMA synchronous = OFF")
        yield db


def make(db, name, *set_keys):
    profile, _ = find_or_create_profile(db, name)
    for key in set_keys or ("en",):
        remember_set(db, profile, ProfileSet(key))
    return profile


def unchecked_import(db, path, name):
    """The trainer's tables hold nonsense here."""
    return imported(db, path, name, check=lambda db, profile: None).profile


def learn(db, profile, *values, key="en"):
    Journal(db, profile, key, MEMORY).append(
        [Observation("a", {"x": [each]}) for each in values], "listen", "f0"
    )


def state(db, profile, key="en"):
    return Journal(db, profile, key, MEMORY).read()


def test_only_the_owner_can_read_the_data(home):
    require(os.name == "posix", "POSIX permissions")
    with open_database() as db, claim(make(db, "Ann")):
        assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []


@given(st.text(min_size=1).filter(str.strip))
def test_any_name_works(db, name):
    profile, is_new = find_or_create_profile(db, name)
    assert is_new
    assert list_profiles(db) == [get_profile(db, name)] == [profile]
    db.execute("DELETE FROM profiles")


def test_a_name_is_found_however_it_is_typed(db):
    assert make(db, "Zoë") == get_profile(db, " ZOE\u0308 ")
    with pytest.raises(VowelscopeError, match="needs 1 to"):
        make(db, " ")


BATCH = st.lists(st.tuples(st.sampled_from("ai"), st.booleans()), min_size=1, max_size=12)
RUN = st.tuples(st.sampled_from(["en", "pl"]), st.lists(BATCH, min_size=1, max_size=3))


@given(st.lists(st.one_of(RUN, RUN, st.just("undo")), min_size=6, max_size=20))
def test_the_journal_is_bounded_and_undo_is_exact(db, steps):
    profile = make(db, "Ann", "en", "pl")
    forget(db, profile)
    history = []  # Every run that stands, with all that it learned.
    for number, step in enumerate(steps):
        if step != "undo":
            key, batches = step
            journal, learned = Journal(db, profile, key, MEMORY), []
            for batch in batches:
                new = [Observation(v, {"x": [number, len(learned) + i]}, t) for i, (v, t) in enumerate(batch)]
                journal.append(new, "listen", "f0")
                learned += new
            history.append((key, learned))
        elif runs := undoable_runs(db, profile):
            undo_run(db, profile, runs[0])
            history.pop()
        for key in ("en", "pl"):
            everything = [each for used, learned in history if used == key for each in learned]
            kinds = [(each.vowel, each.taught) for each in everything]
            newest = [each for at, each in enumerate(everything) if kinds[at:].count(kinds[at]) <= MEMORY]
            assert state(db, profile, key) == newest
        (most,) = db.execute(
            "SELECT max(n) FROM (SELECT count(*) AS n FROM observations GROUP BY set_key, vowel, taught)"
        ).fetchone()
        assert (most or 0) <= (UNDO_DEPTH + 1) * MEMORY


def test_reset_forgets_one_set_of_one_profile(db):
    ann, bob = make(db, "Ann", "en", "pl"), make(db, "Bob")
    for profile, key in ((ann, "en"), (ann, "pl"), (bob, "en")):
        learn(db, profile, 1, key=key)
    forget(db, ann, "en")
    assert [len(each) for each in (state(db, ann), state(db, ann, "pl"), state(db, bob))] == [0, 1, 1]


def test_a_users_set_is_known_by_its_place_or_content_and_never_by_its_name(db, tmp_path):
    profile = make(db, "Ann")

    def key_of(name, content, labels="aeiou"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
        remember_set(db, profile, identify_file(sets_of(db, profile), path, tuple(labels)))
        return sets_of(db, profile)[0].key

    mine = key_of("one/set.toml", "first")
    assert key_of("two/set.toml", "another") != mine
    assert key_of("one/set.toml", "edited", "aeiouy") == mine
    assert key_of("copy.toml", "edited") == mine
    assert key_of("copy.toml", "the copy, edited") != mine
    (tmp_path / "one/set.toml").unlink()
    assert key_of("moved.toml", "edited") == mine
    assert key_of("moved.toml", "edited again") == mine
    assert key_of("moved.toml", "saved over it", "aɨɛɔy") != mine


def test_kill_9_at_any_moment_loses_no_saved_batch_and_leaves_none_in_part():
    chance = random.Random(0)
    for attempt in range(40):
        writer = start_writer("Ann")
        # The first kills fall while the database is made or recovered, the others while it is written.
        said = writer.stdout.readline() if attempt >= 10 else ""
        time.sleep(chance.uniform(0, 0.03 if attempt >= 10 else 0.001 * attempt))
        writer.kill()
        confirmed = (said + writer.stdout.read()).split()
        assert writer.communicate()[1] == ""
        if attempt >= 10:
            batches = saved_batches("Ann")
            assert batches == last_three(batches[-1])
            assert batches[-1] - int(confirmed[-1]) in (0, 1)


def test_a_second_run_on_one_profile_is_refused_and_another_profile_is_not():
    ann, bob = start_writer("Ann", pause=0.3), start_writer("Bob", pause=0.3)
    try:
        assert ann.stdout.readline() == bob.stdout.readline() == "1\n"
        assert "Another run is learning into the profile 'Ann'" in start_writer("ann").communicate()[1]
        with open_database() as db, pytest.raises(VowelscopeError, match="Another run"):
            delete_profile(db, get_profile(db, "Ann"))
    finally:
        for writer in (ann, bob):
            writer.kill()
            writer.communicate()
    for name in ("Ann", "Bob"):
        assert saved_batches(name) == last_three(saved_batches(name)[-1])


def test_a_full_disk_is_named_and_what_was_saved_stays():
    resource = pytest.importorskip("resource")
    writer = start_writer(
        "Ann", memory=10**6, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
    )
    confirmed = writer.stdout.read().split()
    assert "the disk is full" in writer.communicate()[1]
    assert saved_batches("Ann") == last_three(confirmed[-1])


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(sql)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_text("not a database at all"), "damaged"),
        (lambda path: path.write_text("x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-6000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + bytes(4096)), "damaged"),
        (lambda path: (path.unlink(), run_sql(path, "CREATE TABLE other (x)")), "isn't vowelscope's"),
        (lambda path: run_sql(path, "DROP TABLE observations"), "damaged"),
        (lambda path: run_sql(path, "UPDATE observations SET measurements = '{\"x\": [NaN]}'"), "damaged"),
        (lambda path: run_sql(path, "UPDATE profiles SET name = CAST(x'ff' AS TEXT)"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer release"),
    ],
    ids=range(9),
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(harm, cause):
    with open_database() as db:
        learn(db, make(db, "Ann"), 1)
    harm(database_path())
    before = database_path().read_bytes()
    with pytest.raises(VowelscopeError, match=cause), open_database() as db:
        state(db, make(db, "Ann"))
    assert database_path().read_bytes() == before


def fill_other_tables(db, profile, text):
    """Gives the profile a row in each of the trainer's tables, whatever their columns."""
    values = {"TEXT": json.dumps([text]), "BLOB": text.encode() * 2000, "INTEGER": 1, "REAL": 0.1 + 0.2}
    for table in exported(db, profile)["tables"].keys() - {
        "vowel_sets",
        "runs",
        "observations",
        "identities",
    }:
        columns = db.execute(f"PRAGMA table_info({table})").fetchall()
        row = {each["name"]: values[each["type"]] for each in columns} | {
            "profile_id": profile.id,
            "id": None,
        }
        db.execute(f"INSERT INTO {table} VALUES ({', '.join(':' + each['name'] for each in columns)})", row)


def test_delete_leaves_no_trace(db, home):
    gone, kept = make(db, "Zebedee"), make(db, "Ann")
    for _ in range(30):
        learn(db, gone, *[31415.9265] * 5)
        learn(db, kept, 2)
    fill_other_tables(db, gone, "private")
    before = exported(db, kept)

    def traces():
        stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()
        return [trace in stored for trace in (b"zebedee", b"31415.9265", b"private")]

    assert all(traces())
    delete_profile(db, gone)
    assert not any(traces())
    assert exported(db, kept) == before


@pytest.fixture
def archive(db):
    profile = make(db, "Zoë", "pl", "en")
    remember_set(db, profile, ProfileSet("own-1", "my.toml", b"/home/zoe/my.toml", ("a", "i"), b"content"))
    for value in range(UNDO_DEPTH + 2):
        learn(db, profile, value / 3)
    fill_other_tables(db, profile, "sound")
    return exported(db, profile)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_profile_comes_back_whole(db, tmp_path, archive, encoding):
    (tmp_path / "zoe.json").write_text(
        json.dumps(dict(reversed(archive.items())), ensure_ascii=False), encoding
    )
    assert unchecked_import(db, tmp_path / "zoe.json", None) == get_profile(db, "Zoë")
    twin = unchecked_import(db, tmp_path / "zoe.json", "Twin")
    assert all(archive["tables"].values())
    copy = exported(db, twin)
    assert copy["tables"].pop("identities") != archive["tables"].pop("identities")
    consents = [each["tables"]["children"][0].pop("keeps_recordings") for each in (archive, copy)]
    assert consents == [1, 0]
    assert copy == archive | {"name": "Twin"}
    assert state(db, twin) == state(db, get_profile(db, "Zoë"))
    assert (sets_of(db, twin)[0].content, sets_of(db, twin)[0].path) == (b"content", None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": ', '"format": 9', "newer release"),
        ("vowelscope profile", "something else", "isn't a whole"),
        ("}]}}", "", "isn't a whole"),
        ("[0.0]", "[NaN]", "isn't a whole"),
        ('"taught": 0', '"taught": "no"', "isn't a whole"),
        ('"run": 5', '"run": 99', "isn't a whole"),
        ('"started": "', '"started": "x', "isn't a whole"),
        ('"vowel": "a"', '"vowel": null', "isn't a whole"),
        ("[0.0]", "[1e300]", "isn't a whole"),
        ('"taught": 0', f'"taught": {"9" * 5000}', "isn't a whole"),
        ('"taught": 0', f'"taught": {"[" * 100_000}', "isn't a whole"),
        ('"taught": 0', '"taught": 0, "more": 1', "isn't a whole"),
        ('"runs": [', '"games": [], "runs": [', "isn't a whole"),
        ('"file_name": "my.toml"', '"file_name": ".."', "isn't a whole"),
        ('"file_name": "my.toml"', '"file_name": "../my.toml"', "isn't a whole"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_archive_imports_nothing(db, tmp_path, archive, old, new, cause):
    (tmp_path / "bad.json").write_text(json.dumps(archive).replace(old, new))
    with pytest.raises(VowelscopeError, match=cause):
        unchecked_import(db, tmp_path / "bad.json", "Twin")
    assert [each.name for each in list_profiles(db)] == ["Zoë"]


def keep_sounds(db, profile, megabytes):
    fill_other_tables(db, profile, "sound")
    db.execute("UPDATE attempts SET sound = randomblob(250000)")
    columns = ", ".join(each["name"] for each in db.execute("PRAGMA table_info(attempts)") if not each["pk"])
    values = columns.replace("uid", "hex(randomblob(16))")
    for _ in range(4 * megabytes - 1):
        db.execute(f"INSERT INTO attempts ({columns}) SELECT {values} FROM attempts LIMIT 1")


def test_neither_export_nor_import_holds_the_recordings_in_memory(db, tmp_path):
    export_profile(db, make(db, "Small"), tmp_path / "small.json")
    unchecked_import(db, tmp_path / "small.json", "Loads the libraries")
    keep_sounds(db, ann := make(db, "Ann"), megabytes=30)
    tracemalloc.start()
    assert export_profile(db, ann, tmp_path / "ann.json") == 120
    twin = unchecked_import(db, tmp_path / "ann.json", "Twin")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6_000_000
    sounds = "SELECT count(*), count(DISTINCT sound) FROM attempts WHERE profile_id IN (?, ?)"
    assert tuple(db.execute(sounds, (ann.id, twin.id)).fetchone()) == (240, 1)


# Stops for good in the middle of an export.
EXPORTER = """
import os, sys, time
from pathlib import Path
from vowelscope.profiles.archive import export_profile
from vowelscope.profiles.database import open_database
from vowelscope.profiles.people import get_profile

os.fsync = lambda file: (print("written", flush=True), time.sleep(60))
with open_database() as db:
    export_profile(db, get_profile(db, "Ann"), Path(sys.argv[1]))
"""


def test_another_users_records_are_refused_as_such(db, monkeypatch):
    require(os.name == "posix", "POSIX users")
    database_path().chmod(0o660)
    monkeypatch.setattr(os, "getuid", lambda uid=os.getuid(): uid + 1)  # noqa: B008
    monkeypatch.setattr(Path, "chmod", Mock(side_effect=PermissionError(1, "Operation not permitted")))
    with pytest.raises(VowelscopeError, match="belongs to another user"), open_database():
        pass


def test_the_draft_of_a_killed_export_is_gone_after_the_next_start(db, tmp_path):
    keep_sounds(db, make(db, "Ann"), megabytes=1)
    command = [sys.executable, "-c", EXPORTER, "ann.json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as exporter:
        try:
            exporter.stdout.readline()
            with open_database():
                assert len(list(tmp_path.iterdir())) == 1, "a running export must keep its draft"
        finally:
            exporter.kill()
    with open_database():
        assert list(tmp_path.iterdir()) == []
