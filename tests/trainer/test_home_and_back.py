"""A child's file crosses between computers, and is merged."""

import io
import json
import shutil
import sqlite3
import time
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter
from unittest.mock import patch

import pytest
from children import add_child, imported, record_attempt, taken_in
from hypothesis import given, settings
from hypothesis import strategies as st
from support import STORED, exported

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.archive import write_export
from vowelscope.profiles.bundle import write_bundle
from vowelscope.profiles.database import database_path, open_database
from vowelscope.profiles.edits import Rows
from vowelscope.profiles.importing import import_profile, profiles_in
from vowelscope.profiles.migrations import migrate
from vowelscope.profiles.people import delete_profile, get_profile, rename_profile
from vowelscope.profiles.sets import ProfileSet, identify_file, remember_set, sets_of
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.checks import check_practice
from vowelscope.trainer.records.children import ANIMALS, list_cards, save_child
from vowelscope.trainer.web import reports, views

YEAR = 365 * 86_400
GOAL = {"vowel_set": "es", "vowel": "i", "context": "word", "feedback": 0, "percent": 80, "due": "2030-03-01"}


class Computer:
    """Its clock is `ahead` by so many seconds."""

    def __init__(self, ahead=0, stored=None):
        self.ahead = ahead
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        if stored:
            self.db.deserialize((STORED / stored).read_bytes())
        self.db.row_factory = sqlite3.Row
        migrate(self.db)
        self.db.execute("PRAGMA foreign_keys = ON")

    @contextmanager
    def clock(self):
        with patch("time.time", lambda real=time.time: real() + self.ahead):
            yield

    @property
    def log(self):
        return Classroom().log(self.db, list_cards(self.db)[0].id)

    def rows(self, table):
        return Rows(self.db, self.log.child.profile.id, table)

    def change(self, **values):
        with self.clock():
            save_child(self.db, replace(self.log.child, **values))

    def save(self, recordings=False, notes=False):
        file = io.BytesIO()
        write_bundle(self.db, [self.log.child.profile], file, recordings=recordings, notes=notes)
        return file

    def open(self, file, name=None, **options):
        (export,) = profiles_in(file)
        with self.clock():
            return taken_in(self.db, export, name=name, merge=True, **options)

    def preview(self, file, **options):
        (export,) = profiles_in(file)
        return import_profile(self.db, export, check_practice, merge=True, preview=True, **options)

    def records(self):
        tables = json.loads(zipfile.ZipFile(self.save(notes=True)).read("1.json"))["tables"]
        local = {"history": None, "keeps_recordings": None}
        return {
            name: sorted((row | local for row in tables[name]), key=lambda row: row["uid"])
            for name in ("children", "attempts", "goals", "notes")
        }

    def notes(self):
        return sorted(row["text"] for row in self.records()["notes"])

    def written(self):
        """Each thing that a person wrote: its row's uid, its field, and its value."""
        records = self.records()
        return (
            {(row["uid"], "text", row["text"]) for row in records["notes"]}
            | {(row["uid"], "percent", row["percent"]) for row in records["goals"]}
            | {(row["uid"], "ruled_hit", row["ruled_hit"]) for row in records["attempts"]}
            | {("settings", "lesson", step) for step in self.log.child.lesson}
            | {("settings", name, records["children"][0][name]) for name in ("tolerance", "animal")}
        )


def yes(proposal):
    return True


def no(proposal):
    return False


def school_and_home(ahead=0, **child):
    school, home = Computer(), Computer(ahead)
    add_child(school.db, **child)
    home.open(school.save(recordings=True))
    return school, home


