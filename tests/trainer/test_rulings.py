"""The therapist's buttons in a game."""

import pytest
from children import MAN, WOMAN, hiss, overloaded, pause, right_answer, spoken, vowel
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.profiles.people import delete_profile

BUTTONS = [
    ("skip",),
    ("discard",),
    ("accept",),
    ("overrule", True),
    ("overrule", False),
    ("drop_models", "i"),
]


def records(player):
    attempts = [(each.id, each.hit, bool(each.accepted), each.recorded) for each in player.log.attempts()]
    return attempts, [(game.stars, game.finished) for game in player.log.games()], player.game.tries[:]


@pytest.mark.parametrize("sound", ["man", "hiss", "loud", "demonstration"])
def test_a_sound_that_did_not_count_takes_neither_the_buttons_nor_the_advice(play, sound):
    player = play("word", "a")
    player.say("i")
    before, miss = records(player), player.last("answer")
    if sound == "demonstration":
        player.session.demonstrate(True)
    sounds = {"man": spoken("a", **MAN), "hiss": hiss(), "loud": overloaded(spoken("a"))}
    assert player.hear(pause(), sounds.get(sound, spoken("a", **WOMAN)), pause())
    assert (records(player), player.last("state")["last"]["hit"]) == (before, False)
    assert player.last("answer")["standing"] == (None if sound == "demonstration" else miss)
    player.press("discard")
    assert player.log.attempts() == []


def test_choosing_another_place_takes_the_buttons_from_the_former_one(play):
    player = play("explore")
    player.session.aim("i")
    player.say("e")
    player.session.aim("u")
    player.press("accept")
    assert player.last("state")["pins"] == {}


@pytest.mark.parametrize("kind", ["voice", "loudness", "pitch"])
def test_a_voice_game_can_be_overruled(play, kind):
    player = play(kind)
    assert player.hear(right_answer(kind, player.game.prompt), pause(1.6))[0] == "hit"
    player.press("overrule", False)
    assert (player.game.stars, player.last("answer")["outcome"]) == (0, "miss")
    assert player.last("state")["meter"] == (0 if kind == "voice" else 0.5)
    player.press("overrule", True)
    assert player.log.games()[0].stars == 1
    player.win()


def test_skips_earn_none_of_the_trains_quiet_stars(play):
    player = play("voice")
    for _ in range(3):
        player.press("skip")
        player.hear(pause(2))
    assert (player.game.finished, player.game.stars) == (True, 0)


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
    spot = player.last("answer")["verdict"]["spot"]
    player.press("overrule", True)
    assert (player.game.stars, player.log.attempts()[0].hit) == (1, True)
    assert player.last("answer")["verdict"]["spot"] == spot
    player.win()
    assert player.log.games()[0].won
    player.press("overrule", False)
    assert (player.last("state")["finished"], player.log.games()[0].won) == (False, False)
    assert [each.ruled_hit for each in player.log.attempts() if each.ruled_hit is not None] == [True, False]


def test_a_short_hold_can_be_counted_as_a_hit(play):
    player = play("hold", "a")
    assert player.say("a", seconds=0.4) == ["short"]
    assert player.last("state")["last"]["hit"] is False
    player.press("overrule", True)
    assert (player.game.stars, player.log.attempts()[0].hit) == (1, True)


@pytest.mark.parametrize("kind", ["word", "hold"])
def test_only_accepting_teaches_a_model_and_one_press_takes_them_all_away(play, kind):
    player = play(kind, "i")
    zones = player.last("state")["zones"]
    for said in "au":
        for _ in range(2):
            assert player.say(said, seconds=1.2) == ["miss"]
        player.press("accept")
    later = play(kind, "i")
    assert later.say("a", seconds=1.2) + later.say("u", seconds=1.2) == ["hit", "hit"]
    assert len(later.last("state")["pins"]["i"]) == 2
    later.press("drop_models", "i")
    assert (later.last("state")["zones"], later.last("state")["pins"]) == (zones, {})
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
