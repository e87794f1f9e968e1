"""`train`, `evaluate` and `inspect`, on synthetic recordings."""

import re

import numpy as np
import pytest
from support import json_lines
from synthetic_takes import sound_of, write_manifest

from vowelscope.cli.saving import check_output
from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.drafts import draft_of
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.inspection import Space
from vowelscope.recordings.accuracy import Answer, accuracy, speaker_folds
from vowelscope.recordings.labelled import check_trainable, measure_entries
from vowelscope.recordings.manifest import Entry, read_manifest
from vowelscope.recordings.recording import Recording

SPEAKERS = {"al": (1.0, "man"), "bo": (1.04, "man"), "cy": (1.14, "woman"), "di": (1.18, "woman")}
ODD_LABELS = {"i": "i:", "a": "$\\a$", "u": "[b]u"}


def takes(labels, speakers=SPEAKERS):
    return [
        (label, sound_of(vowel, size, seed), speaker, group)
        for seed, (speaker, (size, group)) in enumerate(speakers.items())
        for vowel, label in labels.items()
    ]


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    return write_manifest(tmp_path_factory.mktemp("takes"), takes(ODD_LABELS))


def test_a_trained_set_of_any_name_knows_a_new_speaker(cli, manifest, tmp_path):
    assert cli("train", manifest, "--output", "set.toml", "--copies", 2).returncode == 0
    stranger = write_manifest(tmp_path, takes(ODD_LABELS, {"ed": (1.09, "man")}))
    report = cli("evaluate", stranger, "--vowels", "set.toml", "--plot", "confusions.svg").stdout
    assert re.search(r"^all +3/3 +100.0% +43.\d–100.0%", report, re.MULTILINE)
    assert re.search(r"^\$\\a\$ +\. +1 +\. +\.$", report, re.MULTILINE)
    assert "<!-- $\\a$ -->" in (tmp_path / "confusions.svg").read_text("utf-8")


def test_training_names_a_bad_row_and_leaves_nothing(cli, tmp_path):
    manifest = write_manifest(tmp_path, takes(ODD_LABELS)[:3])
    (tmp_path / "1.wav").write_text("no sound")
    before = set(tmp_path.iterdir())
    result = cli("train", manifest, "--output", "set", "--copies", 0)
    assert result.returncode == 1
    assert "line 3" in result.stderr.splitlines()[-1]
    assert set(tmp_path.iterdir()) == before


def test_wrong_and_missing_answers_count_against_their_vowel_and_group(cli, tmp_path):
    said = [("i", sound_of("i"), "man"), ("i", sound_of("a"), "man"), ("a", sound_of("a"), "boy")]
    said.append(("a", np.zeros(8000), "man"))
    manifest = write_manifest(tmp_path, [(label, sound, "", group) for label, sound, group in said])
    rows = json_lines(cli("evaluate", manifest, "--vowels", "es", "--format", "jsonl").stdout)
    assert [(row["name"], row["right"], row["count"], row.get("heard")) for row in rows] == [
        ("all", 2, 4, None),
        ("boy", 1, 1, None),
        ("man", 1, 3, None),
        ("i", 1, 2, {"i": 1, "a": 1}),
        ("a", 1, 2, {"a": 1, "?": 1}),
    ]


def test_cross_validation_never_trains_on_the_speaker_under_test(cli, tmp_path):
    # Only a model that had heard the last speaker could know their third vowel.
    rows = [*takes({"i": "i", "a": "a"}), ("u", sound_of("u", 1.18), "di", "woman")]
    manifest = write_manifest(tmp_path, rows)
    options = ("--cross-validate", "--copies", 2, "--front-end", "formants", "--format", "jsonl")
    right = {row["name"]: row["right"] for row in json_lines(cli("evaluate", manifest, *options).stdout)}
    assert right["u"] == 0
    assert right["all"] >= 7


