"""What a game leaves in the records, and what the report and the lesson make of it."""

import io
import json
import shutil
import wave
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from children import MAN, RATE, Play, add_child, days_ago, imported, pause, record_attempt, spoken, vowel
from support import STORED

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.archive import export_profile
from vowelscope.profiles.database import database_path, open_database
from vowelscope.realtime.source import Gap
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.children import get_child, list_cards, save_child
from vowelscope.trainer.records.lesson import lesson_today, with_ids
from vowelscope.trainer.web import reports, views


def change(db, child, **settings):
    save_child(db, replace(get_child(db, child), **settings))


def test_sound_is_kept_only_when_switched_on(play):
    player = play("word", "a")
    player.say("a")
    assert not player.log.attempts()[0].recorded

    player = play("word", "a", name="Recorded", keeps_recordings=True)
    player.feed(Gap(100 * RATE))
    player.hear(pause(), spoken("a", seconds=0.5))
    with wave.open(io.BytesIO(player.log.sound(player.log.attempts()[0].id))) as file:
        samples = np.frombuffer(file.readframes(10**6), "<i2").astype(float)
    assert 0.5 < len(samples) / RATE < 1.1
    assert (samples**2).sum() == pytest.approx(((vowel("a", 0.5) * 32767.0) ** 2).sum(), rel=0.05)


def test_the_demos_attempts_stay_out_of_real_records(play):
    demo = play("word", "a", demo=True)
    demo.say("a", **MAN)
    demo.press("accept")
    real = play("word", "a").log
    assert len(demo.log.attempts()) == 1
    assert (real.attempts(every_set=True), real.games(), real.models()) == ([], [], {})


def test_a_game_left_open_stores_no_sound_once_recordings_are_off(db, play):
    player = play("word", "a", keeps_recordings=True)
    player.say("a")
    change(db, player.log.child.profile.id, keeps_recordings=False)
    player.say("a")
    assert [each.recorded for each in player.log.attempts()] == [True, False]

    player = play("word", "a", name="Undone", keeps_recordings=True)
    player.say("a")
    player.press("discard")
    change(db, player.log.child.profile.id, keeps_recordings=False)
    player.press("undo")
    assert [each.recorded for each in player.log.attempts()] == [False]


def test_a_try_too_short_for_a_star_is_no_hit_in_the_report(db, play):
    player = play("hold", "a")
    assert player.say("a", seconds=0.4) == ["short"]
    figures = reports.report(Classroom(), db, player.log.child.profile.id)["all"]["feedback"]
    assert (figures["hit_rate"], figures["confusions"]) == (0, [])


def test_a_lesson_ticks_only_what_was_played_and_says_when_it_is_over(db):
    steps = Exercise("syllable", ("a",), consonant="p"), Exercise("hold", ("a",), 2.0), Exercise("voice")
    child = add_child(db, lesson=(*steps, Exercise("hold", ("ɝ",))))

    def stages():
        return views.overview(Classroom().judge(db, child))["stages"]

    Play(db, child, "syllable", "a", consonant="b").win()
    Play(db, child, "hold", "a", seconds=0.5).win()
    assert stages() == ["waiting", "waiting", "waiting", "foreign"]
    Play(db, child, "syllable", "a", consonant="p").win()
    skipped = Play(db, child, "hold", "a", seconds=2.0)
    for _ in range(3):
        skipped.press("skip")
    assert (stages()[:3], skipped.last("state")["lesson_over"]) == (["done", "skipped", "waiting"], False)
    last = Play(db, child, "voice")
    last.hear(*[spoken("a", seconds=1.2), pause(1.6)] * 3)
    assert last.last("state")["lesson_over"]
    extra = Play(db, child, "word", "a")
    extra.win()
    assert not extra.last("state")["lesson_over"]
    change(db, child, vowel_set="pl")
    assert stages()[:3] == ["waiting"] * 3


def test_the_report_keeps_each_languages_history(db, play):
    player = play("word", "a")
    player.say("a")
    child = player.log.child.profile.id
    change(db, child, vowel_set="pl")
    report = reports.report(Classroom(), db, child)
    (spanish,) = report["other_sets"]
    assert (report["set"]["language"], report["latest"]) == ("pl", [])
    assert (spanish["set"]["language"], spanish["all"]["feedback"]["attempts"]) == ("es", 1)


def test_the_report_marks_where_the_tolerance_and_the_model_changed(db, play):
    play("word", "i").say("e")
    player = play("word", "i", tolerance=1.2)
    player.say("e")
    player.press("accept")
    player.say("e")
    player.press("drop_models", "i")
    player.say("e")
    change(db, player.log.child.profile.id, tolerance=0.6)
    report = reports.report(Classroom(), db, player.log.child.profile.id)
    assert report["tolerances"] == [1.0, 1.2]
    assert [each["kind"] for each in report["changes"]] == ["tolerance", "model", "no_model"]


