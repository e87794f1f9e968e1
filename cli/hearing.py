"""How a command hears: with which model, as which speaker, and where it saves what it learns."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from vowelscope.cli.messages import tell
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker, VoiceChoice
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import Record


def _forget(records: Sequence[Record]) -> None:
    """Without a profile nothing is saved."""


@dataclass(frozen=True)
class Hearing:
    model: Model
    voice: VoiceChoice
    adapt: bool
    speaker: Speaker | None = None
    """A profile's speaker, who carries over from one input to the next."""
    save: Callable[[Sequence[Record]], None] = _forget

    def recognizer(
        self, rate: int, *, frames: bool, intervals: list[tuple[float, float]] | None = None
    ) -> Recognizer:
        return Recognizer(
            self.speaker or self.model,
            rate,
            voice=self.voice,
            adapt=self.adapt,
            frames=frames,
            intervals=intervals,
        )


@contextmanager
def open_hearing(
    command: str,
    vowels: str | None,
    profile: str | None,
    front_end: FrontEnd,
    voice: VoiceChoice,
    adapt: bool,
) -> Iterator[Hearing]:
    if profile is None:
        yield Hearing(load_model("en" if vowels is None else vowels, front_end), voice, adapt)
        return
    from vowelscope.profiles.run import use_profile

    with use_profile(profile, vowels, command=command, adapt=adapt, front_end=front_end, notify=tell) as run:
        yield Hearing(run.model, voice, adapt, run.speaker, run.save)
