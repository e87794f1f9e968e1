"""Finds where each vowel starts and ends in a stream of frames."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vowelscope.features.frames import COLUMNS
from vowelscope.features.network import ONSET, VOWEL
from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.realtime.joins import JoinFinder

_OPENING_ODDS, _CLOSING_ODDS = 0.0, -1.5
"""The network's log odds of a vowel. The gap between them keeps a wavering edge from making two vowels."""
_ONSET_ODDS = -1.0
"""A peak of its log odds of an onset above this splits a vowel. It is under 0, since onsets are blurred."""
_SHORTEST, _SHORTEST_BEFORE_ONSET = 5, 6
"""Frames. A shorter stretch is a click or a burst, and an onset that soon is the open vowel's own."""
_LEAD_IN, _LEAD_IN_RATIO = 12, 3
"""Up to so many frames that run into a vowel so many times as long are the end of a slow consonant."""
_LONGEST = 6000
"""Frames: a minute, which bounds memory."""
_CRACK, _CRACK_GROWTH, _LONGEST_CRACK = 2, 12, 12
"""A vowel survives a pause of 2 frames, and 1 more for every 12 that it has lasted, up to 12.

A held vowel may crack for longer than the consonant between two short vowels lasts.
"""
_JOINS = JoinFinder()


@dataclass(frozen=True)
class Segment:
    """A vowel's rows, from the frame numbered `first`."""

    first: int
    rows: np.ndarray


class _Timeline:
    """The recent rows, by frame number."""

    def __init__(self, first: int) -> None:
        self._rows = np.empty((0, COLUMNS))
        self._first = self.end = first

    def extend(self, rows: np.ndarray, keep_from: int) -> None:
        used = self.end - self._first
        if used + len(rows) > len(self._rows):
            kept = self.between(keep_from, self.end)
            used = len(kept)
            self._rows = np.concatenate([kept, np.empty((used + len(rows) + 100, COLUMNS))])
            self._first = self.end - used
        self._rows[used : used + len(rows)] = rows
        self.end += len(rows)

    def between(self, first: int, end: int) -> np.ndarray:
        return self._rows[min(first, self.end) - self._first : min(end, self.end) - self._first]


class Segmenter:
    """Opens a vowel when the network hears one, and closes it after a pause or a move to another."""

    def __init__(self, first: int = 0, joins: JoinFinder = _JOINS) -> None:
        self._timeline, self._joins = _Timeline(first), joins
        self._first: int | None = None
        self._last = 0
        self._onset, self._rising = 0.0, False
        self._lead_in: Segment | None = None

    def push(self, rows: np.ndarray) -> Iterator[tuple[int, Segment]]:
        """Each vowel that ends, with how many of these rows were needed to know that it had."""
        start = self._timeline.end
        self._timeline.extend(rows, start if self._first is None else self._first)
        for frame, (odds, onset) in enumerate(rows[:, [VOWEL, ONSET]].tolist(), start):
            starts_anew = _ONSET_ODDS < self._onset > onset and self._rising
            self._onset, self._rising = onset, onset >= self._onset
            if self._first is None:
                if odds > _OPENING_ODDS:
                    self._first = self._last = frame
                continue
            length = self._last - self._first
            ended = []
            if starts_anew and frame - self._first > _SHORTEST_BEFORE_ONSET and odds > _CLOSING_ODDS:
                self._last = min(self._last, frame - 2)
                ended = self.flush()
                self._first, self._last = frame - 1, frame
                if ended and len(ended[-1].rows) <= _LEAD_IN:
                    self._lead_in = ended.pop()
            elif odds <= _CLOSING_ODDS:
                if frame - self._last > min(_CRACK + length // _CRACK_GROWTH, _LONGEST_CRACK):
                    ended = self.flush()
            else:
                self._last = frame
                if length >= _LONGEST:
                    ended = self.flush()
                elif length >= self._joins.frames - 1 and frame % 2:  # every other frame is enough
                    ended = self._split(self._first)
            for segment in ended:
                yield frame + 1 - start, segment

    def flush(self) -> list[Segment]:
        """Ends the open vowel, if there is one."""
        first, self._first = self._first, None
        if first is None:
            return []
        rows = self._timeline.between(first, self._last + 1)
        lead_in, self._lead_in = self._lead_in, None
        before = [lead_in] if lead_in and len(rows) < _LEAD_IN_RATIO * len(lead_in.rows) else []
        return before + ([Segment(first, rows)] if len(rows) >= _SHORTEST else [])

    def _split(self, first: int) -> list[Segment]:
        latest = self._timeline.between(self._last + 1 - self._joins.frames, self._last + 1)
        if not (since := self._joins.frames_since_join(latest)):
            return []
        self._first, self._lead_in = self._last + 1 - since, None
        return [Segment(first, self._timeline.between(first, self._first))]


class IntervalSegmenter:
    """Gives the user's own intervals (seconds, in order) in place of found vowels."""

    def __init__(self, intervals: Sequence[tuple[float, float]], first: int = 0) -> None:
        self._timeline = _Timeline(first)
        frames = [(round(start / FRAME_SECONDS), round(end / FRAME_SECONDS)) for start, end in intervals]
        self._waiting = [(max(first, 0), max(end, first + 1, 1)) for first, end in reversed(frames)]

    def push(self, rows: np.ndarray) -> Iterator[tuple[int, Segment]]:
        start = self._timeline.end
        self._timeline.extend(rows, self._waiting[-1][0] if self._waiting else start)
        while self._waiting and self._waiting[-1][1] <= self._timeline.end:
            yield self._waiting[-1][1] - start, self._next()

    def flush(self) -> list[Segment]:
        return [self._next() for _ in range(len(self._waiting))]

    def _next(self) -> Segment:
        first, end = self._waiting.pop()
        return Segment(first, self._timeline.between(first, end))
