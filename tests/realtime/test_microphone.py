"""The parts of capture that need no sound server. `test_listen.py` tries the whole."""

import sys
import wave
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.channels import VoiceChannel
from vowelscope.realtime.devices import Device, choose_device, distinct_devices, with_whole_names
from vowelscope.realtime.microphone import BlockQueue
from vowelscope.realtime.source import Block
from vowelscope.realtime.wav import wav_recorder

DEVICES = [
    Device(0, "Webcam 2", "MME", 1, 16_000, False),
    Device(1, "USB Audio", "MME", 2, 48_000, True),
    Device(2, "USB Audio Pro", "MME", 2, 48_000, False),
    Device(5, "Webcam 2", "WASAPI", 1, 16_000, False),
]


@pytest.mark.parametrize(("wanted", "number"), [(None, 1), ("2", 2), (5, 5), ("usb audio", 1), (" WEB ", 0)])
def test_a_device_is_chosen_by_number_name_or_part_of_one(wanted, number):
    assert choose_device(DEVICES, wanted).number == number


@pytest.mark.parametrize(
    ("wanted", "cause"), [("usb", "Several"), ("headset", "no input"), ("3", "no input")]
)
def test_an_unclear_device_is_refused(wanted, cause):
    with pytest.raises(VowelscopeError, match=cause):
        choose_device(DEVICES, wanted)


REALTEK = "Microphone Array (Realtek(R) Audio)"
HEADSET = "Headset (2- High Definition USB Audio)"


def on_windows(*names):
    """As PortAudio lists these microphones there. The first is the default."""
    systems = {
        "MME": ["Microsoft Sound Mapper - Input", *(name[:31] for name in names)],
        "Windows DirectSound": ["Controlador primario de captura de sonido", *names],
        "Windows WASAPI": names[::-1],
        "Windows WDM-KS": ["Microphone Array (Realtek HD Audio Mic input)", "Stereo Mix (Realtek HD Audio)"],
    }
    rows = [(name, system) for system, listed in systems.items() for name in listed]
    return with_whole_names([Device(n, *row, 2, 48_000, n == 1) for n, row in enumerate(rows)])


def test_an_interface_is_opened_through_the_system_that_has_all_its_inputs():
    devices = [
        Device(0, "Line", "MME", 2, 48_000, True),
        Device(1, "Line", "Windows WASAPI", 4, 48_000, False),
    ]
    assert [choose_device(devices, wanted).channels for wanted in (None, "line", 0)] == [4, 4, 2]
    assert distinct_devices(devices) == devices[1:]


def test_windows_microphones_are_listed_once_by_their_whole_names():
    listed = distinct_devices(on_windows(REALTEK, HEADSET, "Line (USB)"))
    assert [(each.number, each.name) for each in listed] == [(1, REALTEK), (2, HEADSET), (3, "Line (USB)")]
    assert distinct_devices(DEVICES) == DEVICES


@pytest.mark.parametrize(
    ("wanted", "number"),
    [("realtek", 1), (REALTEK, 1), (REALTEK[:31], 1), ("usb audio", 2), (7, 7), ("stereo mix", 9)],
)
def test_a_windows_microphone_is_no_rival_of_itself(wanted, number):
    assert choose_device(on_windows(REALTEK, HEADSET), wanted).number == number


def test_microphones_that_differ_only_after_the_cut_are_told_apart():
    left, right = (f"Microphone (Classroom USB Audio, {side})" for side in ("left", "right"))
    devices = on_windows(left, right)
    assert [each.name for each in distinct_devices(devices)] == [left, right]
    assert choose_device(devices, "right").name == right
    with pytest.raises(VowelscopeError, match="Several"):
        choose_device(devices, "classroom")


def deliver(queue, first, overflow=False):
    block = np.arange(first, first + 10, dtype=np.float32)[:, None]
    queue.put(block, 10, None, SimpleNamespace(input_overflow=overflow))
    # PortAudio uses its buffer again.
    block[:] = -1


@given(st.lists(st.integers(1, 700), min_size=1, max_size=5))
def test_after_any_stall_one_take_catches_up_and_counts_what_was_lost(stalls):
    queue, written, read = BlockQueue(1000, 0.01), 0, 0
    for blocks in stalls:
        for _ in range(blocks):
            deliver(queue, written)
            written += 10
        lost, samples = queue.take(0)
        assert len(samples) == min(10 * blocks, 3000)
        assert np.array_equal(samples[:, 0], np.arange(read + lost, written))
        read = written
    assert queue.take(0) == (0, None)


def test_an_overflow_in_the_driver_is_a_gap():
    queue = BlockQueue(1000, 0.01)
    deliver(queue, 0)
    deliver(queue, 10, overflow=True)
    (lost_before, before), (lost_after, after) = queue.take(0), queue.take(0)
    assert (lost_before, len(before), len(after)) == (0, 10, 10)
    assert lost_after >= 10


def test_a_recording_is_private_and_whole_after_every_block(tmp_path):
    path = tmp_path / "take.wav"
    with wav_recorder(path, 8000) as append:
        for blocks in range(3):
            with wave.open(str(path)) as file:
                assert file.readframes(100) == np.tile(np.int16([16384, 32767, -32768]), blocks).tobytes()
            append(Block(np.float32([0.5, 2, -2])))
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def picked_live(channels):
    voice, blocks = VoiceChannel(16_000, 2), np.split(np.float32(channels), len(channels) // 480)
    return np.concatenate([voice.pick(block) for block in blocks])


def test_a_vowel_that_is_held_for_long_keeps_its_channel():
    held = np.float32(0.1 * np.sin(np.arange(144_000) / 10))
    clicks = 0.002 * (np.arange(144_000) % 20_000 == 19_999)
    assert np.array_equal(picked_live(np.c_[clicks, held]), held)


def test_another_channel_takes_over_within_a_slice():
    tone, first = np.float32(0.1 * np.sin(np.arange(48_000) / 10)), np.arange(48_000) < 24_000
    late = np.arange(48_000) >= 33_000
    picked = picked_live(np.c_[tone * first * (np.arange(48_000) > 12_000), tone * late])
    assert np.array_equal(picked[33_000 + 1920 :], tone[33_000 + 1920 :])


def test_a_voice_wins_over_a_louder_hum_and_keeps_its_channel_in_the_pauses():
    time = np.arange(48_000) / 16_000
    voice = np.float32(0.1 * np.sin(2000 * time) * (time % 1 > 0.6))
    picked = picked_live(np.c_[0.4 * np.sin(2 * np.pi * 50 * time), voice])
    assert np.array_equal(picked[9600:], voice[9600:])