ACTIONS = ["try", "save", "open"] * 2 + ["undone", "delete", "rule", "accept", "setting", "goal"]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([0, -YEAR, 90, YEAR]), min_size=3, max_size=3),
    st.lists(
        st.tuples(st.integers(0, 2), st.sampled_from(ACTIONS), st.integers(0, 99)), min_size=15, max_size=40
    ),
)
def test_no_attempt_is_lost_or_doubled_however_files_cross(clocks, steps):
    computers = [Computer(ahead) for ahead in clocks]
    add_child(computers[0].db)
    files = [(computers[0].save(), set(), set())]
    for computer in computers[1:]:
        computer.open(files[0][0])
    # What each computer has heard of, as (mark, whether it was put back).
    made, deleted = ([set() for _ in computers] for _ in range(2))

    def save(at):
        files.append((computers[at].save(), set(made[at]), set(deleted[at])))

    def open_(at, number):
        file, its_made, its_deleted = files[number]
        computers[at].open(
            file,
            answer=lambda each: each.action != "return" and (each.recommended or each.action == "delete"),
        )
        made[at] |= its_made
        deleted[at] |= its_deleted

    def marks(at):
        return sorted(each.closeness for each in computers[at].log.attempts())

    for mark, (at, action, choice) in enumerate(steps):
        computer, log = computers[at], computers[at].log
        some = log.attempts()[choice % len(log.attempts())] if log.attempts() else None
        with computer.clock():
            if action in ("try", "undone"):
                attempt = record_attempt(log, mark=mark)
                made[at].add((mark, False))
            if action == "undone":
                save(at)
                put_back = log.discard(attempt)
                deleted[at].add((mark, False))
                save(at)
                put_back()
                made[at].add((mark, True))
            elif action == "delete" and some:
                log.discard(some.id)
                deleted[at] |= {each for each in made[at] if each[0] == some.closeness}
            elif action == "rule" and some:
                log.overrule(some.id, not some.hit)
            elif action == "accept" and some:
                log.accept(some.id, not some.accepted)
            elif action == "goal":
                goals = log.goal_rows()
                if goals and choice % 3:
                    computer.rows("goals").change(goals[0]["uid"], {"percent": 10 + choice % 90})
                else:
                    computer.rows("goals").add(GOAL)
        if action == "setting":
            computer.change(
                **{"animal": ANIMALS[choice % 8]} if choice % 2 else {"tolerance": 1 + choice / 200}
            )
        elif action == "save":
            save(at)
        elif action == "open":
            open_(at, choice % len(files))
        assert marks(at) == sorted(mark for mark, _ in made[at] - deleted[at])

    for at in range(3):
        save(at)
    for at in range(3):
        for number in [-1, -2, -3, 0][at:] + [-1, -2, -3, 0][:at]:
            open_(at, number)
    assert marks(0) == sorted(mark for mark, _ in set().union(*made) - set().union(*deleted))
    assert marks(0) == marks(1) == marks(2)


WRITING = ["save", "open"] * 3 + [
    "note",
    "correct",
    "unnote",
    "lesson",
    "goal",
    "ungoal",
    "tolerance",
    "rule",
]
STEPS = [Exercise("voice"), Exercise("pitch"), Exercise("loudness"), Exercise("hold", ("a",))]


@settings(max_examples=60)
@given(
    st.sampled_from([None, "format-1.db", "format-3-school.db"]),
    st.lists(st.sampled_from([0, -60 * YEAR, 90, 13 * YEAR]), min_size=3, max_size=3),
    st.lists(
        st.tuples(st.integers(0, 2), st.sampled_from(WRITING), st.integers(0, 999)), min_size=20, max_size=40
    ),
)
def test_nothing_written_goes_unasked_and_all_copies_come_to_agree(stored, clocks, steps):
    computers = [Computer(ahead, stored) for ahead in clocks]
    if not stored:
        add_child(computers[0].db)
        for computer in computers[1:]:
            computer.open(computers[0].save())
    for number, computer in enumerate(computers if stored else ()):
        # As 0.1.0 changed them, with no history.
        computer.db.execute("UPDATE children SET tolerance = ?", (1 + number / 10,))
        computer.db.execute("UPDATE attempts SET ruled_hit = ?", ([None, 0, 1][number],))
    files = [computers[0].save()]

    def open_(computer, file, answer):
        before, consent, plan = (
            computer.written(),
            computer.log.child.keeps_recordings,
            computer.preview(file),
        )
        assert computer.written() == before
        computer.open(file, answer=answer)
        agreed = {(each.row.get("uid"), each.field) for each in plan.changes.proposals if answer(each)}
        for uid, field, value in before - computer.written():
            assert {(uid, field), (uid, None)} & agreed or value in computer.notes()
        assert computer.log.child.keeps_recordings == consent
        again = computer.preview(file).changes.proposals
        assert not [each for each in again if "recordings" not in each.action]

    for mark, (at, action, choice) in enumerate(steps):
        computer = computers[at]
        table = "goals" if "goal" in action else "notes"
        rows = computer.records()[table]
        uid = rows[choice % len(rows)]["uid"] if rows else ""
        with computer.clock():
            if action == "note":
                computer.rows(table).add({"day": "2026-01-05", "text": f"note {mark}"})
            elif action == "correct":
                computer.rows(table).change(uid, {"text": f"corrected {mark}"})
            elif action == "goal" and not computer.rows(table).change(uid, {"percent": 10 + choice % 90}):
                computer.rows(table).add(GOAL)
            elif action in ("unnote", "ungoal"):
                computer.rows(table).delete(uid)
            elif action == "rule":
                attempts = computer.log.attempts()
                computer.log.overrule(
                    attempts[0].id if attempts else record_attempt(computer.log), choice % 2
                )
        if action == "lesson":
            computer.change(lesson=(*computer.log.child.lesson[choice % 2 :], STEPS[choice % 4]))
        elif action == "tolerance":
            computer.change(tolerance=0.6 + choice / 1000)
        elif action == "save":
            files.append(computer.save(notes=choice % 2, recordings=choice % 3))
        elif action == "open":
            open_(computer, files[choice % len(files)], [yes, no, attrgetter("recommended")][mark % 3])

    school, *homes = computers
    for home in homes:
        open_(school, home.save(notes=True), attrgetter("recommended"))
    for home in homes:
        open_(home, school.save(notes=True), yes)
        assert home.records() == school.records()


