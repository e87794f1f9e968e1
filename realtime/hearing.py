"""A run's settings for recognition: the model, the speaker, and where what is learned is saved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker, VoiceChoice
from vowelscope.realtime.ahead import StretchWorkers
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import Record


def _forget(records: Sequence[Record]) -> None:
    """Without a profile nothing is saved."""


@dataclass(frozen=True)
class Hearing:
    model: Model
    voice: VoiceChoice = "auto"
    adapt: bool = True
    speaker: Speaker | None = None
    """A profile's speaker, who carries over from one input to the next."""
    save: Callable[[Sequence[Record]], None] = _forget

    def recognizer(
        self,
        rate: int,
        *,
        frames: bool = False,
        intervals: list[tuple[float, float]] | None = None,
        workers: StretchWorkers | None = None,
    ) -> Recognizer:
        return Recognizer(
            self.speaker or self.model,
            rate,
            voice=self.voice,
            adapt=self.adapt,
            frames=frames,
            intervals=intervals,
            workers=workers,
        )
