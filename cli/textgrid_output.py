"""Writes a recording's vowels as a TextGrid."""

import sys
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

from vowelscope.learning.drafts import draft_of
from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.records import Record, VowelRecord
from vowelscope.recordings.textgrid import textgrid_beside


class VowelTiers:
    """Collects the tiers "vowel" and "confidence". `source` is a TextGrid that is being read."""

    def __init__(self, path: Path, force: bool, source: Path | None) -> None:
        self._path = textgrid_beside(path) or path
        self._edges = array("d", [0])
        self._tiers: dict[str, list[str]] = {"vowel": [], "confidence": []}
        if source and self._path.exists() and self._path.samefile(source):
            raise VowelscopeError(
                f"{source} holds your intervals. Write the result elsewhere with --output FOLDER."
            )
        if self._path.exists() and not force:
            raise VowelscopeError(
                f"{self._path} exists. Write elsewhere with --output FOLDER, or replace it with --force."
            )

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            if isinstance(record, VowelRecord) and record.end > self._edges[-1]:
                self._extend(record.start, "", "")
                self._extend(record.end, record.vowel or "?", f"{record.confidence:.2f}")

    def save(self, seconds: float) -> None:
        self._extend(seconds, "", "")
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(self._path) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(self._lines())

    def _extend(self, end: float, *texts: str) -> None:
        if end > self._edges[-1]:
            self._edges.append(end)
            for tier, text in zip(self._tiers.values(), texts, strict=True):
                tier.append(sys.intern(text.replace('"', '""')))

    def _lines(self) -> Iterator[str]:
        """Praat's long text format. Libraries build it whole, which for ten hours takes 250 MB."""
        end = self._edges[-1]
        yield f'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = {end}\n'
        yield f"tiers? <exists>\nsize = {len(self._tiers)}\nitem []:\n"
        for item, (name, texts) in enumerate(self._tiers.items(), 1):
            yield f'    item [{item}]:\n        class = "IntervalTier"\n        name = "{name}"\n'
            yield f"        xmin = 0\n        xmax = {end}\n        intervals: size = {len(texts)}\n"
            for number, text in enumerate(texts, 1):
                yield f"        intervals [{number}]:\n"
                yield f"            xmin = {self._edges[number - 1]}\n"
                yield f"            xmax = {self._edges[number]}\n"
                yield f'            text = "{text}"\n'