def test_both_corrections_of_a_note_and_both_lessons_are_kept():
    school, home = school_and_home()
    school.rows("notes").add({"uid": (uid := "a" * 32), "day": "2026-01-05", "text": "first"})
    home.open(school.save(notes=True))
    for computer, text, step in [(school, "school's", STEPS[0]), (home, "home's", STEPS[1])]:
        computer.rows("notes").change(uid, {"text": text})
        computer.change(lesson=(step,))
    files = school.save(notes=True), home.save(notes=True)
    for computer, file in zip((home, school), files, strict=True):
        assert computer.open(file).changes.proposals == []
        assert (computer.notes(), set(computer.log.child.lesson)) == (["home's", "school's"], set(STEPS[:2]))
    assert school.records() == home.records()


def test_a_corrected_note_arrives_after_a_file_without_notes_also_in_format_3():
    school, home = (Computer(stored=f"format-3-{name}.db") for name in ("school", "home"))
    assert (school.notes(), home.notes()) == (["Right ear"], ["Left ear"])
    with (STORED / "format-3-school.vowelscope").open("rb") as file:
        home.open(file)
    assert "Right ear" in home.notes()
    school.open(home.save(notes=True))
    school.rows("notes").change(school.records()["notes"][0]["uid"], {"text": "Both ears"})
    for notes in (False, True):
        home.open(school.save(notes=notes))
    assert home.notes() == school.notes()
    assert "Both ears" in home.notes()


def test_rows_that_an_old_program_wrote_late_are_repaired_and_new_ones_refused():
    school = Computer(stored="format-3-school.db")
    assert [each.context for each in school.log.attempts()] == ["word", "word"]
    assert Computer().open(school.save(recordings=True)).changes.added["attempts"] == 2
    school.log.delete_sounds()
    assert school.log.count_sounds() == 0
    with pytest.raises(sqlite3.IntegrityError, match="upgraded"):
        school.db.execute("INSERT INTO games (profile_id) VALUES (1)")


def test_a_parents_deletion_is_only_proposed_and_a_restore_undoes_it():
    school, home = school_and_home(keeps_recordings=True)
    school.rows("goals").add(GOAL)
    record_attempt(school.log, sound=b"a voice")
    backup = school.save(notes=True)
    home.open(backup)
    home.rows("goals").delete(home.log.goal_rows()[0]["uid"])
    (proposal,) = school.preview(home.save()).changes.proposals
    assert (proposal.action, proposal.recommended) == ("delete", False)
    school.open(home.save(), answer=yes)
    school.change(tolerance=1.4)
    record_attempt(school.log)
    school.open(backup)
    assert (school.log.goal_rows(), school.log.child.tolerance) == ([], 1.4)
    school.open(backup, restore=True)
    for computer in (school, home):
        computer.open(school.save())
        assert (len(computer.log.goal_rows()), computer.log.child.tolerance) == (1, 1)
    assert (len(school.log.attempts()), school.log.count_sounds(), school.log.child.keeps_recordings) == (
        2,
        1,
        True,
    )


