"""Files as people have them."""

import struct
import tracemalloc

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sounds import CORNERS, RATE, SAID, encode, speech
from support import write_wav

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.audio_file import AudioFile, read_audio
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer

FORMATS = {
    "16.wav": ("pcm_s16le", 16_000),
    "24.wav": ("pcm_s24le", 96_000),
    "32.wav": ("pcm_s32le", 44_100),
    "float.wav": ("pcm_f32le", 192_000),
    "double.wav": ("pcm_f64le", 22_050),
    "a.flac": ("flac", 48_000),
    "a.aiff": ("pcm_s16be", 44_100),
    "a.mp3": ("libmp3lame", 44_100),
    "a.ogg": ("vorbis", 44_100),
    "a.opus": ("libopus", 48_000),
    "a.m4a": ("aac", 44_100),
    "a.webm": ("libopus", 48_000),
    "video.mp4": ("aac", 48_000),
    "video.mkv": ("flac", 48_000),
}


def saved_as(folder, name, samples=None):
    samples = speech() if samples is None else samples
    # FFmpeg's Vorbis encoder writes only stereo.
    samples = np.c_[samples, samples] if name.endswith(".ogg") else samples
    options = {"movflags": "faststart"} if name.endswith((".m4a", ".mp4")) else {}
    return encode(folder / name, samples, *FORMATS[name], video=name.startswith("video"), options=options)


def heard(path):
    with AudioFile(path) as audio:
        recognizer = Recognizer(load_model("es"), audio.rate)
        records = [record for block in audio.blocks() for record in recognizer.process(block)]
        return records + recognizer.finish(), audio.warnings


def assert_heard_rightly(path):
    records, warnings = heard(path)
    assert [record.vowel for record in records] == SAID
    assert [record.start for record in records] == pytest.approx([0.25, 1.25, 2.25], abs=0.08)
    assert warnings == []


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_vowels(tmp_path, name):
    assert_heard_rightly(saved_as(tmp_path, name))


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda x: np.c_[x, 0 * x], id="right dead"),
        pytest.param(lambda x: np.c_[0 * x, x], id="left dead"),
        pytest.param(lambda x: np.c_[0 * x + 0.5, x], id="left stuck at an offset"),
        pytest.param(lambda x: np.c_[0 * x + np.nan, x], id="left NaN"),
        pytest.param(lambda x: np.c_[0.01 * np.sin(np.arange(len(x)) / 51), x], id="left hums"),
        pytest.param(
            lambda x: np.c_[0.5 * np.sign(np.sin(np.arange(len(x)) / 51)), x / 4], id="left buzzes loudly"
        ),
        pytest.param(lambda x: np.c_[x, -x], id="inverted"),
        pytest.param(lambda x: np.outer(x, np.arange(8) == 6), id="one of eight"),
        pytest.param(lambda x: np.c_[x * (i := np.arange(len(x)) < RATE), x * ~i / 2], id="taking turns"),
        pytest.param(lambda x: x / 16, id="24 dB quieter"),
        pytest.param(lambda x: x + 0.3, id="offset"),
    ],
)
def test_channels_and_levels_give_the_same_vowels(tmp_path, change):
    assert_heard_rightly(saved_as(tmp_path, "float.wav", change(speech())))


@pytest.mark.parametrize(
    "name", ["Zoë ĄĘ 母音 🎤.WAV", "take:1 100%d.wav", "-x.wav", "no suffix", "really wav.mp3"]
)
def test_any_name_is_read_sample_for_sample(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    samples, rate = read_audio(write_wav(name, speech()))
    assert rate == RATE
    assert np.abs(samples - speech()).max() <= 2**-16


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "video.mkv"])
def test_a_cut_off_file_gives_what_it_holds_and_says_so(tmp_path, name):
    path = saved_as(tmp_path, name, np.tile(speech(), 2))
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    records, warnings = heard(path)
    assert [record.vowel for record in records[:3]] == SAID
    assert len(warnings) == 1
    assert "cut off" in warnings[0]


@pytest.mark.parametrize("size", [0, 0x7FFFFFFF, 0xFFFFFFFF])
def test_a_wav_whose_writer_never_knew_its_length_is_whole(tmp_path, size):
    path = write_wav(tmp_path / "piped.wav", speech())
    data = path.read_bytes()
    path.write_bytes(data[:4] + struct.pack("<I", size) + data[8:40] + struct.pack("<I", size) + data[44:])
    assert_heard_rightly(path)


def test_files_joined_end_to_end_may_change_rate_and_channels(tmp_path):
    bare = {"write_xing": "0", "id3v2_version": "0"}
    first = encode(tmp_path / "1.mp3", speech(), "libmp3lame", 44_100, options=bare)
    second = encode(tmp_path / "2.mp3", np.c_[speech(), speech()], "libmp3lame", 32_000, options=bare)
    first.write_bytes(first.read_bytes() + second.read_bytes())
    assert [record.vowel for record in heard(first)[0]] == SAID * 2


def test_samples_that_are_no_numbers_count_as_silence(tmp_path):
    samples = speech().copy()
    samples[100:103] = np.nan, np.inf, -np.inf
    records, warnings = heard(encode(tmp_path / "a.wav", samples, "pcm_f32le"))
    assert [record.vowel for record in records] == SAID
    assert "3 NaN or infinite samples" in warnings[0]


