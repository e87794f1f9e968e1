"""The games from raw (synthetic) sound to stars and records, with no server."""

import numpy as np
import pytest
import soxr
from children import (
    MAN,
    RATE,
    WOMAN,
    Play,
    add_child,
    blend,
    hiss,
    is_in,
    overloaded,
    pause,
    right_answer,
    spoken,
    vowel,
)

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.audio_file import read_audio
from vowelscope.realtime.source import Gap
from vowelscope.trainer.games.exercises import VOWEL_COUNTS
from vowelscope.trainer.session import GAMES

VOWEL_GAMES = {"hold": "i", "contrast": "ia", "sequence": "iai", "syllable": "a", "word": "ia", "test": "ia"}
VOWEL_GAMES |= {"gates": "ia"}
VOICE_GAMES = ["voice", "loudness", "pitch"]


def test_every_exercise_has_a_game():
    assert list(GAMES) == list(VOWEL_COUNTS)
    assert set(GAMES) == {"explore", "pairs", "pattern", "maze", "point", "ling", *VOICE_GAMES, *VOWEL_GAMES}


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


@pytest.mark.parametrize("kind", ["loudness", "test"])
def test_recorded_noises_are_no_usual_voice_and_use_up_no_prompt(play, kind, corpora):
    clips = sorted((corpora / "noise").rglob("2-*.*"))[::4]
    assert clips
    for clip in clips:
        player, (samples, rate) = play(kind, VOWEL_GAMES.get(kind, ""), name=clip.name), read_audio(clip)
        player.hear(soxr.resample(samples, rate, RATE), pause())
        assert (player.game.tries, player.game.stars, player.log.attempts()) == ([], 0, [])


@pytest.mark.parametrize("kind", ["voice", "word"])
def test_a_sneeze_and_a_chainsaw_win_nothing_and_a_fading_syllable_is_heard(play, kind, corpora):
    def hear(name):
        samples, rate = read_audio(corpora.parent / "cases" / name)
        return player.hear(soxr.resample(samples, rate, RATE), pause())

    player = play(kind, VOWEL_GAMES.get(kind, "")[1:], age=30)
    assert {*hear("noise-wins-a-star/sneeze.ogg"), *hear("noise-wins-a-star/chainsaw.ogg")} == {"unheard"}
    assert hear("fading-syllable/ga.wav") == ["short" if kind == "voice" else "hit"]


def test_a_vowel_that_is_cut_off_by_lost_sound_is_no_attempt(play):
    player = play("word", "i")
    player.hear(vowel("a", 1)[:8000])
    player.feed(Gap(RATE))
    assert (player.last("answer")["outcome"], player.hear(pause()), player.log.attempts()) == (
        "unheard",
        [],
        [],
    )


def test_a_slow_words_late_last_consonant_uses_no_prompt(play):
    player = play("test", "a")
    assert player.hear(vowel("a", 0.7), pause(0.5), vowel("e", 0.25), pause(1)) == ["hidden"]
    assert player.hear(vowel("a"), pause(0.5), vowel("a"), pause()) == ["hidden"] * 2


def test_a_slow_boy_is_not_also_a_ball(db):
    child, ball, ee = add_child(db), *(built_in_set("en").find(ipa).formants for ipa in "ɔɪ")
    db.execute("UPDATE children SET vowel_set = 'en'")
    boy = np.concatenate([synthesize_vowel(each, 250, 0.5, 1.32)[320:-640] for each in (ball, ee)])
    outcomes = [Play(db, child, "syllable", target).hear(boy, pause()) for target in ("ɔ", "ɔɪ")]
    assert outcomes == [["miss"], ["hit"]]


def test_in_the_grown_ups_turn_the_other_word_of_a_pair_answers(play):
    player = play("pairs", "oa")
    player.session.demonstrate(True)
    (other,) = {"o", "a"} - {player.game.prompt}
    assert player.say(other, **WOMAN) == ["demonstration"]
    assert player.last("answer")["verdict"]["nearest"] == other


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
    assert not any({"mouth", "spot", "inside"} & message.keys() for message in player.messages)
    player.say("i")
    for _ in range(3):
        assert player.last("state")["stars"] == 0
        player.say("a")
    assert player.last("state")["results"] == ["hit", "miss", "hit", "hit", "hit"]
    assert not any(attempt.feedback for attempt in player.log.attempts())


def test_free_play_is_recorded_only_when_aimed(play):
    player = play("explore")
    assert (player.say("i"), player.log.attempts()) == (["visit"], [])
    player.session.aim("i")
    assert player.say("i") + player.say("a") == ["hit", "miss"]
    assert player.last("answer")["verdict"]["advice"] == "close"
    assert len(player.log.attempts()) == 2


@pytest.mark.parametrize("kind", ["explore", *VOICE_GAMES, *VOWEL_GAMES])
def test_a_demonstration_leaves_no_trace(db, play, kind):
    player = play(kind, VOWEL_GAMES.get(kind, ""), keeps_recordings=True)
    player.session.aim("i")
    before = list(db.iterdump())
    player.session.demonstrate(True)
    assert set(player.say("i", seconds=1.2, **WOMAN)) <= {"demonstration"}
    # The switch comes in the middle of the therapist's vowel.
    player.hear(vowel("i", 1.5, **WOMAN)[:6000])
    player.session.demonstrate(False)
    assert player.hear(vowel("i", 1.5, **WOMAN)[6000:], pause()) == []
    assert (list(db.iterdump()), player.game.stars) == (before, 0)


