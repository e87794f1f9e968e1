"""Cutting what the microphone hears into takes, and judging whether a take may teach."""

import math
from collections.abc import Iterator

from vowelscope.learning.errors import Notify, unsaid
from vowelscope.learning.vowel_set import Vowel
from vowelscope.realtime.loop import hear
from vowelscope.realtime.recognizer import Recognizer, main_vowel
from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.source import Notice, Source
from vowelscope.realtime.utterances import Utterances

SHORTEST_SECONDS = 0.08
"""A briefer take is a click or a consonant's release."""
FARTHEST = 0.7
"""How far F1 and F2 may lie from the prompted vowel's, in natural-log units, whatever the voice's size.

Neighbours in a five-vowel language are 0.35 to 0.55 apart, and its corners 0.8 or more. So a speaker whose
vowel sounds like the next one can still teach it, while /i/ said for /a/ is refused.
"""
PATIENCE_SECONDS = 10.0
"""Of silence after a prompt, before it is given again."""


def fault_of(take: VowelRecord | None, prompted: Vowel, *, lenient: bool = False) -> str | None:
    """Why the take must not teach, if so. What the model named it is no reason: the model may be wrong."""
    if take is None or not take.measurements or not (take.f1 and take.f2):
        return "no vowel was heard"
    if take.flaw == "overloaded":
        return "too loud for the microphone"
    if take.flaw == "gap":
        return "part of the sound was lost"
    if take.end - take.start < SHORTEST_SECONDS:
        return "too short"
    if not lenient and distance(take.f1, take.f2, take.size or 1, prompted) > FARTHEST:
        return f"too far from {prompted.ipa}"
    return None


def distance(f1: float, f2: float, size: float, vowel: Vowel) -> float:
    """From the vowel's reference, or from the nearer end of a diphthong."""
    return min(
        math.hypot(math.log(f1 / size / reference[0]), math.log(f2 / size / reference[1]))
        for reference in filter(None, (vowel.formants, vowel.glide))
    )


def hear_takes(
    source: Source, recognizer: Recognizer, notify: Notify = unsaid
) -> Iterator[VowelRecord | None]:
    """One vowel for each utterance, and None whenever patience runs out.

    A vowel that is heard in two parts doesn't answer two prompts. The recogniser must report frames.
    """
    utterances, waiting_since = Utterances(), 0.0
    for heard in hear(source, recognizer):
        if isinstance(heard.event, Notice):
            notify(heard.event.message)
        for record in heard.records:
            if (utterance := utterances.add(record)) and utterance.vowels:
                yield main_vowel(utterance.vowels)
            if isinstance(record, VowelRecord):
                waiting_since = record.end
            # Formants, not voicing, which a hum has too.
            elif record.f1 is None and record.time - waiting_since >= PATIENCE_SECONDS:
                waiting_since = record.time
                yield None
