"""Accuracy on strangers, calibration, false alarms, formant errors and time to a label."""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from research.benchmarks.cases import CASES, Trial
from research.benchmarks.product import fold_model, named, records, vowels
from research.corpora import CORPORA, load, manifest, noise_clips, numbers, young_children
from vowelscope.features.alteration import change_voice
from vowelscope.features.spectrum import RATE
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.model import Model
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import main_vowel
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord
from vowelscope.realtime.training import Take, fit_model, measure_take
from vowelscope.recordings.textgrid import read_intervals

ARPABET = {"IY": "i", "IH": "ɪ", "EY": "eɪ", "EH": "ɛ", "AE": "æ", "AA": "ɑ", "AO": "ɔ", "OW": "oʊ"}
ARPABET |= {"UH": "ʊ", "UW": "u", "AH": "ʌ", "ER": "ɝ"}


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    heard: list[Record]

    @property
    def answer(self) -> VowelRecord | None:
        return main_vowel(self.heard)

    @property
    def right(self) -> bool:
        return self.answer is not None and self.answer.vowel == self.trial.vowel


def _trained_on_other_folds(trials: list[Trial]) -> dict[int, Model]:
    tokens = [
        (each.fold, measure_take(Take(each.samples, RATE, each.vowel), seed=n))
        for n, each in enumerate(trials)
    ]
    return {
        fold: fit_model([token for other, some in tokens if other != fold for token in some], "own")
        for fold in {trial.fold for trial in trials}
    }


@cache
def outcomes(name: str, front_end: FrontEnd = "full") -> list[Outcome]:
    case = CASES[name]
    trials = list(case.trials())
    folds = {trial.fold for trial in trials}
    if case.vowel_set is None:
        models = _trained_on_other_folds(trials)
    else:
        models = {
            fold: fold_model(fold) if case.vowel_set == "en" else load_model(case.vowel_set) for fold in folds
        }
    models = {fold: model.with_front_end(front_end) for fold, model in models.items()}
    frames = (name, front_end) == ("clean", "full")
    return [
        Outcome(each, records(models[each.fold], each.samples, name != "polish", frames)) for each in trials
    ]


def _share(some: list[Outcome]) -> str:
    return f"{np.mean([each.right for each in some]):.1%}"


def cases() -> None:
    for name, case in CASES.items():
        results = outcomes(name)
        children = [each for each in results if each.trial.child]
        errors = Counter(
            f"{each.trial.vowel}→{each.answer and each.answer.vowel}" for each in results if not each.right
        )
        print(
            f"{case.title}: {_share(results)} of {len(results)}",
            f"(children {_share(children)})" if children else "",
            f"second vowel in {np.mean([len(named(each.heard)) > 1 for each in results]):.1%};",
            ", ".join(f"{error} {count}" for error, count in errors.most_common(5)),
            flush=True,
        )


def drawn_out() -> None:
    slow = [
        replace(each, samples=change_voice(each.samples, 1, length=2.9)) for each in CASES["clean"].trials()
    ]
    results = [Outcome(each, records(fold_model(each.fold), each.samples)) for each in slow]
    split = np.mean([len(named(each.heard)) > 1 for each in results])
    print(f"hillenbrand drawn out ×2.9: {_share(results)}, second vowel in {split:.1%}")


def front_ends() -> None:
    for front_end in ("formants", "bands"):
        results = outcomes("clean", front_end)
        children = [each for each in results if each.trial.child]
        print(f"front end {front_end}: {_share(results)} (children {_share(children)})")


def calibration() -> None:
    for title, names in [
        ("hillenbrand, all conditions", list(CASES)[:5]),
        ("other corpora", list(CASES)[5:]),
    ]:
        answers = [(each.answer, each.right) for name in names for each in outcomes(name)]
        confidence, right = np.array([(a.confidence, right) for a, right in answers if a and a.vowel]).T
        for low, high in [(0, 0.6), (0.6, 0.85), (0.85, 0.95), (0.95, 1.01)]:
            rows = (confidence >= low) & (confidence < high)
            said, found = confidence[rows].mean(), right[rows].mean()
            print(f"{title}: {rows.sum()} answers at confidence {said:.2f}, {found:.1%} right")


