"""One stranger's lone vowels in a row: what adaptation gains on them, and what it risks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from research.benchmarks.cases import CASES, Trial
from research.benchmarks.product import records
from vowelscope.features.spectrum import RATE
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Speaker
from vowelscope.profiles.takes import fault_of
from vowelscope.realtime.recognizer import Recognizer, main_vowel

ORDERS = 3
PAUSE = np.zeros(RATE * 4 // 10, np.float32)
_FEWEST_TAKES, _DRILL = 35, 270
Run = Callable[[Model, bool], Iterator[np.ndarray]]
"""Given a model and whether to adapt, says for each stream which of its scored takes were named rightly."""


@cache
def by_speaker(case: str) -> list[list[Trial]]:
    takes = defaultdict(list)
    for trial in CASES[case].trials():
        takes[trial.speaker].append(trial)
    return list(takes.values())


def talkative() -> list[list[Trial]]:
    return [takes for takes in by_speaker("lone") if len(takes) >= _FEWEST_TAKES]


def shuffled(some: Sequence[Trial], seed: int) -> list[Trial]:
    return [some[index] for index in np.random.default_rng(seed).permutation(len(some))]


def stream(speaker: Speaker, some: Iterable[Trial], adapt: bool = True) -> np.ndarray:
    """Plays the recordings to one recogniser, with pauses, and says which it named rightly."""
    recognizer = Recognizer(speaker, RATE, adapt=adapt)
    answers = [(main_vowel(recognizer.process(np.concatenate([each.samples, PAUSE]))), each) for each in some]
    return np.array([answer is not None and each.is_right(answer.vowel) for answer, each in answers])


def calibrated(model: Model, takes: Sequence[Trial], count: int) -> tuple[Speaker, list[Trial]]:
    """A speaker who was taught the first good takes of each vowel, and the takes that were not offered."""
    speaker, wanted, rest = Speaker(model), dict.fromkeys(model.labels, count), []
    for trial in takes:
        if not wanted[trial.vowel]:
            rest.append(trial)
            continue
        take = main_vowel(records(model, trial.samples, adapt=False))
        if take and not fault_of(take, model.vowel_set.find(trial.vowel)):
            speaker.learn(Observation(trial.vowel, take.measurements, taught=True))
            wanted[trial.vowel] -= 1
    return speaker, rest


def all_vowels(model: Model, adapt: bool, orders: int = ORDERS) -> Iterator[np.ndarray]:
    for takes in talkative():
        yield from (stream(Speaker(model), shuffled(takes, seed), adapt)[15:] for seed in range(orders))


def two_vowels(model: Model, adapt: bool) -> Iterator[np.ndarray]:
    for takes in talkative():
        for seed, pair in enumerate(combinations(model.labels, 2)):
            some = [each for each in takes if each.vowel in pair]
            yield stream(Speaker(model), shuffled(some, seed), adapt)[6:]


def after_a_drill(model: Model, adapt: bool) -> Iterator[np.ndarray]:
    """The other vowels, heard with no more learning."""
    for takes in talkative():
        for drilled in model.labels:
            speaker, repeats = Speaker(model), [each for each in takes if each.vowel == drilled]
            stream(speaker, (_DRILL * repeats)[: _DRILL * adapt])
            yield stream(speaker, [each for each in takes if each.vowel != drilled], adapt=False)


def after_teaching(model: Model, adapt: bool) -> Iterator[np.ndarray]:
    for takes in talkative():
        yield from (stream(*calibrated(model, shuffled(takes, seed), 2), adapt) for seed in range(ORDERS))


def two_ways(model: Model, adapt: bool) -> Iterator[np.ndarray]:
    """A vowel that is taught in two ways, made by giving the takes of two vowels one name."""
    for takes in talkative():
        for kept, renamed in ("ai", "eu", "oe"):
            speaker, rest, taught = Speaker(model), [], Counter()
            for trial in shuffled(takes, 0):
                name = kept if trial.vowel == renamed else trial.vowel
                if taught[trial.vowel] == 3:
                    rest.append(replace(trial, vowel=name))
                elif (take := main_vowel(records(model, trial.samples, adapt=False))) and take.is_speech:
                    speaker.learn(Observation(name, take.measurements, taught=True))
                    taught[trial.vowel] += 1
            yield stream(speaker, rest, adapt)


def after_another_speaker(model: Model, adapt: bool) -> Iterator[np.ndarray]:
    """All the takes of one, and then those of the next, scored after that one's first 15."""
    for first, second in zip(talkative(), [*talkative()[1:], talkative()[0]], strict=True):
        yield stream(Speaker(model), shuffled(first, 0) + shuffled(second, 0), adapt)[len(first) + 15 :]


def right(runs: Iterable[np.ndarray]) -> float:
    return float(np.concatenate(list(runs)).mean())