def test_inspect_lists_representatives_by_power_and_compares_front_ends(cli, manifest, tmp_path):
    report = cli("inspect", manifest, "--plot", "space.png").stdout
    powers = [int(power) for power in re.findall(r"\.wav +(\d+)", report)]
    assert powers == sorted(powers, reverse=True)
    assert sum(powers) == 12
    assert all(re.search(rf"^{name} +adult", report, re.MULTILINE) for name in ("full", "formants", "bands"))
    assert re.search(r"^mfcc +any voice +[3-5] ", report, re.MULTILINE)
    assert (tmp_path / "space.png").read_bytes().startswith(b"\x89PNG")


def test_inspect_places_a_sets_representatives_on_the_chart(cli):
    report = cli("inspect", "es", "--top", 0).stdout
    f2 = {vowel: int(re.search(rf"^{vowel} .* (\d+)$", report, re.MULTILINE)[1]) for vowel in "iu"}
    assert f2["u"] < 1300 < 1700 < f2["i"]


def test_a_stray_take_marks_an_overlap_with_the_vowel_it_strayed_into():
    points = np.array([[0.0], [1], [10], [11], [20], [21], [19.5]])
    space = Space("", ("a", "e", "i"), ConsistentSubset().fit(points, [0, 0, 1, 1, 2, 2, 0]), points)
    assert 6 in space.loners
    assert space.rivals(np.array([6])).tolist() == [2]


def entry(vowel="a", speaker=None, group=None):
    return Entry("line 2", Recording(""), vowel, speaker, group)


def test_the_interval_is_wilsons_and_wider_when_errors_bunch_by_speaker():
    def interval(speaker_of):
        score = accuracy([Answer(entry(speaker=speaker_of(n)), "a" if n < 80 else None) for n in range(100)])
        return score.low, score.high

    assert interval(lambda n: None) == pytest.approx((0.7112, 0.8666), abs=1e-4)
    assert interval(lambda n: f"s{n % 10}") == interval(lambda n: None)
    assert interval(lambda n: f"s{n // 10}") == pytest.approx((0.47, 0.95), abs=0.01)


def test_folds_get_a_share_of_each_group_and_need_speakers():
    entries = [entry(speaker=name, group=group) for name, group in zip("abcd", "mwmw", strict=True)]
    assert speaker_folds(entries, 2) == {"a": 0, "c": 1, "b": 0, "d": 1}
    with pytest.raises(VowelscopeError, match="needs every take's speaker"):
        speaker_folds([*entries, entry()], 2)


@pytest.mark.parametrize(("labels", "cause"), [("aiA", "only in letter case"), ("aa", "2 to 64")])
def test_doubtful_labels_are_refused_before_training(labels, cause):
    with pytest.raises(VowelscopeError, match=cause):
        check_trainable([entry(label) for label in labels])


@pytest.mark.parametrize(("copies", "counts"), [(None, {"a": 3, "i": 9}), (1, {"a": 2, "i": 2})])
def test_a_vowel_with_many_takes_gets_fewer_copies_of_each(tmp_path, copies, counts):
    rows = [(label, sound_of(label), "", "") for label in "i" + 40 * "a"]
    measured = measure_entries(read_manifest(write_manifest(tmp_path, rows)), copies, print)
    assert {
        label: max(len(tokens) for each, tokens in measured if each.vowel == label) for label in "ai"
    } == counts


def test_an_output_replaces_a_file_only_when_asked_and_whole_and_never_an_input(tmp_path):
    old = tmp_path / "old"
    old.write_text("old")
    with pytest.raises(VowelscopeError, match="--force"):
        check_output(old, force=False)
    with pytest.raises(VowelscopeError, match="one of the inputs"):
        check_output(old, force=True, inputs=[old])
    with pytest.raises(VowelscopeError, match="No space"), draft_of(old) as draft:
        assert draft.parent == tmp_path, "on Windows a file keeps the rights of the folder it was made in"
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
