"""The studio without a page: what it keeps, learns, undoes and saves."""

import base64
import csv
import io

import numpy as np
import pytest
import soxr
from children import Server, blend, pause, receive, spoken, vowel
from hypothesis import given
from hypothesis import strategies as st
from sounds import RATE, SAID, speech
from support import json_lines, read_intervals, write_textgrid, write_wav

from vowelscope import recognize
from vowelscope.learning.speaker import MEMORY
from vowelscope.profiles.journal import Journal
from vowelscope.profiles.people import delete_profile, get_profile, list_profiles
from vowelscope.profiles.run import use_profile
from vowelscope.realtime.source import Playback
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.studio import sitting as sittings
from vowelscope.trainer.studio.memory import STEPS_KEPT
from vowelscope.trainer.studio.practice import Calibrating, Target
from vowelscope.trainer.studio.ring import Ring
from vowelscope.trainer.studio.saving import textgrid_of
from vowelscope.trainer.studio.studio import Setup, Studio
from vowelscope.trainer.studio.timeline import LAYOUT, ROWS


def say(studio, *sounds, rate=RATE):
    messages = []
    source = Playback(np.concatenate([pause(), *sounds, pause()]), rate)
    list(studio.listen(source, messages.append))
    return messages


def names(studio):
    return [mark.record.vowel for mark in studio.live.marks]


def stored(db, name="Ana"):
    return [(each.vowel, each.taught) for each in Journal(db, get_profile(db, name), "es", MEMORY).read()]


def shades_of(piece):
    return np.frombuffer(base64.b64decode(piece["shades"]), np.uint8).reshape(-1, ROWS)


@pytest.fixture
def studio():
    return Studio(Setup("es"))


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12))), st.integers(-5, 60), st.integers(0, 30))
def test_a_ring_reads_as_the_whole_series_with_its_past_blanked(writes, first, count):
    ring, whole = Ring(8, int), []
    for skipped, added in writes:
        values = np.arange(added) + len(whole) + 1
        ring.write(ring.end + skipped, values)
        whole += [0] * skipped + values.tolist()
    kept = range(max(len(whole) - 8, 0), len(whole))
    places = range(first, first + count)
    assert ring.read(first, first + count).tolist() == [whole[at] if at in kept else 0 for at in places]


def test_live_marks_are_the_recognisers_own_records_at_any_rate(studio):
    sound = soxr.resample(speech(), RATE, 44_100)
    messages = []
    list(studio.listen(Playback(sound, 44_100), messages.append))
    marks = [mark for each in messages if each["type"] == "marks" for mark in each["marks"]]
    fields = ("start", "end", "vowel", "f1", "f2", "f3", "learned")
    records = recognize(sound, rate=44_100, vowels="es")
    assert [[mark[name] for name in fields] for mark in marks] == [
        [getattr(each, name) for name in fields] for each in records
    ]
    assert names(studio) == SAID


