"""Writes a recording's vowels as a TextGrid."""

from collections.abc import Iterable
from pathlib import Path

from vowelscope.cli.saving import draft_of
from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.records import Record, VowelRecord
from vowelscope.realtime.textgrid import textgrid_beside


class VowelTiers:
    """Collects the tiers "vowel" and "confidence". `source` is a TextGrid that is being read."""

    def __init__(self, path: Path, force: bool, source: Path | None) -> None:
        self._path = textgrid_beside(path) or path
        self._vowels: list[tuple[float, float, str, float]] = []
        if source and self._path.exists() and self._path.samefile(source):
            raise VowelscopeError(
                f"{source} holds your intervals. Write the result elsewhere with --output FOLDER."
            )
        if self._path.exists() and not force:
            raise VowelscopeError(
                f"{self._path} exists. Write elsewhere with --output FOLDER, or replace it with --force."
            )

    def add(self, records: Iterable[Record]) -> None:
        self._vowels += [
            (record.start, record.end, record.vowel or "?", record.confidence)
            for record in records
            if isinstance(record, VowelRecord)
        ]

    def save(self, seconds: float) -> None:
        from praatio.textgrid import IntervalTier, Textgrid

        seconds = max(seconds, self._vowels[-1][1] if self._vowels else 0)
        grid = Textgrid(0, seconds)
        names = [(start, end, vowel) for start, end, vowel, _ in self._vowels]
        grid.addTier(IntervalTier("vowel", names, 0, seconds))
        confidences = [(start, end, f"{confidence:.2f}") for start, end, _, confidence in self._vowels]
        grid.addTier(IntervalTier("confidence", confidences, 0, seconds))
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(self._path) as draft:
            grid.save(str(draft), "long_textgrid", includeBlankSpaces=True)
