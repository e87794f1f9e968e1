"""Users' labelled recordings: a CSV manifest, one subfolder a vowel, or audio with TextGrids."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.learning.vowel_set import VowelSet, checked_label
from vowelscope.recordings.corpus import SUFFIXES, audio_files_in
from vowelscope.recordings.labels import in_ipa, meant_by
from vowelscope.recordings.manifest_csv import optional_text, parse_seconds, read_rows
from vowelscope.recordings.phones import is_sampa
from vowelscope.recordings.recording import Recording
from vowelscope.recordings.textgrid import TextGrid, textgrid_beside

MAX_ENTRIES = 100_000
"""The vowels of about eight hours of running speech."""


@dataclass(frozen=True)
class Entry:
    """One labelled vowel. `place` tells the user where it is listed."""

    place: str
    recording: Recording
    vowel: str
    speaker: str | None = None
    group: str | None = None
    start: float | None = None
    end: float | None = None
    transcribed: bool = False
    """It is one phone of a transcription, not a take that someone chose."""
    lengthened: bool = False
    """Its label had a mark of length, which `vowel` lacks."""

    def spelt(self, ipa: str) -> "Entry":
        return replace(self, vowel=ipa, lengthened=self.vowel.endswith((":", "ː")) and "ː" not in ipa)

    @property
    def path(self) -> Path:
        return Path(self.recording.path)


def read_manifest(
    source: Path, tier: str | None = None, notify: Notify = unsaid, channel: int | None = None
) -> list[Entry]:
    """Returns the labelled vowels, checked as far as they can be without hearing them.

    source: a CSV manifest, a folder with a subfolder for each vowel, or audio with TextGrids.
    tier: the name or number of the TextGrids' tier with the vowels, if its name doesn't show it.
    notify: gets a line for each thing that the user should know.
    channel: counted from 1. By default the one with the voice.

    >>> first = read_manifest(Path("recordings/manifest.csv"))[0]
    >>> first.path.name, first.vowel, first.start
    ('synthetic-en.flac', 'i', 0.4)
    """
    entries = list(islice(_entries(source, tier, notify), MAX_ENTRIES + 1))
    if not entries:
        raise VowelscopeError(f"{source} lists no vowels.")
    if len(entries) > MAX_ENTRIES:
        raise VowelscopeError(
            f"{source} lists more than the limit of {MAX_ENTRIES} vowels. Use a part of it."
        )
    # A name that is spelt in two ways would put one speaker both in training and in the test.
    speakers = _first_spellings(entry.speaker for entry in entries)
    groups = _first_spellings(entry.group for entry in entries)
    recording = cache(lambda each: replace(each, channel=channel, one_speaker=True))
    return [
        replace(
            each,
            recording=recording(each.recording),
            speaker=speakers[each.speaker],
            group=groups[each.group],
        )
        for each in entries
    ]


def files_of(source: Path, entries: list[Entry]) -> set[Path]:
    """Every file that may have been read for the entries."""
    recordings = {entry.path for entry in entries}
    return {source, source / "manifest.csv", *recordings, *filter(None, map(textgrid_beside, recordings))}


def in_vowel_set(entries: list[Entry], vowel_set: VowelSet, notify: Notify) -> list[Entry]:
    """The entries under the set's own labels. Only a transcription may hold vowels that the set lacks."""
    find = cache(lambda label: meant_by(label, vowel_set))
    kept: list[Entry] = []
    foreign: list[str] = []
    for entry in entries:
        try:
            kept.append(replace(entry, vowel=find(entry.vowel + "ː" * entry.lengthened)))
        except VowelscopeError as error:
            if not entry.transcribed or len(foreign) + 1 == len(entries):
                raise VowelscopeError(f"{entry.place}: {error} Choose another set with --vowels.") from error
            foreign.append(entry.vowel)
    if foreign:
        notify(f"Left out {len(foreign)} vowels that the set lacks: {' '.join(dict.fromkeys(foreign))}")
    return kept


def _entries(source: Path, tier: str | None, notify: Notify) -> Iterator[Entry]:
    """Tells the kind of source from its name and its contents."""
    if source.is_dir():
        if (source / "manifest.csv").is_file() and tier is None:
            return _from_csv(source / "manifest.csv", notify)
        recordings = audio_files_in(source, notify=notify)
        grids = filter(None, map(textgrid_beside, recordings))
        if tier is not None or not all(TextGrid(grid).is_ours for grid in grids):
            return _from_textgrids(source, recordings, tier, notify)
        return _from_subfolders(source, recordings, notify)
    if not source.exists():
        raise VowelscopeError(f"There is no file or folder {source}.")
    if source.suffix.lower() == ".textgrid":
        beside = [path for path in source.parent.iterdir() if path.stem == source.stem]
        if recordings := sorted(path for path in beside if path.suffix.lower() in SUFFIXES):
            return _from_textgrids(source.parent, recordings[:1], tier, notify)
        raise VowelscopeError(f"{source} needs a recording of the same name beside it.")
    if source.suffix.lower() in SUFFIXES:
        return _from_textgrids(source.parent, [source], tier, notify)
    if source.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise VowelscopeError(f"{source} is a workbook. Save it as 'CSV UTF-8'.")
    return _from_csv(source, notify)


