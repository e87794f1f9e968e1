"""The games from raw (synthetic) sound to stars and records, with no server."""

import io
import wave

import numpy as np
import pytest
from children import RATE, Play, add_child, hiss, pause, right_answer, spoken, vowel

from vowelscope.profiles.database import open_database
from vowelscope.realtime.audio_file import read_audio
from vowelscope.trainer.games.exercises import VOWEL_COUNTS
from vowelscope.trainer.session import GAMES

VOWEL_GAMES = {"hold": "i", "contrast": "ia", "sequence": "iai", "syllable": "a", "word": "ia", "test": "ia"}
VOICE_GAMES = ["voice", "loudness", "pitch"]
MAN = {"pitch": 110, "size": 0.96}
WOMAN = {"pitch": 210, "size": 1.17}


@pytest.fixture
def db():
    with open_database() as db:
        yield db


@pytest.fixture
def play(db):
    def start(kind, vowels="", demo=False, **settings):
        return Play(db, add_child(db, **settings), kind, *vowels, demo=demo)

    return start


def everything_in(db):
    return list(db.iterdump())


def test_every_exercise_has_a_game():
    assert list(GAMES) == list(VOWEL_COUNTS) == ["explore", *VOICE_GAMES, *VOWEL_GAMES]


@pytest.mark.parametrize("kind", [*VOICE_GAMES, *VOWEL_GAMES])
def test_right_answers_win(play, kind):
    player = play(kind, VOWEL_GAMES.get(kind, ""))
    for prompt in player.game.prompts:
        assert player.last("state")["prompt"] == prompt
        player.hear(right_answer(kind, prompt))
    state = player.last("state")
    assert (state["won"], state["stars"], state["stickers"]) == (True, len(player.game.prompts), 1)
    targets = [attempt.target for attempt in player.log.attempts() if attempt.hit]
    assert targets == (player.game.prompts if kind in VOWEL_GAMES else [])


@pytest.mark.parametrize("kind", VOWEL_GAMES)
def test_a_wrong_vowel_wins_nothing(play, kind):
    player = play(kind, "i" if kind == "hold" else "iu")
    for _ in player.game.prompts:
        player.say("a", seconds=1.2)
    assert (player.game.stars, player.game.won) == (0, False)
    assert [attempt.hit for attempt in player.log.attempts()] == [False] * len(player.game.prompts)
    assert not any(game.won for game in player.log.games())


def noises():
    time = np.arange(round(1.5 * RATE)) / RATE
    yield hiss(1.5)
    yield 0.1 * np.sin(2 * np.pi * 1500 * time)
    yield 0.03 * sum(np.sin(2 * np.pi * 50 * harmonic * time) / harmonic for harmonic in range(1, 8))
    yield hiss(1.5) * 6 * np.exp(-(time % 0.25) * 60)


@pytest.mark.parametrize("kind", VOICE_GAMES)
def test_hiss_whistle_hum_and_knocks_win_nothing(play, kind):
    player = play(kind)
    for noise in noises():
        assert set(player.hear(noise, pause())) <= {"unheard"}
    assert player.game.stars == 0


@pytest.mark.parametrize("kind", VOICE_GAMES)
def test_recorded_noises_win_no_game(play, kind, corpora):
    player = play(kind)
    clips = sorted((corpora / "noise").rglob("2-*.*"))[::8]
    assert clips
    for clip in clips:
        samples, rate = read_audio(clip)
        player.session.begin(rate)
        player.hear(samples, pause())
    assert not player.game.won


@pytest.mark.parametrize("kind", ["loudness", "pitch"])
def test_the_usual_voice_and_the_wrong_way_are_misses(play, kind):
    player = play(kind)
    assert player.say("a", seconds=0.12) in (["short"], ["unheard"], [])
    assert player.hear(right_answer(kind, "usual")) == ["hit"]
    assert player.hear(right_answer(kind, "usual"), right_answer(kind, "low")) == ["miss", "miss"]


def test_the_signal_stays_shut_while_the_voice_is_on(play):
    player = play("voice")
    assert player.say("a", seconds=0.5) + player.say("a", seconds=0.6) == ["short", "hit"]
    assert player.say("a", seconds=3) == ["miss"]
    assert player.game.prompt == "stop"
    assert player.hear(pause(1.5)) == ["hit"]


def test_a_vowel_must_be_held(play):
    player = play("hold", "a")
    assert player.say("a", seconds=0.4) == ["short"]
    assert player.game.stars == 0
    assert player.log.attempts()[0].hit


def test_the_balloon_fills_on_the_target_only(play):
    player = play("hold", "a")
    player.hear(vowel("i", 1.4))
    assert player.last("frame")["meter"] < 0.1
    player.hear(pause(), vowel("a", 1.4))
    assert player.last("frame")["meter"] == 1


def test_sliding_through_the_vowels_is_one_attempt(play):
    player = play("contrast", "iu")
    assert player.hear(vowel("i", 0.3), vowel("a", 0.7), vowel("u", 0.3), pause()) == ["miss"]


def test_a_sequence_may_come_in_one_breath(play):
    player = play("sequence", "iai")
    assert player.hear(*(vowel(ipa) for ipa in "iai"), pause()) == ["hit"] * 3


