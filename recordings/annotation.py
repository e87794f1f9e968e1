"""The intervals of a user's TextGrid that are to be measured, each with its word and neighbours."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from vowelscope.learning.errors import Notify
from vowelscope.realtime.hearing import Hearing
from vowelscope.recordings.phones import Phone, is_pause, unknown_among, vowels_among
from vowelscope.recordings.textgrid import TextGrid, Tier

NEIGHBOUR_SECONDS = 0.003
"""How far outside a vowel its neighbours are looked for: more than any rounding, less than any phone."""


@dataclass(frozen=True)
class Labelled:
    """`label` is the user's own text, and `ipa` the same without stress, if it is known to be a vowel."""

    start: float
    end: float
    label: str
    ipa: str | None
    stress: int | None
    word: str | None
    previous_phone: str | None
    next_phone: str | None


def hearing_for(labelled: Iterable[Labelled], hearing: Hearing) -> Hearing:
    """It adapts only if all the intervals are vowels, or a word would be learned as if it were one."""
    return hearing if all(each.ipa for each in labelled) else replace(hearing, adapt=False)


def labelled_intervals(grid: TextGrid, tier: Tier, notify: Notify) -> list[Labelled]:
    """A transcription's vowels. Of any other tier, such as one of words or codes, all but the pauses."""
    grid.tell_unusable(tier, notify)
    own = [each for each in grid.tiers if each.speaker == tier.speaker]
    own.sort(key=lambda each: (-each.shared_boundaries(tier), each.namesakes_before != tier.namesakes_before))
    words = next((each for each in own if each.holds_words), None)
    phones = next((each for each in (tier, *own) if each.holds_phones), None)
    vowels: dict[str, Phone] = {}
    if tier is phones or tier.holds_vowels:
        vowels = vowels_among(tier.labels, only_vowels=tier.holds_vowels)
    if tier is phones and (unknown := unknown_among(tier.labels)):
        listed = " ".join(unknown[:40]) + " …" * (len(unknown) > 40)
        notify(
            f"{grid.path}: left out, as not known to be vowels: {listed}. "
            "To have every label measured, put the vowels in a tier named 'vowels'."
        )
    return [
        Labelled(
            start,
            end,
            label,
            ipa=vowel.ipa if vowel else None,
            stress=vowel.stress if vowel else None,
            word=words.label_at((start + end) / 2) if words else None,
            previous_phone=phones.label_at(start - NEIGHBOUR_SECONDS) if phones else None,
            next_phone=phones.label_at(end + NEIGHBOUR_SECONDS) if phones else None,
        )
        for start, end, label in tier.intervals
        if (vowel := vowels.get(label)) or not (tier is phones or is_pause(label))
    ]