@pytest.mark.parametrize("span", [0.1, 3])
def test_the_spectrogram_shows_a_tone_at_its_frequency_and_time(studio, span):
    tone = 0.3 * np.sin(2 * np.pi * 2000 * np.arange(RATE // 2) / RATE).astype(np.float32)
    say(studio, tone)
    piece = studio.live.timeline.stretch(0.45, 0.45 + span, 600)
    shades = shades_of(piece)
    assert shades.max(axis=0).argmax() * LAYOUT["row_hertz"] == 2000
    onset = np.argmax(shades.max(axis=1) >= shades.max() - 6 * LAYOUT["shades_a_decibel"])
    assert (piece["first_column"] + onset + 0.5) * piece["step"] == pytest.approx(0.5, abs=0.004)


def test_learning_moves_the_zones_and_the_representatives_are_measured_takes(studio):
    before = studio.live.learned()
    say(studio, *map(spoken, "iau"))
    after = studio.live.learned()
    assert (before["representatives"], before["size"]) == ([], None)
    assert after["zones"]["i"][0][1] > 1.1 * before["zones"]["i"][0][1]
    taken = {(mark.record.vowel, mark.record.f1, mark.record.f2) for mark in studio.live.marks}
    assert set(after["representatives"]) == taken


def test_naming_a_mark_teaches_it_and_undo_takes_that_back(studio):
    odd = [blend("u", "o", 0.3), pause()]
    say(studio, *odd)
    for number in (1, 2):
        studio.live.teach(number, "o")
        say(studio, *odd)
    assert names(studio)[::2] == ["u", "o"]
    assert [each.vowel for each in studio.live.memory.observations].count("u") == 0
    while len(studio.live.memory.steps) > 1:
        studio.live.undo()
    assert [mark.taught for mark in studio.live.marks] == [None] * 3
    assert [each.vowel for each in studio.live.memory.observations] == ["u"]
    say(studio, *odd)
    assert names(studio)[-1] == "u"


def test_a_profile_keeps_what_is_left_after_undo_and_is_free_between_visits(db):
    studio = Studio(Setup("es", "Ana"))
    say(studio, *map(spoken, "ia"))
    studio.live.teach(1, "e")
    studio.live.teach(2, "o")
    studio.live.undo()
    assert [mark.taught for mark in studio.live.marks] == ["e", None]
    with pytest.raises(Refusal, match="Another run"):
        Studio(Setup("es", "Ana")).choose("es", "Ana")
    studio.release()
    assert stored(db) == [("a", False), ("e", True)]
    with use_profile("Ana", command="listen"):
        pass
    assert {each[0] for each in studio.live.learned()["representatives"]} == {"a", "e"}
    studio.release()
    delete_profile(db, get_profile(db, "Ana"))
    assert (studio.live.learned()["representatives"], list_profiles(db)) == ([], [])


def test_nothing_is_learned_while_frozen_or_aiming_and_a_target_stays(db):
    with use_profile("Ana", "es", command="listen"):
        pass
    studio = Studio(Setup("es", "Ana", adapt=False))
    say(studio, spoken("a"))
    studio.adapt(True)
    studio.practice = Target(studio.live.model, "i")
    place = studio.practice.view()["place"]
    for said, hit, advice in [("a", False, "close"), ("i", True, None)]:
        say(studio, spoken(said))
        practice = studio.learning(studio.live)["practice"]
        assert (practice["verdict"]["hit"], practice["verdict"]["advice"], practice["place"]) == (
            hit,
            advice,
            place,
        )
    studio.practice = None
    say(studio, spoken("u"))
    studio.release()
    assert stored(db) == [("u", False)]


def test_calibration_asks_again_for_a_wrong_take_and_is_undone_at_once(studio):
    studio.practice = calibration = Calibrating(studio.live)
    first = calibration.view()["vowel"]
    say(studio, spoken("i" if first == "a" else "a"))
    assert (calibration.view()["fault"], calibration.view()["take"]) == ("far", 1)
    say(studio, *[spoken(first)] * 3)
    assert calibration.view()["vowel"] != first
    assert [mark.taught for mark in studio.live.marks] == [None, first, first, first]
    studio.live.undo()
    assert (studio.live.memory.observations, studio.live.learned()["undo"]) == ([], None)


def test_all_that_is_kept_is_bounded_and_an_old_mark_still_plays(monkeypatch, tmp_path):
    monkeypatch.setattr(sittings, "MARKS_KEPT", 4)
    monkeypatch.setattr(sittings, "KEPT_SECONDS", 3)
    studio = Studio(Setup("es"))
    for each in "aeiou":
        say(studio, spoken(each))
    live = studio.live
    for _ in range(2 * STEPS_KEPT):
        live.teach(2, "e")
    assert ([mark.number for mark in live.marks], len(live.memory.steps)) == ([2, 3, 4, 5], STEPS_KEPT)
    assert len(live.memory.observations) == 5
    assert not live.timeline.sound(live.mark(2).record.start, live.mark(2).record.end).any()
    assert recognize(live.sound_of(2), rate=RATE, vowels="es")[0].vowel == "e"
    with pytest.raises(Refusal, match="isn't kept"):
        live.sound_of(1)

    (tmp_path / "kept.TextGrid").write_text(textgrid_of(live), "utf-8")
    start, end, name = read_intervals(tmp_path / "kept.TextGrid", "vowel")[-1]
    last = recognize(live.timeline.sound(live.timeline.start, live.timeline.end), rate=RATE, vowels="es")[-1]
    assert (start, end, name) == (pytest.approx(last.start, abs=0.03), pytest.approx(last.end, abs=0.03), "u")


@pytest.mark.parametrize(("label", "warnings"), [("t", []), ("a7x", ["labels_left_out"])])
def test_a_label_that_is_left_out_of_a_tier_is_reported(server, tmp_path, label, warnings):
    sound = write_wav(tmp_path / "talk.wav", speech())
    grid = write_textgrid(sound, {"phones": [(0.3, 0.7, "i"), (1.3, 1.7, label)]}).read_bytes()
    query = {"textgrid": len(grid), "tier": 1}
    number = server.request("POST", "studio/recording", query, content=sound.read_bytes() + grid).json()
    assert server.request("GET", "studio", {"recording": number}).json()["recording"]["warnings"] == warnings


@pytest.mark.parametrize("tier", [None, 1])
def test_an_opened_recording_has_the_table_of_replay(server, cli, tmp_path, tier):
    sound = write_wav(tmp_path / "talk.wav", speech())
    phones = [(100.3 + at, 100.7 + at, label) for at, label in enumerate(SAID)]
    grid = write_textgrid(sound, {"phones": phones}, 100, 103).read_bytes()
    server.request("PATCH", "studio", json={"language": "es"})
    query = {"textgrid": len(grid), "name": "talk.wav"} | ({"tier": tier} if tier else {})
    number = server.request("POST", "studio/recording", query, content=sound.read_bytes() + grid).json()
    table = server.request("GET", "studio/table", {"recording": number}).content.decode("utf-8-sig")
    replayed = cli("replay", sound, "--vowels=es", "--format=csv", *["--intervals=1"] * bool(tier)).stdout
    ours, theirs = (list(csv.DictReader(io.StringIO(each))) for each in (table, replayed))
    assert len(ours) == 3
    for row, other in zip(ours, theirs, strict=True):
        assert row.pop("taught") == ""
        assert row.items() <= other.items()
    state = server.request("GET", "studio", {"recording": number}).json()
    assert state["recording"]["tiers"][0]["intervals"][0][0] == pytest.approx(
        state["marks"][0]["start"], abs=0.08
    )
    assert server.get("studio")["marks"] == []


def test_bad_requests_are_refused_by_kind(server, tmp_path):
    sound = write_wav(tmp_path / "a.wav", vowel("a")).read_bytes()
    for method, path, query, body, kind in [
        ("POST", "recording", {}, {"content": b"no sound"}, "file_unreadable"),
        ("POST", "recording", {"given": True}, {}, "file_empty"),
        ("POST", "recording", {"textgrid": 4}, {"content": sound + b"junk"}, "textgrid"),
        ("GET", "table", {"recording": 7}, {}, "no_opened"),
        ("GET", "stretch", {"start": "nan"}, {}, "request"),
        ("POST", "actions", {}, {"json": {"do": "teach", "mark": 1, "vowel": "i"}}, "no_mark"),
    ]:
        assert server.request(method, f"studio/{path}", query, **body).json()["kind"] == kind
    assert server.request("PATCH", "studio", json={"language": str(tmp_path)}).json()["kind"] == "request"
    assert server.request("GET", "studio/sound", {"token": "wrong"}).status_code == 403


def test_the_command_takes_the_options_of_listen(start_cli, cli, tmp_path, home):
    options = ["--demo", "--vowels=es", "--seconds=2.5", "--output=said.jsonl", "--record=said.wav"]
    server = Server(start_cli, *options, command="studio")
    assert server.address.endswith("#/studio")
    with server.socket() as socket:
        socket.send('{"studio": true}')
        first = receive(socket, type="marks")["marks"][0]
        assert server.program.wait() == 0
    assert json_lines((tmp_path / "said.jsonl").read_text("utf-8"))[0]["f1"] == first["f1"]
    assert recognize(tmp_path / "said.wav", vowels="es")[0].vowel == first["vowel"]
    for wrong in (["--demo", "--profile=Ana"], ["missing.wav"], ["--vowels=xx"], ["--osc=x"]):
        result = cli("studio", "--no-browser", *wrong)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
