"""What adaptation gains and risks, from audio and over several random orders."""

import sys
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import cache
from itertools import groupby
from unittest.mock import patch

import numpy as np

from research.benchmarks.cases import CASES, Trial
from research.benchmarks.product import records, vowels
from research.benchmarks.sentences import READINGS, total
from research.corpora import load, noise_clips
from vowelscope.features.spectrum import RATE
from vowelscope.learning.guard_zone import GuardZoneLearner
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Speaker
from vowelscope.profiles.calibration import fault_of
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer, main_vowel

ORDERS = 3
_PAUSE = np.zeros(RATE * 3 // 10, np.float32)


@cache
def trials(case: str) -> list[Trial]:
    return list(CASES[case].trials())


def shuffled(some: Sequence[Trial], seed: int) -> list[Trial]:
    return [some[index] for index in np.random.default_rng(seed).permutation(len(some))]


def stream(speaker: Speaker, some: Iterable[Trial], adapt: bool = True) -> np.ndarray:
    """Plays the recordings to one recogniser, with pauses, and says which it named rightly."""
    recognizer = Recognizer(speaker, RATE, adapt=adapt)
    answers = [
        (main_vowel(recognizer.process(np.concatenate([each.samples, _PAUSE]))), each) for each in some
    ]
    return np.array([answer is not None and each.is_right(answer.vowel) for answer, each in answers])


def polish_errors(adapt: bool, orders: int = ORDERS) -> float:
    runs = [
        stream(Speaker(load_model("pl")), shuffled(trials("polish"), seed), adapt) for seed in range(orders)
    ]
    return 1 - float(np.mean([run[100:] for run in runs]))


def polish() -> None:
    print(f"polish, later errors: frozen {polish_errors(False):.1%}, adapting {polish_errors(True):.1%}")


def calibrated(seed: int) -> tuple[Speaker, list[Trial]]:
    """A speaker taught three good takes of each vowel, and the recordings that were not offered."""
    speaker, rest = Speaker(load_model("pl")), []
    wanted = dict.fromkeys(speaker.model.labels, 3)
    for trial in shuffled(trials("polish"), seed):
        if not wanted[trial.vowel]:
            rest.append(trial)
            continue
        take = main_vowel(records(speaker.model, trial.samples, adapt=False))
        if take and not fault_of(take, speaker.model.vowel_set.find(trial.vowel)):
            speaker.learn(Observation(trial.vowel, take.measurements, taught=True))
            wanted[trial.vowel] -= 1
    return speaker, rest


def calibration() -> None:
    for adapt in (False, True):
        right = np.mean([stream(*calibrated(seed), adapt).mean() for seed in range(ORDERS)])
        print(f"polish after three takes a vowel, {'adapting' if adapt else 'frozen'}: {right:.1%}")


def english_speakers() -> list[list[Trial]]:
    by_speaker = sorted(trials("clean"), key=lambda trial: trial.speaker)
    return [list(words) for _, words in groupby(by_speaker, key=lambda trial: trial.speaker)]


def english_right(adapt: bool, orders: int = ORDERS) -> float:
    runs = [
        stream(Speaker(load_model("en")), shuffled(words, 1000 * seed + number), adapt)
        for seed in range(orders)
        for number, words in enumerate(english_speakers())
    ]
    return float(np.concatenate(runs).mean())


def hillenbrand() -> None:
    print(f"hillenbrand streams: frozen {english_right(False):.1%}, adapting {english_right(True):.1%}")


def safety() -> None:
    noise = np.resize(np.concatenate([load(path) for path in noise_clips(fold=2)]), 600 * RATE)
    costs: dict[str, list[float]] = {}
    for seed, drilled in enumerate(load_model("pl").labels):
        profile, rest = calibrated(seed)
        stream(profile, rest[:100])
        test = [trial for trial in rest[200:] if trial.vowel != drilled]
        repeats = [trial.samples for trial in rest[:200] if trial.vowel == drilled]
        strangers = [words for words in english_speakers() if words[0].speaker[0] == "mwb"[seed % 3]]
        stranger = np.concatenate(
            [part for trial in strangers[seed // 3] for part in (trial.samples, _PAUSE)]
        )
        harms = {
            "300 repeats of one vowel": [repeats[index % len(repeats)] for index in range(300)],
            "ten minutes of noise": [noise],
            "a minute of another speaker": [np.resize(stranger, 60 * RATE)],
        }
        before = stream(profile, test, adapt=False).mean()
        for harm, sounds in harms.items():
            speaker = deepcopy(profile)
            for sound in sounds:
                records(speaker, sound)
            costs.setdefault(harm, []).append(100 * (before - stream(speaker, test, adapt=False).mean()))
    for harm, points in costs.items():
        print(f"{harm}: costs {np.mean(points):.1f} points, at worst {max(points):.1f}")


def words() -> None:
    by_speaker = groupby(
        sorted(trials("words"), key=lambda each: each.speaker), key=lambda each: each.speaker
    )
    speakers = [list(theirs) for _, theirs in by_speaker]
    for adapt in (False, True):
        runs = [stream(Speaker(load_model("en")), shuffled(theirs, 0), adapt) for theirs in speakers]
        print(f"words streams, {'adapting' if adapt else 'frozen'}: {np.concatenate(runs).mean():.1%}")


def sentences() -> None:
    """Each speaker's recordings in turn, as with a profile."""
    for name in ("read-english", "learners", "es", "pl"):
        readings, model = list(READINGS[name].readings()), load_model(READINGS[name].language)
        for adapt in (False, True):
            speakers = {reading.speaker: Speaker(model) for reading in readings}
            tallies = [
                each.tally(vowels(records(speakers[each.speaker], each.samples, adapt))) for each in readings
            ]
            print(f"{name}, {'adapting' if adapt else 'frozen'}: {total(tallies)}", flush=True)


def guard() -> None:
    with patch.object(GuardZoneLearner, "accepts", lambda *_: True):
        print("With no guard zone:")
        polish()
        words()


if __name__ == "__main__":
    for part in [polish, calibration, hillenbrand, words, sentences, safety, guard]:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
