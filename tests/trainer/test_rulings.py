"""The therapist's buttons in a game."""

import numpy as np
import pytest
from children import MAN, WOMAN, hiss, overloaded, pause, right_answer, spoken, vowel
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.profiles.people import delete_profile

BUTTONS = [("skip",), ("discard",), ("accept",), ("overrule", True), ("overrule", False), ("drop_model", "i")]


def records(player):
    attempts = [(each.id, each.hit, bool(each.accepted), each.recorded) for each in player.log.attempts()]
    return attempts, [(game.stars, game.finished) for game in player.log.games()], player.game.tries[:]


@pytest.mark.parametrize("sound", ["man", "hiss", "loud", "demonstration"])
def test_after_a_sound_that_did_not_count_no_button_reaches_the_attempt_before(play, sound):
    player = play("word", "a")
    player.say("a")
    before = records(player)
    player.session.demonstrate(sound == "demonstration")
    sounds = {"man": spoken("a", **MAN), "hiss": hiss(), "loud": overloaded(spoken("a"))}
    assert player.hear(pause(), sounds.get(sound, spoken("a", **WOMAN)), pause())
    assert player.last("state")["last"] is None
    for button in [("discard",), ("overrule", False), ("accept",)]:
        player.press(*button)
    assert records(player) == before


def test_that_was_me_takes_back_a_whole_row_and_no_more(play):
    player = play("sequence", "iai")
    player.say("i")
    before = records(player)
    assert player.hear(vowel("a"), vowel("i"), pause()) == ["hit"] * 2
    player.press("discard")
    player.press("discard")
    assert records(player) == before


def test_that_was_me_frees_the_usual_voice(play):
    player = play("pitch")
    player.say("a", pitch=330)
    player.press("discard")
    assert (player.last("state")["prompt"], player.log.games()) == ("usual", [])
    player.press("skip")
    assert (player.game.prompt, player.last("state")["can_skip"]) == ("usual", False)
    player.win()


def test_that_was_me_puts_the_train_back(play):
    player = play("voice")
    player.say("a", seconds=0.5)
    halfway = player.last("state")["meter"]
    assert player.hear(right_answer("voice", "go"), pause(1.6)) == ["hit", "hit"]
    player.press("discard")
    assert (player.game.stars, player.last("state")["meter"]) == (0, halfway)


@pytest.mark.parametrize("kind", ["word", "hold"])
def test_overruling_gives_and_takes_stars(play, kind):
    player = play(kind, "i")
    player.say("a")
    player.press("overrule", True)
    assert (player.game.stars, player.log.attempts()[0].hit) == (1, True)
    *goal, radius = player.last("state")["targets"]["i"]
    assert np.linalg.norm(np.log(player.last("answer")["verdict"]["spot"]) - np.log(goal)) < radius
    player.win()
    assert player.log.games()[0].won
    player.press("overrule", False)
    assert np.linalg.norm(np.log(player.last("answer")["verdict"]["spot"]) - np.log(goal)) > radius
    assert (player.last("state")["finished"], player.log.games()[0].won) == (False, False)
    assert [each.ruled_hit for each in player.log.attempts() if each.ruled_hit is not None] == [True, False]


def test_a_short_hold_can_be_counted_as_a_hit(play):
    player = play("hold", "a")
    assert player.say("a", seconds=0.4) == ["short"]
    assert player.last("state")["last"]["hit"] is False
    player.press("overrule", True)
    assert (player.game.stars, player.log.attempts()[0].hit) == (1, True)


@pytest.mark.parametrize("kind", ["word", "hold"])
def test_only_accepting_moves_a_target_and_it_can_be_undone_later(play, kind):
    player = play(kind, "i")
    targets = player.last("state")["targets"]
    for _ in range(3):
        assert player.say("a", seconds=1.2) == ["miss"]
    assert player.last("state")["targets"] == targets
    player.press("accept")
    assert player.last("state")["targets"]["i"] != targets["i"]
    later = play(kind, "i")
    assert (later.say("a", seconds=1.2), later.last("state")["moved"]) == (["hit"], ["i"])
    later.press("drop_model", "i")
    assert (later.last("state")["targets"], later.last("state")["moved"]) == (targets, [])
    assert later.say("a", seconds=1.2) == ["miss"]


def test_skipping_wins_no_sticker(play):
    player = play("hold", "i")
    for _ in range(5):
        player.press("skip")
    assert (player.last("state")["finished"], player.last("state")["won"]) == (True, False)


@given(buttons=st.lists(st.sampled_from(BUTTONS), max_size=6))
def test_undo_takes_back_any_row_of_buttons(db, play, buttons):
    player = play("word", "i", keeps_recordings=True)
    assert player.say("i") + player.say("e") == ["hit", "miss"]
    before, state = records(player), player.last("state")
    for button in buttons:
        player.press(*button)
    for _ in buttons:
        player.press("undo")
    assert (records(player), player.last("state")) == (before, state)
    delete_profile(db, player.log.child.profile)


def test_a_game_outlasts_an_attempt_deleted_in_the_report(play):
    player = play("word", "i")
    player.say("e")
    player.log.discard(player.log.attempts()[0].id)
    player.press("overrule", True)
    assert (player.game.stars, player.last("state")["last"]) == (0, None)
