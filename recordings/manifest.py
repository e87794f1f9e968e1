"""Users' labelled recordings: a CSV manifest, one subfolder a vowel, or audio with TextGrids."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import VowelSet, checked_label
from vowelscope.realtime.audio_file import SUFFIXES, audio_files_in
from vowelscope.recordings.manifest_csv import optional_text, parse_seconds, read_rows
from vowelscope.recordings.phones import arpabet_vowels, is_vowel
from vowelscope.recordings.textgrid import TextGrid, textgrid_beside

MAX_ENTRIES = 100_000

Notify = Callable[[str], object]


@dataclass(frozen=True)
class Entry:
    """One labelled vowel. `place` tells the user where it is listed."""

    place: str
    path: Path
    vowel: str
    speaker: str | None = None
    group: str | None = None
    start: float | None = None
    end: float | None = None
    transcribed: bool = False
    """It is one phone of a transcription, not a take that someone chose."""


def read_manifest(
    source: Path, tier: str | None = None, notify: Notify = lambda message: None
) -> list[Entry]:
    """All entries, checked as far as can be without decoding any audio."""
    entries = list(islice(_entries(source, tier, notify), MAX_ENTRIES + 1))
    if not entries:
        raise VowelscopeError(f"{source} lists no vowels.")
    if len(entries) > MAX_ENTRIES:
        raise VowelscopeError(
            f"{source} lists more than the limit of {MAX_ENTRIES} vowels. Use a part of it."
        )
    # A speaker who is spelt in two ways would be tested on their own voice.
    speakers = _first_spellings(entry.speaker for entry in entries)
    groups = _first_spellings(entry.group for entry in entries)
    return [replace(entry, speaker=speakers[entry.speaker], group=groups[entry.group]) for entry in entries]


def files_of(source: Path, entries: list[Entry]) -> set[Path]:
    """Every file that may have been read for the entries."""
    recordings = {entry.path for entry in entries}
    return {source, source / "manifest.csv", *recordings, *filter(None, map(textgrid_beside, recordings))}


def in_vowel_set(entries: list[Entry], vowel_set: VowelSet, notify: Notify) -> list[Entry]:
    """The entries under the set's own labels. Only a transcription may hold vowels that the set lacks."""
    find = cache(vowel_set.find)
    kept: list[Entry] = []
    foreign: list[str] = []
    for entry in entries:
        try:
            kept.append(replace(entry, vowel=find(entry.vowel).ipa))
        except VowelscopeError as error:
            if not entry.transcribed or len(foreign) + 1 == len(entries):
                raise VowelscopeError(f"{entry.place}: {error} Choose another set with --vowels.") from error
            foreign.append(entry.vowel)
    if foreign:
        notify(f"Left out {len(foreign)} vowels that the set lacks: {' '.join(dict.fromkeys(foreign))}")
    return kept


def _entries(source: Path, tier: str | None, notify: Notify) -> Iterator[Entry]:
    if source.is_dir():
        if (source / "manifest.csv").is_file() and tier is None:
            return _from_csv(source / "manifest.csv")
        recordings = audio_files_in(source)
        if tier is not None or any(map(textgrid_beside, recordings)):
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
    return _from_csv(source)


def _from_csv(manifest: Path) -> Iterator[Entry]:
    names_in = cache(_names_by_folding)
    for line, cells in read_rows(manifest):
        place = f"{manifest}, line {line}"
        try:
            start, end = parse_seconds(cells["start"], "start"), parse_seconds(cells["end"], "end")
            if end is not None and end <= (start or 0):
                raise ValueError("the end must come after the start")
            vowel = checked_label(cells["vowel"])
            path = _locate(manifest.parent, cells["file"], names_in)
        except ValueError as error:
            raise VowelscopeError(f"{place}: {error}.") from error
        yield Entry(
            place, path, vowel, optional_text(cells["speaker"]), optional_text(cells["group"]), start, end
        )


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
            "for each vowel."
        )
    if loose:
        notify(f"Left out {len(loose)} recordings that are in no vowel's subfolder, such as {loose[0]}.")
    for path in recordings:
        if subfolders := path.relative_to(folder).parts[:-1]:
            speaker = subfolders[1] if len(subfolders) > 1 else None
            yield Entry(str(path), path, _label(subfolders[0], str(path)), speaker)


def _from_textgrids(
    folder: Path, recordings: list[Path], tier: str | None, notify: Notify
) -> Iterator[Entry]:
    """`take.wav` beside `take.TextGrid`, in a subfolder for each speaker if there are several."""
    grids = {path: beside for path in recordings if (beside := textgrid_beside(path))}
    if not grids:
        raise VowelscopeError(
            f"No TextGrid of the same name lies beside {recordings[0] if recordings else folder}."
        )
    if bare := [path for path in recordings if path not in grids]:
        notify(f"Left out {len(bare)} recordings that have no TextGrid, such as {bare[0]}.")
    phones: list[Entry] = []
    only_vowels = True
    for path, grid_path in grids.items():
        grid = TextGrid(grid_path)
        number = _likely_tier(grid) if tier is None else grid.find_tier(tier)
        only_vowels &= grid.tiers[number].strip().lower() in ("vowel", "vowels")
        speaker = next(iter(path.relative_to(folder).parts[:-1]), None)
        phones += [
            Entry(f"{grid_path} at {start:.2f} s", path, text, speaker, None, start, end, transcribed=True)
            for start, end, text in grid.intervals(number)
        ]
    labels = dict.fromkeys(phone.vowel for phone in phones)
    vowels = arpabet_vowels(labels) or {label: label for label in labels if only_vowels or is_vowel(label)}
    if others := [label for label in labels if label not in vowels]:
        notify(f"Left out as not vowels: {' '.join(others[:40])}{' …' * (len(others) > 40)}")
    for phone in phones:
        if phone.vowel in vowels:
            yield replace(phone, vowel=_label(vowels[phone.vowel], phone.place))


def _likely_tier(grid: TextGrid) -> int:
    for word in ("vowel", "phon", "segment", ""):
        named = [number for number, name in grid.tiers.items() if word in name.lower()]
        if len(named) == 1:
            return named[0]
    raise VowelscopeError(f"{grid.path}: say with --tier which tier has the vowels. It has {grid.listing()}.")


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
