"""Running a manifest's clips through the recogniser, and through training."""

from collections.abc import Iterable

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.fitting import Token
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.vowel_set import MAX_VOWELS
from vowelscope.realtime.recognizer import Recognizer, main_vowel
from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.training import Take, measure_take
from vowelscope.recordings.clips import Clip
from vowelscope.recordings.evaluation import Answer
from vowelscope.recordings.manifest import Entry, Notify


def hear_clip(listener: Model | Speaker, clip: Clip) -> VowelRecord | None:
    """The clip's vowel, from which nothing is learned."""
    intervals = [clip.interval] if clip.interval else None
    recognizer = Recognizer(listener, clip.rate, adapt=False, intervals=intervals)
    return main_vowel(recognizer.process(clip.samples) + recognizer.finish())


def answer_clip(model: Model, clip: Clip) -> Answer:
    record = hear_clip(model, clip)
    return Answer(clip.entry, record.vowel if record else None)


def check_trainable(entries: list[Entry]) -> None:
    """Refuses labels from which no sound set can come, before the long work."""
    first: dict[str, Entry] = {}
    for entry in entries:
        earlier = first.setdefault(entry.vowel.casefold(), entry)
        if earlier.vowel != entry.vowel:
            raise VowelscopeError(
                f"{entry.place}: {entry.vowel!r} differs only in letter case from {earlier.vowel!r} "
                f"({earlier.place}). Type both alike, or in IPA if they are different vowels."
            )
    if not 2 <= len(first) <= MAX_VOWELS:
        raise VowelscopeError(
            f"A set needs 2 to {MAX_VOWELS} different vowels, and the recordings have {len(first)}."
        )


def measure_clips(clips: Iterable[Clip], copies: int, notify: Notify) -> list[tuple[Entry, list[Token]]]:
    """The tokens of each clip in which a vowel is heard: its own first, then those of its altered copies."""
    measured = []
    unheard: dict[str, Entry] = {}
    for seed, clip in enumerate(clips):
        entry = clip.entry
        take = Take(clip.samples, clip.rate, entry.vowel, *(clip.interval or (None, None)))
        if tokens := measure_take(take, copies=copies, seed=seed):
            measured.append((entry, tokens))
        else:
            notify(f"{entry.place}: no vowel was heard, so nothing is learned from it.")
            unheard.setdefault(entry.vowel, entry)
    heard = {entry.vowel for entry, _ in measured}
    for vowel, entry in unheard.items():
        if vowel not in heard and not entry.transcribed:
            raise VowelscopeError(f"{entry.place}: no take of {vowel} holds a vowel. Record it again.")
    return measured