def test_an_answer_counts_only_for_what_was_shown():
    school, home = school_and_home()
    home.change(tolerance=1.2)
    (export,) = profiles_in(file := home.save())
    choices = school.preview(file).changes.recommended
    school.change(tolerance=0.8)
    import_profile(school.db, export, check_practice, merge=True, choices=choices)
    assert school.log.child.tolerance == 0.8


def test_an_old_backup_brings_no_deleted_child_back_unasked(db):
    add_child(db, keeps_recordings=True)
    write_bundle(db, [profile := get_profile(db, "Zoë")], file := io.BytesIO(), recordings=True, notes=True)
    delete_profile(db, profile)
    (export,) = profiles_in(file)
    assert (taken_in(db, export, merge=True).outcome, list_cards(db)) == ("deleted", [])
    assert taken_in(db, export, name="Zoë").outcome == "added"
    assert not Classroom().log(db, list_cards(db)[0].id).child.keeps_recordings


@pytest.mark.parametrize("empty_opens", [True, False])
def test_namesakes_keep_the_language_that_has_the_goals(empty_opens):
    taught, empty = Computer(), Computer()
    add_child(taught.db, "Adam Smith")
    taught.rows("goals").add(GOAL)
    add_child(empty.db, "Adam")
    empty.change(vowel_set="en")
    here, there = (empty, taught) if empty_opens else (taught, empty)
    here.open(there.save(), name=here.log.child.profile.name)
    assert (here.log.set_key, len(here.log.goal_rows()), len(list_cards(here.db))) == ("es", 1, 1)


def test_a_set_that_was_edited_on_the_disk_reaches_home(tmp_path):
    school, home, path = Computer(), Computer(), tmp_path / "own.toml"
    add_child(school.db)
    for word in ("sea", "tea"):
        vowels = [("i", word, [300, 2300, 3000]), ("a", "pa", [750, 1300, 2500])]
        path.write_text(
            "".join(f'[[vowel]]\nipa = "{v}"\nword = "{w}"\nformants = {f}\n' for v, w, f in vowels)
        )
        if word == "sea":
            remember_set(school.db, school.log.child.profile, identify_file([], path, ("i", "a")))
        home.open(school.save())
    assert path.read_bytes() in [each.content for each in sets_of(home.db, home.log.child.profile)]


@pytest.mark.parametrize("current", [True, False])
def test_an_unknown_set_breaks_no_screen(current):
    school, home = school_and_home()
    record_attempt(home.log)
    home.db.execute("UPDATE attempts SET vowel_set = 'xx'")
    if current:
        home.change(vowel_set="xx")
    school.open(home.save())
    child = school.log.child.profile.id
    assert reports.report(Classroom(), school.db, child)["unknown_sets"] == 1
    assert views.overview(Classroom().judge(school.db, child))["unknown_set"] == current


def test_a_game_can_save_while_a_backup_is_written(db):
    log = Classroom().log(db, add_child(db))
    for _ in range(120):
        record_attempt(log)

    class Slow(io.BytesIO):
        def write(self, content):
            if b"closeness" in content and not saved:
                with open_database() as other:
                    other.execute("PRAGMA busy_timeout = 0")
                    saved.append(record_attempt(Classroom().log(other, log.child.profile.id)))
            return super().write(content)

    saved, file = [], Slow()
    write_export(db, log.child.profile, file)
    assert (len(saved), len(json.loads(file.getvalue())["tables"]["attempts"])) == (1, 120)


@pytest.mark.parametrize("ahead", [-YEAR, YEAR])
def test_a_change_beats_the_one_that_it_replaced_whatever_the_clocks(ahead):
    school, home = school_and_home(ahead)
    for computer, other, tolerance in [(home, school, 1.4), (school, home, 0.8), (home, school, 1.2)]:
        stale = other.save()
        computer.change(tolerance=tolerance)
        with computer.clock():
            computer.log.accept(record_attempt(computer.log, mark=tolerance), True)
        other.open(computer.save())
        computer.open(stale)
        for each in (computer, other):
            assert each.log.child.tolerance == tolerance
            assert tolerance in [model.closeness for model in each.log.model_attempts()]


