"""Finds and measures the vowels in a stream of samples, for naming and for training alike."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vowelscope.features.frames import Frames
from vowelscope.features.network import VOICED
from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.learning.measurements import Measured
from vowelscope.learning.model import Analysis
from vowelscope.realtime.ahead import ExtractorAhead, StretchWorkers
from vowelscope.realtime.front_end import evidence_for, extractor_for, shape_of
from vowelscope.realtime.measure import measure
from vowelscope.realtime.resampler import Resampler
from vowelscope.realtime.segmenter import IntervalSegmenter, Segment, Segmenter
from vowelscope.realtime.speech_gate import SpeechGate

Intervals = Sequence[tuple[float, float]]
_NOTHING = np.empty(0, np.float32)
_LOUDEST_SAMPLE = 2.0**31
"""A larger sample is damage in any integer format, and would overflow when it is squared."""
_SPILL = 3
"""So many frames of an interval may sound voiced because their windows reach into the vowel beside it."""


@dataclass(frozen=True)
class Found:
    """A stretch that may be a vowel. `evidence` is its log odds of speech, beyond those that a name needs."""

    start: float
    rows: np.ndarray
    is_speech: bool
    evidence: float
    measured: Measured | None
    """None for a given interval that holds no voice."""
    estimated: str | None = None
    """The formants that the spectrum didn't show."""

    @property
    def seconds(self) -> float:
        return len(self.rows) * FRAME_SECONDS


class VowelFinder:
    """Yields tables of frames for a display, and between them each vowel as soon as it has ended."""

    def __init__(
        self,
        analysis: Analysis,
        rate: int,
        intervals: Intervals | None = None,
        workers: StretchWorkers | None = None,
    ) -> None:
        self.resampler, self.shape = Resampler(rate), shape_of(analysis)
        self._extractor = ExtractorAhead(analysis, workers) if workers else extractor_for(analysis)
        self._fingerprint, first = analysis.fingerprint, -self.shape.delay
        self._segmenter = Segmenter(first) if intervals is None else IntervalSegmenter(intervals, first)
        self._evidence = evidence_for(analysis)
        self._gate = SpeechGate(self._evidence) if intervals is None else None

    def push(self, samples: np.ndarray) -> Iterator[np.ndarray | Found]:
        """Full scale is ±1, and NaN counts as silence."""
        return self._in_order(self._extractor.push(self._resampled(samples)))

    def finish(self, last: np.ndarray = _NOTHING) -> Iterator[np.ndarray | Found]:
        """A short sound is measured faster if all of it is given here."""
        rest = np.concatenate([self._resampled(last), self.resampler.finish()])
        yield from self._in_order(self._extractor.finish(rest))
        yield from self._vowels(self._segmenter.flush())

    def _resampled(self, samples: np.ndarray) -> np.ndarray:
        samples = np.where(np.abs(samples) <= _LOUDEST_SAMPLE, samples, 0).astype(np.float32, copy=False)
        return self.resampler.push(samples)

    def _in_order(self, frames: Frames) -> Iterator[np.ndarray | Found]:
        done = 0
        for needed, segment in self._segmenter.push(frames.settled):
            yield frames.prompt[done:needed]
            yield from self._vowels([segment])
            done = needed
        yield frames.prompt[done:]

    def _vowels(self, segments: Iterable[Segment]) -> Iterator[Found]:
        for segment in segments:
            start, rows = segment.first * FRAME_SECONDS, segment.rows
            if self._gate is None and not _holds_a_voice(rows):
                yield Found(start, rows, False, -math.inf, None)
                continue
            evidence = self._evidence.of(rows)
            kind = self._gate.judge(segment.first, len(rows), evidence) if self._gate else "speech"
            if kind != "nothing":
                margin = evidence - self._evidence.alone
                yield Found(start, rows, kind == "speech", margin, *measure(rows, self._fingerprint))


def _holds_a_voice(rows: np.ndarray) -> bool:
    return int(np.count_nonzero(rows[:, VOICED] > 0)) > min(_SPILL, len(rows) // 4)


def find_vowels(
    analysis: Analysis, samples: np.ndarray, rate: int, intervals: Intervals | None = None
) -> list[Found]:
    """Those of a whole recording."""
    return [
        each for each in VowelFinder(analysis, rate, intervals).finish(samples) if isinstance(each, Found)
    ]
