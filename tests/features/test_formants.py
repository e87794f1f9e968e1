"""F1–F3 follow the sound, and say so where they can't. The voices are synthetic."""

import numpy as np
import pytest
import soxr
from hypothesis import given
from hypothesis import strategies as st
from voices import RATE, hear, spaced

from vowelscope.features.formants import find_formants
from vowelscope.features.spectrum import BIN_HZ
from vowelscope.features.synthesis import synthesize_vowel


def measured(sound, rate=RATE):
    """The vowel's record, and the frame at its middle."""
    records = hear(sound, rate=rate, frames=True)
    (vowel,) = (each for each in records if each.type == "vowel")
    return vowel, next(each for each in records if each.type == "frame" and each.time >= 0.5)


@pytest.mark.parametrize("seed", range(4))
def test_a_fronting_of_u_is_reported_in_full(seed):
    back, front = (measured(spaced(synthesize_vowel([340, f2, 2400], seed=seed))) for f2 in (900, 1100))
    for before, after in zip(back, front, strict=True):
        assert after.f2 - before.f2 == pytest.approx(200, abs=30)
        assert "f2" not in f"{before.estimated} {after.estimated}"


def test_under_a_very_high_pitch_f1_is_marked_as_estimated():
    for record in measured(spaced(synthesize_vowel([450, 1950, 2650], pitch=430, size=1.3))):
        assert record.estimated == "f1"
        assert record.f2 == pytest.approx(1.3 * 1950, rel=0.07)


def test_above_the_edge_of_a_phone_line_f3_is_marked_as_estimated():
    sound = spaced(synthesize_vowel([450, 1950, 2900], pitch=250, size=1.35))
    assert measured(sound)[0].estimated is None
    for record in measured(soxr.resample(sound, RATE, 8000), 8000):
        assert record.estimated == "f3"


@given(st.integers(0, 2**32), st.sampled_from([0, 1, 3, len(BIN_HZ)]), st.floats(-30, 20), st.floats(-1, 1))
def test_any_spectrum_gives_finite_formants_in_order_and_near_the_estimates(seed, lines, log_gain, log_size):
    rng, power = np.random.default_rng(seed), np.zeros((8, len(BIN_HZ)))
    power[:, rng.permutation(len(BIN_HZ))[:lines]] = rng.lognormal(log_gain, 3, (8, lines))
    estimates = np.sort(rng.uniform(np.log(200), np.log(4500), (8, 3)))
    found, told = find_formants(power, estimates, np.full(8, log_size), np.zeros(8))
    assert (np.abs(found - estimates) < np.where(told, 0.2, 1e-5)).all()
    assert (np.diff(found) >= 0).all()
