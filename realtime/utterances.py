"""Groups the recogniser's records into what was said between two pauses."""

from collections import deque
from dataclasses import dataclass, field

from vowelscope.realtime.records import FrameRecord, Record, VowelRecord

PAUSE_SECONDS = 0.3
"""Longer than the silence inside a word, as before a /k/."""
NOTICED_SECONDS = 0.3
"""A shorter sound with no vowel in it, such as a knock, gets no answer."""
SOUND_ABOVE_FLOOR = 15.0
"""Decibels over the background, from which something unvoiced is a sound, such as a whisper."""
QUIETEST_FLOOR = -65.0
"""Decibels of full scale. In digital silence, any faint noise would otherwise be a sound."""
BACKGROUND_BELOW_VOWEL = 15.0
"""Decibels. What is voiced and this much fainter than the last vowel is background."""
FLOOR_RISE = 0.03
"""Decibels a frame. The background's estimate falls at once, and rises too slowly to follow speech."""
LEAD_IN_SECONDS = 0.8
"""Of frames kept from before an utterance, which show whether it swelled like a machine."""
KEPT_FRAMES = 3000
"""The last 30 s of an utterance. A hum could otherwise fill memory."""


@dataclass(frozen=True)
class Utterance:
    start: float
    end: float
    vowels: list[VowelRecord]
    frames: list[FrameRecord] = field(default_factory=list)
    """From a little before its start."""

    def around(self, vowel: VowelRecord) -> tuple[list[FrameRecord], list[FrameRecord], list[FrameRecord]]:
        """The frames before the vowel, in it, and after it."""
        first, last = (sum(frame.time < time for frame in self.frames) for time in (vowel.start, vowel.end))
        return self.frames[:first], self.frames[first:last], self.frames[last:]


def seconds_of(vowel: VowelRecord) -> float:
    return vowel.end - vowel.start


class Utterances:
    """One attempt is one utterance, so that sliding through all the vowels in a breath hits none by luck.

    A sound with no voice, such as a whisper, makes an utterance without vowels: "didn't hear that".
    """

    def __init__(self) -> None:
        self._vowels: list[VowelRecord] = []
        self._first_sound: float | None = None
        self._last_sound = self._last_named = 0.0
        self._floor, self._frames = 0.0, deque[FrameRecord](maxlen=KEPT_FRAMES)

    def add(self, record: Record) -> Utterance | None:
        """The utterance that this record ends, if any."""
        if isinstance(record, VowelRecord):
            self._first_sound = self._vowels[0].start if self._vowels else record.start
            # The first of two vowels in one breath is known only when the second is well under way.
            self._last_sound = max(self._last_named, record.end)
            self._vowels.append(record)
            return None
        self._frames.append(record)
        if self._is_sound(record):
            self._first_sound = record.time if self._first_sound is None else self._first_sound
            self._last_sound = record.time
            self._last_named = record.time if record.vowel else self._last_named
        elif self._first_sound is not None and record.time - self._last_sound >= PAUSE_SECONDS:
            self._floor = record.level
            return self.finish()
        return None

    def finish(self) -> Utterance | None:
        """Ends the open utterance, if any, as a pause would."""
        start, vowels = self._first_sound, self._vowels
        self._first_sound, self._vowels = None, []
        if start is not None and (vowels or self._last_sound - start >= NOTICED_SECONDS):
            since = start - LEAD_IN_SECONDS
            return Utterance(start, self._last_sound, vowels, [f for f in self._frames if f.time > since])
        return None

    def _is_sound(self, frame: FrameRecord) -> bool:
        self._floor = max(QUIETEST_FLOOR, min(frame.level, self._floor + FLOOR_RISE))
        if not self._vowels:
            return frame.voiced or frame.level > self._floor + SOUND_ABOVE_FLOOR
        # Hum or noise that goes on mustn't hold back the answer to a vowel.
        background = self._vowels[-1].level - BACKGROUND_BELOW_VOWEL
        return frame.vowel is not None or (frame.voiced and frame.level > background)
