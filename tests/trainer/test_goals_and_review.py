"""Dates of birth, goals, periods and the caseload, from attempts whose answers are known."""

import itertools
import json
from datetime import date, timedelta

import pytest
from children import add_child, days_ago, imported, record_attempt
from support import STORED

from vowelscope.profiles.edits import Rows
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.records.birth import age_of
from vowelscope.trainer.records.goals import standings
from vowelscope.trainer.records.period import Period
from vowelscope.trainer.web import reports, views
from vowelscope.trainer.web.requests import Dates


def day(days_from_today):
    return date.today() + timedelta(days_from_today)


class Pupil:
    def __init__(self, db, name="Zoë"):
        db.execute("PRAGMA synchronous = OFF")
        self.db, self.id = db, add_child(db, name)
        self.log, self._seconds = Classroom().log(db, self.id), itertools.count()

    def aims_at(self, vowel="i", context="word", feedback=False, due=60):
        goal = {"vowel": vowel, "context": context, "feedback": feedback, "due": day(due).isoformat()}
        Rows(self.db, self.id, "goals").add(goal | {"vowel_set": "es", "percent": 80})

    def tries(self, results, context="word", feedback=True, vowel="i", ago=0, **more):
        """`results` has + for a hit and - for a miss."""
        for result in results:
            when = days_ago(ago) + next(self._seconds)
            record_attempt(self.log, vowel, result == "+", when, context, feedback, **more)

    def next_game(self):
        exercise = views.overview(Classroom().judge(self.db, self.id))["next"]
        return exercise["kind"], *exercise["vowels"]


@pytest.mark.parametrize(
    ("born", "today", "years"),
    [
        ("2020-03-01", date(2027, 2, 28), 6),
        ("2020-03-01", date(2027, 3, 1), 7),
        ("2020-02-29", date(2027, 3, 1), 7),
        ("2020-12-31", date(2027, 1, 1), 6),
        ("2020-03", date(2027, 3, 1), 7),
    ],
)
def test_the_age_goes_up_on_the_birthday(born, today, years):
    assert int(age_of(born, today)) == years


@pytest.mark.parametrize(("age", "born"), [(6, "2020-03"), (4.5, "2021-09"), (None, None)])
def test_a_stored_age_is_that_of_the_last_attempt(db, tmp_path, age, born):
    archive = json.loads((STORED / "format-2.json").read_text("utf-8"))
    archive["tables"]["children"][0]["age"] = age
    for attempt in archive["tables"]["attempts"]:
        attempt["time"] = 1_774_958_400  # 31 March 2026
    (tmp_path / "old.json").write_text(json.dumps(archive))
    child = imported(db, tmp_path / "old.json").profile.id
    assert Classroom().log(db, child).child.born == born
    assert views.overview(Classroom().judge(db, child))["born"] is None


def test_the_green_button_climbs_the_ladder(db):
    pupil = Pupil(db)
    pupil.aims_at()
    for game, context in [("hold", "alone"), ("syllable", "syllable"), ("word", "word"), ("test", "word")]:
        pupil.tries("++-+++-++", context, feedback=game != "test")
        assert (pupil.next_game(), standings(pupil.log)[0].status) == ((game, "i"), "working")
        pupil.tries("+", context, feedback=game != "test")
    assert standings(pupil.log)[0].status == "reached"
    assert pupil.next_game()[1] != "i"


def test_a_struggling_child_gets_one_easier_game(db):
    pupil = Pupil(db)
    pupil.aims_at()
    pupil.tries("+" * 10)
    assert pupil.next_game() == ("test", "i")
    pupil.tries("-+---", feedback=False)
    assert pupil.next_game() == ("word", "i")
    pupil.tries("++++")
    assert pupil.next_game() == ("test", "i")


def test_goals_take_turns_and_ignore_a_wrong_clock(db):
    pupil = Pupil(db)
    pupil.aims_at("i", due=10)
    pupil.aims_at("u", "alone")
    pupil.tries("+" * 10, "alone", ago=-400)
    assert pupil.next_game() == ("hold", "i")
    pupil.tries("+", "alone")
    assert pupil.next_game() == ("hold", "u")
    pupil.tries("+" * 8, "alone", vowel="u", ago=1)
    test = standings(pupil.log)[1].next_exercise()
    assert (test.kind, test.said_in) == ("test", "alone")


def test_without_a_goal_only_each_vowels_recent_attempts_count(db):
    pupil = Pupil(db)
    pupil.tries("-" * 4, vowel="o", ago=9)
    pupil.tries("-" * 60 + "+" * 20, vowel="e", ago=2)
    assert (len(pupil.log.recent(20)), pupil.next_game()) == (24, ("hold", "o"))


