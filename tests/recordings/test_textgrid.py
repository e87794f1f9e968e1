"""TextGrids as Praat, aligners and scripts save them."""

import re

import numpy as np
import parselmouth
import pytest
from hypothesis import given
from hypothesis import strategies as st
from parselmouth.praat import call
from sounds import encode, speech
from support import read_intervals, write_textgrid, write_wav

from vowelscope.learning.errors import VowelscopeError
from vowelscope.recordings.recording import Recording
from vowelscope.recordings.textgrid import TextGrid

VOWELS = [(0.25, 0.75, "i"), (1.25, 1.75, "a"), (2.25, 2.75, "ʊ")]


@pytest.fixture
def grid(tmp_path):
    return write_textgrid(tmp_path / "a", {"vowels": VOWELS})


@pytest.mark.parametrize("form", ["text", "short text", "binary", "chronological text"])
def test_each_of_praats_formats_gives_the_same_intervals(grid, form):
    saved = parselmouth.read(str(grid))
    call(saved, "Insert point tier", 1, "tones")
    call(saved, "Insert point", 1, 0.5, "H*")
    call(saved, f"Save as {form} file", str(grid))
    assert read_intervals(grid, "2") == VOWELS


@given(st.lists(st.text('a "!=1\n[]<>,é', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=3))
def test_any_label_is_read_as_praat_reads_it(tmp_path, labels):
    path = write_textgrid(tmp_path / "a", {"x": [(at, at + 1, label) for at, label in enumerate(labels)]})
    praats = parselmouth.read(str(path))
    expected = [call(praats, "Get label of interval", 1, number + 1) for number in range(len(labels))]
    assert TextGrid(path).tiers[0].labels == expected == labels


def test_latin_1_is_read_as_praat_does(tmp_path):
    path = write_textgrid(tmp_path / "a", {"words": [(0, 1, "niña")]})
    path.write_bytes(path.read_text("utf-8").encode("latin-1"))
    assert read_intervals(path, "words") == [(0, 1, "niña")]


def test_decimal_commas_lose_nothing(grid):
    grid.write_text(re.sub(r"(\d)\.(\d)", r"\1,\2", grid.read_text("utf-8")), "utf-8")
    assert read_intervals(grid, "vowels") == VOWELS


def test_trigraphs_are_the_letters_that_praat_shows(tmp_path):
    path = write_textgrid(tmp_path / "a", {"phones": [(0, 1, r"\ic"), (1, 2, r"\ae\:f")]})
    assert TextGrid(path).tiers[0].labels == ["ɪ", "æː"]


def test_one_bad_interval_costs_no_other(tmp_path):
    rounded, empty = (0.7499999, 0.9, "d"), [(1.25, 1.25, "sp"), (2.25, 2.25, "e")]
    labelled = [VOWELS[0], rounded, empty[0], VOWELS[1], empty[1], VOWELS[2]]
    grid, notes = TextGrid(write_textgrid(tmp_path / "a", {"phones": labelled})), []
    assert grid.tiers[0].intervals == [VOWELS[0], rounded, *VOWELS[1:]]
    grid.tell_unusable(grid.tiers[0], notes.append)
    assert [note.split(": ")[-1] for note in notes] == ["'e' at 2.25 s."]


def test_a_count_that_is_too_low_is_refused(grid):
    grid.write_text(grid.read_text("utf-8").replace("size = 7", "size = 5"), "utf-8")
    with pytest.raises(VowelscopeError, match="goes on after"):
        TextGrid(grid)


@pytest.mark.parametrize(
    ("start", "end", "first_sample"), [(0, 3, 0), (60, 63, 60), (-1, 2, -1), (1, 2, 0), (1, 3, 0)]
)
def test_a_part_that_kept_its_times_is_told_from_a_grid_of_a_part(tmp_path, start, end, first_sample):
    path = write_wav(tmp_path / "a.wav", speech())
    assert Recording(path).fitted_to(TextGrid(write_textgrid(path, {}, start, end))).start == first_sample


def test_a_grid_that_fits_nowhere_is_refused(tmp_path):
    path = write_wav(tmp_path / "a.wav", speech())
    with pytest.raises(VowelscopeError, match="runs from 2 to 9 s"):
        Recording(path).fitted_to(TextGrid(write_textgrid(path, {}, 2, 9)))


@pytest.mark.filterwarnings("ignore:Time measurements in MP3")
@pytest.mark.parametrize("rate", [16_000, 44_100])
@pytest.mark.parametrize("header", "01")
def test_an_mp3_is_read_as_the_maker_of_its_textgrid_read_it(tmp_path, rate, header):
    path = encode(tmp_path / "a.mp3", speech(), "libmp3lame", rate, options={"write_xing": header})
    praats = parselmouth.Sound(str(path))
    with Recording(path).fitted_to(TextGrid(write_textgrid(path, {}, 0, praats.xmax))).open() as audio:
        assert np.abs(np.concatenate(list(audio.blocks())) - praats.values[0]).max() < 0.01
    with Recording(path).open() as audio:
        aligners = write_textgrid(path, {}, 0, sum(map(len, audio.blocks())) / rate)
    assert not Recording(path).fitted_to(TextGrid(aligners)).like_praat
