import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import read_intervals, write_wav

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.recordings.clips import CONTEXT_SECONDS, read_clips
from vowelscope.recordings.manifest import Entry, in_vowel_set, read_manifest
from vowelscope.recordings.recording import Recording
from vowelscope.recordings.textgrid import textgrid_beside

CLEAN = "file,vowel,speaker,group,start,end\nsub/niña.wav,aː,Zoë,girl,0.25,0.5\nb.wav,ẽ,Zoë,girl,,\n"


def recordings(folder, *names, seconds=1):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_wav(folder / name, np.zeros(round(8000 * seconds)), 8000)


def textgrid(**tiers):
    """Praat's short format."""
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 1, "<exists>", len(tiers)]
    for name, labels in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 1, len(labels)]
        for index, label in enumerate(labels):
            lines += [index / len(labels), (index + 1) / len(labels), f'"{label}"']
    return "\n".join(map(str, lines))


@pytest.fixture
def read(tmp_path):
    recordings(tmp_path, "sub/niña.wav", "b.wav")

    def read(content):
        (tmp_path / "list.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        entries = read_manifest(tmp_path / "list.csv")
        return [(each.path, each.vowel, each.speaker, each.group, each.start, each.end) for each in entries]

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\r\n" + CLEAN.replace(",", ";").replace("0.", "0,").replace("\n", "\r\n"),
        "Our vowels, spring\n\n" + CLEAN.replace("\n", "\n,,,,,\n"),
        CLEAN.replace("file,vowel", " File Name , VOWEL").replace("start", "Start (s)"),
        CLEAN.replace("aː", "/a:/").replace(",,", ",NA,NA"),
        CLEAN.replace("sub/niña.wav", "sub\\Niña.WAV").replace("ẽ,Zoë,girl", "ẽ, zoë ,Girl"),
        CLEAN.replace("\nb.wav", "\n# more\nfile,vowel,speaker,group,start,end\nb.wav"),
        unicodedata.normalize("NFD", CLEAN),
    ],
    ids=range(10),
)
def test_a_manifest_as_people_save_it(read, tmp_path, content):
    assert read(content) == [
        (tmp_path / "sub/niña.wav", "aː", "Zoë", "girl", 0.25, 0.5),
        (tmp_path / "b.wav", "ẽ", "Zoë", "girl", None, None),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("b.wav", "c.wav"), "line 3: there is no file"),
        (CLEAN.replace("b.wav", "c" * 300), "line 3: there is no file"),
        (CLEAN.replace("ẽ", ""), "line 3: the vowel is missing"),
        (CLEAN.replace("ẽ", "?"), "line 3: the vowel '?' lost a letter"),
        ("file,vowel\nb.wav,æ\n".encode("cp1252"), "line 2: this isn't Unicode"),
        (CLEAN.replace("0.5", "0.2"), "line 2: the end must come after"),
        (CLEAN.replace("0.5", "inf"), "line 2: the end 'inf' isn't a time"),
        (CLEAN.replace("0.", "0,"), "line 2: more cells"),
        (CLEAN.replace("start", "start_ms"), "milliseconds"),
        (CLEAN.replace("group", "Vowel"), "two columns"),
        ('file,vowel,note\nb.wav,a,"oops\nb.wav,i,\n', "line 2: a cell runs over"),
        (CLEAN.split("\n", 1)[1], "no header"),
        ("file,vowel\n", "lists no vowels"),
    ],
    ids=range(13),
)
def test_a_bad_row_is_named_by_its_line(read, content, cause):
    with pytest.raises(VowelscopeError, match=re.escape(cause)):
        read(content)


def test_a_folder_has_one_subfolder_a_vowel(tmp_path):
    recordings(tmp_path, "a/1.wav", "ɛ/ann/1.WAV", "ɛ/._1.wav", "stray.wav")
    notes = []
    entries = read_manifest(tmp_path, notify=notes.append)
    assert [(each.vowel, each.speaker) for each in entries] == [("a", None), ("ɛ", "ann")]
    assert "stray.wav" in notes[0]


