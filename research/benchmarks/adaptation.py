"""What adaptation gains and risks, from audio and over several random orders."""

import sys
from copy import deepcopy

import numpy as np

from research.benchmarks import streams
from research.benchmarks.cases import CASES
from research.benchmarks.product import records, vowels
from research.benchmarks.sentences import READINGS, total
from research.benchmarks.streams import ORDERS, PAUSE, by_speaker, calibrated, right, shuffled, stream
from research.corpora import load, noise_clips
from vowelscope.features.spectrum import RATE
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.models import load_model


def _compare(title: str, run: streams.Run, model: Model) -> None:
    frozen, adapting = (right(run(model, adapt)) for adapt in (False, True))
    print(f"{title}: frozen {frozen:.1%}, adapting {adapting:.1%}", flush=True)


def lone_vowels() -> None:
    for front_end in ("full", "formants", "bands"):
        _compare(f"lone vowels, {front_end}", streams.all_vowels, load_model("es", front_end))
    for run in (streams.two_vowels, streams.after_teaching, streams.after_another_speaker):
        _compare(f"lone vowels, {run.__name__}", run, load_model("es"))


def drill() -> None:
    _compare("lone vowels, the others after a drill", streams.after_a_drill, load_model("es"))


def polish() -> None:
    orders = [shuffled(list(CASES["polish"].trials()), seed) for seed in range(ORDERS)]
    _compare(
        "polish, after the first 100",
        lambda model, adapt: (stream(Speaker(model), each, adapt)[100:] for each in orders),
        load_model("pl"),
    )
    _compare(
        "polish, after three taught takes a vowel",
        lambda model, adapt: (stream(*calibrated(model, each, 3), adapt) for each in orders),
        load_model("pl"),
    )


def words() -> None:
    for case, count in [("clean", ORDERS), ("words", 1)]:
        orders = [shuffled(takes, seed) for takes in by_speaker(case) for seed in range(count)]
        _compare(
            f"{case}, a speaker at a time",
            lambda model, adapt, orders=orders: (stream(Speaker(model), each, adapt) for each in orders),
            load_model("en"),
        )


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


def safety() -> None:
    noise = np.resize(np.concatenate([load(path) for path in noise_clips(fold=2)]), 600 * RATE)
    costs: dict[str, list[float]] = {}
    model, takes = load_model("pl"), list(CASES["polish"].trials())
    for seed, drilled in enumerate(model.labels):
        profile, rest = calibrated(model, shuffled(takes, seed), 3)
        stream(profile, rest[:100])
        test = [trial for trial in rest[200:] if trial.vowel != drilled]
        repeats = [trial.samples for trial in rest[:200] if trial.vowel == drilled]
        strangers = [words for words in by_speaker("clean") if words[0].speaker[0] == "mwb"[seed % 3]]
        stranger = np.concatenate([part for trial in strangers[seed // 3] for part in (trial.samples, PAUSE)])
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


if __name__ == "__main__":
    for part in [lone_vowels, drill, polish, words, sentences, safety]:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
