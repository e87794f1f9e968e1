"""The mouth's shapes, and their way to an avatar program."""

import socket
import struct

import numpy as np
import pytest
from sounds import RATE, SAID, speech
from support import write_wav

from research.benchmarks.mouth import shares
from research.benchmarks.sentences import READINGS
from vowelscope import VowelscopeError, recognize
from vowelscope.features.mouth import Mouth
from vowelscope.realtime.front_end import built_in_analysis, extractor_for
from vowelscope.realtime.osc import OscSender, parse_address


def messages_in(packet):
    """An OSC 1.0 bundle, read by its specification and not by the library that wrote it."""

    def text(data):
        end = data.index(0)
        return data[:end].decode(), data[end // 4 * 4 + 4 :]

    assert packet[:16] == b"#bundle\0" + (1).to_bytes(8)
    rest = packet[16:]
    while rest:
        size = int.from_bytes(rest[:4])
        (address, data), rest = text(rest[4 : 4 + size]), rest[4 + size :]
        (tags, data), values = text(data), []
        for tag in tags[1:]:
            value, data = text(data) if tag == "s" else (*struct.unpack(">f", data[:4]), data[4:])
            values.append(value)
        yield address, tags, values


@pytest.fixture
def receiver():
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        receiver.settimeout(60)
        yield receiver


@pytest.mark.parametrize("vowels", ["en", "de", "es"])
def test_the_shape_is_the_vowels_in_any_language_and_rests_in_silence(vowels):
    frames = [
        each for each in recognize(speech(), rate=RATE, vowels=vowels, frames=True) if each.type == "frame"
    ]
    for second, said in enumerate(SAID):
        assert {max(each.mouth, key=each.mouth.get) for each in frames[100 * second :][32:70]} == {said}
        assert sum(frames[100 * second + 15].mouth.values()) < 0.1
    weights = np.array([list(each.mouth.values()) for each in frames])
    assert weights.min() >= 0
    assert weights.sum(axis=1).max() <= 1
    assert np.abs(np.diff(weights, axis=0)).max() <= 0.601


def test_an_older_sets_network_gets_shapes_from_its_formants():
    rows = extractor_for(built_in_analysis()).finish(speech()).prompt
    mouths = Mouth("another", knows_lips=False).follow(rows, np.ones(len(rows), bool))
    assert [max(each, key=each.get) for each in mouths[50::100]] == SAID
    assert not any(each["closed"] for each in mouths)


def test_strangers_sentences_move_the_mouth_rightly(corpora):
    found = shares(list(READINGS["read-english"].readings())[::4])
    assert found["frames of clear vowels right"][0] > 0.78
    assert found["p, b and m closed"][0] > 0.8
    assert found["other consonants closed"][0] < 0.17


def test_an_address_is_this_computers_unless_a_host_is_given():
    assert [parse_address(each) for each in ("39539", ":9", "avatar.local:9", "[::1]:9")] == [
        ("127.0.0.1", 39539),
        ("127.0.0.1", 9),
        ("avatar.local", 9),
        ("::1", 9),
    ]
    for wrong in ("", "0", "65536", "host", "host:", "udp://host:9", "٣"):
        with pytest.raises(VowelscopeError, match="takes a port"):
            parse_address(wrong)


def test_nobody_has_to_be_receiving(receiver):
    port, notes = receiver.getsockname()[1], []
    receiver.close()
    with OscSender(f"localhost:{port}", notes.append) as sender:
        for _ in range(3):
            sender.send(recognize(speech(), rate=RATE, frames=True))
    assert notes == []


def test_listen_sends_blend_shapes_and_vowels(start_cli, virtual_microphone, receiver, tmp_path):
    port = receiver.getsockname()[1]
    running = start_cli("listen", "--vowels=es", "--format=jsonl", "--osc", port, env=virtual_microphone.env)
    running.wait_for("Listening")
    virtual_microphone.play(write_wav(tmp_path / "said.wav", speech()), wait=False)
    leading, vowels = [], []
    while len(vowels) < len(SAID):
        *values, last = messages_in(receiver.recv(2048))
        if last[0] == "/vowelscope/vowel":
            vowels.append(last[1:])
            continue
        assert last == ("/VMC/Ext/Blend/Apply", ",", [])
        assert {each[:2] for each in values} == {("/VMC/Ext/Blend/Val", ",sf")}
        weights = dict(each[2] for each in values)
        assert list(weights) == ["A", "I", "U", "E", "O", "Closed"]
        leading += [name for name, weight in weights.items() if weight > 0.8 and name != "Closed"]
    assert running.interrupt() == 0
    assert list(dict.fromkeys(leading)) == ["I", "A", "U"]
    assert [(tags, values[0]) for tags, values in vowels] == [(",sffffff", each) for each in SAID]
    assert not any('"frame"' in line for line in running.out)