@pytest.mark.parametrize(
    ("tiers", "vowels"),
    [
        ({"words": ["eat"], "phones": ["sil", "iː", "t", "", "ˈaj"]}, ["iː", "aj"]),
        ({"words": ["yes"], "phones": ["Y", "EH1", "S", "AY0"]}, ["ɛ", "aɪ"]),
        ({"phones": ["t"], "Vowels": ["@", "", "{"]}, ["ə", "æ"]),
    ],
)
def test_vowels_are_picked_out_of_textgrids(tmp_path, tiers, vowels):
    recordings(tmp_path, "ann/one.wav")
    (tmp_path / "ann/one.TextGrid").write_text(textgrid(**tiers), "utf-16")
    assert [(each.vowel, each.speaker) for each in read_manifest(tmp_path)] == [
        (each, "ann") for each in vowels
    ]
    for source in ("one.wav", "one.TextGrid"):
        assert [each.vowel for each in read_manifest(tmp_path / "ann" / source)] == vowels


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_intervals_are_found_by_tier_name_or_number(tmp_path, encoding):
    (tmp_path / "ż.textgrid").write_text(textgrid(words=["x"], Mine=["", "ɨ"]), encoding)
    path = textgrid_beside(tmp_path / "ż.flac")
    assert read_intervals(path, "mine") == read_intervals(path, "2") == [(0.5, 1, "ɨ")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (textgrid(one=["a", "b"])[:-12], "isn't a whole TextGrid"),
        ("", "isn't a whole TextGrid"),
        (textgrid(one=["a", "b"]).replace("0.5\n1.0", "0.5\n1.0.0"), "line 17: 1.0.0 isn't a number"),
        (textgrid(two=["a"]), "It has 1 'two'"),
    ],
    ids=range(4),
)
def test_a_bad_textgrid_is_refused(tmp_path, content, cause):
    (tmp_path / "x.TextGrid").write_text(content)
    with pytest.raises(VowelscopeError, match=cause):
        read_intervals(tmp_path / "x.TextGrid", "one")


def test_only_a_transcription_may_hold_vowels_that_the_set_lacks(tmp_path):
    known, notes = Entry("line 2", Recording(tmp_path), "Y"), []
    kept = in_vowel_set(
        [known, Entry("", Recording(tmp_path), "aɪ", transcribed=True)], built_in_set("pl"), notes.append
    )
    assert [each.vowel for each in kept] == ["ɨ"]
    assert notes[0].endswith("aɪ")
    with pytest.raises(VowelscopeError, match=r"line 3: .* no vowel 'aɪ'"):
        in_vowel_set([known, Entry("line 3", Recording(tmp_path), "aɪ")], built_in_set("pl"), notes.append)


@pytest.fixture(scope="module")
def ramp(tmp_path_factory):
    samples = (np.arange(8000 * 18) % 30011) / 32768
    return write_wav(tmp_path_factory.mktemp("ramp") / "ramp.wav", samples, 8000), samples


@given(st.lists(st.tuples(st.floats(0, 11.9), st.floats(0.01, 6)), min_size=1, max_size=4))
def test_clips_hold_their_intervals_however_these_overlap(ramp, spans):
    path, samples = ramp
    clips = list(
        read_clips([Entry("", Recording(path), "a", start=at, end=at + length) for at, length in spans])
    )
    assert len(clips) == len(spans)
    for clip in clips:
        first = round((clip.entry.start - clip.interval[0]) * 8000)
        assert np.array_equal(clip.samples, samples[first : round((clip.entry.end + CONTEXT_SECONDS) * 8000)])


