"""The recordings that a user means by a list of files and folders, and whose they are."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.audio_file import audio_files_in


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
    names: Iterable[str], unreadable: Callable[[VowelscopeError], object] = _refuse
) -> Iterator[Found]:
    """Each file, and the recordings in each folder. A folder that is empty or unreadable is a problem."""
    for name in names:
        if not os.path.isdir(name):  # noqa: PTH112 (unlike Path's, it raises nothing)
            yield Found(name, Path(Path(name).name))
            continue
        problems: list[VowelscopeError] = []
        inside = [path.relative_to(name) for path in audio_files_in(name, problems.append)]
        if not inside and not problems:
            empty = f"{name}: the folder holds no recordings. Give one with files such as .wav or .mp3."
            problems.append(VowelscopeError(empty))
        for problem in problems:
            unreadable(problem)
        # Joined as text, to keep the name as it was given.
        yield from (Found(name.rstrip(os.sep) + os.sep + str(each), each) for each in inside)
