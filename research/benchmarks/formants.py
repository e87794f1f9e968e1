"""How near F1–F3 are to hand-corrected ones, and how much of a change in the sound they follow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.signal import lfilter

from research.benchmarks.cases import CASES, Trial
from research.benchmarks.peer_recognizers import fasttrack_formants, praat_formants
from research.benchmarks.product import records
from research.benchmarks.sentences import READINGS
from research.corpora import numbers, tested_rows
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.learning.measurements import POINTS, course
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import VowelRecord

_SHIFT, _BANDWIDTH = 1.12, 100
Vowel = tuple[np.ndarray, float, float]
"""A recording, and where a vowel starts and ends in it."""


def measured(samples: np.ndarray, start: float, end: float) -> VowelRecord:
    recognizer = Recognizer(load_model("en"), RATE, adapt=False, intervals=[(start, end)])
    return (recognizer.process(samples) + recognizer.finish())[0]


def hillenbrand(case: str = "clean") -> Iterator[tuple[Trial, Vowel, np.ndarray]]:
    """Each tested word, with the authors' F1–F3 at its three points."""
    for row, trial in zip(tested_rows("hillenbrand"), CASES[case].trials(), strict=True):
        theirs = [numbers(row, f"f1_{point}", f"f2_{point}", f"f3_{point}") for point in (20, 50, 80)]
        yield trial, (trial.samples, *numbers(row, "start", "end")), np.array(theirs)


def clear_vowels(case: str = "prose") -> Iterator[Vowel]:
    for reading in READINGS[case].readings():
        for phone in reading.clear:
            skipped = max(0, round(phone.start - 0.7, 2))
            piece = reading.samples[round(skipped * RATE) : round((phone.end + 0.2) * RATE)]
            yield piece, phone.start - skipped, phone.end - skipped


def _resonance(hertz: float) -> np.ndarray:
    radius = np.exp(-np.pi * _BANDWIDTH / RATE)
    denominator = np.array([1, -2 * radius * np.cos(2 * np.pi * hertz / RATE), radius**2])
    return denominator / denominator.sum()


def shares_followed(vowels: Iterable[Vowel]) -> np.ndarray:
    """For F1 and F2: the median change in the record, as a share of the one that a filter made."""
    shares = []
    for number, (samples, start, end) in enumerate(vowels):
        before, factor = measured(samples, start, end), _SHIFT ** (-1) ** number
        if before.f1:
            shares.append([])
            for name in ("f1", "f2"):
                hertz = getattr(before, name)
                moved = lfilter(_resonance(hertz), _resonance(hertz * factor), samples)
                after = getattr(measured(0.5 * moved / np.abs(moved).max(), start, end), name) or hertz
                shares[-1].append(np.log(after / hertz) / np.log(factor))
    return np.median(shares, axis=0)


def errors(case: str, fasttrack: bool = False) -> dict[str, np.ndarray]:
    """Each method's relative errors (words, points, formants). One that gives no value is wholly wrong."""
    found = defaultdict(list)
    for trial, (samples, start, end), theirs in hillenbrand(case):
        vector = measured(samples, start, end).measurements.vector
        times = np.interp(POINTS, (0, 1), (start, end))
        frames = (times / FRAME_SECONDS).round().astype(int)
        heard = [
            each for each in records(load_model("en"), trial.samples, frames=True) if each.type == "frame"
        ]
        for name, ours in {
            "vowels": np.exp(course(vector, "peaks")),
            "frames": np.array([(each.f1, each.f2, each.f3) for each in heard], float)[frames],
            "the network alone": np.exp(course(vector, "formants")),
            "Praat": praat_formants(samples)[frames],
            **({"FastTrack": fasttrack_formants(samples, start, end, times)} if fasttrack else {}),
        }.items():
            found[name].append(np.abs(np.nan_to_num(ours) / theirs - 1))
    return {name: np.array(each) for name, each in found.items()}


def main() -> None:
    for case in ("clean", "phone", "room", "noise"):
        for name, wrong in errors(case, fasttrack=True).items():
            medians = "; ".join(f"{each:.2%}" for each in np.nanmedian(wrong, axis=(0, 1)))
            gross = (wrong > 0.2).any(axis=2).mean()
            print(f"{CASES[case].title}, {name}: median {medians}, over 20% at {gross:.1%}")
        marked = np.mean([bool(measured(*vowel).estimated) for _, vowel, _ in hillenbrand(case)])
        print(f"{CASES[case].title}: marked as estimated {marked:.1%}")
    words = (vowel for _, vowel, _ in hillenbrand())
    for title, vowels in [("words", words), ("sentences", clear_vowels())]:
        print(f"share of a shift in F1 and F2 followed, {title}:", shares_followed(vowels).round(2))
    marked = np.mean([bool(measured(*vowel).estimated) for vowel in clear_vowels()])
    print(f"sentences: marked as estimated {marked:.1%}")


if __name__ == "__main__":
    main()