def test_a_recording_that_is_scored_late_marks_no_model(db, play):
    player = play("word", "i")
    record_attempt(player.log, "i", when=days_ago(9))
    record_attempt(player.log, "i", when=days_ago(3))
    player.say("e")
    player.press("accept")
    player.say("e")
    late = record_attempt(player.log, "i", when=days_ago(6))
    db.execute("UPDATE attempts SET exercise = 'recording' WHERE id = ?", (late,))
    changes = reports.report(Classroom(), db, player.log.child.profile.id)["changes"]
    assert [each["day"] for each in changes if "model" in each["kind"]] == [str(date.today())]


def test_a_new_tolerance_reaches_a_running_game(db, play):
    player = play("word", "i")
    zones = player.last("state")["zones"]
    change(db, player.log.child.profile.id, tolerance=1.5)
    player.hear(pause(1))
    assert player.last("state")["zones"] != zones
    player.say("i")
    assert player.log.attempts()[0].tolerance == 1.5


def test_a_game_ticks_only_the_step_that_it_was_started_for(db):
    step = Exercise("pitch")
    child = add_child(db, lesson=(step, step))

    def stages_after(**details):
        (player := Play(db, child, "pitch", **details)).win()
        return player.last("state")["step"], views.overview(player.judge)["stages"]

    first, stages = stages_after()
    assert stages == stages_after(step=first)[1] == ["done", "waiting"]
    stages_after()
    assert stages_after() == ("", ["done", "done"])
    planned = lesson_today(Classroom().log(db, child), "a").steps
    change(db, child, lesson=with_ids((*planned, step)))
    assert views.overview(Classroom().judge(db, child))["stages"] == ["done", "done", "waiting"]


def test_a_format_1_child_keeps_language_history_and_models(home):
    home.mkdir()
    shutil.copy(STORED / "format-1.db", database_path())
    with open_database() as db:
        (card,) = list_cards(db)
        judge = Classroom().judge(db, card.id)
        kept = judge.log.attempts()[0]
        judge.log.accept(kept.id, True)
        assert (judge.log.set_key, kept.scorer, len(judge.log.games())) == ("es", 1, 1)
        player = Play(db, card.id, "word", kept.target)
        assert (player.say(kept.target), list(player.last("state")["pins"])) == (["hit"], [kept.target])
        assert "scorer" in [each["kind"] for each in reports.report(Classroom(), db, card.id)["changes"]]


def test_format_1_lessons_open_and_its_models_are_marked(db, tmp_path):
    archive = json.loads((STORED / "format-1.json").read_text("utf-8"))
    tables, step = archive["tables"], {"kind": "hold", "vowels": ["a"], "seconds": 2, "consonant": "b"}
    first = tables["attempts"][0] | {"accepted": None}
    day_before, day_after = (first | {"time": first["time"] + days * 86_400} for days in (-1, 1))
    tables["attempts"] = [day_before, first | {"accepted": first["time"] + 5}, day_after]
    tables["children"][0]["lesson"] = json.dumps([step])
    (tmp_path / "old.json").write_text(json.dumps(archive))
    child = imported(db, tmp_path / "old.json").profile.id
    judge = Classroom().judge(db, child)
    assert judge.log.child.lesson == (Exercise("hold", ("a",), 2.0),)
    marked = {"day": judge.log.attempts()[-1].day, "kind": "model", "vowel": first["target"]}
    assert reports.report(Classroom(), db, child)["changes"] == [marked]


@pytest.mark.parametrize("when", [0, -3600, 5, 2.2e9, 2.5e11])
def test_what_any_clock_has_dated_is_reported_exported_and_imported(db, tmp_path, when):
    log = Classroom().log(db, child := add_child(db))
    log.accept(record_attempt(log, when=when), True, when or 1)
    db.execute("UPDATE profiles SET created = '1970-01-01T00:00:05+00:00'")
    assert len(reports.report(Classroom(), db, child)["latest"]) == 1
    export_profile(db, get_child(db, child).profile, tmp_path / "all.json")
    assert imported(db, tmp_path / "all.json", "Twin").changes.added["attempts"] == 1


def test_damaged_settings_keep_no_other_child_out(db):
    first, second = add_child(db, "First"), add_child(db, "Second")
    db.execute("UPDATE children SET animal = 'dragon', lesson = '[1' WHERE profile_id = ?", (first,))
    assert [card.animal for card in list_cards(db)] == ["fox", "fox"]
    assert views.overview(Classroom().judge(db, second))["name"] == "Second"


@pytest.mark.parametrize(
    ("table", "column", "value"),
    [
        ("children", "animal", "dragon"),
        ("children", "tolerance", 0),
        ("children", "lesson", '[{"kind": "chess"}]'),
        ("attempts", "time", 1e300),
        ("attempts", "placed_f1", -1),
        ("attempts", "measurements", "[]"),
        ("games", "vowels", "{"),
    ],
)
def test_an_import_with_unusable_records_is_refused_whole(db, tmp_path, table, column, value):
    assert imported(db, STORED / "format-1.json", "Whole").outcome == "added"
    archive = json.loads((STORED / "format-1.json").read_text("utf-8"))
    archive["tables"][table][0][column] = value
    (tmp_path / "odd.json").write_text(json.dumps(archive))
    with pytest.raises(VowelscopeError, match=column):
        imported(db, tmp_path / "odd.json", "Odd")
    assert [card.name for card in list_cards(db)] == ["Whole"]
