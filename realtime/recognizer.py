"""Blocks of samples in, records out."""

import math
from collections.abc import Iterable
from typing import Any, Literal, get_args

import numpy as np

from vowelscope.features.frames import CLIPPED, LEVEL
from vowelscope.features.network import NASAL, PITCH, REDUCED, VOICED
from vowelscope.features.spectrum import FRAME_SECONDS, SILENCE_DB
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.length import Tempo
from vowelscope.learning.measurements import SIZE, Measured
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation
from vowelscope.learning.probability import sigmoid
from vowelscope.learning.speaker import Decision, Speaker, VoiceChoice
from vowelscope.learning.supervisor import Circumstances, Supervisor
from vowelscope.realtime.ahead import StretchWorkers
from vowelscope.realtime.finder import Found, Intervals, VowelFinder
from vowelscope.realtime.measure import hertz
from vowelscope.realtime.provisional import FrameReporter
from vowelscope.realtime.records import Record, VowelRecord

_LIKELY_REDUCED = 0.35
"""The probability from which a vowel is called reduced.

It is under a half, since all the full vowels share the rest.
"""
_OVERLOADED_SHARE = 0.1
"""Of a vowel's samples that are clipped. A pure tone has nearly as many at its crests."""
_AFTER_A_GAP, _BEFORE_A_GAP = 0.1, 0.05
"""A vowel within so many seconds of lost sound may have lost a part."""