def test_a_report_has_only_its_period_and_compares_another(db):
    pupil = Pupil(db)
    for ago, results, pitch in [
        (21, "-", 500),
        (20, "--+-", 400),
        (11, "-", 400),
        (10, "++", 300),
        (1, "+-", 280),
    ]:
        pupil.tries(results, ago=ago, f0=pitch, level=-pitch / 10)
        Rows(db, pupil.id, "notes").add({"day": day(-ago).isoformat(), "text": str(ago)})
    report = reports.report(Classroom(), db, pupil.id, Period(day(-10), day(-1)), Period(day(-20), day(-11)))
    now, before = report["all"]["feedback"], report["compared"]["all"]["feedback"]
    assert [(each["attempts"], each["hit_rate"]) for each in (before, now)] == [(5, 0.2), (4, 0.75)]
    assert [(each["pitch"], each["loudness"]) for each in now["days"].values()] == [(300, -30), (280, -28)]
    assert ([note["text"] for note in report["notes"]], report["compared"]["same_basis"]) == (
        ["1", "10"],
        True,
    )
    db.execute("UPDATE attempts SET tolerance = 1.4 WHERE time > ?", (days_ago(10) - 1,))
    report = reports.report(Classroom(), db, pupil.id, Period(day(-10)), Period(last=day(-11)))
    assert not report["compared"]["same_basis"]


@pytest.mark.parametrize(("days", "step", "most"), [(26, "day", 26), (84, "week", 13), (365, "month", 13)])
def test_a_long_period_is_charted_in_longer_steps(db, days, step, most):
    pupil = Pupil(db)
    for ago in range(days):
        pupil.tries("+", ago=ago)
    report = reports.report(Classroom(), db, pupil.id)
    points = report["all"]["feedback"]["days"]
    assert (report["step"], report["span"]) == (step, [str(day(1 - days)), str(day(0))])
    assert most - 1 <= len(points) <= most and sum(each["attempts"] for each in points.values()) == days
    assert report["vowels"]["i"]["feedback"]["days"].keys() == points.keys()


def test_parents_get_the_reports_counts_and_a_first_day_only_where_like_meets_like(db):
    pupil = Pupil(db)
    for vowel in "ia":
        pupil.tries("-+--" * 5, vowel=vowel, ago=30)
        pupil.tries("+" * 16, vowel=vowel)
    pupil.tries("--", feedback=False, ago=1)
    pupil.tries("+" * 30, feedback=False, ago=-5000)
    db.execute("UPDATE attempts SET tolerance = 1.6 WHERE target = 'a' AND time > ?", (days_ago(3),))
    period = Dates().so_far
    i, a = reports.summary(Classroom().judge(db, pupil.id), period)["vowels"]
    figures = (i["feedback"]["earliest"], i["feedback"]["latest"], i["blind"], a["feedback"]["latest"])
    assert [(each["hits"], each["tries"]) for each in figures] == [(5, 20), (16, 16), (0, 2), (16, 16)]
    assert (a["feedback"]["earliest"], i["blind"]["last"], i["blind"]["contexts"]) == (
        None,
        str(day(-1)),
        ["word"],
    )
    report = reports.report(Classroom(), db, pupil.id, period)
    assert report["vowels"]["i"]["feedback"]["hit_rate"] == i["feedback"]["hits"] / i["feedback"]["tries"]
    assert report["in_the_future"] == 30


def test_a_goal_that_was_reached_stays_so_but_not_by_what_came_before_it(db):
    pupil = Pupil(db)
    pupil.aims_at(due=-5)
    pupil.tries("+" * 10, feedback=False, ago=9)
    pupil.tries("-" * 5, feedback=False, ago=2)
    assert [(each.status, each.reached_on) for each in standings(pupil.log)] == [("reached", day(-9))]
    db.execute("UPDATE goals SET since = ?", (days_ago(1),))
    assert standings(pupil.log)[0].status == "overdue"


def test_the_csv_has_both_periods(db, server):
    pupil = Pupil(db)
    pupil.tries("+", ago=9)
    pupil.tries("--")
    dates = {"first": str(day(0)), "compared_last": str(day(-1))}
    rows = server.request("GET", f"children/{pupil.id}/attempts.csv", dates).text.splitlines()
    assert [row.rpartition(",")[2] for row in rows] == ["period", "compared", "report", "report"]


def test_the_caseload_says_who_needs_attention(db):
    names = ["fine", "new", "idle", "overdue", "soon", "reached", "falling", "promoted", "damaged"]
    pupils = {name: Pupil(db, name) for name in names}
    pupils["fine"].tries("+-", ago=13)
    pupils["fine"].aims_at(due=15)
    pupils["idle"].tries("+", ago=14)
    pupils["overdue"].aims_at(due=-1)
    pupils["soon"].aims_at(due=0)
    pupils["reached"].aims_at(due=-1)
    pupils["reached"].tries("+" * 10, feedback=False)
    for name, context in [("falling", "word"), ("promoted", "alone")]:
        pupils[name].tries("+" * 20, context, ago=20)
        pupils[name].tries("+-" * 10, ago=3)
    db.execute("UPDATE children SET lesson = '[' WHERE profile_id = ?", (pupils["damaged"].id,))
    cases = {each["name"]: each for each in reports.caseload(Classroom(), db)}
    calm = ("fine", "new", "promoted")
    assert {name: case["attention"] for name, case in cases.items()} == {
        name: [] if name in calm else [name] for name in names
    }
    assert [cases["fine"][key] for key in ("attempts", "hit_rate", "last_day")] == [2, 0.5, str(day(-13))]