def test_changes_to_different_things_both_count():
    school, home = school_and_home()
    attempt = record_attempt(school.log, hit=False)
    home.open(school.save())
    school.change(lesson=(Exercise("voice"),))
    school.log.overrule(attempt, True)
    home.change(animal="owl")
    home.log.accept(home.log.attempts()[0].id, True)
    rename_profile(home.db, home.log.child.profile, "Zo")
    school.open(home.save())
    child, (attempt,) = school.log.child, school.log.attempts()
    assert (child.lesson, child.animal, child.profile.name) == ((Exercise("voice"),), "owl", "Zoë")
    assert attempt.hit and attempt.accepted


def test_a_game_saved_halfway_counts_once(db, play):
    player, home = play("word", "a"), Computer()
    for _ in range(2):
        player.say("a")
        file = io.BytesIO()
        write_bundle(db, [player.log.child.profile], file, recordings=False, notes=False)
        home.open(file)
    assert [game.stars for game in home.log.games()] == [2]


def test_a_recording_scored_on_both_computers_counts_once():
    school, home = school_and_home()
    for computer in (school, home):
        record_attempt(computer.log, source="digest")
    school.open(home.save())
    (attempt,) = school.log.attempts()
    school.log.discard(attempt.id)
    record_attempt(school.log, source="digest")
    school.open(home.save())
    assert len(school.log.attempts()) == 1


def test_voices_and_notes_travel_only_if_asked():
    school = Computer()
    add_child(school.db, keeps_recordings=True)
    record_attempt(school.log, sound=b"a voice")
    school.rows("notes").add({"day": "2026-01-05", "text": "in confidence"})
    for asked in (False, True):
        file, home = school.save(recordings=asked, notes=asked), Computer()
        content = zipfile.ZipFile(file).read("1.json")
        home.open(file)
        assert (b"YSB2b2ljZQ" in content, b"in confidence" in content) == (asked, asked)
        assert (home.log.child.keeps_recordings, home.log.count_sounds()) == (False, asked)
        school.open(home.save())
        assert (school.log.child.keeps_recordings, school.log.count_sounds()) == (True, 1)


def test_no_file_switches_recordings_on_or_brings_deleted_ones_back():
    school, home = school_and_home()
    home.change(keeps_recordings=True)
    record_attempt(home.log, sound=b"a voice")
    file = home.save(recordings=True)
    school.open(file)
    assert (school.log.child.keeps_recordings, school.log.count_sounds()) == (False, 0)
    school.change(keeps_recordings=True)
    school.open(file, answer=yes)
    assert school.log.count_sounds() == 1
    school.log.delete_sounds()
    school.open(file)
    home.open(school.save(recordings=True))
    assert (school.log.count_sounds(), home.log.count_sounds()) == (0, 1)


def test_two_children_of_one_name_are_one_only_if_someone_says_so():
    school, home = Computer(), Computer()
    for computer in (school, home):
        add_child(computer.db)
        record_attempt(computer.log)
    assert (school.open(home.save()).outcome, len(school.log.attempts())) == ("namesake", 1)
    assert school.open(home.save(), name="Zoë").outcome == "merged"
    assert (home.open(school.save()).outcome, len(home.log.attempts())) == ("merged", 2)

    stranger = Computer()
    add_child(stranger.db)
    assert school.open(stranger.save(), name="Zoë K").outcome == "added"
    assert school.open(stranger.save()).profile.name == "Zoë K"


def test_own_sets_are_matched_by_content_and_not_by_their_number():
    school, home = school_and_home()
    for computer, name in ((school, "one"), (home, "other")):
        own = ProfileSet("own-1", f"{name}.toml", None, ("a", "i"), name.encode())
        remember_set(computer.db, computer.log.child.profile, own)
    home.change(vowel_set="own-1")
    record_attempt(home.log)
    for _ in range(2):
        school.open(home.save())
    contents = {each.key: each.content for each in sets_of(school.db, school.log.child.profile)}
    assert (len(contents), contents[school.log.set_key], len(school.log.attempts())) == (3, b"other", 1)


@pytest.mark.parametrize("format", [1, 2])
def test_an_old_export_merges_with_its_upgraded_database(home, tmp_path, format):
    home.mkdir()
    shutil.copy(STORED / f"format-{format}.db", database_path())
    archive = json.loads((STORED / f"format-{format}.json").read_text("utf-8"))
    attempts = archive["tables"]["attempts"]
    attempts.append(attempts[0] | {"time": attempts[0]["time"] + 60})
    (tmp_path / "old.json").write_text(json.dumps(archive))
    with open_database() as db:
        log = Classroom().log(db, get_profile(db, "Zoë").id)
        before = exported(db, log.child.profile)["tables"]
        save_child(db, replace(log.child, tolerance=1.5))
        arrivals = [imported(db, tmp_path / "old.json", merge=True) for _ in range(2)]
        assert [+each.changes.added for each in arrivals] == [{"attempts": 1}, {}]
        after = exported(db, log.child.profile)["tables"]
    assert after["children"][0]["tolerance"] == 1.5
    assert all(after[table] == before[table] for table in ("games", "observations", "vowel_sets"))


