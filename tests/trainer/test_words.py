"""The pictured words, the therapist's own, and the games that ask for them. The voice is synthetic."""

import io
from contextlib import nullcontext

import numpy as np
import pytest
from children import Play, add_child, pause, vowel
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.profiles.edits import Rows
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.photos import LONGEST_SIDE, prepared_photo
from vowelscope.trainer.scoring import Verdict
from vowelscope.trainer.words import vocabulary_of

ORIENTATION, MAKE = 0x0112, 0x010F


def with_own_word(db, spelling, ipa, judged):
    child = add_child(db)
    Rows(db, child, "words").add({"vowel_set": "es", "vowel": ipa, "spelling": spelling, "judged": judged})
    return child


def word(*syllables):
    return np.concatenate([*(part for each in syllables for part in (vowel(*each), pause(0.12))), pause()])


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_vowel_has_five_words_and_no_picture_has_two_names(name):
    vowel_set = built_in_set(name)
    vocabulary = vocabulary_of(vowel_set)
    assert {each.vowel for each in vocabulary.words} == set(vowel_set.labels)
    for each in vowel_set.vowels:
        texts = [word.text for word in vocabulary.words if word.vowel == each.ipa]
        assert len(texts) >= 5 and each.word in texts
    assert len({each.emoji for each in vocabulary.words}) == len(vocabulary.words)
    assert vocabulary.pairs and all(one.vowel != other.vowel for one, other in vocabulary.pairs)


def test_a_game_has_different_words_and_all_the_chosen_ones(db):
    child = add_child(db)
    assert len({each.text for each in Play(db, child, "word", "a").game.words}) == 4
    chosen = ("pan", "sal", "gato", "mano", "isla")
    player = Play(db, child, "word", "a", "i", words=chosen)
    player.win()
    assert sorted(each.word for each in player.log.attempts()) == sorted(chosen)
    assert [each.vowel for each in player.game.words] == player.game.prompts


@pytest.mark.parametrize("judged", range(3))
def test_the_marked_syllable_is_judged_and_not_the_longest(db, judged):
    player = Play(db, with_own_word(db, "ta-ta-ta", "i", judged), "word", "i")
    assert player.game.word.text == "ta-ta-ta"
    wrong = [("a", 0.2) if place == judged else ("i", 0.45) for place in range(3)]
    right = [("i", 0.2) if place == judged else ("a", 0.45) for place in range(3)]
    assert player.hear(word(*wrong), word(*right)) == ["miss", "hit"]


def test_a_swallowed_syllable_does_not_move_the_mark(db):
    player = Play(db, with_own_word(db, "ja-ba-lí", "i", 2), "word", "i")
    assert player.hear(word(("i", 0.3), ("a", 0.3)), word(("a", 0.3), ("i", 0.3))) == ["miss", "hit"]


def test_in_a_pair_the_word_that_was_heard_answers(db):
    player = Play(db, add_child(db), "pairs", "i", "o")
    assert {each.text for each in player.game.words} == {"risa", "rosa"}
    while player.game.prompt != "o":
        assert player.say("i") == ["hit"]
    for said, heard in [("i", "i"), ("e", "neither")]:
        assert player.say(said) == ["miss"]
        nearest = player.last("answer")["verdict"]["nearest"]
        assert (nearest if nearest == "i" else "neither") == heard


def test_a_pair_whose_own_word_was_deleted_still_starts(db):
    words = Play(db, add_child(db), "pairs", "i", "u", words=("0" * 32, "uva")).game.words
    assert {word.vowel for word in words} == {"i", "u"}
    assert "uva" in {word.text for word in words}


def test_a_therapist_may_pair_an_own_word_with_any_other(db):
    child = with_own_word(db, "Lina", "i", 0)
    (own,) = Play(db, child, "explore").log.own_words()
    player = Play(db, child, "pairs", "i", "a", words=(own.id, "lana"))
    player.win()
    assert {(each.word, each.target) for each in player.log.attempts()} == {("Lina", "i"), ("lana", "a")}


@pytest.mark.parametrize(("kind", "steps"), [("word", 0), ("test", 1)])
def test_a_vowel_of_the_wrong_length_is_a_miss(play, kind, steps):
    player = play(kind, "a")
    player.game.judge = lambda scorer, vowel: Verdict("a", heard=True, advice="longer")
    player.say("a")
    assert ([each.outcome for each in player.game.tries], len(player.game.results)) == (["miss"], steps)


