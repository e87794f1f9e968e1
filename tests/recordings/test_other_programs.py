"""Labels and recordings as other programs leave them. No speech is passed over in silence."""

import av
import numpy as np
import pytest
from support import write_wav
from voices import RATE, spaced, vowel

from vowelscope.realtime.audio_file import AudioFile
from vowelscope.recordings.annotation import labelled_intervals
from vowelscope.recordings.corpus import audio_files_in
from vowelscope.recordings.textgrid import TextGrid


def grid_of(tmp_path, *tiers):
    """Each tier is a name, its first second, and labels of a second each."""
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "0", "20", "<exists>", len(tiers)]
    for name, start, labels in tiers:
        lines += ['"IntervalTier"', f'"{name}"', 0, 20, len(labels.split())]
        for second, label in enumerate(labels.split(), start):
            lines += [second, second + 1, f'"{label}"']
    (tmp_path / "a.TextGrid").write_text("\n".join(map(str, lines)), "utf-8")
    return TextGrid(tmp_path / "a.TextGrid")


@pytest.mark.parametrize(
    ("names", "speaker"),
    [
        ("words@A phones@A words@B phones@B", "B"),
        ("words phones words phones", None),
        ("A_words A_phones B_words B_phones", None),
        ("TokensAlign PhonAlign TokensAlign-2 PhonAlign-2", None),
    ],
)
def test_each_speaker_has_their_own_words(tmp_path, names, speaker):
    grid = grid_of(
        tmp_path, *zip(names.split(), (0, 0, 5, 5), ("heed", "IY1", "hod who'd", "AA1 UW1"), strict=True)
    )
    assert [each.word for each in labelled_intervals(grid, grid.tiers[3], pytest.fail)] == ["hod", "who'd"]
    assert grid.tiers[3].speaker == speaker


@pytest.mark.parametrize(
    ("labels", "vowels", "left_out"),
    [
        ("HH IY1 D HH ER1 D UW1 Y ə", [("i", 1), ("ɝ", 1), ("u", 1), ("ə", None)], None),
        ("HH_B ER1_I D_E AH0_S sil_S", [("ɝ", 1), ("ə", 0)], None),
        ("h 1 d # $ 5 i", [("i", None)], "1 $ 5 #"),
        ("l i1 n v4", [("i1", None)], "v4"),
        ("t i d @@ E + #", [("i", None), ("ɛ", None)], "@@"),
        ("t͡ʃ a ŋ ʔ i̯ n̩", [("a", None)], None),
    ],
)
def test_every_vowel_is_read_or_named_as_left_out(tmp_path, labels, vowels, left_out):
    grid, notes = grid_of(tmp_path, ("phones", 0, labels)), []
    found = labelled_intervals(grid, grid.tiers[0], notes.append)
    assert [(each.ipa, each.stress) for each in found] == vowels
    assert [f"vowels: {left_out}. " in note for note in notes] == [True] * bool(left_out)


def test_a_recording_with_an_unknown_suffix_is_found_and_an_unreadable_file_is_named(tmp_path):
    for name in ("memo.qta", "take.rec"):
        write_wav(tmp_path / name, vowel("a"))
    for name in ("notes.txt", "a.TextGrid", "dictation.ds2"):
        (tmp_path / name).write_text("no sound")
    notes = []
    assert [each.name for each in audio_files_in(tmp_path, notify=notes.append)] == ["memo.qta", "take.rec"]
    assert [note.rpartition(": ")[2] for note in notes] == ["dictation.ds2."]


def test_a_second_sound_track_is_named_and_can_be_chosen(tmp_path):
    speech, path = spaced(vowel("a")).astype(np.float32), tmp_path / "lesson.mkv"
    with av.open(path, "w") as file:
        tracks = [file.add_stream("pcm_f32le", RATE, layout="mono") for _ in range(2)]
        for track, samples in zip(tracks, (0 * speech, speech), strict=True):
            frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            file.mux([*track.encode(frame), *track.encode()])
    with AudioFile(path) as first, AudioFile(path, 2) as second:
        assert "--channel 2" in first.warnings[0]
        assert (np.concatenate(list(second.blocks())) == speech).all()