@pytest.mark.parametrize(
    ("name", "start", "end", "cause"),
    [
        ("short.wav", 250, 300, "past the end"),
        ("short.wav", 0.5, 2, "past the end"),
        ("long.wav", None, None, "at most 120 s"),
        ("text.wav", None, None, "not audio"),
    ],
)
def test_a_row_whose_sound_is_wrong_is_named(tmp_path, name, start, end, cause):
    recordings(tmp_path, "short.wav")
    recordings(tmp_path, "long.wav", seconds=121)
    (tmp_path / "text.wav").write_text("hello")
    with pytest.raises(VowelscopeError, match=f"^line 7: .*{cause}"):
        list(read_clips([Entry("line 7", Recording(tmp_path / name), "a", start=start, end=end)]))


@pytest.mark.parametrize(
    "header",
    [
        "subject,group,onset,offset",
        "Participant ID,group,Begin Time (s),End Time (s)",
        "spk,group,vowel_start,vowel_end",
        "speaker,group,t1,t2",
    ],
)
def test_other_programs_headings_give_the_same_speakers_and_times(read, header):
    assert read(CLEAN.replace("speaker,group,start,end", header)) == read(CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("end", "duration"), "'duration' seems to hold times"),
        (CLEAN.replace("start,end", "offset,duration"), "'offset' seems to hold times"),
        (CLEAN.replace("start,end", "Begin Time - msec,End Time - msec"), "seems to hold times"),
        ("file,vowel,inicio,fin\nb.wav,a,0,0.4\nb.wav,i,0.5,0.9", "also listed as a"),
    ],
)
def test_times_that_cannot_be_told_for_sure_stop_the_reading(read, content, cause):
    with pytest.raises(VowelscopeError, match=cause):
        read(content)


def test_a_column_that_may_hold_speakers_is_named(read, tmp_path):
    read(CLEAN.replace("speaker", "hablante"))
    notes = []
    read_manifest(tmp_path / "list.csv", notify=notes.append)
    assert ["'hablante'" in note and "speaker" in note for note in notes] == [True]


def test_sampa_in_a_manifest_is_read_or_queried_but_never_taken_for_ipa(read, tmp_path):
    rows = "file,vowel,start\n" + "".join(f"b.wav,{label},0.1\n" for label in ("i:", "I", "{"))
    assert [row[1] for row in read(rows)] == ["i", "ɪ", "æ"]
    with pytest.raises(VowelscopeError, match="in SAMPA, ɪ"):
        in_vowel_set([Entry("", Recording(tmp_path), "I")], built_in_set("en"), print)


def test_an_aligners_spellings_are_the_english_sets_vowels(tmp_path):
    entries = [Entry("", Recording(tmp_path), label) for label in ("ej", "ow", "ɜː", "iː")]
    assert [each.vowel for each in in_vowel_set(entries, built_in_set("en"), print)] == ["eɪ", "oʊ", "ɝ", "i"]


def test_our_own_textgrids_are_labels_only_when_asked(tmp_path):
    recordings(tmp_path, "a/1.wav", "i/1.wav")
    for folder in "ai":
        (tmp_path / folder / "1.TextGrid").write_text(textgrid(vowel=["u", "?"], confidence=["0.9", "0"]))
    assert [each.vowel for each in read_manifest(tmp_path)] == ["a", "i"]
    assert [each.vowel for each in read_manifest(tmp_path, "vowel")] == ["u", "u"]
    for source in ("a", "a/1.wav"):
        with pytest.raises(VowelscopeError, match="--tier vowel"):
            read_manifest(tmp_path / source)


def test_speakers_come_from_the_names_of_tiers(tmp_path):
    recordings(tmp_path, "talk.wav")
    tiers = {"Al - words": ["he"], "Al - phones": ["HH", "IY1"], "Bo - phones": ["AA1", ""]}
    (tmp_path / "talk.TextGrid").write_text(textgrid(**tiers))
    assert [(each.speaker, each.vowel) for each in read_manifest(tmp_path)] == [("Al", "i"), ("Bo", "ɑ")]