def _from_csv(manifest: Path, notify: Notify) -> Iterator[Entry]:
    entries = list(islice(_rows_of(manifest, notify), MAX_ENTRIES + 1))
    whole_files: dict[Path, Entry] = {}
    for entry in entries:
        if entry.start is None and entry.end is None:
            earlier = whole_files.setdefault(entry.path, entry)
            if earlier.vowel != entry.vowel:
                raise VowelscopeError(
                    f"{entry.place}: {entry.path.name} is also listed as {earlier.vowel} ({earlier.place}). "
                    "Give each vowel's times in seconds, in columns named start and end."
                )
    labels = {entry.vowel.replace("ː", ":") for entry in entries}
    ipa = in_ipa(labels, notify, only_vowels=True) if is_sampa(labels) else {}
    return (entry.spelt(ipa.get(entry.vowel.replace("ː", ":"), entry.vowel)) for entry in entries)


def _rows_of(manifest: Path, notify: Notify) -> Iterator[Entry]:
    names_in = cache(_names_by_folding)
    for line, cells in read_rows(manifest, notify):
        place = f"{manifest}, line {line}"
        try:
            start, end = parse_seconds(cells["start"], "start"), parse_seconds(cells["end"], "end")
            if end is not None and end <= (start or 0):
                raise ValueError("the end must come after the start")
            vowel = checked_label(cells["vowel"])
            path = _locate(manifest.parent, cells["file"], names_in)
        except ValueError as error:
            raise VowelscopeError(f"{place}: {error}.") from error
        speaker, group = optional_text(cells["speaker"]), optional_text(cells["group"])
        yield Entry(place, Recording(path), vowel, speaker, group, start, end)


def _locate(folder: Path, name: str, names_in: Callable[[Path], dict[str, list[Path]]]) -> Path:
    """Finds the file as Windows and macOS would, where the manifest may have been written."""
    if not name:
        raise ValueError("the file is missing")
    if os.path.isfile(folder / name):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return folder / name
    path = folder / name.replace("\\", "/")
    alike = names_in(path.parent).get(_folded(path.name), [])
    if len(alike) != 1:
        raise ValueError(f"there is no file {path} (names are relative to the manifest)")
    return alike[0]


def _names_by_folding(folder: Path) -> dict[str, list[Path]]:
    names: dict[str, list[Path]] = {}
    for path in folder.iterdir() if os.path.isdir(folder) else ():  # noqa: PTH112
        names.setdefault(_folded(path.name), []).append(path)
    return names


def _from_subfolders(folder: Path, recordings: list[Path], notify: Notify) -> Iterator[Entry]:
    """`VOWEL/take.wav`, or `VOWEL/SPEAKER/take.wav`."""
    loose = [path for path in recordings if path.parent == folder]
    if len(loose) == len(recordings):
        raise VowelscopeError(
            f"{folder} has no manifest.csv, no recordings with TextGrids, and no subfolder of recordings "
            "for each vowel. TextGrids that `replay` wrote count only with --tier vowel."
        )
    if loose:
        notify(f"Left out {len(loose)} recordings that are in no vowel's subfolder, such as {loose[0]}.")
    for path in recordings:
        if subfolders := path.relative_to(folder).parts[:-1]:
            speaker = subfolders[1] if len(subfolders) > 1 else None
            yield Entry(str(path), Recording(path), _label(subfolders[0], str(path)), speaker)


def _from_textgrids(
    folder: Path, recordings: list[Path], tier: str | None, notify: Notify
) -> Iterator[Entry]:
    """`take.wav` beside `take.TextGrid`, in a subfolder for each speaker if there are several."""
    phones: list[Entry] = []
    bare: list[Path] = []
    only_vowels = True
    for path in recordings:
        grid = TextGrid(beside) if (beside := textgrid_beside(path)) else None
        # Testing the recogniser on its own answers would give 100%.
        if grid is None or (grid.is_ours and tier is None):
            bare.append(path)
            continue
        recording = Recording(path).fitted_to(grid)
        subfolder = next(iter(path.relative_to(folder).parts[:-1]), None)
        for each in grid.likely_tiers() if tier is None else grid.find_tiers(tier):
            grid.tell_unusable(each, notify)
            only_vowels &= each.holds_vowels
            phones += [
                Entry(
                    f"{grid.path} at {start:.2f} s",
                    recording,
                    label,
                    each.speaker or subfolder,
                    start=max(start - recording.start, 0),
                    end=end - recording.start,
                    transcribed=True,
                )
                for start, end, label in each.intervals
                if not (grid.is_ours and label == "?")
            ]
    if len(bare) == len(recordings):
        raise VowelscopeError(
            f"No TextGrid of the same name lies beside {bare[0] if bare else folder}. "
            "One that `replay` wrote counts only with --tier vowel."
        )
    if bare:
        notify(f"Left out {len(bare)} recordings that have no TextGrid of your own, such as {bare[0]}.")
    ipa = in_ipa([phone.vowel for phone in phones], notify, only_vowels)
    for phone in phones:
        if phone.vowel in ipa:
            yield phone.spelt(_label(ipa[phone.vowel], phone.place))


def _label(text: str, place: str) -> str:
    try:
        return checked_label(text)
    except ValueError as error:
        raise VowelscopeError(f"{place}: {error}.") from error


def _first_spellings(names: Iterable[str | None]) -> dict[str | None, str | None]:
    first: dict[str, str] = {}
    return {
        name: name and first.setdefault(_folded(name), unicodedata.normalize("NFC", name)) for name in names
    }


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.casefold().split())).rstrip(".")
