"""Replays one file, in this process or in a worker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vowelscope.cli.output import Layout
from vowelscope.cli.plots.recording import ReplayPlot
from vowelscope.cli.record_rows import record_row
from vowelscope.cli.textgrid_output import VowelTiers
from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.loop import hear
from vowelscope.realtime.records import Record, VowelRecord
from vowelscope.recordings.praat_formants import PraatFormants
from vowelscope.recordings.textgrid import Interval, read_intervals, textgrid_beside


@dataclass(frozen=True)
class Task:
    file: str
    textgrid: Path
    """Where the result goes, if a TextGrid is asked for."""


@dataclass(frozen=True)
class Batch:
    """Output for a stretch of the file. `share` is how much of the file is done."""

    text: str
    records: Sequence[Record] = ()
    share: float = 0


@dataclass(frozen=True)
class Note:
    message: str
    failed: bool = False


Step = Batch | Note


@dataclass(frozen=True)
class Replayer:
    """`tier` names the user's intervals, and `ceiling` asks for Praat's formants."""

    hearing: Hearing
    layout: Layout
    frames: bool
    tier: str | None
    ceiling: int | None
    plot: Path | None
    plot_from: int
    force: bool

    def steps(self, task: Task) -> Iterator[Step]:
        """What there is to write and to say about a file, as it comes."""
        # Once it has freed a large array, glibc keeps memory for the next block instead of asking anew.
        np.empty(2**24, np.uint8)
        try:
            with AudioFile(task.file) as audio:
                yield from self._replay(task, audio)
        except VowelscopeError as error:
            yield Note(str(error), failed=True)
        except OSError as error:
            yield Note(f"{error.filename or task.file}: {error.strerror}.", failed=True)

    def _replay(self, task: Task, audio: AudioFile) -> Iterator[Step]:
        source, intervals = self._own_intervals(task.file)
        labels = (text for _, _, text in intervals)
        tiers = VowelTiers(task.textgrid, self.force, source) if self.layout.format == "textgrid" else None
        plot = ReplayPlot(task.file, self.hearing.model.vowel_set, self.plot_from) if self.plot else None
        seconds, vowels = 0.0, 0
        for records, seconds in self._recognise(audio, intervals):
            rows = []
            for record in records:
                if isinstance(record, VowelRecord):
                    vowels += 1
                    label = {"label": next(labels)} if source else {}
                    rows.append(record_row(record, self.layout.format, file=task.file, **label))
                elif self.frames:
                    rows.append(record_row(record, self.layout.format, file=task.file))
            if tiers:
                tiers.add(records)
            if plot:
                plot.add(records)
            share = min(seconds / audio.seconds, 1) if audio.seconds else 0
            yield Batch("" if tiers else self.layout.text(rows), records, share)

        yield from map(Note, audio.warnings)
        if intervals and intervals[-1][1] > seconds + 0.05:
            yield Note(f"{source}: its intervals go on after the recording ends, at {seconds:.2f} s.")
        if source and not intervals:
            yield Note(f"{source}: the tier '{self.tier}' has no labelled interval.")
        elif not vowels:
            yield Note(f"{task.file}: no vowel was heard.")
        if tiers:
            tiers.save(seconds)
            yield Note(f"Wrote {task.textgrid}")
        if plot and self.plot:
            plot.save(self.plot, seconds)
            yield Note(f"Wrote {self.plot}")

    def _recognise(self, audio: AudioFile, intervals: list[Interval]) -> Iterator[tuple[list[Record], float]]:
        """Each block's records, and the seconds heard so far."""
        recognizer = self.hearing.recognizer(
            audio.rate,
            frames=self.frames or self.plot is not None,
            intervals=None if self.tier is None else [(start, end) for start, end, _ in intervals],
        )
        praat = PraatFormants(audio.path, self.ceiling) if self.ceiling else None

        own_times = iter(intervals)

        def measure(record: Record) -> Record:
            if intervals and isinstance(record, VowelRecord):
                # The user's own times, not those of the nearest frames.
                start, end, _ = next(own_times)
                record = replace(record, start=start, end=end)
            return praat.measure(record) if praat else record

        for heard in hear(audio, recognizer):
            yield list(map(measure, heard.records)), heard.seconds

    def _own_intervals(self, file: str) -> tuple[Path | None, list[Interval]]:
        if self.tier is None:
            return None, []
        source = textgrid_beside(file)
        if source is None:
            raise VowelscopeError(f"{file}: --intervals needs {Path(file).stem}.TextGrid in the same folder.")
        return source, read_intervals(source, self.tier)
