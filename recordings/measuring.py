"""A recording as rows of a table: each record, with what a phonetician wants beside it."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.measurements import POINTS
from vowelscope.realtime.ahead import StretchWorkers, stretch_workers
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.loop import hear
from vowelscope.realtime.measure import hertz
from vowelscope.realtime.records import FrameRecord, VowelRecord, as_dict
from vowelscope.realtime.workers import processes_for
from vowelscope.recordings.annotation import Labelled, hearing_for, labelled_intervals
from vowelscope.recordings.corpus import Found
from vowelscope.recordings.praat_formants import STANDARD_CEILING, PraatFormants
from vowelscope.recordings.recording import Recording
from vowelscope.recordings.rows import COURSE, FORMANTS, Row
from vowelscope.recordings.textgrid import TextGrid, Tier, textgrid_beside

FRAMES_HELD = 12_000
"""That wait to learn their vowel's number: two minutes, which is longer than any vowel."""
LATE_SECONDS = 0.05
"""A TextGrid may end this long after its sound, since programs round lengths differently."""
TIMES_REAL_TIME = 300
"""About how fast one core measures sound, which tells whether a worker pays."""


@dataclass(frozen=True)
class Method:
    """`tier` names the user's intervals, and `praat` asks for Praat's formants.

    Those are found under `ceiling`, or else under that of the file and speaker in `speakers_ceilings`.

    `speaker_by` tells whose a recording is. Without it and without `tier`, rows have no speaker.
    `second_core` lets a long recording start a worker.
    """

    frames: bool = False
    tier: str | None = None
    channel: int | None = None
    praat: bool = False
    ceiling: int | None = None
    speaker_by: Literal["folder", "file"] | None = None
    like_praat: bool = False
    second_core: bool = False
    speakers_ceilings: Mapping[tuple[str, str | None], int] = field(default_factory=dict)


