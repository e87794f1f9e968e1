"""Listening, patterns and the steered games, without a page. The child's voice is synthetic."""

import base64
import json

import numpy as np
import pytest
from children import Play, add_child, days_ago, imported, pause, receive, record_attempt, spoken, vowel
from sounds import RATE
from support import write_wav

from research.benchmarks.patterns import rates
from vowelscope import recognize
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.profiles.archive import export_profile
from vowelscope.profiles.database import open_database
from vowelscope.realtime.wav import wav_bytes
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.games.steered import LEVELS
from vowelscope.trainer.records.examples import Item
from vowelscope.trainer.records.listening import next_listening
from vowelscope.trainer.records.practice_log import PlayedGame
from vowelscope.trainer.web import reports, views
from vowelscope.trainer.words import vocabulary_of


def babble(stresses, slow=1, pitch=250):
    syllables = [
        vowel("a", 0.3 * slow, pitch * 1.2, gain=5) if each == "X" else vowel("a", 0.22 * slow, pitch)
        for each in stresses
    ]
    return np.concatenate([*(part for each in syllables for part in (each, pause(0.13))), pause()])


@pytest.mark.parametrize(("kind", "vowels"), [("word", "a"), ("hold", "a"), ("gates", "ai"), ("voice", "")])
def test_the_pages_own_sound_is_no_attempt_and_the_child_may_answer_soon_after(play, kind, vowels):
    player = play(kind, vowels)
    right = player.game.prompt if vowels else "a"
    player.session.note_playback(True)
    assert player.hear(spoken(right, seconds=1.2), vowel(right, 1.2)[:-3200]) == []
    # Its end is still on its way from the loudspeaker.
    player.session.note_playback(False)
    assert player.hear(vowel(right, 1.2)[-3200:], pause(0.15)) == []
    assert (player.game.tries, player.game.meter, player.log.attempts()) == ([], 0, [])
    assert player.hear(vowel(right, 1.2), pause()) == ["hit"]


def test_a_try_can_be_heard_again_and_is_not_stored(play, tmp_path):
    player = play("hold", "a")
    assert not player.last("state")["can_echo"]
    player.say("i")
    player.session.echo()
    (tmp_path / "echo.wav").write_bytes(base64.b64decode(player.last("echo")["wav"]))
    assert [each.vowel for each in recognize(tmp_path / "echo.wav", vowels="es")] == ["i"]
    assert (player.last("state")["can_echo"], player.log.count_sounds()) == (True, 0)


def test_only_first_choices_by_ear_count_and_stand_beside_what_is_said(db):
    child = add_child(db)
    player = Play(db, child, "point", "i", "e", context="alone")
    other = {"i": "e", "e": "i"}
    player.session.point(other[player.game.prompt], helped=False)
    assert player.last("state")["stuck"]
    player.session.point(player.game.prompt, helped=False)
    player.session.point(player.game.prompt, helped=True)
    player.session.point(other[player.game.prompt], helped=False)
    player.press("undo")
    player.session.point("u", helped=False)
    while player.game.prompt:
        player.session.point(player.game.prompt, helped=False)
    for said in "iie":
        Play(db, child, "word", "i").say(said)
    record_attempt(player.log, "a")
    assert reports.report(Classroom(), db, child)["contrasts"] == [
        {"vowels": ("i", "e"), "hears": {"right": 6, "tries": 7}, "says": {"right": 2, "tries": 3}}
    ]
    assert (player.game.won, len(player.log.attempts())) == (True, 4)


@pytest.mark.parametrize("name", BUILT_IN)
def test_listening_goes_from_distant_vowels_down_to_minimal_pairs(name):
    vowel_set, games, steps = built_in_set(name), [], []
    vocabulary = vocabulary_of(vowel_set)

    def played(step, wrong):
        one, other = step.vowels[:2]
        answers = ((one, other),) * wrong + ((one, one),) * (8 - wrong)
        return PlayedGame(
            days_ago(0),
            name,
            "point",
            step.vowels,
            1,
            "b",
            8,
            8,
            True,
            True,
            True,
            step.context,
            answers=answers,
        )

    while (step := next_listening(games, vowel_set, vocabulary)) not in steps:
        assert next_listening([*games, played(step, wrong=2)], vowel_set, vocabulary) == step
        steps.append(step)
        games.append(played(step, wrong=1))
    assert [(len(each.vowels), each.context) for each in steps[:4]] == [
        (2, "alone"),
        (3, "alone"),
        (4, "alone"),
        (4, "word"),
    ]
    assert all(vocabulary.pairs_of(each.vowels) for each in steps[4:])
    assert bool(steps[4:]) == bool(vocabulary.pairs)


def test_lings_check_is_marked_by_hand_and_a_slip_is_undone(db):
    player = Play(db, child := add_child(db), "ling")
    player.session.point("missed", False)
    player.press("undo")
    while sound := player.game.prompt:
        player.session.point({"s": "missed", "sh": "noticed"}.get(sound, "repeated"), False)
    (check,) = reports.report(Classroom(), db, child)["ling"]
    assert check["marks"] == dict.fromkeys(["m", "oo", "ah", "ee"], "repeated") | {
        "s": "missed",
        "sh": "noticed",
    }
    assert views.overview(player.judge)["ling_today"]