def noise() -> None:
    clips = [(path.parent.name, load(path)) for path in noise_clips(fold=2)]
    minutes = sum(len(samples) for _, samples in clips) / RATE / 60
    for name in ("en", "es"):
        alarms = Counter(kind for kind, samples in clips for _ in named(records(load_model(name), samples)))
        print(f"noise with {name}: {alarms.total() / minutes:.2f} named vowels a minute", dict(alarms))


def _frames(outcome: Outcome) -> list[FrameRecord]:
    return [record for record in outcome.heard if isinstance(record, FrameRecord)]


def formants() -> None:
    wrong: dict[str, list[bool]] = {}
    for row, outcome in zip(manifest("hillenbrand"), outcomes("clean"), strict=True):
        start, end = numbers(row, "start", "end")
        for point in (20, 50, 80):
            frame = min(
                _frames(outcome), key=lambda each: abs(each.time - start - (end - start) * point / 100)
            )
            ours = np.array([frame.f1, frame.f2, frame.f3], float)
            theirs = numbers(row, f"f1_{point}", f"f2_{point}", f"f3_{point}")
            close = np.abs(ours / theirs - 1)[np.isfinite(theirs)] <= 0.2
            wrong.setdefault("child" if outcome.trial.child else row["group"], []).append(not close.all())
    print(
        "points with a formant missing or 20% off:",
        *(f"{g} {np.mean(each):.1%}" for g, each in wrong.items()),
    )


def promptness() -> None:
    waits = []
    for row, outcome in zip(manifest("hillenbrand"), outcomes("clean"), strict=True):
        start = float(row["start"])
        frames = [frame for frame in _frames(outcome) if frame.time >= start]
        runs = (frames[first : first + 6] for first in range(len(frames) - 5))
        settled = next((run[0] for run in runs if all(frame.vowel == row["vowel"] for frame in run)), None)
        waits.append(settled.heard - start if settled else np.inf)
    print(f"audio to a right label that stays: median {1000 * np.median(waits):.0f} ms,", end=" ")
    print(f"never in {np.isinf(waits).mean():.1%} of words")


def connected() -> None:
    recording = CORPORA / "connected" / "acoustic_corpus.wav"
    phones = read_intervals(recording.with_suffix(".TextGrid"), "phone")
    truth = [
        (start, end, text.upper().rstrip("012")) for start, end, text in phones if text[0].upper() in "AEIOU"
    ]
    heard = named(records(load_model("en"), load(recording)))
    found = right = 0
    for start, end, text in truth:
        overlap, nearest = max(
            ((min(end, v.end) - max(start, v.start), v.vowel) for v in heard), default=(0, "")
        )
        found += overlap > 0.3 * (end - start)
        right += overlap > 0.3 * (end - start) and nearest == ARPABET.get(text)
    in_set = sum(text in ARPABET for _, _, text in truth)
    extra = sum(not any(min(end, v.end) > max(start, v.start) for start, end, _ in truth) for v in heard)
    print(
        f"connected: {found} of {len(truth)} vowels found; {right} of {in_set} in the set named rightly;",
        end=" ",
    )
    print(f"{extra} named outside any vowel")


def voices() -> None:
    young = [load(CORPORA / "young-children" / row["file"]) for row in young_children(for_training=False)]
    groups = {"young-children": [v for samples in young for v in vowels(records(load_model("en"), samples))]}
    for name in ("clean", "sustained", "polish", "vietnamese", "sung"):
        for each in outcomes(name):
            group = f"{CASES[name].corpus} {'children' if each.trial.child else 'adults'}"
            groups.setdefault(group, []).extend(vowels(each.heard))
    for group, heard in groups.items():
        print(f"{group}: child on {np.mean([each.voice == 'child' for each in heard]):.1%} of {len(heard)}")


if __name__ == "__main__":
    parts = [cases, drawn_out, calibration, noise, formants, promptness, connected, voices, front_ends]
    for part in parts:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