class Measurement:
    """One file's rows. `seconds` and `share` are its progress, and `notes` are for the user."""

    def __init__(self, found: Found, hearing: Hearing, method: Method) -> None:
        self.recording = Recording(found.file, method.channel, like_praat=method.like_praat)
        self.grid: TextGrid | None = None
        self.tiers: list[Tier] = []
        self.notes: list[str] = []
        self.seconds = self.share = 0.0
        self._found, self._hearing, self._method = found, hearing, method
        self._count = 0
        if method.tier is not None:
            self._find_tiers(method.tier)

    def batches(self) -> Iterator[list[Row]]:
        """The rows, a few seconds at a time. Each speaker's tier is a pass of its own."""
        for tier in self._passes():
            # A pipe's reader is waiting for each frame, so none is held back for its vowel's number.
            yield from (
                self._pass(tier) if self.recording.is_piped else _with_numbered_frames(self._pass(tier))
            )
        if not self._count and not self.grid:
            self.notes.append(f"{self._found.file}: no vowel was heard.")

    def first_sizes(self, most: int) -> Iterator[tuple[str | None, list[float]]]:
        """Each speaker who says a vowel, with the voice's size in their first few."""
        for tier in self._passes():
            with closing(self._pass(tier)) as batches:
                spoken = (row["size"] for batch in batches for row in batch if row["is_speech"])
                if sizes := list(islice(spoken, most)):
                    yield self._speaker(tier).get("speaker"), sizes

    def refuse_several_speakers(self, because: str) -> None:
        if len(self.tiers) > 1:
            choices = " or ".join(repr(tier.name) for tier in self.tiers)
            raise VowelscopeError(f"{self._found.file}: {because}, so choose --intervals {choices}.")

    def _find_tiers(self, wanted: str) -> None:
        file = self._found.file
        source = textgrid_beside(file)
        if source is None:
            raise VowelscopeError(f"{file}: --intervals needs {Path(file).stem}.TextGrid in the same folder.")
        self.grid = TextGrid(source)
        self.tiers = self.grid.find_tiers(wanted)
        if self._hearing.speaker:
            self.refuse_several_speakers("a profile is one person's")
        if self._method.channel:
            self.refuse_several_speakers("a channel is one speaker's")
        self.recording = self.recording.fitted_to(self.grid)

    def _passes(self) -> list[Tier | None]:
        return [*self.tiers] or [None]

    def _pass(self, tier: Tier | None) -> Generator[list[Row]]:
        labelled = labelled_intervals(self.grid, tier, self.notes.append) if self.grid and tier else []
        hearing, start = hearing_for(labelled, self._hearing), self.recording.start
        intervals = [(each.start - start, each.end - start) for each in labelled] if tier else None
        source = {"file": self._found.file} | self._speaker(tier)
        praat = self._praat_for(source.get("speaker")) if self._method.praat else None
        labels = iter(labelled)
        with self.recording.open() as audio, self._workers_for(audio.seconds or 0) as workers:
            recognizer = hearing.recognizer(
                audio.rate, frames=self._method.frames, intervals=intervals, workers=workers
            )
            for heard in hear(audio, recognizer):
                hearing.save(heard.records)
                self.seconds = heard.seconds
                self.share = min(heard.seconds / audio.seconds, 1) if audio.seconds else 0
                yield [
                    {"type": record.type}
                    | source
                    | (
                        self._frame_row(record, praat)
                        if isinstance(record, FrameRecord)
                        else self._vowel_row(record, next(labels, None), praat)
                    )
                    for record in heard.records
                ]
        self.notes += [warning for warning in audio.warnings if warning not in self.notes]
        if self.grid and tier and not labelled:
            self.notes.append(f"{self.grid.path}: the tier {tier.name!r} has no labelled vowel.")
        elif self.grid and labelled[-1].end - start > self.seconds + LATE_SECONDS:
            self.notes.append(
                f"{self.grid.path}: its intervals go on after the recording ends, at {self.seconds:.2f} s."
            )

    def _praat_for(self, speaker: str | None) -> PraatFormants:
        theirs = self._method.speakers_ceilings.get((self._found.file, speaker), STANDARD_CEILING)
        return PraatFormants(self.recording, self._method.ceiling or theirs)

    def _workers_for(self, seconds: float) -> AbstractContextManager[StretchWorkers | None]:
        pays = self._method.second_core and processes_for(seconds / TIMES_REAL_TIME) > 1
        return stretch_workers(self._hearing.model.analysis, 1) if pays else nullcontext()

    def _speaker(self, tier: Tier | None) -> Row:
        named = tier.speaker if tier else None
        if tier and tier.namesakes_before:
            named = f"{named or self._found.folder} ({tier.namesakes_before + 1})"
        if self._method.speaker_by == "file":
            name = self._found.relative.with_suffix("").as_posix()
            return {"speaker": f"{name} - {named}" if named else name}
        return {"speaker": named or self._found.folder} if tier or self._method.speaker_by else {}

    def _frame_row(self, frame: FrameRecord, praat: PraatFormants | None) -> Row:
        row = as_dict(frame)
        if praat and frame.f1 is not None:
            row |= _by_praat(praat, frame.time)
        if start := self.recording.start:
            row.update(time=round(frame.time + start, 6), heard=round(frame.heard + start, 6))
        return row | {"number": None}

    def _vowel_row(self, vowel: VowelRecord, labelled: Labelled | None, praat: PraatFormants | None) -> Row:
        self._count += 1
        row = vowel_row(vowel, self._count, labelled)
        if praat:
            start, duration = row["start"] - self.recording.start, row["end"] - row["start"]
            course = [each for point in POINTS for each in praat.at(start + point * duration)]
            row |= _by_praat(praat, start + duration / 2) | dict(zip(COURSE, course, strict=True))
        return row


def vowel_row(vowel: VowelRecord, number: int, labelled: Labelled | None = None) -> Row:
    # The user's own times, not those of the nearest frames.
    row = as_dict(vowel) | (vars(labelled) if labelled else {})
    row |= {"number": number, "duration": round(row["end"] - row["start"], 6)}
    return row | dict(zip(COURSE, _course_of(vowel), strict=True))


def _by_praat(praat: PraatFormants, time: float) -> Row:
    return dict(zip(FORMANTS, praat.at(time), strict=True)) | {"estimated": None, "ceiling": praat.ceiling}


def _course_of(vowel: VowelRecord) -> list[float | None]:
    if vowel.f1 is None:
        return [None] * len(COURSE)
    return [*map(hertz, vowel.measurements["peaks"])]


def _with_numbered_frames(batches: Iterable[list[Row]]) -> Iterator[list[Row]]:
    """The same rows in the same order. A frame is held back until it is known which vowel it lies in."""
    held: deque[Row] = deque()
    for batch in batches:
        ready = []
        for row in batch:
            held.append(row)
            if row["type"] == "vowel":
                for earlier in held:
                    if earlier["type"] == "frame" and row["start"] <= earlier["time"] < row["end"]:
                        earlier["number"] = row["number"]
                # Frames after this vowel's end came before its row, and may lie in the next one.
                while held and (held[0]["type"] == "vowel" or held[0]["time"] < row["end"]):
                    ready.append(held.popleft())
        while len(held) > FRAMES_HELD:
            ready.append(held.popleft())
        yield ready
    yield list(held)