def test_a_word_is_judged_by_its_first_vowel(play):
    player = play("word", "i")
    assert player.hear(vowel("a", 0.3), pause(0.12), vowel("i", 0.3), pause()) == ["miss"]
    assert player.hear(vowel("i", 0.25), pause(0.12), vowel("a", 0.35), pause()) == ["hit"]


def test_unheard_is_no_miss_and_no_attempt(play):
    player = play("test", "a")
    assert player.hear(hiss(), pause()) == ["unheard"]
    assert (player.log.attempts(), player.game.results) == ([], [])


def test_a_test_gives_nothing_away_before_its_end(play):
    player = play("test", "a")
    assert player.say("a") == ["hidden"]
    assert (player.last("answer")["verdict"], player.last("state")["stars"]) == (None, 0)
    assert player.last("state")["results"] == ["hidden"]
    assert player.last("state")["last"]["hit"] is None
    assert not any({"place", "near", "meter"} & message.keys() for message in player.messages)
    player.say("i")
    assert player.last("state")["results"] == ["hit", "miss"]
    assert not any(attempt.feedback for attempt in player.log.attempts())


def test_free_play_is_recorded_only_when_aimed(play):
    player = play("explore")
    assert (player.say("i"), player.log.attempts()) == (["visit"], [])
    player.session.aim("i")
    assert player.say("i") + player.say("a") == ["hit", "miss"]
    assert player.last("answer")["verdict"]["advice"] in ("close", "front")
    assert len(player.log.attempts()) == 2


@pytest.mark.parametrize("kind", ["explore", *VOICE_GAMES, *VOWEL_GAMES])
def test_a_demonstration_leaves_no_trace(db, play, kind):
    player = play(kind, VOWEL_GAMES.get(kind, ""), keeps_recordings=True)
    player.session.aim("i")
    before, size = everything_in(db), player.judge.scorer.size
    player.session.demonstrate(True)
    assert set(player.say("i", seconds=1.2, **WOMAN)) <= {"demonstration"}
    # The switch comes in the middle of the therapist's vowel.
    player.hear(vowel("i", 1.5, **WOMAN)[:6000])
    player.session.demonstrate(False)
    assert player.hear(vowel("i", 1.5, **WOMAN)[6000:], pause()) == []
    assert (everything_in(db), player.judge.scorer.size, player.game.stars) == (before, size, 0)


def test_a_mans_voice_is_no_young_childs_attempt(play):
    player = play("hold", "a")
    assert (player.say("a", **MAN), player.log.attempts()) == (["demonstration"], [])
    assert play("word", "a", name="Grown", age=40).say("a", **MAN) == ["hit"]


def test_that_was_me_takes_the_attempt_and_its_star_back(play):
    player = play("word", "a")
    size = player.judge.scorer.size
    player.say("a")
    player.session.discard()
    player.session.discard()
    assert (player.log.attempts(), player.game.stars, player.judge.scorer.size) == ([], 0, size)


def test_overruling_gives_and_takes_stars(play):
    player = play("word", "i")
    player.say("a")
    player.session.overrule(True)
    assert (player.game.stars, player.log.attempts()[0].hit) == (1, True)
    for _ in range(3):
        player.say("i")
    assert player.log.games()[0].won
    player.session.overrule(False)
    assert (player.last("state")["finished"], player.log.games()[0].won) == (False, False)
    assert [attempt.ruled_hit for attempt in player.log.attempts()] == [True, None, None, False]


def test_only_accepting_moves_a_target_and_it_can_be_undone(play):
    player = play("word", "i")
    targets = player.last("state")["targets"]
    for _ in range(10):
        assert player.say("e") == ["miss"]
    assert player.last("state")["targets"] == targets
    player.session.accept(True)
    assert player.last("state")["targets"]["i"] != targets["i"]
    later = play("word", "i")
    assert later.say("e") == ["hit"]
    player.session.accept(False)
    assert player.last("state")["targets"] == targets
    assert play("word", "i").say("e") == ["miss"]


def test_skipping_wins_no_sticker(play):
    player = play("hold", "i")
    for _ in range(5):
        player.session.skip()
    assert (player.last("state")["finished"], player.last("state")["won"]) == (True, False)


def test_sound_is_kept_only_when_switched_on(play):
    player = play("word", "a")
    player.say("a")
    assert not player.log.attempts()[0].recorded

    player = play("word", "a", name="Recorded", keeps_recordings=True)
    player.session.lose(100 * RATE)
    player.hear(pause(), spoken("a", seconds=0.5))
    with wave.open(io.BytesIO(player.log.sound(player.log.attempts()[0].id))) as file:
        samples = np.frombuffer(file.readframes(10**6), "<i2").astype(float)
    assert 0.5 < len(samples) / RATE < 1.1
    assert (samples**2).sum() == pytest.approx(((vowel("a", 0.5) * 32767.0) ** 2).sum(), rel=0.05)


def test_the_demos_attempts_stay_out_of_real_records(play):
    demo = play("word", "a", demo=True)
    demo.say("a", **MAN)
    demo.session.accept(True)
    real = play("word", "a").log
    assert len(demo.log.attempts()) == 1
    assert (real.attempts(every_set=True), real.games(), real.sizes(), real.models()) == ([], [], [], {})