def playlist(path):
    write_wav(path.with_name("part.wav"), speech())
    path.write_text("ffconcat version 1.0\nfile part.wav\n")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "not an ordinary file"),
        (lambda path: path.touch(), "empty"),
        (lambda path: path.write_text("file,vowel\n" * 500), "not audio"),
        (playlist, "not audio"),
        (lambda path: path.write_bytes(b"RIFX\0\0\0\0WAVE" + bytes(100)), "big-endian"),
        (lambda path: write_wav(path, []), "holds no sound"),
        (lambda path: encode(path, np.full(RATE, np.nan), "pcm_f32le"), "only NaN"),
        (lambda path: write_wav(path, speech(), 1), "1 Hz is outside"),
        (lambda path: write_wav(path, speech(), 10**9), "1000000000 Hz is outside"),
        (lambda path: write_wav(path, np.zeros((50, 100))), "100 channels"),
        (lambda path: write_wav(path, np.zeros((5, 30_000))), "30000 channels"),
    ],
)
def test_a_bad_file_gets_its_name_and_the_cause(tmp_path, make, cause):
    path = tmp_path / "bad.wav"
    make(path)
    with pytest.raises(VowelscopeError, match=rf"bad\.wav: .*{cause}"):
        read_audio(path)


@pytest.mark.parametrize("name", ["16.wav", "a.flac", "a.mp3", "a.opus", "a.m4a"])
def test_damage_anywhere_gives_samples_or_a_message(tmp_path, name):
    path = saved_as(tmp_path, name, speech()[:RATE])
    whole = path.read_bytes()

    @given(st.integers(0, 120) | st.integers(0, len(whole)), st.binary(min_size=1, max_size=8), st.booleans())
    def check(place, junk, cut):
        path.write_bytes(whole[:place] + junk + (b"" if cut else whole[place + len(junk) :]))
        try:
            assert np.isfinite(read_audio(path)[0]).all()
        except VowelscopeError as error:
            assert str(error).startswith(str(path))

    check()


def test_memory_does_not_grow_with_the_file(tmp_path):
    path = write_wav(tmp_path / "long.wav", np.tile(speech(), 100))
    tracemalloc.start()
    with AudioFile(path) as audio:
        count = sum(map(len, audio.blocks()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300 * RATE
    assert peak < count / 2


def another_speaker():
    voices = (synthesize_vowel(each, pitch=233, size=1.2) for each in CORNERS[::-1])
    return np.concatenate([np.pad(voice, RATE // 4) for voice in voices])


def test_channels_with_different_speech_are_told_apart(tmp_path):
    path = write_wav(tmp_path / "pair.wav", np.c_[speech() / 2, another_speaker()])
    assert np.abs(read_audio(path, channel=1)[0] - speech() / 2).max() <= 2**-16
    assert ["different speech" in warning for warning in heard(path)[1]] == [True]
    with pytest.raises(VowelscopeError, match="--channel"), AudioFile(path, one_speaker=True) as audio:
        next(audio.blocks())
    with pytest.raises(VowelscopeError, match="no channel 3, only 2"):
        AudioFile(path, channel=3)


def test_two_microphones_in_a_room_are_one_speaker(tmp_path):
    echoes = np.random.default_rng(0).normal(size=(2, 2000)) * np.geomspace(0.02, 1e-3, 2000)
    channels = np.transpose([np.convolve(speech(), echo) for echo in echoes])
    assert heard(write_wav(tmp_path / "room.wav", channels))[1] == []


@pytest.mark.parametrize(("name", "codec"), [("a.mkv", "pcm_s16le"), ("a.mp4", "aac"), ("a.mov", "aac")])
def test_sound_that_starts_late_in_a_video_keeps_its_time(tmp_path, name, codec):
    records, warnings = heard(encode(tmp_path / name, speech(), codec, video=True, late=RATE))
    assert [record.start for record in records] == pytest.approx([1.25, 2.25, 3.25], abs=0.03)
    assert warnings == []


def test_a_gap_in_the_sound_track_shifts_nothing(tmp_path):
    whole = encode(tmp_path / "whole.mka", speech(), "flac")
    with av.open(str(whole)) as source, av.open(str(tmp_path / "gap.mka"), "w") as copy:
        stream = copy.add_stream_from_template(source.streams[0])
        for packet in source.demux():
            if packet.size and not 0.78 < packet.pts * packet.time_base < 1.05:
                packet.stream = stream
                copy.mux(packet)
    assert (tmp_path / "gap.mka").stat().st_size < whole.stat().st_size - 1000
    assert_heard_rightly(tmp_path / "gap.mka")


def test_sound_past_a_stale_header_is_read_and_tags_are_not(tmp_path):
    path = write_wav(tmp_path / "a.wav", speech())
    data = path.read_bytes()
    stated = 2 * RATE
    path.write_bytes(
        data[:4] + struct.pack("<I", stated + 36) + data[8:40] + struct.pack("<I", stated) + data[44:]
    )
    assert_heard_rightly(path)
    for tags in (b"iXML" + struct.pack("<I", 200) + bytes(200), b"TAG" + b"x" * 125):
        path.write_bytes(data + tags)
        assert len(read_audio(path)[0]) == len(speech())


def test_a_tag_in_an_old_code_page_does_no_harm(tmp_path):
    path = write_wav(tmp_path / "a.wav", speech())
    data = path.read_bytes()
    tag = b"LIST" + struct.pack("<I", 16) + b"INFOINAM" + struct.pack("<I", 4) + "éña\0".encode("cp1252")
    path.write_bytes(data[:4] + struct.pack("<I", len(data) + 16) + data[8:36] + tag + data[36:])
    assert_heard_rightly(path)
