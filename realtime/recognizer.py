"""Blocks of samples in, records out."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

import numpy as np

from vowelscope.features.frames import CLIPPED, LEVEL, FeatureExtractor
from vowelscope.features.network import PITCH, VOICED
from vowelscope.features.spectrum import FRAME_SECONDS, SILENCE_DB
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.measurements import SIZE, as_vector
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Speaker, VoiceChoice
from vowelscope.realtime.measure import hertz, measure, network_of
from vowelscope.realtime.provisional import FrameReporter
from vowelscope.realtime.records import Record, VowelRecord
from vowelscope.realtime.resampler import Resampler
from vowelscope.realtime.segmenter import IntervalSegmenter, Segment, Segmenter
from vowelscope.realtime.speech_gate import SpeechGate

_LEAST_CONFIDENCE = 0.25
_FARTHEST = 12.0
_OVERLOADED_SHARE = 0.1
_SHORTEST_TO_LEARN = 0.1
_LOUDEST_SAMPLE = 2.0**31


class Recognizer:
    """Names the vowels in one stream of mono samples, and adapts to the speaker.

    It is causal, knows no clock and no thread, and gives the same records however the samples are cut
    into blocks. A `Model` starts a fresh speaker; a `Speaker` is adapted in place. With `intervals`
    (start and end in seconds, in order), each of those gives one record, and no vowel is looked for.
    """

    def __init__(
        self,
        model: Model | Speaker,
        rate: float,
        *,
        voice: VoiceChoice = "auto",
        adapt: bool = True,
        frames: bool = False,
        intervals: Sequence[tuple[float, float]] | None = None,
    ) -> None:
        if voice not in get_args(VoiceChoice):
            raise VowelscopeError(f"There is no voice {voice!r}. Choose auto, adult or child.")
        self.speaker = model if isinstance(model, Speaker) else Speaker(model)
        self._network = network_of(self.speaker.model)
        self._rate, self._voice, self._adapt, self._frames = round(rate), voice, adapt, frames
        self._intervals = intervals
        self._received = 0
        self._start_stretch()

    def process(self, samples: np.ndarray) -> list[Record]:
        """The records that these samples complete. Full scale is ±1, and NaN counts as silence."""
        samples = np.asarray(samples, np.float32)
        if samples.ndim != 1:
            raise VowelscopeError("The recogniser takes one channel: give it a one-dimensional array.")
        self._received += len(samples)
        samples = np.where(np.abs(samples) <= _LOUDEST_SAMPLE, samples, np.float32(0))
        return self._analyse(self._resampler.push(samples))

    def gap(self, lost_samples: int) -> list[Record]:
        """Samples were lost here: the vowel ends unlearned, and time moves on."""
        if self._intervals is not None:
            return self.process(np.zeros(lost_samples))
        self._broken_at = self._received / self._rate
        records = self.finish()
        self._received += lost_samples
        self._start_stretch()
        self._broken_at = self._origin
        return records

    def finish(self) -> list[Record]:
        """The input has ended. A vowel that runs to its end is as good as any."""
        records = self._analyse(self._resampler.finish())
        records += self._report(self._extractor.finish())
        return records + self._vowels(self._segmenter.flush())

    def _start_stretch(self) -> None:
        self._origin = self._received / self._rate
        self._broken_at = -math.inf
        self._frames_done = 0
        self._gate = SpeechGate()
        self._resampler = Resampler(self._rate)
        self._extractor = FeatureExtractor(self._network)
        self._segmenter = Segmenter() if self._intervals is None else IntervalSegmenter(self._intervals)
        self._reporter = FrameReporter(self.speaker, self._voice, self._resampler.delay)

    def _analyse(self, samples: np.ndarray) -> list[Record]:
        return self._report(self._extractor.push(samples))

    def _report(self, rows: np.ndarray) -> list[Record]:
        records: list[Record] = []
        done = 0
        # Frames after a vowel are labelled by what it taught, as they would be in smaller blocks.
        for needed, segment in self._segmenter.push(rows):
            records += self._frame_records(rows[done:needed]) + self._vowels([segment])
            done = needed
        return records + self._frame_records(rows[done:])

    def _frame_records(self, rows: np.ndarray) -> list[Record]:
        start = self._origin + self._frames_done * FRAME_SECONDS
        self._frames_done += len(rows)
        return list(self._reporter.report(rows, start)) if self._frames and len(rows) else []

    def _vowels(self, segments: Iterable[Segment]) -> list[Record]:
        records: list[Record] = []
        for segment in segments:
            start = self._origin + segment.first * FRAME_SECONDS
            rows = segment.rows
            if self._intervals is not None:
                voiced = (rows[:, VOICED] > 0).any()
                records.append(self._vowel(rows, start, True) if voiced else _voiceless(rows, start))
            elif (kind := self._gate.judge(segment)) != "nothing":
                records.append(self._vowel(rows, start, kind == "speech"))
        return records

    def _vowel(self, rows: np.ndarray, start: float, is_speech: bool) -> VowelRecord:
        end = min(start + len(rows) * FRAME_SECONDS, self._received / self._rate)
        measurements = measure(rows, self._network.fingerprint)
        vector = as_vector(measurements)
        decision = self.speaker.decide(vector, self._voice)
        confidence = float(decision.chances[decision.label])
        named = is_speech and confidence >= _LEAST_CONFIDENCE and decision.distance <= _FARTHEST
        vowel = self.speaker.model.labels[decision.label] if named else None
        flaw = self._flaw(rows, start, end)
        learned = (
            self._adapt and named and decision.teachable and not flaw and end - start >= _SHORTEST_TO_LEARN
        )
        if learned and vowel:
            self.speaker.learn(Observation(vowel, measurements))
        middle = np.sort(rows[len(rows) // 3 : len(rows) - len(rows) // 3], axis=0)
        typical = middle[len(middle) // 2].tolist()
        f1, f2, f3 = map(hertz, measurements["formants"][3:6])
        return VowelRecord(
            start=round(start, 3),
            end=round(end, 3),
            vowel=vowel,
            confidence=round(confidence, 3) if named else 0.0,
            voice="child" if decision.child else "adult",
            f0=hertz(typical[PITCH]) if typical[VOICED] > 0 else None,
            f1=f1,
            f2=f2,
            f3=f3,
            size=round(math.exp(vector[SIZE]), 3),
            level=round(typical[LEVEL], 1),
            is_speech=is_speech,
            learned=learned,
            flaw=flaw,
            measurements=measurements,
        )

    def _flaw(self, rows: np.ndarray, start: float, end: float) -> Literal["overloaded", "gap"] | None:
        if start - 0.1 <= self._broken_at <= end + 0.05:
            return "gap"
        return "overloaded" if rows[:, CLIPPED].mean() > _OVERLOADED_SHARE else None


def _voiceless(rows: np.ndarray, start: float) -> VowelRecord:
    end = start + max(len(rows), 1) * FRAME_SECONDS
    level = round(float(rows[:, LEVEL].max(initial=SILENCE_DB)), 1)
    unknown = dict.fromkeys(["vowel", "f0", "f1", "f2", "f3", "size", "flaw"])
    return VowelRecord(
        round(start, 3),
        round(end, 3),
        confidence=0.0,
        voice="adult",
        level=level,
        is_speech=False,
        learned=False,
        measurements={},
        **unknown,
    )


def main_vowel(records: Iterable[Record]) -> VowelRecord | None:
    """A recording's answer: its longest named vowel, or else its longest unnamed one."""
    vowels = [record for record in records if isinstance(record, VowelRecord)]
    return max(vowels, key=lambda each: (each.vowel is not None, each.end - each.start), default=None)