@pytest.mark.parametrize(("slow", "pitch"), [(1, 250), (1.7, 330)])
def test_patterns_are_judged_by_the_childs_own_tempo_and_pitch(db, slow, pitch):
    child = add_child(db)
    player = Play(db, child, "pattern", patterns=("long", "short", "3", "xX"))

    def held(seconds):
        return spoken("a", seconds=seconds * slow, pitch=pitch)

    assert player.hear(held(0.45)) == ["hit"]
    for wrong, right in [
        (held(0.45), held(0.9)),
        (held(0.45), held(0.22)),
        (babble("xx", slow, pitch), babble("xxx", slow, pitch)),
        (babble("Xx", slow, pitch), babble("xX", slow, pitch)),
    ]:
        assert player.hear(wrong, right) == ["miss", "hit"]
    assert reports.report(Classroom(), db, child)["patterns"]["xX"] == {"hits": 1, "tries": 2}
    assert (player.game.won, player.log.attempts()) == (True, [])


def test_what_the_therapist_says_becomes_the_pattern(db):
    player = Play(db, add_child(db), "pattern", patterns=("level",))
    player.say("a")
    player.session.demonstrate(True)
    assert player.hear(babble("xXx", pitch=200)) == ["demonstration"]
    player.session.demonstrate(False)
    state = player.last("state")
    assert (state["prompt"], state["stars"]) == ("xXx", 1)
    assert [round(stroke[3][1]) for stroke in state["path"]] == [0, 3, 0]
    assert player.hear(pause(), babble("Xxx"), babble("xXx")) == ["miss", "hit"]


def test_real_voices_altered_to_each_pattern(corpora):
    right, wrong = np.mean(list(rates(4).values()), axis=0)
    assert right >= 0.9
    assert wrong <= 0.05


def test_pip_heads_for_the_vowel_that_is_being_said_and_help_comes_when_stuck(play):
    player = play("gates", "ia")
    right = player.game.prompt
    (wrong,) = {"i", "a"} - {right}
    player.hear(vowel(wrong, 0.6))
    assert (player.last("frame")["heading"], player.last("frame")["meter"]) == (wrong, 0)
    player.hear(vowel(right, 0.6))
    assert (player.last("frame")["heading"], player.last("frame")["meter"]) == (right, 1)
    assert player.hear(pause()) == ["hit"]
    stuck = []
    for said in ("u", "u", player.game.prompt):
        player.say(said)
        stuck.append(player.last("state")["stuck"])
    assert stuck == [False, True, False]


def test_a_steered_game_gets_harder_and_easier_with_the_child(db):
    child, levels = add_child(db), []
    for misses in (0, 0, 9, 0):
        player = Play(db, child, "maze", "i", "a")
        levels.append((player.game.level, len(player.game.prompts)))
        for outcome in ["miss"] * misses + ["hit"] * len(player.game.prompts):
            player.game.note(outcome)
        player.log.save_game(player.game, None)
    assert levels == [(level, LEVELS[level].prompts) for level in (0, 1, 2, 1)]
    assert Play(db, child, "gates", "i", "a").game.level == 0


def test_a_recorded_model_replaces_the_synthetic_one_and_travels(
    live_server, virtual_microphone, tmp_path, monkeypatch
):
    child = live_server.add_child()

    def model_of(**item):
        answer = live_server.request("GET", f"children/{child}/example", item)
        (tmp_path / "model.wav").write_bytes(answer.content)
        return recognize(tmp_path / "model.wav", vowels="es")[0] if answer.is_success else None

    assert (model_of(vowel="o").vowel, model_of(vowel="a", word="sal")) == ("o", None)
    with live_server.socket() as socket:
        socket.send(json.dumps({"child": child, "example": {"vowel": "a", "word": "sal"}}))
        receive(socket, status="on")
        virtual_microphone.play(write_wav(tmp_path / "said.wav", spoken("a", pitch=200)))
        receive(socket, type="take")
        assert live_server.get(f"children/{child}")["examples"] == []
        socket.send('{"accept": true}')
        receive(socket, type="kept")
    assert model_of(vowel="a", word="sal").f0 == pytest.approx(200, rel=0.03)

    item = Item(vowel="a", word="sal")
    with open_database() as db:
        log = Classroom().log(db, child)
        export_profile(db, log.child.profile, tmp_path / "first.json")
        log.examples.save(item, wav_bytes(spoken("a"), RATE), "sal")
        export_profile(db, log.child.profile, tmp_path / "second.json")
        newer = log.examples.sound(item)
    monkeypatch.setenv("VOWELSCOPE_HOME", str(tmp_path / "home"))
    with open_database() as db:
        for name in ("first", "second", "first"):
            imported(db, tmp_path / f"{name}.json", merge=True)
        assert Classroom().log(db, 1).examples.sound(item) == newer
