"""One speaker's stream in the studio: its sound, a mark for each vowel, and what was learned of them."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vowelscope.features.spectrum import RATE
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord
from vowelscope.realtime.source import Block, Gap
from vowelscope.recordings.annotation import Labelled
from vowelscope.recordings.measuring import vowel_row
from vowelscope.recordings.rows import Row
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.studio.memory import Memory
from vowelscope.trainer.studio.timeline import Timeline

KEPT_SECONDS = 60
"""Of live sound that can be scrolled back to. This and the next bound memory in an endless run."""
MARKS_KEPT = 1000
_MARGIN_SECONDS, _LONGEST_CLIP = 0.05, 1.0
"""Seconds played on each side of a vowel, and kept of it after the timeline has moved on."""
_ZONE_SHARE = 0.5
"""The share of a guard zone that is drawn. Fifteen whole ones would overlap until none could be seen."""
_SHOWN = ("number", "start", "end", "vowel", "confidence", "f0", "f1", "f2", "f3", "size", "nasality")
_SHOWN_TOO = ("learned", "flaw", "estimated", "label", "taught")


@dataclass(slots=True)
class Mark:
    number: int
    record: VowelRecord
    labelled: Labelled | None
    clip: np.ndarray | None
    """The start of its sound, which outlasts the timeline's."""
    lesson: Observation | None
    """What the speaker remembers of it."""
    taught: str | None = None


class Sitting:
    """Live, it keeps the latest minute and the latest marks. With `seconds` it keeps a whole recording.

    `labelled` are the user's own intervals, to be measured in place of found vowels. Like the marks, they
    are in the user's times, in which the sound begins at `origin`.
    """

    def __init__(
        self,
        hearing: Hearing,
        seconds: float | None = None,
        labelled: Sequence[Labelled] | None = None,
        origin: float = 0.0,
    ) -> None:
        self.model, self.voice, self.origin = hearing.model, hearing.voice, origin
        self.speaker = Speaker(hearing.model)
        self.timeline = Timeline(seconds or KEPT_SECONDS, hearing.model.labels)
        self.memory = Memory(self.speaker)
        self.marks = deque[Mark](maxlen=None if seconds else MARKS_KEPT)
        self._count, self._labels, self._live = 0, iter(labelled or ()), not seconds
        intervals = (
            None if labelled is None else [(each.start - origin, each.end - origin) for each in labelled]
        )
        self.recognizer = Recognizer(
            self.speaker, RATE, voice=self.voice, adapt=hearing.adapt, frames=True, intervals=intervals
        )

    def hear(self, event: Block | Gap | None) -> tuple[list[Record], list[Mark]]:
        """Sound at the analysis rate, or None for its end. Returns the new records and marks."""
        if isinstance(event, Block):
            self.timeline.add_sound(event.samples)
            records = self.recognizer.process(event.samples)
        elif event:
            self.timeline.add_sound(np.zeros(0, np.float32), lost=event.count)
            records = self.recognizer.gap(event.count)
        else:
            records = self.recognizer.finish()
        self.timeline.add_frames([each for each in records if isinstance(each, FrameRecord)])
        marks = [self._mark(each) for each in records if isinstance(each, VowelRecord)]
        self.marks.extend(marks)
        return records, marks

    def teach(self, number: int, vowel: str) -> None:
        mark = self.mark(number)
        if vowel not in self.model.labels:
            raise Refusal("request", f"The vowel must be one of {' '.join(self.model.labels)}.")
        if mark.record.flaw or not mark.record.f1:
            raise Refusal("unfit_mark", "That sound was overloaded, cut off or voiceless, so it can't teach.")
        lesson = Observation(vowel, mark.record.measurements, taught=True)
        self.memory.teach(lesson, instead_of=mark.lesson)
        mark.lesson, mark.taught = lesson, vowel

    def undo(self) -> None:
        if not (step := self.memory.undo()):
            return
        undone, before = {id(each.measurements) for each in step.observations}, step.replaces
        for mark in self.marks:
            if id(mark.record.measurements) in undone:
                mark.lesson, mark.taught = before, before.vowel if before and before.taught else None

    def mark(self, number: int) -> Mark:
        if not (found := [each for each in self.marks if each.number == number]):
            raise Refusal("no_mark", "That vowel isn't kept any more.")
        return found[0]

    def sound_of(self, number: int) -> np.ndarray:
        mark = self.mark(number)
        start, end = mark.record.start - _MARGIN_SECONDS, mark.record.end + _MARGIN_SECONDS
        forgotten = start < self.timeline.start
        return mark.clip if forgotten and mark.clip is not None else self.timeline.sound(start, end)

    def row(self, mark: Mark) -> Row:
        """As `replay` has it, with the name that the user has given it."""
        row = vowel_row(mark.record, mark.number, mark.labelled)
        return row | {"learned": mark.lesson is not None, "taught": mark.taught}

    def views(self, marks: Iterable[Mark]) -> list[dict[str, Any]]:
        return [{name: row.get(name) for name in (*_SHOWN, *_SHOWN_TOO)} for row in map(self.row, marks)]

    def learned(self) -> dict[str, Any]:
        """For the chart, in Hz at this `size`: each zone's centre and outline, and the representatives."""
        zones = self.speaker.zones(self.voice, _ZONE_SHARE)
        step = self.memory.latest
        return {
            "size": self.speaker.size,
            "zones": {
                label: np.vstack([centre, outline[::2]]).round().tolist()
                for label, (centre, outline) in zones.items()
            },
            "representatives": self.speaker.representatives(self.voice),
            "undo": step
            and {"kind": step.kind, "count": len(step.observations), "vowel": step.observations[-1].vowel},
        }

    def _mark(self, record: VowelRecord) -> Mark:
        self._count += 1
        lesson = Observation(record.vowel, record.measurements) if record.learned and record.vowel else None
        if lesson:
            self.memory.note(lesson)
        start, end = record.start - _MARGIN_SECONDS, record.end + _MARGIN_SECONDS
        clip = self.timeline.sound(start, min(end, start + _LONGEST_CLIP)) if self._live else None
        return Mark(self._count, record, next(self._labels, None), clip, lesson)
