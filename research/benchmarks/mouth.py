"""How often the mouth's leading shape is the vowel's, and how often the lips close for p, b and m."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from research.benchmarks.sentences import READINGS, Reading
from research.models.mouth import SHAPE_OF
from research.models.names import in_language
from research.models.utterance import frames_of
from vowelscope import recognize
from vowelscope.features.spectrum import RATE


def shares(readings: Iterable[Reading]) -> dict[str, tuple[float, int]]:
    """Each share with its count. Lips are closed if that weight passes a half during the consonant."""
    found = defaultdict(list)
    for reading in readings:
        records = recognize(reading.samples, rate=RATE, frames=True)
        mouths, clear = [each.mouth for each in records if each.type == "frame"], reading.clear
        for phone in reading.phones:
            inside = mouths[frames_of(phone)]
            if phone in clear and (shape := SHAPE_OF.get(in_language(phone.name, reading.language))):
                found["frames of clear vowels right"] += [max(each, key=each.get) == shape for each in inside]
            elif inside and not phone.vowel:
                kind = "p, b and m closed" if phone.name in ("p", "b", "m") else "other consonants closed"
                found[kind].append(any(each["closed"] > 0.5 for each in inside))
    return {kind: (float(np.mean(each)), len(each)) for kind, each in sorted(found.items())}


def main() -> None:
    for name in ("read-english", "learners", "es", "de", "pl"):
        found = shares(READINGS[name].readings())
        print(name, *(f"{kind}: {share:.1%} of {count}" for kind, (share, count) in found.items()), sep="; ")


if __name__ == "__main__":
    main()
