import numpy as np
import pytest
import soxr
from hypothesis import given
from hypothesis import strategies as st
from voices import RATE, hear, spaced, vowel

from vowelscope.features.bands import Bands
from vowelscope.features.spectrum import CHANNEL_HZ
from vowelscope.features.synthesis import synthesize_vowel


def middle_frames(samples, **options):
    frames = [record for record in hear(samples, frames=True, **options) if record.type == "frame"]
    return frames[len(frames) // 3 : -len(frames) // 3]


def typical(frames, name):
    return np.median([getattr(frame, name) or 0 for frame in frames])


@pytest.mark.parametrize("pitch", [51, 62, 85, 120, 220, 300, 440, 650, 950])
def test_pitch_is_found_from_50_to_1000_hz(pitch):
    sound = vowel("a", pitch=pitch, size=1 if pitch < 200 else 1.35)
    assert typical(middle_frames(sound), "f0") == pytest.approx(pitch, rel=0.025)


@pytest.mark.parametrize("harmonics", [1, 7])
@pytest.mark.parametrize("pitch", [65, 100, 200, 440, 700, 990])
def test_a_tone_has_a_pitch_too(pitch, harmonics):
    phase = 2 * np.pi * pitch * np.arange(RATE // 2) / RATE
    tone = sum(0.2 * np.sin(n * phase) / n for n in range(1, harmonics + 1))
    assert typical(middle_frames(tone), "f0") == pytest.approx(pitch, rel=0.03)


def test_hiss_has_no_pitch():
    assert not any(frame.f0 for frame in middle_frames(np.random.default_rng(0).normal(0, 0.1, 2 * RATE)))


@pytest.mark.parametrize(("size", "pitch"), [(1, 110), (1.17, 210), (1.35, 270)])
@pytest.mark.parametrize("formants", [(300, 2300, 3000), (750, 1250, 2550), (340, 750, 2400)])
def test_formants_of_i_a_and_u_are_neither_merged_nor_false_in_any_voice(formants, size, pitch):
    frames = middle_frames(synthesize_vowel(formants, pitch, size=size))
    found = [typical(frames, name) for name in ("f1", "f2", "f3")]
    # The spectrum is only sampled at the harmonics, so a low F1 may be taken for the nearest one.
    assert found == pytest.approx(size * np.array(formants), rel=0.2, abs=0.4 * pitch)


@pytest.mark.parametrize("rate", [8000, 22050, 44100, 192000])
def test_formants_do_not_depend_on_the_rate(rate):
    sound = vowel("e")
    expected, found = middle_frames(sound), middle_frames(soxr.resample(sound, RATE, rate), rate=rate)
    for name in ("f0", "f1", "f2"):
        assert typical(found, name) == pytest.approx(typical(expected, name), rel=0.05)


def test_level_is_in_decibels_below_full_scale():
    tone = 0.1 * np.sqrt(2) * np.sin(np.arange(RATE) * 0.3)
    assert typical(middle_frames(tone), "level") == pytest.approx(-20, abs=0.1)


def test_frames_come_every_10_ms_and_silent_ones_know_nothing():
    frames = [record for record in hear(spaced(vowel("a")), frames=True) if record.type == "frame"]
    assert [frame.time for frame in frames] == [n / 100 for n in range(100)]
    assert (frames[5].f0, frames[5].f1, frames[5].bands, frames[5].vowel) == (None,) * 4
    assert frames[50].vowel == "a"
    assert len(frames[50].bands) == 10


@given(st.floats(1.0, 1.4))
def test_bands_find_a_lone_peak_and_follow_the_voice_size(size):
    peak = np.argmin(np.abs(CHANNEL_HZ - 2500 * size))
    power = np.full((1, len(CHANNEL_HZ)), 1e-9)
    power[0, peak] = 1
    _, low_share, centre, share = Bands().features(power, np.log([size]))[0, :4]
    assert np.exp(centre) == pytest.approx(CHANNEL_HZ[peak], rel=1e-3)
    assert share == pytest.approx(0, abs=1e-3)
    assert low_share < -10