@given(st.integers(0, 10**6), st.integers(1, 255), st.booleans())
def test_a_damaged_file_is_refused_or_whole(place, flip, cut):
    school, home = school_and_home()
    record_attempt(school.log)
    content = bytearray(school.save().getvalue())
    content[place % len(content)] ^= flip
    before = home.records()
    try:
        home.open(io.BytesIO(content[: place % len(content)] if cut else content))
    except VowelscopeError:
        assert home.records() == before
    else:
        assert home.records() == school.records()


def test_another_programs_zip_is_refused_once():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as letter:
        for name in ("[Content_Types].xml", "word/document.xml"):
            letter.writestr(name, "<xml/>")
    with pytest.raises(VowelscopeError, match="another kind of file"):
        profiles_in(file)


@pytest.mark.parametrize("day", ["2026-1-5", "20260105", "2026-01-05T00:00"])
def test_a_day_that_no_report_could_show_is_refused(day):
    school = Computer()
    add_child(school.db)
    school.rows("notes").add({"day": day, "text": "x"})
    with pytest.raises(VowelscopeError, match="YYYY-MM-DD"):
        Computer().open(school.save(notes=True))


def test_the_command_merges_only_when_told_to(db, cli, tmp_path):
    home = Computer()
    add_child(db)
    cli("profiles", "export", "Zoë", "zoe.json")
    imported(home.db, tmp_path / "zoe.json")
    record_attempt(home.log)
    (tmp_path / "back.vowelscope").write_bytes(home.save().getvalue())
    refused = cli("profiles", "import", "back.vowelscope")
    assert (refused.returncode, refused.stderr.count("\n"), "--merge" in refused.stderr) == (1, 1, True)
    assert "1 attempt added" in cli("profiles", "import", "back.vowelscope", "--merge").stdout
    home.change(tolerance=1.3)
    (tmp_path / "back.vowelscope").write_bytes(home.save().getvalue())
    unanswered = cli("profiles", "import", "back.vowelscope", "--merge")
    assert (unanswered.returncode, "tolerance: 1.0 to 1.3?" in unanswered.stderr) == (1, True)
    assert "1.3? Yes." in cli("profiles", "import", "back.vowelscope", "--merge", "--yes").stdout
    assert Classroom().log(db, 1).child.tolerance == 1.3


def test_a_backup_restores_every_child_that_is_whole(server):
    children = [server.add_child(name) for name in ("Ann", "Bob", "Cy")]
    backup = zipfile.ZipFile(io.BytesIO(server.request("GET", "backup").content))
    for child in children:
        server.request("DELETE", f"children/{child}")
    server.add_child("Cy")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as damaged:
        for name in backup.namelist():
            damaged.writestr(name, backup.read(name)[: -20 if name == "1.json" else None])

    def outcomes(content, **query):
        return [
            (each["outcome"], each.get("name"))
            for each in server.request("POST", "files", query | {"apply": True}, content=content).json()
        ]

    assert outcomes(file.getvalue()) == [("failed", None), ("deleted", "Bob"), ("namesake", "Cy")]
    assert outcomes(file.getvalue(), only=1, into="new") == [("added", "Bob")]
    assert outcomes(file.getvalue(), only=2, into="new") == [("added", "Cy (2)")]
    assert outcomes(b"") == outcomes(b"a letter") == [("failed", None)]
    assert server.request("POST", "files", content=b"PK, cut off").json()["kind"] == "not_a_childs_file"
    assert (server.program.interrupt(), len(server.program.err)) == (0, 1)


def test_the_stored_sample_of_a_childs_file_opens():
    home = Computer()
    with (STORED / "format-3.vowelscope").open("rb") as file:
        home.open(file)
    log = home.log
    assert (len(log.attempts()), log.own_words()[0].photo, len(log.goal_rows())) == (3, True, 1)
