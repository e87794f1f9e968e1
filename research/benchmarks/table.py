"""The accuracy table, a contender at a time: `python -m research.benchmarks.table [CONTENDER] [CASE …]`."""

import sys
from collections import Counter
from collections.abc import Sequence

import numpy as np

from research.benchmarks.cases import CASES, FOLDS, Case
from research.benchmarks.contenders import CONTENDERS, Contender
from research.benchmarks.sentences import READINGS, Heard, ReadingCase, total
from research.corpora import CORPORA, instrument_clips, load, manifest, noise_clips
from research.music import TESTING_FONT, music
from vowelscope.features.spectrum import RATE


def answer(heard: Sequence[Heard]) -> str | None:
    """A recording's longest named vowel."""
    longest = max(
        (each for each in heard if each.vowel), key=lambda each: each.end - each.start, default=None
    )
    return longest and longest.vowel


def single_vowels(contender: Contender, case: Case) -> str:
    trials = list(case.trials())
    if case.vowel_set:
        hearers = [contender.built_in(case.vowel_set)] * FOLDS
    else:
        hearers = [contender.trained([each for each in trials if each.fold != fold]) for fold in range(FOLDS)]
    if not all(hearers):
        return ""
    heard = [hearers[trial.fold](trial.samples) for trial in trials]
    answers = zip(trials, map(answer, heard), strict=True)
    errors = Counter(f"{trial.vowel}→{said}" for trial, said in answers if not trial.is_right(said))
    second = np.mean([sum(each.vowel is not None for each in some) > 1 for some in heard])
    right = 1 - errors.total() / len(trials)
    commonest = ", ".join(f"{error} {count}" for error, count in errors.most_common(8))
    return f"{right:.1%} of {len(trials)}; a second vowel in {second:.1%}; {commonest}"


def running_speech(contender: Contender, case: ReadingCase) -> str:
    if not (hear := contender.built_in(case.language or "en")):
        return ""
    tally = total([reading.tally(hear(reading.samples)) for reading in case.readings()])
    return f"found, right, extra: {tally} ({tally.vowels} vowels, {tally.clear} clear)"


def false_alarms(contender: Contender, kind: str) -> str:
    if kind == "music":
        clips = [("music", piece) for piece in np.array_split(music(TESTING_FONT, 300, seed=2), 20)]
    elif kind == "instruments":
        clips = [(path.stem.rpartition("_")[0], load(path)) for path in instrument_clips(tested=True)]
    elif kind == "more-noise":
        clips = [(row["kind"], load(CORPORA / kind / row["file"])) for row in manifest(kind)]
    else:
        clips = [(path.parent.name, load(path)) for path in noise_clips(fold=2)]
    minutes, cells = sum(len(samples) for _, samples in clips) / RATE / 60, []
    for name in ("en", "es"):
        if hear := contender.built_in(name):
            alarms = Counter(source for source, samples in clips for each in hear(samples) if each.vowel)
            cells.append(f"{alarms.total() / minutes:.2f} named a minute with `{name}` {dict(alarms)}")
    return "; ".join(cells)


def main(contender: str = "vowelscope", *wanted: str) -> None:
    rows = {name: (case.title, single_vowels, case) for name, case in CASES.items()}
    rows |= {name: (case.title, running_speech, case) for name, case in READINGS.items()}
    rows |= {"noises": ("`noise`, fold 2", false_alarms, "noise")}
    rows |= {name: (f"`{name}`", false_alarms, name) for name in ("more-noise", "instruments")}
    rows |= {"music": ("synthetic music", false_alarms, "music")}
    for title, measure, case in map(rows.get, wanted or rows):
        print(f"{title}: {measure(CONTENDERS[contender], case)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
