"""The report's figures, the suggestions and the CSV, from attempts whose answers are known."""

import csv
import io
import json
from dataclasses import fields, replace
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.export import attempts_csv
from vowelscope.trainer.records.lesson import lesson_progress
from vowelscope.trainer.records.practice_log import Attempt, PlayedGame
from vowelscope.trainer.records.progress import corner_vowels, progress
from vowelscope.trainer.records.suggestions import suggest
from vowelscope.trainer.web.requests import Start, parse

SPANISH = built_in_set("es")


def noon(day):
    return datetime(2025, 3, day, 12).timestamp()


def attempt(target, hit=True, day=1, **more):
    blank = dict.fromkeys(each.name for each in fields(Attempt))
    known = {"target": target, "scored_hit": hit, "time": noon(day), "feedback": True, "exercise": "hold"}
    return Attempt(**blank | known | more)


def figures_of(attempts):
    return progress(attempts, SPANISH)


def test_figures_by_day_vowel_and_feedback():
    attempts = [
        attempt("i", False, distance=3.0, nearest="e"),
        attempt("i", False, distance=2.0, nearest="e", ruled_hit=True),
        attempt("i", False, distance=1.3, nearest="i"),
        attempt("i", True, day=2, distance=0.5, nearest="i"),
        attempt("i", False, day=2, distance=4.0, nearest="u", feedback=False),
    ]
    figures = figures_of(attempts)["vowels"]["i"]
    shown, hidden = figures["feedback"], figures["blind"]
    assert (shown["attempts"], shown["hit_rate"], shown["confusions"]) == (4, 0.5, [("e", 1)])
    by_day = {day: (each["hit_rate"], each["distance"]) for day, each in shown["days"].items()}
    assert by_day == {"2025-03-01": (1 / 3, 2.0), "2025-03-02": (1.0, 0.5)}
    assert (hidden["hit_rate"], hidden["confusions"]) == (0, [("u", 1)])


def test_vowel_space_counts_misses_and_needs_its_corners():
    places = {"i": (400, 3000), "a": (1000, 1800), "u": (400, 1000)}
    attempts = [attempt(ipa, False, f1=f1, f2=f2) for ipa, (f1, f2) in places.items()]
    attempts += [attempt("i", day=2, f1=400, f2=2500), attempt("u", day=2, f1=400, f2=1300)]
    attempts += [attempt("e", day=3, f1=600, f2=2500)]
    days = figures_of(attempts)["all"]["feedback"]["days"].values()
    assert [(day["f2_range"], day["area"]) for day in days] == [(2000, 600_000), (1200, None), (None, None)]


@pytest.mark.parametrize("name", BUILT_IN)
def test_corners_are_i_a_u(name):
    """British /uː/ is said far forward."""
    front, low, back = corner_vowels(built_in_set(name))
    assert (front[0], low[0] in "aɑæ", back[0]) == ("i", True, "ɔ" if name == "en-GB" else "u")


def test_suggestions_follow_the_weakest_vowel():
    assert suggest([], SPANISH) == Exercise("hold", ("a",))
    good = [attempt(ipa) for ipa in SPANISH.labels] * 5
    assert suggest(good + [attempt("o", False)] * 6, SPANISH) == Exercise("hold", ("o",))
    confused = good + [attempt("e", False, nearest="i")] * 6
    assert suggest(confused, SPANISH) == Exercise("contrast", ("e", "i"))
    mended = confused + [attempt("e")] * 20 + [attempt("u", False)]
    assert suggest(mended, SPANISH) == Exercise("word", ("u",))
    assert suggest([*mended, attempt("u", exercise="word")], SPANISH).kind == "test"


def test_a_game_from_the_menu_counts_for_the_first_like_step_that_is_not_done():
    lesson = (Exercise("word", ("a", "i")), Exercise("word", ("a", "i")), Exercise("sequence", ("a", "i")))
    game = PlayedGame(noon(1), "es", "word", ("i", "a"), 1.0, "b", 4, 4, True, True, True, step="#0")
    today = lesson_progress(lesson, [game, replace(game, step="#2", finished=False)], SPANISH.labels)
    assert today.stages == ["done", "waiting", "waiting"]
    assert [today.claim(Exercise(kind, ("i", "a"))).step for kind in ("word", "sequence")] == ["#1", ""]


@given(st.text() | st.sampled_from(["=1+1", " @x", "-2", "+1", "\t=1", 'a,"b"\n=c', "<b>Zoë</b>"]))
def test_any_name_is_one_text_cell(name):
    content = attempts_csv(name, [attempt("ɑ", distance=0.12345)])
    assert content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert not row["child"].lstrip().startswith(("=", "+", "-", "@"))
    assert row["child"] in (name, f"'{name}") or not name.isprintable()
    assert (row["target"], row["hit"], row["distance"]) == ("ɑ", "TRUE", "0.123")


@pytest.mark.parametrize(
    "sent",
    [
        None,
        {"kind": "chess"},
        {"kind": ["hold"]},
        {"kind": "hold", "vowels": []},
        {"kind": "hold", "vowels": [["a"]]},
        {"kind": "hold", "vowels": ["a"], "seconds": 0},
        {"kind": "contrast", "vowels": ["a", "a"]},
        {"kind": "contrast", "vowels": list("aeiou")},
    ],
)
def test_impossible_exercises_are_refused(sent):
    with pytest.raises(VowelscopeError):
        parse(Start, json.dumps({"child": 1, "exercise": sent}))
