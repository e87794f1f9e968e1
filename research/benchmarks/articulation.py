"""How well the network hears the nose and the lips, as areas under the ROC curve."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from research.benchmarks.formants import measured
from research.benchmarks.sentences import READINGS, Reading
from research.models.names import NASAL_CONSONANTS, TILDE, plain
from vowelscope.features.network import LIPS_CLOSED, LIPS_ROUNDED
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.realtime.front_end import built_in_analysis, extractor_for

_SHORTEST = 0.0595


def area_under_roc(positive: Sequence[float], negative: Sequence[float]) -> float:
    """The probability that a positive case scores above a negative one."""
    return float(np.sign(np.subtract.outer(positive, negative)).mean() + 1) / 2


def nasality_alone(readings: Iterable[Reading]) -> dict[str, list[float]]:
    """The nasality of vowels that are cut from their context, by what they are or stand between."""
    found = defaultdict(list)
    for reading in readings:
        for before, phone, after in zip(reading.phones, reading.phones[1:], reading.phones[2:], strict=False):
            nasals = sum(
                plain(each.name) in NASAL_CONSONANTS or TILDE in each.name for each in (before, after)
            )
            kind = "nasal" if TILDE in phone.name else {0: "oral", 2: "between nasals"}.get(nasals)
            if phone.vowel and kind and phone.end - phone.start >= _SHORTEST:
                cut = reading.samples[round(phone.start * RATE) : round(phone.end * RATE)]
                record = measured(np.pad(cut, RATE // 5), 0.2, 0.2 + len(cut) / RATE)
                found[kind].append(record.nasality or 0)
    return found


def lips(readings: Iterable[Reading]) -> tuple[float, float]:
    """From the prompt frames: p, b and m against other consonants; rounded vowels against spread ones."""
    closed, rounded = defaultdict(list), defaultdict(list)
    for reading in readings:
        rows = extractor_for(built_in_analysis()).finish(reading.samples).prompt
        for phone in reading.phones:
            inside = rows[round(phone.start / FRAME_SECONDS) : round(phone.end / FRAME_SECONDS)]
            if len(inside) and not phone.vowel:
                closed[phone.name in ("p", "b", "m")].append(inside[:, LIPS_CLOSED].max())
            elif phone in reading.clear and phone.name not in ("ɔ", "ɝ", "aʊ", "ɔɪ"):
                rounded[phone.name in ("u", "ʊ", "oʊ")].append(inside[:, LIPS_ROUNDED].mean())
    return area_under_roc(closed[True], closed[False]), area_under_roc(rounded[True], rounded[False])


def main() -> None:
    for case, kind in [("read-english", "between nasals"), ("learners", "between nasals"), ("fr", "nasal")]:
        found = nasality_alone(READINGS[case].readings())
        area = area_under_roc(found[kind], found["oral"])
        print(f"{case}: {len(found[kind])} {kind} against {len(found['oral'])} oral: {area:.2f}")
    print("lips closed {:.2f}, rounded {:.2f}".format(*lips(READINGS["read-english"].readings())))


if __name__ == "__main__":
    main()
