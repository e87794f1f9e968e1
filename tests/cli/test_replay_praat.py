"""`replay` with Praat's files and measurements, and its picture."""

import numpy as np
import parselmouth
import pytest
from parselmouth.praat import call
from sounds import RATE, SAID, speech
from support import json_lines, write_wav
from voices import spaced, vowel

from vowelscope import measure
from vowelscope.recordings import praat_formants
from vowelscope.recordings.praat_formants import PraatFormants
from vowelscope.recordings.recording import Recording


@pytest.fixture
def said(tmp_path):
    return write_wav(tmp_path / "said.wav", speech())


@pytest.fixture
def annotation(said):
    """Praat's own file, with one interval in a pause."""
    grid = call(parselmouth.Sound(str(said)), "To TextGrid", "words phones", "")
    for time in (0.3, 0.7, 0.85, 1.15, 2.3, 2.70456):
        call(grid, "Insert boundary", 2, time)
    for interval, label in ((2, "iː"), (4, "ə"), (6, "ʊ")):
        call(grid, "Set interval text", 2, interval, label)
    grid.save(str(said.with_suffix(".TextGrid")))
    return said.with_suffix(".TextGrid")


def labelled(path):
    grid = parselmouth.read(str(path))
    return [
        (call(grid, "Get start time of interval", 1, number), label)
        for number in range(1, call(grid, "Get number of intervals", 1) + 1)
        if (label := call(grid, "Get label of interval", 1, number))
    ]


def test_praat_opens_the_textgrids(cli, said, tmp_path):
    write_wav(tmp_path / "silence.wav", np.zeros(RATE))
    write_wav(tmp_path / "all vowel.wav", speech()[5000:11003])
    assert cli("replay", ".", "--format=textgrid").returncode == 0
    records = json_lines(cli("replay", said, "--format=jsonl").stdout)
    assert labelled(tmp_path / "said.TextGrid") == [(each["start"], each["vowel"] or "?") for each in records]
    assert parselmouth.read(str(tmp_path / "said.TextGrid")).xmax == 3
    assert labelled(tmp_path / "silence.TextGrid") == []
    assert len(labelled(tmp_path / "all vowel.TextGrid")) == 1


def test_a_textgrid_is_replaced_only_when_asked_and_never_the_one_being_read(cli, said, annotation, tmp_path):
    before = annotation.read_bytes()
    replay = ["replay", said, "--format=textgrid", "--vowels=es"]
    assert "exists" in cli(*replay).stderr
    assert cli(*replay, "--force", "--intervals=phones").returncode == 1
    assert cli(*replay, "--intervals=phones", "--output=results").returncode == 0
    assert annotation.read_bytes() == before
    assert labelled(tmp_path / "results/said.TextGrid") == [(0.3, "i"), (0.85, "?"), (2.3, "u")]
    assert cli(*replay, "--force").returncode == 0
    assert [label for _, label in labelled(annotation)] == SAID


def test_own_intervals_are_read_from_utf_16(cli, said, annotation):
    assert annotation.read_bytes()[:2] in (b"\xfe\xff", b"\xff\xfe")
    records = json_lines(cli("replay", said, "--intervals=phones", "--vowels=es", "--format=jsonl").stdout)
    assert [(each["start"], each["end"], each["label"], each["vowel"]) for each in records] == [
        (0.3, 0.7, "iː", "i"),
        (0.85, 1.15, "ə", None),
        (2.3, 2.70456, "ʊ", "u"),
    ]


def test_praat_formants_are_praats(cli, said):
    result = cli("replay", said, "--formants=praat", "--ceiling=5000", "--frames", "--format=jsonl")
    measured = [record for record in json_lines(result.stdout) if record["f1"]]
    praat = parselmouth.Sound(str(said)).to_formant_burg(maximum_formant=5000)
    assert sum(record["type"] == "vowel" for record in measured) == 3
    assert len(measured) > 100
    for record in measured:
        time = record["time"] if record["type"] == "frame" else (record["start"] + record["end"]) / 2
        expected = [praat.get_value_at_time(number, time) for number in (1, 2, 3)]
        assert [record["f1"], record["f2"], record["f3"]] == pytest.approx(expected, abs=0.051)