def test_a_photo_is_kept_small_upright_and_without_metadata():
    photo, exif, file = Image.new("RGB", (3000, 2000), "blue"), Image.Exif(), io.BytesIO()
    photo.paste("red", (0, 0, 1500, 2000))
    exif.update({ORIENTATION: 6, MAKE: "Private camera"})
    photo.save(file, "JPEG", exif=exif, comment="Private place", icc_profile=b"Private screen")
    content = prepared_photo(file)
    kept = Image.open(io.BytesIO(content))
    assert (kept.size, b"Private" in content, dict(kept.getexif())) == ((341, LONGEST_SIDE), False, {})
    assert kept.getpixel((170, 20))[0] > 200 > kept.getpixel((170, 490))[0]


def as_kept(photo, format, **options):
    photo.save(file := io.BytesIO(), format, **options)
    return Image.open(io.BytesIO(prepared_photo(file)))


@pytest.mark.parametrize(("mode", "value", "grey"), [("RGBA", 0, 255), ("I;16", 100 * 257, 100), ("1", 0, 0)])
def test_a_picture_keeps_its_shade_on_a_white_ground(mode, value, grey):
    assert as_kept(Image.new(mode, (40, 40), value), "PNG").getpixel((5, 5)) == (grey,) * 3


def test_a_phones_largest_photo_is_taken_and_a_larger_png_refused():
    assert as_kept(Image.new("L", (16_320, 12_240)), "JPEG").size == (LONGEST_SIDE, 384)
    with pytest.raises(Refusal, match="pixels"):
        as_kept(Image.new("1", (8000, 8000)), "PNG")


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("padding", [0, 10**6])
def test_a_jpeg_that_only_claims_to_be_huge_is_refused_or_cheap(progressive, padding):
    Image.new("RGB", (16, 16)).save(file := io.BytesIO(), "JPEG", progressive=progressive)
    huge = file.getvalue().replace(b"\x08\0\x10\0\x10", b"\x08\x30\0\x40\0") + bytes(padding)
    with pytest.raises(Refusal) if progressive or not padding else nullcontext():
        prepared_photo(io.BytesIO(huge))


@settings(max_examples=200)
@given(st.sampled_from(["JPEG", "WEBP"]), st.integers(14, 50), st.integers(0, 12))
def test_flawed_metadata_keeps_no_photo_out(format, place, value):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "Private camera"})
    flawed = bytearray(exif.tobytes())
    flawed[place] = value
    assert sorted(as_kept(Image.new("RGB", (8, 4)), format, exif=bytes(flawed)).size) == [4, 8]


def test_bad_entries_are_refused_by_their_kind(server):
    path, file = f"children/{server.add_child()}", io.BytesIO()
    Image.effect_noise((300, 300), 50).save(file, "JPEG")
    good = {"vowel": "a", "spelling": "ma-má", "judged": 1}
    for change, content, kind in [
        ({}, b"<svg onload='x'/>", "photo"),
        ({}, file.getvalue()[:2000], "photo"),
        ({"vowel": "ɝ"}, b"", "vowel"),
        *(({"spelling": text}, b"", "spelling") for text in ("", " - ", "mamá", "a-" * 7, "a-" + "a" * 40)),
    ]:
        assert server.request("POST", f"{path}/words", good | change, content=content).json()["kind"] == kind
    goal = {"vowel": "a", "context": "word", "feedback": False, "percent": 80, "due": "2030-03-01"}
    for table, entry, kind in [
        *(("goals", goal | {"due": due}, "due") for due in ("", "0002-01-01", 86400 * 400, None)),
        ("goals", goal | {"percent": 101}, "request"),
        ("goals", goal | {"vowel": "ɝ"}, "vowel"),
        ("notes", {"day": "2026-01-01", "text": " "}, "text"),
        ("notes", {"day": "2026-02-30", "text": "x"}, "day"),
    ]:
        assert server.request("POST", f"{path}/{table}", json=entry).json()["kind"] == kind
    assert server.request("PUT", f"{path}/goals/{'0' * 32}", json=goal).json()["kind"] == "no_entry"
    child = server.get(path)
    assert (child["goals"], server.get(f"{path}/notes"), child["words"][0]["judged"]) == ([], [], None)
    assert (server.program.interrupt(), len(server.program.err)) == (0, 1)
