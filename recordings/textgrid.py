"""Reading Praat's TextGrids, with Praat's own reader: long, short and binary, UTF-8 and UTF-16."""

import os
import unicodedata
from pathlib import Path
from typing import Any

from vowelscope.learning.errors import VowelscopeError

MAX_MEGABYTES = 50

Interval = tuple[float, float, str]


def textgrid_beside(audio_path: str | os.PathLike[str]) -> Path | None:
    """The TextGrid that has this recording's name, if there is one."""
    audio = Path(audio_path)
    candidates = (
        audio.with_suffix(suffix) for suffix in (".TextGrid", ".textgrid", ".Textgrid", ".TEXTGRID")
    )
    return next((path for path in candidates if path.is_file()), None)


def read_intervals(path: str | os.PathLike[str], tier: str) -> list[Interval]:
    """The labelled intervals of the tier with this name or number, in order and not overlapping."""
    grid = TextGrid(path)
    return grid.intervals(grid.find_tier(tier))


class TextGrid:
    """`tiers` has the name of each interval tier by its number."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        import parselmouth

        self.path = Path(path)
        try:
            if self.path.stat().st_size > MAX_MEGABYTES * 1_000_000:
                raise VowelscopeError(f"{path} is over the limit of {MAX_MEGABYTES} MB for a TextGrid.")
            self._grid = parselmouth.read(str(self.path.absolute()))
        except OSError as error:
            raise VowelscopeError(f"Can't read {path}: {error.strerror}.") from error
        except TypeError as error:
            raise VowelscopeError(f"Praat can't open {path}: its name isn't Unicode. Rename it.") from error
        except (parselmouth.PraatError, UnicodeError) as error:
            cause = str(error).splitlines()[0].rstrip(".")
            raise VowelscopeError(
                f"{path} isn't a whole TextGrid ({cause}). Save it again from Praat."
            ) from error
        if not isinstance(self._grid, parselmouth.TextGrid):
            raise VowelscopeError(f"{path} holds a {self._grid.class_name}, not a TextGrid.")
        self.tiers: dict[int, str] = {
            number: self._ask("Get tier name", number)
            for number in range(1, self._ask("Get number of tiers") + 1)
            if self._ask("Is interval tier", number)
        }

    def find_tier(self, wanted: str) -> int:
        """A tier's number from its name, else from its name in another letter case, else from its number."""
        for matches in (
            [number for number, name in self.tiers.items() if name == wanted],
            [number for number, name in self.tiers.items() if _folded(name) == _folded(wanted)],
            [number for number in self.tiers if str(number) == wanted],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                raise VowelscopeError(
                    f"{self.path} has several tiers {wanted!r}. Give a number: {self.listing()}."
                )
        raise VowelscopeError(f"{self.path} has no interval tier {wanted!r}. It has {self.listing()}.")

    def listing(self) -> str:
        return ", ".join(f"{number} {name!r}" for number, name in self.tiers.items()) or "none"

    def intervals(self, tier: int) -> list[Interval]:
        found: list[Interval] = []
        for number in range(1, self._ask("Get number of intervals", tier) + 1):
            if text := self._ask("Get label of interval", tier, number).strip():
                start = self._ask("Get start time of interval", tier, number)
                end = self._ask("Get end time of interval", tier, number)
                if not (found[-1][1] if found else 0) <= start < end:
                    raise VowelscopeError(
                        f"{self.path}: interval {number} ({start:g} to {end:g} s) is empty, lies before zero "
                        "or overlaps another. Mend it in Praat."
                    )
                found.append((start, end, unicodedata.normalize("NFC", text)))
        return found

    def _ask(self, command: str, *arguments: int) -> Any:
        from parselmouth.praat import call

        return call(self._grid, command, *arguments)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())
