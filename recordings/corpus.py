"""The recordings that a user means by a list of files and folders, and whose they are."""

import mimetypes
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.realtime.audio_file import AudioFile

SUFFIXES = frozenset(
    {".wav", ".wave", ".w64", ".aif", ".aifc", ".aiff", ".au", ".caf", ".sph", ".flac", ".ape", ".wv"}
    | {".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".ac3", ".amr", ".wma", ".mka", ".weba"}
    | {".webm", ".mp4", ".m4v", ".mov", ".mkv", ".avi", ".3gp", ".wmv", ".flv", ".mpg", ".mpeg", ".mts"}
    | {".qta"}
)
_WITHOUT_SOUND = frozenset(
    {".textgrid", ".lab", ".eaf", ".xra", ".trs", ".phn", ".wrd", ".par", ".ctm", ".dict", ".praat", ".md"}
    | {".json", ".jsonl", ".toml", ".xml", ".pdf", ".doc", ".docx", ".xls", ".xlsx", ".ods", ".odt", ".db"}
    | {".ini", ".log", ".npz", ".set", ".tsv", ".formant", ".pitch"}
)
"""Beside text and pictures, these are what lies among recordings. Any other file is looked into."""


@dataclass(frozen=True)
class Found:
    """`file` is the name as it was given, and `relative` the part of it below the given folder."""

    file: str
    relative: Path

    @property
    def folder(self) -> str:
        """The first subfolder of the given folder, or else the folder that the file is in."""
        if self.relative.parent.name:
            return self.relative.parts[0]
        return Path(self.file).parent.resolve().name


def _refuse(problem: VowelscopeError) -> None:
    raise problem


def find_recordings(
    names: Iterable[str], unreadable: Callable[[VowelscopeError], object] = _refuse, notify: Notify = unsaid
) -> Iterator[Found]:
    """Each file, and the recordings in each folder. A folder that is empty or unreadable is a problem."""
    for name in names:
        if not os.path.isdir(name):  # noqa: PTH112 (unlike Path's, it raises nothing)
            yield Found(name, Path(Path(name).name))
            continue
        problems: list[VowelscopeError] = []
        inside = [path.relative_to(name) for path in audio_files_in(name, problems.append, notify)]
        if not inside and not problems:
            empty = f"{name}: the folder holds no recordings. Give one with files such as .wav or .mp3."
            problems.append(VowelscopeError(empty))
        for problem in problems:
            unreadable(problem)
        # Joined as text, to keep the name as it was given.
        yield from (Found(name.rstrip(os.sep) + os.sep + str(each), each) for each in inside)


def audio_files_in(
    folder: str | os.PathLike[str],
    unreadable: Callable[[VowelscopeError], object] = _refuse,
    notify: Notify = unsaid,
) -> list[Path]:
    """The recordings in a folder and its subfolders, in order of name. Hidden ones are left out.

    Links are followed, and a folder that several lead to is read once. What can't be read raises an error,
    unless `unreadable` takes it.
    """
    found: list[Path] = []
    others: list[Path] = []
    seen: set[Path] = set()
    above = Path(os.path.realpath(folder)).parents
    folders = deque([Path(folder)])
    while folders:
        inside = folders.popleft()
        try:
            # Strictly, so that a link which leads nowhere is named.
            place = Path(os.path.realpath(inside, strict=True))
            # A link to a folder above would lead out of the one that was asked for.
            if place in seen or place in above or not place.is_dir():
                continue
            seen.add(place)
            for path in sorted(inside.iterdir()):
                if path.name.startswith("."):
                    continue
                if path.suffix.lower() in SUFFIXES and not path.is_dir():
                    found.append(path)
                elif path.is_file() and _may_hold_sound(path):
                    (found if _holds_sound(path) else others).append(path)
                elif path.is_symlink():
                    # Links come last, so that a folder is known by its own name.
                    folders.append(path)
                elif path.is_dir():
                    folders.appendleft(path)
        except OSError as error:
            unreadable(VowelscopeError(f"{inside}: {error.strerror}, so any recordings there can't be read."))
    if others:
        listed = ", ".join(str(path.relative_to(folder)) for path in others[:5]) + ", …" * (len(others) > 5)
        notify(f"{folder}: passed over, as holding no sound that can be read: {listed}.")
    return sorted(found)


def _may_hold_sound(path: Path) -> bool:
    kind = mimetypes.types_map.get(path.suffix.lower(), "")
    return path.suffix.lower() not in _WITHOUT_SOUND and not kind.startswith(("text/", "image/"))


def _holds_sound(path: Path) -> bool:
    with suppress(VowelscopeError), AudioFile(path):
        return True
    return False
