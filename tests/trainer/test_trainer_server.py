"""`vowelscope trainer` as a program, through HTTP and its WebSocket."""

import json
import os
import subprocess

import httpx
import numpy as np
import pytest
from children import Play, Server, born, pause, receive, spoken, two_speakers
from support import wait_until, write_wav
from websockets.exceptions import InvalidStatus

from vowelscope.profiles.database import database_path, open_database
from vowelscope.trainer.web import private_file
from vowelscope.trainer.web.spectrogram import spectrogram


def start(socket, child, kind, vowels=""):
    socket.send(json.dumps({"child": child, "exercise": {"kind": kind, "vowels": list(vowels)}}))


def playback_in(response):
    """Or the refusal."""
    line, _, rest = response.content.partition(b"\n")
    return json.loads(line) | {"rest": rest}


def test_strangers_are_refused(server):
    child = server.add_child()
    assert server.url.host == "127.0.0.1"
    assert len(server.token) >= 32
    strangers = [
        {"params": {"token": ""}},
        {"params": {"token": server.token[:-1] + "é"}},
        {"headers": {"Host": f"elsewhere.invalid:{server.url.port}"}},
        {"headers": {"Origin": "http://elsewhere.invalid"}},
        {"headers": {"Origin": "http://127.0.0.1:1"}},
        {"headers": {"Origin": "null"}},
    ]
    for stranger in strangers:
        for method, path in [("GET", "children"), ("DELETE", f"children/{child}"), ("POST", "playback")]:
            assert server.request(method, path, **stranger).status_code == 403
    for stranger in [{"token": "wrong"}, {"token": ""}, {"origin": "http://elsewhere.invalid"}]:
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(**stranger)
    assert httpx.get(server.address, headers=strangers[2]["headers"], trust_env=False).status_code == 403

    page = httpx.get(server.address, trust_env=False)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    children = server.request("GET", "children", headers={"Origin": server.origin})
    assert (children.json()[0]["id"], children.headers["cache-control"]) == (child, "no-store")
    assert server.program.interrupt() == 0
    assert len(server.program.out) == len(server.program.err) == 1


def test_a_busy_port_gets_one_line(server, cli):
    result = cli("trainer", "--no-browser", "--port", server.url.port)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert f"port {server.url.port}" in result.stderr


def test_bad_settings_change_nothing(server):
    child = server.add_child()
    before = server.get(f"children/{child}")
    bad = [
        *({"born": day} for day in (born(0), born(120), "2019", "2019-02-30", "2019-02", 5, [5])),
        *({"name": name} for name in (" ", None, "x" * 2000)),
        {"tolerance": 99},
        {"animal": "dragon"},
        {"language": "my.toml"},
        {"keeps_recordings": "no"},
        {"lesson": [{"kind": "hold", "vowels": ["ɝ"]}]},
    ]
    for settings in bad:
        for method, path in [("POST", "children"), ("PATCH", f"children/{child}")]:
            response = server.request(method, path, json={"name": "New", "language": "es"} | settings)
            assert (response.status_code, "error" in response.json()) == (400, True), settings
    assert server.request("POST", "children", content=b"[").status_code == 400
    assert server.request("POST", "children", json={"name": "ZOË"}).status_code == 409
    assert server.request("GET", f"children/{child + 1}").status_code == 400
    assert (len(server.get("children")), server.get(f"children/{child}")) == (1, before)


def test_odd_requests_get_an_answer_and_no_traceback(server):
    child, huge, deep = server.add_child(), "9" * 5000, "[" * 20_000
    for path in (f"children/{huge}", f"children/{child}/attempts/{huge}/sound", "children/-1", "children/x"):
        assert server.request("GET", path).json()["kind"] == "request"
    for path in ("preferences", f"children/{child}", f"children/{child}/attempts/1"):
        for field in ("microphone", "language", "name", "born", "hit"):
            for value in ('"\\ud800"', huge, deep, "[" * 500 + "]" * 500):
                assert server.request("PATCH", path, content=f'{{"{field}": {value}}}').status_code == 400
    assert server.request("POST", "playback", {"language": "es", "channel": huge}).status_code == 400
    for message in (deep, f'{{"child": {huge}}}', '{"child": "\\ud800"}', '{"child": 1, "exercise": 1}'):
        with server.socket() as socket:
            socket.send(message)
            assert receive(socket, status="failed")["kind"] == "request"
    # Version 0.1 stored such a preference.
    database_path().with_name("trainer.json").write_text('{"language": "\\ud800"}')
    assert server.get("setup")["preferences"] == {"microphone": None, "language": None}
    assert (server.program.interrupt(), len(server.program.err)) == (0, 1)


