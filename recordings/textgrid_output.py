"""Writes a recording's vowels as a TextGrid."""

import sys
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

from vowelscope.learning.drafts import draft_of
from vowelscope.recordings.rows import Row
from vowelscope.recordings.textgrid import OUR_TIERS


class VowelTiers:
    """Collects rows into the tiers "vowel" and "confidence".

    start: the time of the recording's first sample, in seconds.

    >>> tiers = VowelTiers()
    >>> tiers.add(vowelscope.measure("recordings/synthetic-es.flac", vowels="es"))
    >>> tiers.save(Path("es.TextGrid"), seconds=5.9)
    >>> 'text = "a"' in Path("es.TextGrid").read_text("utf-8")
    True
    """

    def __init__(self, start: float = 0.0) -> None:
        self._edges = array("d", [start])
        self._tiers: dict[str, list[str]] = {name: [] for name in OUR_TIERS}

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row["type"] == "vowel":
                self._extend(row["start"], "", "")
                self._extend(row["end"], row["vowel"] or "?", f"{row['confidence']:.2f}")

    def save(self, path: Path, seconds: float) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(path) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(self.lines(seconds))

    def _extend(self, end: float, *texts: str) -> None:
        if end > self._edges[-1]:
            self._edges.append(end)
            for tier, text in zip(self._tiers.values(), texts, strict=True):
                tier.append(sys.intern(text.replace('"', '""')))

    def lines(self, seconds: float) -> Iterator[str]:
        """Praat's long text format. Libraries build it whole, which for ten hours takes 250 MB."""
        self._extend(self._edges[0] + seconds, "", "")
        start, end = self._edges[0], self._edges[-1]
        yield f'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = {start}\nxmax = {end}\n'
        yield f"tiers? <exists>\nsize = {len(self._tiers)}\nitem []:\n"
        for item, (name, texts) in enumerate(self._tiers.items(), 1):
            yield f'    item [{item}]:\n        class = "IntervalTier"\n        name = "{name}"\n'
            yield f"        xmin = {start}\n        xmax = {end}\n        intervals: size = {len(texts)}\n"
            for number, text in enumerate(texts, 1):
                yield f"        intervals [{number}]:\n"
                yield f"            xmin = {self._edges[number - 1]}\n"
                yield f"            xmax = {self._edges[number]}\n"
                yield f'            text = "{text}"\n'