def test_each_speaker_gets_one_ceiling_that_suits_their_voice(cli, tmp_path):
    """The synthetic child's file that strayed into the man's folder gets a child's."""
    voices = {"man": (1, 115), "child": (1.35, 270)}
    files = [*((name, name, ipa) for name in voices for ipa in "aei"), ("man", "child", "o")]
    for folder, voice, ipa in files:
        (tmp_path / folder).mkdir(exist_ok=True)
        size, pitch = voices[voice]
        write_wav(tmp_path / folder / f"{voice} {ipa}.wav", spaced(vowel(ipa, size=size, pitch=pitch)))
    rows = json_lines(cli("replay", ".", "--formants=praat", "--speaker-by=folder", "--format=jsonl").stdout)
    (man,), (child,), (strayed,) = (
        {row["ceiling"] for row in rows if row["speaker"] == folder and f"{voice} " in row["file"]}
        for folder, voice in dict.fromkeys(each[:2] for each in files)
    )
    assert 4500 <= man <= 5000
    assert min(child, strayed) >= 6000
    for row in rows:
        praat = parselmouth.Sound(str(tmp_path / row["file"])).to_formant_burg(maximum_formant=row["ceiling"])
        assert row["f2"] == pytest.approx(
            praat.get_value_at_time(2, (row["start"] + row["end"]) / 2), abs=0.051
        )
    assert [row["ceiling"] for row in measure(tmp_path, formants="praat")] == [row["ceiling"] for row in rows]


@pytest.mark.parametrize("length", [9 * RATE, 9 * RATE - 777])
def test_praat_formants_of_a_long_file_are_found_piece_by_piece_in_any_order(tmp_path, monkeypatch, length):
    monkeypatch.setattr(praat_formants, "WHOLE_SAMPLES", 0)
    monkeypatch.setattr(praat_formants, "PIECE_SAMPLES", 0)
    path = write_wav(tmp_path / "long.wav", np.tile(speech(), 3)[:length])
    whole, pieces = parselmouth.Sound(str(path)).to_formant_burg(), PraatFormants(Recording(path))
    times = [second + part for second in (*range(9), 0) for part in np.arange(0.3, 0.7, 0.01)]
    errors = [abs(pieces.at(time)[0] - whole.get_value_at_time(1, time)) for time in times]
    assert np.percentile(errors, 90) < 1


@pytest.mark.parametrize("samples", [speech()[8000:8001], speech()[8000:8700], np.zeros(RATE)])
def test_praat_has_no_formants_for_very_short_sounds_or_silence(tmp_path, samples):
    formants = PraatFormants(Recording(write_wav(tmp_path / "short.wav", samples)))
    assert formants.at(len(samples) / RATE / 2) == formants.at(5) == [None] * 3


def test_the_plot_is_drawn_and_not_replaced_unasked(cli, tmp_path):
    path = write_wav(tmp_path / "$x^$.wav", speech())
    result = cli("replay", path, "--plot=plot.svg", "--vowels=es", "--format=jsonl")
    picture = (tmp_path / "plot.svg").read_text("utf-8")
    assert [record["vowel"] for record in json_lines(result.stdout)] == SAID
    # Matplotlib notes each text in a comment: here the label, the chart's point and its reference.
    assert [picture.count(f"<!-- {vowel} -->") for vowel in (*SAID, "e")] == [3, 3, 3, 1]
    assert "<image" in picture
    assert "exists" in cli("replay", path, "--plot=plot.svg").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--ceiling=5000"], "--formants praat"),
        (["--output=said.wav", "--force"], "one of the inputs"),
        (["--format=textgrid", "--frames"], "no frames"),
        (["said.flac", "--format=textgrid"], "both be written"),
        (["said.flac", "--plot=a.png", "--plot-from=1"], "single recording"),
        (["--intervals=phones"], "said.TextGrid"),
    ],
)
def test_what_cannot_be_done_gets_one_line(cli, said, tmp_path, arguments, cause):
    result = cli("replay", "said.wav", *arguments)
    assert result.returncode == 1
    assert [cause in line for line in result.stderr.splitlines()] == [True]
    assert list(tmp_path.iterdir()) == [said]