def test_a_lesson_and_a_language_stay_as_the_therapist_left_them(server, cli, tmp_path):
    path = f"children/{server.add_child(language='en')}"
    english, voice = {"kind": "hold", "vowels": ["ɝ"]}, {"kind": "voice"}
    server.request("PATCH", path, json={"lesson": [english]}).raise_for_status()
    server.request("PATCH", path, json={"language": "pl"}).raise_for_status()
    server.request("PATCH", path, json={"lesson": [english, voice], "earlier_lesson": [english]})
    stale = server.request("PATCH", path, json={"lesson": [], "earlier_lesson": [english]})
    assert (stale.status_code, server.get(path)["stages"]) == (409, ["foreign", "waiting"])
    cli("replay", write_wav(tmp_path / "a.wav", spoken("a")), "--profile", "Zoë", "--vowels", "es")
    assert server.get(path)["language"] == "pl"
    for name in ("Second", "Third"):
        server.add_child(name)
    assert len({card["animal"] for card in server.get("children")}) == 3


def test_records_recordings_and_deleting(server):
    child, other = server.add_child("Unmistakable", keeps_recordings=True), server.add_child("Other")
    path = f"children/{child}"
    with open_database() as db:
        player = Play(db, child, "word", "i")
        assert player.say("e") + player.say("i") == ["miss", "hit"]
    ((first, latest),) = (each.values() for each in server.get(f"{path}/report")["recordings"])
    assert (first["hit"], latest["hit"]) == (False, True)
    attempt = f"attempts/{first['id']}"
    assert server.request("GET", f"{path}/{attempt}/sound").content.startswith(b"RIFF")
    assert server.request("GET", f"children/{other}/{attempt}/sound").status_code == 400
    playback = playback_in(server.request("GET", f"{path}/{attempt}/playback"))
    assert (len(playback["labels"]), playback["attempt"]["target"], playback["attempt"]["hit"]) == (
        1,
        "i",
        False,
    )

    zones = server.get(path)["zones"]
    for change in ({"hit": True}, {"accepted": True}):
        server.request("PATCH", f"{path}/{attempt}", json=change).raise_for_status()
    report = server.get(f"{path}/report")
    assert (report["all"]["feedback"]["hit_rate"], report["overruled"], len(report["models"])) == (1, 1, 1)
    assert server.get(path)["zones"] == report["zones"] != zones
    server.request("PATCH", f"{path}/{attempt}", json={"accepted": False})
    assert server.get(path)["zones"] == zones

    server.request("DELETE", f"{path}/recordings").raise_for_status()
    assert b"RIFF" not in database_path().read_bytes()
    assert len(server.request("GET", f"{path}/attempts.csv").text.splitlines()) == 3
    server.request("DELETE", path).raise_for_status()
    assert b"nmistakable" not in database_path().read_bytes()
    with open_database() as db:
        assert db.execute("SELECT count(*) FROM attempts").fetchone()[0] == 0


def test_an_opened_recording_is_labelled_and_not_kept(server, tmp_path):
    def opened(content, **query):
        return playback_in(server.request("POST", "playback", {"language": "es"} | query, content=content))

    sound = write_wav(tmp_path / "a.wav", np.concatenate([spoken(ipa) for ipa in "iai"])).read_bytes()
    before = database_path().read_bytes()
    playback = opened(sound)
    assert [label["vowel"] for label in playback["labels"]] == list("iai")
    assert playback["rest"][301 * playback["spectrogram"]["rows"] :] == sound
    assert database_path().read_bytes() == before
    long = write_wav(tmp_path / "long.wav", np.zeros(16 * 60 * 4000), 4000).read_bytes()
    for content, kind in [(b"a letter", "file_unreadable"), (b"", "file_empty"), (long, "file_long")]:
        assert opened(content)["kind"] == kind
    assert opened(sound[:-20_000])["warnings"] == ["file_damaged"]
    pair = write_wav(tmp_path / "pair.wav", two_speakers()).read_bytes()
    assert opened(pair)["warnings"] == ["file_channels"]
    assert {label["vowel"] for label in opened(pair, channel=2)["labels"]} == {"i"}
    assert opened(pair, channel=3)["kind"] == "file_no_channel"