class Recognizer:
    """Names the vowels in one stream of mono samples, and adapts to the speaker.

    It is causal, knows no clock and no thread, and gives the same records however the samples are cut
    into blocks.

    model: a `Model` starts a fresh speaker, and a `Speaker` is adapted in place.
    rate: the samples' rate in Hz.
    voice: "adult" or "child", if "auto" isn't to decide.
    adapt: whether to learn from the vowels that the guard zone accepts. It can be changed later.
    frames: also return a `FrameRecord` for every 10 ms.
    intervals: starts and ends in seconds, in order. Each gives one record, and no vowel is looked for.
    workers: other processes that measure the sound, for `replay`. Records then come up to a minute later.

    >>> from vowelscope.features.synthesis import synthesize_vowel
    >>> recognizer = vowelscope.Recognizer(vowelscope.load_model("es"), 16_000)
    >>> records = recognizer.process(synthesize_vowel([750, 1300, 2500])) + recognizer.finish()
    >>> records[0].vowel
    'a'
    """

    def __init__(
        self,
        model: Model | Speaker,
        rate: float,
        *,
        voice: VoiceChoice = "auto",
        adapt: bool = True,
        frames: bool = False,
        intervals: Intervals | None = None,
        workers: StretchWorkers | None = None,
    ) -> None:
        if voice not in get_args(VoiceChoice):
            raise VowelscopeError(f"There is no voice {voice!r}. Choose auto, adult or child.")
        self.speaker = model if isinstance(model, Speaker) else Speaker(model)
        self._supervisor = Supervisor(self.speaker, voice)
        self.adapt = adapt
        self._tempo = Tempo()
        self._rate, self._voice, self._frames = round(rate), voice, frames
        self._intervals, self._workers = intervals, workers
        self._received = 0
        self._start_stretch()

    def process(self, samples: np.ndarray) -> list[Record]:
        """The records that these samples complete. Full scale is ±1, and NaN counts as silence."""
        samples = np.asarray(samples, np.float32)
        if samples.ndim != 1:
            raise VowelscopeError("The recogniser takes one channel: give it a one-dimensional array.")
        self._received += len(samples)
        return self._report(self._finder.push(samples))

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
        return self._report(self._finder.finish())

    def _start_stretch(self) -> None:
        self._origin = self._received / self._rate
        self._broken_at = -math.inf
        self._finder = VowelFinder(self.speaker.model.analysis, self._rate, self._intervals, self._workers)
        self._reporter = FrameReporter(self.speaker, self._voice, self._finder, self._origin)

    def _report(self, heard: Iterable[np.ndarray | Found]) -> list[Record]:
        """In order, so that the frames after a vowel are labelled with what it taught, whatever the block
        size.
        """
        records: list[Record] = []
        for each in heard:
            if isinstance(each, Found):
                start = self._origin + each.start
                records.append(
                    self._vowel(each, each.measured, start) if each.measured else _voiceless(each.rows, start)
                )
            elif self._frames and len(each):
                records += self._reporter.report(each)
        return records

    def _vowel(self, found: Found, measured: Measured, start: float) -> VowelRecord:
        rows, end = found.rows, min(start + found.seconds, self._received / self._rate)
        middle = np.sort(rows[len(rows) // 3 : len(rows) - len(rows) // 3], axis=0)
        typical = middle[len(middle) // 2].tolist()
        flaw = self._flaw(rows, start, end)
        reduced, nasality = sigmoid(rows[:, [REDUCED, NASAL]]).mean(axis=0).tolist()
        decision = self.speaker.decide(measured.vector, self._voice, self._tempo.long_from)
        vowel, confidence = self._name(decision, reduced) if found.is_speech else (None, 0.0)
        learned = False
        if vowel and self.adapt:
            self._tempo.note(found.seconds)
            circumstances = Circumstances(
                end - start, typical[LEVEL], reduced, found.evidence, flaw is not None
            )
            learned = self._supervisor.offer(Observation(vowel, measured), decision, circumstances)
        f1, f2, f3 = map(hertz, measured.formants)
        return VowelRecord(
            start=round(start, 3),
            end=round(end, 3),
            vowel=vowel,
            confidence=round(confidence, 3),
            voice=decision.voice,
            f0=hertz(typical[PITCH]) if typical[VOICED] > 0 else None,
            f1=f1,
            f2=f2,
            f3=f3,
            size=round(math.exp(measured.vector[SIZE]), 3),
            level=round(typical[LEVEL], 1),
            is_speech=found.is_speech,
            learned=learned,
            flaw=flaw,
            measurements=measured,
            speech_evidence=found.evidence,
            estimated=found.estimated,
            nasality=round(nasality, 2) if self._finder.shape.knows_nose_and_lips else None,
        )

    def _name(self, decision: Decision, reduced: float) -> tuple[str | None, float]:
        model = self.speaker.model
        if model.vowel_set.reduced and reduced > _LIKELY_REDUCED:
            return model.vowel_set.reduced, reduced
        if (
            decision.confidence < model.settings.least_confidence
            or decision.distance > model.settings.farthest
        ):
            return None, 0.0
        return model.labels[decision.label], decision.confidence

    def _flaw(self, rows: np.ndarray, start: float, end: float) -> Literal["overloaded", "gap"] | None:
        if start - _AFTER_A_GAP <= self._broken_at <= end + _BEFORE_A_GAP:
            return "gap"
        return "overloaded" if rows[:, CLIPPED].mean() > _OVERLOADED_SHARE else None


def _voiceless(rows: np.ndarray, start: float) -> VowelRecord:
    end = start + max(len(rows), 1) * FRAME_SECONDS
    level = round(float(rows[:, LEVEL].max(initial=SILENCE_DB)), 1)
    unknown: dict[str, Any] = dict.fromkeys(["vowel", "f0", "f1", "f2", "f3", "size", "flaw"])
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
    """Returns a recording's answer: its longest named vowel, or else its longest unnamed one, or None.

    records: a recogniser's. Frames among them are ignored.

    >>> sound = synthesize_vowel([750, 1300, 2500])
    >>> main_vowel(vowelscope.recognize(sound, rate=16_000, vowels="es", frames=True)).vowel
    'a'
    """
    vowels = [record for record in records if isinstance(record, VowelRecord)]
    return max(vowels, key=lambda each: (each.vowel is not None, each.end - each.start), default=None)
