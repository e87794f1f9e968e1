"""Checking the microphone: its level, and whether the computer cuts a held vowel as if it were noise."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from vowelscope.realtime.loop import hear
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import FrameRecord
from vowelscope.realtime.source import Block, Event, Samples, Source
from vowelscope.trainer.session import Message

SECONDS = 0.08
"""Between two readings of the level meter, which is as fast as an eye follows it."""
_LONG_FRAMES, _ONSET_FRAMES, _DROP_FRAMES = 150, 30, 50
"""Frames: of a long vowel; of its start, which noise suppression lets through; and until that sets in."""
_NO_ROOM = -85.0
"""Decibels. No room and no microphone is this quiet."""
_MUFFLED = 15.0
"""Decibels under its own start. A voice that is held doesn't fade so far so soon."""


class HeldVowel:
    """`cut` says whether the latest vowel was silenced or muffled before it was long."""

    def __init__(self) -> None:
        self.cut = False
        self._frames: deque[FrameRecord] = deque(maxlen=_LONG_FRAMES)
        self._pause = _DROP_FRAMES

    def add(self, frame: FrameRecord) -> None:
        self._pause = 0 if frame.chances else self._pause + 1
        if self._pause >= _DROP_FRAMES:
            self._frames.clear()
        elif len(self._frames) < _LONG_FRAMES:
            self._frames.append(frame)
            if len(self._frames) > _ONSET_FRAMES and self._is_suppressed():
                self.cut = True
            elif len(self._frames) == _LONG_FRAMES and not self._pause:
                self.cut = False

    def _is_suppressed(self) -> bool:
        frames = list(self._frames)
        faint = max(frame.level for frame in frames[:_ONSET_FRAMES]) - _MUFFLED
        muffled = all(frame.voiced and frame.level < faint for frame in frames[-_DROP_FRAMES:])
        return muffled or frames[-1].level < _NO_ROOM


def check_level(source: Source, send: Callable[[Message], object]) -> Iterator[Event | None]:
    """Passes the source's events on, as `Session.listen` does."""
    blocks: list[Samples] = []
    held = HeldVowel()
    for heard in hear(source, Recognizer(load_model(), source.rate, adapt=False, frames=True)):
        for record in heard.records:
            if isinstance(record, FrameRecord):
                held.add(record)
        blocks = [*blocks, heard.event.samples] if isinstance(heard.event, Block) else []
        if sum(map(len, blocks)) >= SECONDS * source.rate:
            sound, blocks = np.concatenate(blocks), []
            level, clipped = 20 * np.log10(max(float(sound.std()), 1e-6)), np.abs(sound).max() > 0.99
            send({"type": "frame", "level": float(level), "clipped": bool(clipped), "cut": held.cut})
        yield heard.event