def test_a_killed_trainer_leaves_no_opened_file(start_cli, tmp_path, home, monkeypatch):
    (tmp_path / "temporary").mkdir()
    server = Server(start_cli, env=os.environ | {"TMPDIR": str(tmp_path / "temporary")})
    part = b"a child's voice" * 2_000_000

    def upload():
        # More than a socket holds, so the server is writing it.
        yield part
        server.program.process.kill()
        server.program.wait()
        yield part

    with pytest.raises(httpx.TransportError):
        headers = {"content-length": str(2 * len(part))}
        server.request("POST", "playback", {"language": "es"}, content=upload(), headers=headers)
    # As on a system where the file has a name.
    monkeypatch.setattr(private_file, "OPEN_FILES", tmp_path / "none")
    with private_file.private_file() as path:
        path.write_bytes(part[:100])
        Server(start_cli)
        files = [each for folder in (tmp_path, home) for each in folder.rglob("*") if each.is_file()]
        assert not [each for each in files if b"a child's voice" in each.read_bytes()]


def test_the_spectrogram_puts_a_tone_in_its_place():
    tone = (9000 * np.sin(2 * np.pi * 2000 * np.arange(160_000) / 16_000)).astype(np.int16)
    shades = spectrogram(np.pad(tone, (8000, 0)))
    assert (shades[:48].max(), shades[75].argmax() * 62.5) == (0, 2000)
    assert np.ptp(shades[52:-2], axis=0).max() <= 1
    assert spectrogram(tone[:1]).shape == (1, 96)


def test_a_users_own_set_is_offered(start_cli, tmp_path):
    vowels = {"a": [700, 1360], "i": [310, 2250]}
    entries = (f'[[vowel]]\nipa = "{ipa}"\nformants = {formants}\n' for ipa, formants in vowels.items())
    (tmp_path / "my.toml").write_text('title = "Mine"\n' + "".join(entries))
    server = Server(start_cli, "--vowels", "my.toml")
    assert server.get("setup")["languages"]["own"] == "Mine"
    child = server.add_child(language="own")
    assert list(server.get(f"children/{child}")["targets"]) == list(vowels)
    assert server.get(f"children/{child}/report")["corners"] == ["i", "a"]


def test_the_demo_plays_and_a_crash_loses_no_attempt(start_cli):
    server = Server(start_cli, "--demo")
    child = server.add_child()
    with server.socket() as socket:
        start(socket, child, "word", "i")
        assert receive(socket, type="frame", voiced=True)["mouth"]
        receive(socket, type="answer", outcome="hit")
        receive(socket, type="answer", outcome="miss")
        server.program.process.kill()
    report = Server(start_cli, "--demo").get(f"children/{child}/report")
    assert [each["hit"] for each in report["latest"][::-1]][:2] == [True, False]
    assert report["demo"]


def test_the_microphone_is_open_only_while_a_page_uses_it(start_cli, virtual_microphone):
    def users():
        command = ["pactl", "list", "short", "source-outputs"]
        return len(subprocess.check_output(command, env=virtual_microphone.env).splitlines())

    server = Server(start_cli, env=virtual_microphone.env)
    assert server.get("microphones")
    assert users() == 0
    with server.socket() as first, server.socket() as second:
        first.send("{}")
        receive(first, status="on")
        assert users() == 1
        first.send('{"pause": true}')
        receive(first, status="off")
        wait_until(lambda: users() == 0)
        first.send('{"pause": false}')
        receive(first, status="on")
        second.send("{}")
        receive(first, status="taken")
        receive(second, status="on")
        wait_until(lambda: users() == 1)
    wait_until(lambda: users() == 0)
    with server.socket() as socket:
        socket.send("{}")
        receive(socket, status="on")
        assert (server.program.interrupt(), len(server.program.err)) == (0, 1)


def test_a_game_outlasts_its_microphone(start_cli, virtual_microphone, tmp_path):
    server = Server(start_cli, env=virtual_microphone.env)
    child = server.add_child()
    # Said several times, because a busy machine may lose a block of one.
    said = write_wav(tmp_path / "a.wav", np.concatenate([pause(), *[spoken("a")] * 4]))
    with server.socket() as socket:
        start(socket, child, "explore")
        socket.send('{"aim": "a"}')
        receive(socket, status="on")
        virtual_microphone.play(said, wait=False)
        receive(socket, outcome="hit")
        virtual_microphone.unplug()
        receive(socket, status="unplugged")
        kept = len(server.get(f"children/{child}/report")["latest"])
        virtual_microphone.plug()
        receive(socket, status="on")
        virtual_microphone.play(said, wait=False)
        receive(socket, outcome="hit")
    assert len(server.get(f"children/{child}/report")["latest"]) > kept > 0
