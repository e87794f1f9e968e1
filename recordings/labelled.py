"""Running a manifest's clips through the recogniser, and through training."""

from collections import Counter
from functools import partial

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.learning.fitting import Token
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.vowel_set import MAX_VOWELS
from vowelscope.realtime.progress import tracked
from vowelscope.realtime.recognizer import Recognizer, main_vowel
from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.training import Take, fit_model, measure_take
from vowelscope.realtime.workers import spread
from vowelscope.recordings.clips import Clip, read_clips
from vowelscope.recordings.manifest import Entry

_SECONDS_A_COPY = 0.003
"""What one core takes to alter and measure a take, which tells how many workers pay."""
_FEWEST_COPIES, _MOST_COPIES, _ENOUGH_TOKENS = 2, 8, 155
"""Altered copies of each take, and the tokens a vowel that they should add up to.

With 40 takes of a vowel, two copies do as well as eight.
"""


def train_set(
    entries: list[Entry], name: str, copies: int | None = None, notify: Notify = unsaid
) -> tuple[Model, list[Entry]]:
    """Returns a model of the entries' vowels, and the entries in which a vowel was heard.

    entries: from `read_manifest`.
    name: of the vowel set.
    copies: altered ones of each take to train on. By default 8, and fewer where there are many takes.
    notify: gets a line for each thing that the user should know.

    >>> listed = read_manifest(Path("recordings/manifest.csv"))
    >>> entries = [each for each in listed if each.path.stem == "synthetic-es"]
    >>> model, heard = train_set(entries, "mine", copies=2)
    >>> model.labels, len(heard)
    (('i', 'e', 'a', 'o', 'u'), 5)
    """
    measured = measure_entries(entries, copies, notify)
    model = fit_model([token for _, tokens in measured for token in tokens], name)
    return model, [entry for entry, _ in measured]


def hear_clip(listener: Model | Speaker, clip: Clip) -> VowelRecord | None:
    """The clip's vowel, from which nothing is learned."""
    intervals = [clip.interval] if clip.interval else None
    recognizer = Recognizer(listener, clip.rate, adapt=False, intervals=intervals)
    return main_vowel(recognizer.process(clip.samples) + recognizer.finish())


def check_trainable(entries: list[Entry]) -> None:
    """Refuses labels that can make no usable set, before the long work."""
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


def measure_entries(
    entries: list[Entry], copies: int | None, notify: Notify
) -> list[tuple[Entry, list[Token]]]:
    """The tokens of each entry in which a vowel is heard: its own first, then those of its altered copies."""
    check_trainable(entries)
    measured = []
    unheard: dict[str, Entry] = {}
    counts = {
        vowel: _copies_for(takes) if copies is None else copies
        for vowel, takes in Counter(entry.vowel for entry in entries).items()
    }
    seconds = _SECONDS_A_COPY * sum(1 + counts[entry.vowel] for entry in entries)
    results = spread(partial(_measure, counts), enumerate(read_clips(entries, notify)), seconds)
    for entry, tokens in tracked(results, len(entries), "Measuring"):
        if tokens:
            measured.append((entry, tokens))
        else:
            notify(f"{entry.place}: no vowel was heard, so nothing is learned from it.")
            unheard.setdefault(entry.vowel, entry)
    heard = {entry.vowel for entry, _ in measured}
    for vowel, entry in unheard.items():
        if vowel not in heard and not entry.transcribed:
            raise VowelscopeError(f"{entry.place}: no take of {vowel} holds a vowel. Record it again.")
    return measured


def _copies_for(takes: int) -> int:
    return min(max(_ENOUGH_TOKENS // takes - 1, _FEWEST_COPIES), _MOST_COPIES)


def _measure(copies: dict[str, int], numbered: tuple[int, Clip]) -> tuple[Entry, list[Token]]:
    seed, clip = numbered
    take = Take(clip.samples, clip.rate, clip.entry.vowel, *(clip.interval or (None, None)))
    return clip.entry, measure_take(take, copies=copies[take.vowel], seed=seed)
