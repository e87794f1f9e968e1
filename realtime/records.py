"""What a `Recognizer` returns. Times are seconds from the start of the input, frequencies Hz."""

from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal

from vowelscope.learning.measurements import Voice
from vowelscope.learning.observation import Measurements


@dataclass(frozen=True, slots=True)
class FrameRecord:
    """Ten milliseconds of sound, with a provisional label for a display. docs/formats.md lists the fields.

    >>> frame = vowelscope.recognize("recordings/synthetic-es.flac", vowels="es", frames=True)[70]
    >>> frame.time, frame.voiced, frame.vowel
    (0.7, True, 'i')
    """

    type: ClassVar[str] = "frame"
    time: float
    """The centre of the analysis window."""
    heard: float
    """The time of the latest sample that this frame depends on."""
    level: float
    """Decibels relative to full scale."""
    voiced: bool
    f0: float | None
    f1: float | None
    f2: float | None
    f3: float | None
    size: float | None
    """How much higher this voice's formants lie than an average man's: about 1.17 for a woman."""
    bands: list[float] | None
    """Each band's centre of gravity (Hz) and share of the energy (dB), in pairs from low to high."""
    vowel: str | None
    confidence: float | None
    chances: dict[str, float] | None = None
    """Each of the set's vowels with its probability, while a vowel is heard."""
    estimated: str | None = None
    """The formants that the sound doesn't show, such as "f1 f3". Their values are the likeliest ones."""
    nasality: float | None = None
    """The probability that the sound comes through the nose too."""
    mouth: dict[str, float] | None = None
    """For an avatar: smoothed weights of a, i, u, e, o and closed lips, which add up to at most 1."""


@dataclass(frozen=True, slots=True)
class VowelRecord:
    """One vowel, named from its whole course. `vowel` is None for "not sure". docs/formats.md lists the
    fields.

    >>> first = vowelscope.recognize("recordings/synthetic-es.flac", vowels="es")[0]
    >>> first.vowel, round(first.end - first.start, 1), first.f1 < 400 < 2000 < first.f2
    ('i', 0.7, True)
    """

    type: ClassVar[str] = "vowel"
    start: float
    end: float
    vowel: str | None
    confidence: float
    voice: Voice
    f0: float | None
    f1: float | None
    f2: float | None
    f3: float | None
    size: float | None
    level: float
    is_speech: bool
    """Whether it is clearly a spoken vowel. With no name, it is then unlike any of the set's."""
    learned: bool
    flaw: Literal["overloaded", "gap"] | None
    """What is wrong with the sound, so that nothing is learned from it."""
    measurements: Measurements = field(repr=False, compare=False)
    """What the learners saw, for profiles and scoring; empty if the stretch holds no voice."""
    speech_evidence: float = field(default=0.0, repr=False, compare=False)
    """Log odds that it is a spoken vowel, beyond those that a name needs after silence."""
    estimated: str | None = None
    """The formants that the sound doesn't show at 20, 50 or 80% of the vowel, such as "f1 f3"."""
    nasality: float | None = None
    """The probability that it comes through the nose too."""


Record = FrameRecord | VowelRecord
_PUBLISHED = {
    kind.type: ["type", *(each.name for each in fields(kind) if each.repr)]
    for kind in (FrameRecord, VowelRecord)
}


def as_dict(record: Record) -> dict[str, Any]:
    """Returns the published fields, ready for JSON.

    record: a vowel's or a frame's.

    >>> list(as_dict(vowelscope.recognize("recordings/synthetic-es.flac")[0]))[:4]
    ['type', 'start', 'end', 'vowel']
    """
    return {name: getattr(record, name) for name in _PUBLISHED[record.type]}
