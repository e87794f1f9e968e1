"""Whether the name follows the vowel or the word, when a speaker's vowels are spliced into other words."""

from collections import Counter
from itertools import groupby

import numpy as np

from research.benchmarks.product import named, records
from research.benchmarks.sentences import READINGS, Reading, alike, paired
from research.corpora import Phone
from vowelscope.features.spectrum import RATE
from vowelscope.realtime.models import load_model


def _cut(reading: Reading, start: float, end: float) -> np.ndarray:
    return reading.samples[round(start * RATE) : round(end * RATE)]


def _with_vowel_swapped(host: Reading, own: Phone, donor: Reading, other: Phone) -> tuple[np.ndarray, Phone]:
    """A sentence with another vowel in place of one of its own, at the same level, and where that lies."""
    vowel = _cut(donor, other.start, other.end)
    vowel = vowel * _cut(host, own.start, own.end).std() / vowel.std()
    samples = np.concatenate([_cut(host, 0, own.start), vowel, _cut(host, own.end, own.end + 0.5)])
    return samples, other._replace(start=own.start, end=own.start + len(vowel) / RATE)


def swapped_vowels(readings: list[Reading], common: int = 3) -> Counter[str]:
    """What the name follows, in each word that is said `common` times or more."""
    rng, counts = np.random.default_rng(0), Counter[str]()
    said = Counter(phone.word for reading in readings for phone in reading.clear)
    for _, theirs in groupby(sorted(readings, key=lambda each: each.speaker), key=lambda each: each.speaker):
        clear = [(reading, phone) for reading in theirs for phone in reading.clear]
        for host, own in (each for each in clear if said[each[1].word] >= common):
            if others := [each for each in clear if not alike(each[1].name, own.name, "en")]:
                samples, put = _with_vowel_swapped(host, own, *others[rng.integers(len(others))])
                heard = paired([put], named(records(load_model("en"), samples, adapt=False)))
                name = heard[put].vowel if heard else None
                follows = [
                    part for part, phone in [("vowel", put), ("word", own)] if alike(name, phone.name, "en")
                ]
                counts[follows[0] if follows else "neither"] += 1
    return counts


if __name__ == "__main__":
    for name in ("read-english", "learners"):
        counts = swapped_vowels(list(READINGS[name].readings()))
        shares = (f"{part} {count / counts.total():.1%}" for part, count in counts.most_common())
        print(f"{name}, {counts.total()} swapped vowels; the name follows:", *shares)
