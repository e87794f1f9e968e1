"""The product and its peers behind one interface: a function from samples to the vowels in them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Protocol

import numpy as np

from research.benchmarks.cases import Trial
from research.benchmarks.peer_recognizers import MfccSvm, pocketsphinx_vowels, voiced_stretches
from research.benchmarks.product import records, vowels
from research.benchmarks.sentences import Heard
from research.models.borrowing import labels_for
from vowelscope.features.spectrum import RATE
from vowelscope.realtime.models import load_model
from vowelscope.realtime.training import Take, altered_copies, fit_model, measure_take

Hearer = Callable[[np.ndarray], Sequence[Heard]]


class Contender(Protocol):
    def built_in(self, vowel_set: str) -> Hearer | None: ...

    def trained(self, trials: Sequence[Trial]) -> Hearer | None: ...


class Vowelscope:
    def __init__(self) -> None:
        self._tokens: dict[int, list] = {}

    def built_in(self, vowel_set: str) -> Hearer:
        return lambda samples: vowels(records(load_model(vowel_set), samples))

    def trained(self, trials: Sequence[Trial]) -> Hearer:
        for each in trials:
            if id(each) not in self._tokens:
                self._tokens[id(each)] = measure_take(
                    Take(each.samples, RATE, each.vowel), seed=len(self._tokens)
                )
        model = fit_model([token for each in trials for token in self._tokens[id(each)]], "own")
        return lambda samples: vowels(records(model, samples))


class PocketSphinx:
    """Its phone recogniser knows English alone."""

    def built_in(self, vowel_set: str) -> Hearer | None:
        return pocketsphinx_vowels if vowel_set == "en" else None

    def trained(self, trials: Sequence[Trial]) -> None:
        return None


@cache
def _mfcc_examples() -> list[tuple[str, str, np.ndarray]]:
    """Language, vowel and features of each voiced stretch that holds one vowel, in our training sounds."""
    from research.models.names import VOWELS, inventories
    from research.models.pools import WITHOUT_TEACHER, sounds
    from research.models.utterance import LANGUAGE, NAME

    examples, languages = [], list(inventories())
    for utterance in (
        each for pool in WITHOUT_TEACHER for each in sounds(pool)[::2] if len(each.targets) > 10
    ):
        for start, end, features in voiced_stretches(utterance.samples):
            targets = utterance.targets[round(100 * start) : round(100 * end), [NAME, LANGUAGE]]
            if len(names := np.unique(targets[np.isfinite(targets[:, 0])], axis=0).astype(int)) == 1:
                examples.append((languages[names[0, 1]], VOWELS[names[0, 0]], features))
    return examples


@cache
def _mfcc_for(vowel_set: str) -> MfccSvm:
    meanings = labels_for(vowel_set)
    return MfccSvm(
        (features, label)
        for language, vowel, features in _mfcc_examples()
        for label in meanings[language, vowel][:1]
    )


def _with_copies(trial: Trial) -> Iterator[tuple[np.ndarray, str]]:
    for *_, features in voiced_stretches(trial.samples)[:1]:
        copies = altered_copies(trial.samples, np.exp(features[-2]), 4, np.random.default_rng(0))
        for samples in [trial.samples, *(copy for copy, _ in copies)]:
            if stretches := voiced_stretches(samples):
                yield max(stretches, key=lambda each: each[1] - each[0])[2], trial.vowel


class Mfcc:
    def built_in(self, vowel_set: str) -> Hearer:
        return _mfcc_for(vowel_set)

    def trained(self, trials: Sequence[Trial]) -> Hearer:
        return MfccSvm(example for trial in trials for example in _with_copies(trial))


CONTENDERS: dict[str, Contender] = {
    "vowelscope": Vowelscope(),
    "pocketsphinx": PocketSphinx(),
    "mfcc": Mfcc(),
}