def test_a_mans_voice_is_no_young_childs_attempt(play):
    player = play("hold", "a")
    assert (player.say("a", **MAN), player.log.attempts()) == (["demonstration"], [])
    assert play("word", "a", name="Grown", age=40).say("a", **MAN) == ["hit"]


def frames_of(player):
    return [each for each in player.messages if each["type"] == "frame"]


@pytest.mark.parametrize("seconds", [0.5, 2.0])
def test_the_balloon_is_full_exactly_when_the_star_comes(db, seconds):
    outcomes = set()
    for said, share in [("a", 0.5), ("a", 0.8), ("a", 0.9), ("a", 1), ("a", 1.3), ("e", 1.3), ("o", 1.3)]:
        player = Play(db, add_child(db), "hold", "a", seconds=seconds)
        (outcome,) = player.say(said, seconds=share * seconds)
        fullest = max(each["meter"] for each in frames_of(player))
        assert (fullest == 1) == player.log.attempts()[-1].hit == (outcome == "hit")
        outcomes.add((said, outcome))
    assert outcomes == {("a", "short"), ("a", "hit"), ("e", "miss"), ("o", "miss")}


def test_a_child_may_search_for_the_vowel_before_holding_it(play):
    player = play("hold", "a")
    player.hear(vowel("i", 1.8))
    assert player.last("frame")["meter"] < 0.1
    assert player.hear(vowel("a", 1.3), pause()) == ["hit"]


def test_passing_through_the_target_again_and_again_fills_no_balloon(play):
    player = play("hold", "a")
    assert player.hear(*[vowel("a", 0.3), vowel("i", 0.8)] * 5, pause()) == ["miss"]


@pytest.mark.parametrize("kind", ["hold", "word"])
@pytest.mark.parametrize("said", "aiou")
def test_pip_is_in_the_zone_exactly_when_the_vowel_is_right(play, kind, said):
    player = play(kind, "i")
    player.say(said, seconds=1.2)
    zone = player.last("state")["zones"]["i"]
    flight = [each for each in frames_of(player) if each["spot"]]
    assert flight
    assert all(is_in(zone, each["spot"]) == each["inside"] for each in flight)
    answer = player.last("answer")
    assert is_in(zone, answer["verdict"]["spot"]) == (answer["outcome"] == "hit") == (said == "i")


@pytest.mark.parametrize("ipa", ["aɪ", "aʊ", "ɔɪ"])
@pytest.mark.parametrize(("kind", "seconds"), [("word", 0.4), ("word", 0.9), ("hold", 1.4)])
def test_a_diphthong_is_one_attempt_however_slow_and_has_to_glide(db, ipa, kind, seconds):
    child, target = add_child(db), built_in_set("en").find(ipa)
    db.execute("UPDATE children SET vowel_set = 'en'")
    player = Play(db, child, kind, ipa)
    for glide, outcome in [(None, "miss"), (target.glide, "hit")]:
        sound = synthesize_vowel(target.formants, 250, seconds, 1.32, glide)
        assert player.hear(sound, pause()) == [outcome]
        assert outcome == "hit" or max(each["meter"] for each in frames_of(player)) < 1


@pytest.mark.parametrize("said", ["u", "e"])
def test_drilling_one_vowel_moves_no_other_verdict(play, said):
    def verdict_of_a():
        player = play("word", "a")
        player.say("a")
        return player.last("answer")["verdict"]

    before, drill = verdict_of_a(), play("explore")
    drill.session.aim("u")
    assert len(drill.hear(pause(), *[spoken(said, size=1.5)] * 6)) == 6
    assert verdict_of_a() == before


def test_one_sound_between_two_choices_wins_for_one_of_them(play):
    between = np.concatenate([pause(0.1), blend("e", "i"), pause()])
    player = play("contrast", "ei", tolerance=1.6)
    for _ in range(8):
        player.hear(between)
    assert not player.game.won
    assert len({each.target for each in player.log.attempts() if each.hit}) <= 1


@pytest.mark.parametrize(("kind", "ceiling"), [("loudness", 1), ("hold", 1), ("test", 0.3)])
def test_overloaded_sound_is_too_loud_and_no_attempt(play, kind, ceiling):
    player = play(kind, VOWEL_GAMES.get(kind, ""))
    assert player.hear(overloaded(spoken("i", seconds=1.2), ceiling)) == ["loud"]
    assert (player.game.tries, player.log.attempts()) == ([], [])


@pytest.mark.parametrize(
    ("kind", "high", "low"),
    [("loudness", {"gain": 10}, {"gain": -10}), ("pitch", {"pitch": 280}, {"pitch": 160})],
)
def test_the_grown_up_can_show_high_and_low(play, kind, high, low):
    def meter_of(manner):
        player.hear(pause(0.1), vowel("a", **WOMAN | manner)[:-1600])
        meter = player.last("frame")["meter"]
        assert player.hear(pause()) == ["demonstration"]
        return meter

    player = play(kind)
    player.say("a")
    player.session.demonstrate(True)
    assert player.last("state")["prompt"] == "usual"
    assert 1 / 3 < meter_of({}) < 2 / 3
    assert player.last("state")["prompt"] == "high"
    assert meter_of(low) < 1 / 3 < 2 / 3 < meter_of(high)
    player.session.demonstrate(False)
    assert player.hear(right_answer(kind, "high")) == ["hit"]
