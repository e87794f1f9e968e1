"""Finds where each vowel starts and ends in a stream of frames."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vowelscope.features.frames import BANDS, COLUMNS
from vowelscope.features.network import ONSET, PLACE, VOWEL
from vowelscope.features.spectrum import FRAME_SECONDS

# Lengths are in frames, and odds are the network's log odds.
_OPENING_ODDS, _CLOSING_ODDS = 0.0, -1.5
"""That a frame is in a vowel. They differ so that a wavering edge doesn't make two."""
_ONSET_ODDS = -1.0
"""That a vowel starts. A peak above this splits an open one; it is low since no start is sharp."""
_SHORTEST, _SHORTEST_BEFORE_ONSET = 5, 6
_LEAD_IN, _LEAD_IN_RATIO = 12, 3
"""A stretch this short, which runs into a vowel so many times as long, was a slow consonant's end."""
_LONGEST = 6000
"""Bounds memory."""
_CRACK, _CRACK_GROWTH, _LONGEST_CRACK = 2, 12, 12
"""The pause that a vowel survives: at first, one more for so many frames of its length, and at most."""

# The network misses a slow change from one held vowel to another, so the place is watched too.
_PLATEAU = 10
"""How long the place must stand still at the new vowel before it is looked at."""
_STEADY = 16
"""How long each of the two vowels must have stood still. A diphthong's ends are briefer."""
_CHECK_EVERY, _WATCHED = 4, 150
_PLACE_WEIGHTS = np.array([0.7, 1.0, 0.6])
"""F2 is the surest of the three."""
_NEAREST, _FAR = 0.17, 0.3
"""In log frequency: the least step between two vowels, and one that no drawl covers."""
_SETTLED, _WAVER = 0.2, 0.08
"""As shares of the step: how near to its vowel a steady frame lies, and how much the plateau may vary."""
_ABRUPT, _LONG_STEADY = 12, 30
"""A change takes no longer than the first, unless it is far and both vowels stand for the second."""
_STEP_SHARE = 0.7
"""So much of the bands' change lies within `_STEADY` frames of a join; a glide's is spread out."""
_LEAST_BAND_CHANGE = 0.24
"""In log frequency, with ten times as much in log energy counting the same."""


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

    def __init__(self, first: int = 0) -> None:
        self._timeline = _Timeline(first)
        self._first: int | None = None
        self._last = 0
        self._onset, self._rising = 0.0, False
        self._lead_in: Segment | None = None

    def push(self, rows: np.ndarray) -> Iterator[tuple[int, Segment]]:
        """Each vowel that ends, with the number of rows of this block that it took to tell."""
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
                # A held vowel may crack for longer than the consonant between two short ones lasts.
                if frame - self._last > min(_CRACK + length // _CRACK_GROWTH, _LONGEST_CRACK):
                    ended = self.flush()
            else:
                self._last = frame
                if length >= _LONGEST:
                    ended = self.flush()
                elif length >= 2 * _STEADY and length % _CHECK_EVERY == 0:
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
        rows = self._timeline.between(max(first, self._last - _WATCHED), self._last + 1)
        join = find_join(rows[:, PLACE])
        if join is None or not _sound_steps(rows[:-join, BANDS], rows[-join:, BANDS]):
            return []
        self._first, self._lead_in = self._last + 1 - join, None
        return [Segment(first, self._timeline.between(first, self._first))]


def _band_change(before: np.ndarray, after: np.ndarray) -> float:
    change = np.abs(before.mean(axis=0) - after.mean(axis=0))
    return float(change[0::2].max() + change[1::2].max() / 10)


def _sound_steps(before: np.ndarray, after: np.ndarray) -> bool:
    """A formant's estimate can jump in a steady or gliding sound; the bands only do if the sound does."""
    half = _STEADY // 2
    near = _band_change(before[-_STEADY:][:half], after[:_STEADY][half:])
    whole = _band_change(before[-3 * _STEADY :][:_STEADY], after[-half:])
    return near > max(_LEAST_BAND_CHANGE, _STEP_SHARE * whole)


def find_join(places: np.ndarray) -> int | None:
    """How many frames ago one steady vowel gave way to another, if it did.

    A diphthong moves all the time, so its halves differ by little more than each varies within.
    """
    course = places * _PLACE_WEIGHTS
    count = len(course)
    latest = course[-_PLATEAU:]
    travel = latest.mean(axis=0) - course[: count // 2].mean(axis=0)
    distance = np.sqrt(travel @ travel)
    if distance < _NEAREST:
        return None
    progress = course @ travel / distance**2
    progress -= progress[-_PLATEAU:].mean() - 1
    after = np.count_nonzero(progress > 0.5)
    if min(after, count - after) < _PLATEAU or progress[-_PLATEAU:].std() > _WAVER:
        return None
    settled = np.abs(progress - (np.arange(count) >= count - after)) < _SETTLED
    steady = min(settled[:-after].sum(), settled[-after:].sum())
    brisk = np.count_nonzero(~settled) <= _ABRUPT or (distance > _FAR and steady >= _LONG_STEADY)
    return int(after) if brisk and steady >= _STEADY else None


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
