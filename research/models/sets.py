"""Fits the built-in vowel sets, the atlas and the speakers' variation to the new network's measurements."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from research.models import gate
from research.models.borrowing import REFERENCE_WEIGHTS, labels_for
from research.models.dataset import SHAPE
from research.models.names import VOWELS, inventories
from research.models.network import weights
from research.models.pools import POOLS, SENTENCES, sittings, sounds
from research.models.utterance import LANGUAGE, NAME, TRUST, Utterance
from research.models.work import kept
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.learning.fitting import Token, fit
from vowelscope.learning.measurements import LENGTH, Measured
from vowelscope.learning.model import Analysis, Model
from vowelscope.learning.variation import Variation
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.finder import find_vowels
from vowelscope.realtime.front_end import describe, without_weights
from vowelscope.realtime.speech_gate import Evidence

_SHORTEST_FRAMES = 6
_SHORTEST_IN_ATLAS, _FEWEST_IN_ATLAS, _MOST_IN_ATLAS = 0.075, 25, 160
_SHORTEST_TAKE = 0.15
"""Seconds. A shorter one is a piece of a take."""
_OWN_LANGUAGE = 3
"""What a set's own language counts for, beside those that it borrows from."""


@cache
def analysis() -> Analysis:
    return describe(SHAPE, Evidence(**gate.evidence()), weights())


def _named_vowels(
    utterance: Utterance, front_end: Analysis, least_trust: float = 0.5
) -> Iterator[tuple[str, str, Measured]]:
    """Each found vowel that lies mostly in one whose name is trusted: its language, name and measurements."""
    languages = list(inventories())
    for vowel in find_vowels(front_end, utterance.samples, RATE):
        first = max(round(vowel.start / FRAME_SECONDS), 0)
        targets = utterance.targets[first : first + len(vowel.rows)]
        named = targets[targets[:, TRUST] >= least_trust]
        if len(named) >= max(_SHORTEST_FRAMES, len(vowel.rows) / 3) and np.ptp(named[:, NAME]) == 0:
            name, language = named[0, [NAME, LANGUAGE]].astype(int)
            yield languages[language], VOWELS[name], vowel.measured


@kept
def tokens(pool: str) -> list[tuple[str, Token]]:
    return measured_pool(pool, analysis())


def measured_pool(pool: str, front_end: Analysis) -> list[tuple[str, Token]]:
    """Its tokens, each with its language."""
    # An unstressed vowel keeps its quality in most languages, but not in English.
    least_trust = 0.6 if pool in {*SENTENCES, "lone-words"} - {"read-languages", "prompts"} else 0.5
    return [
        (language, Token(name, measured))
        for utterance in sounds(pool)
        for language, name, measured in _named_vowels(utterance, front_end, least_trust)
    ]


@kept
def takes_by_sitting() -> list[dict[tuple[str, str], np.ndarray]]:
    """For each, the vectors of each language's vowel."""
    found = []
    for sitting in sittings():
        found.append(defaultdict(list))
        for language, name, measured in _named_vowels(sitting, analysis()):
            if measured.vector[LENGTH] > np.log(_SHORTEST_TAKE):
                found[-1][language, name].append(measured.vector)
    return [{vowel: np.array(takes) for vowel, takes in each.items()} for each in found]


def variation() -> Variation:
    """An analysis of variance, of takes within vowels within speakers."""
    speakers = [each for each in takes_by_sitting() if len(each) >= 4]
    cells = [(vowel, takes) for speaker in speakers for vowel, takes in speaker.items()]
    means = {one: np.mean([takes.mean(0) for vowel, takes in cells if vowel == one], 0) for one, _ in cells}

    def scatter(groups: list[np.ndarray]) -> np.ndarray:
        residuals = np.concatenate([each - each.mean(axis=0) for each in groups])
        return residuals.T @ residuals / (len(residuals) - len(groups))

    offsets = [np.array([takes.mean(0) - means[vowel] for vowel, takes in each.items()]) for each in speakers]
    shared = scatter([np.array([each.mean(axis=0) for each in offsets])])
    return Variation(shared, scatter(offsets), scatter([takes for _, takes in cells]))


def set_tokens(name: str, by_pool: dict[str, list[tuple[str, Token]]]) -> list[Token]:
    chosen, meanings = [], labels_for(name)
    for pool, measured in by_pool.items():
        kind = POOLS[pool]
        some = [
            Token(
                label,
                token.measurements,
                kind.natural,
                _OWN_LANGUAGE if language == name else 1,
                kind.careful,
            )
            for language, token in measured
            for label in meanings[language, token.vowel]
        ]
        share = kind.share * (REFERENCE_WEIGHTS.get(name, 1) if pool == "synthetic" else 1)
        totals = Counter()
        for token in some:
            totals[token.vowel] += token.weight
        # A pool with a mere handful of some vowel doesn't get its whole share in it.
        chosen += [replace(t, weight=t.weight * share / (totals[t.vowel] + 150)) for t in some]
    return chosen


def atlas_tokens() -> list[Token]:
    """Real tokens of each vowel, from as many languages and pools as have it."""
    rng, groups = np.random.default_rng(0), defaultdict(lambda: defaultdict(list))
    for pool in sorted(POOLS.keys() - {"synthetic", "spoken-words"}):
        for language, token in tokens(pool):
            if token.measurements.vector[LENGTH] > np.log(_SHORTEST_IN_ATLAS):
                groups[token.vowel][language, pool].append(token)
    chosen = []
    for by_origin in groups.values():
        sayings = [token for some in by_origin.values() for token in some]
        rarity = np.concatenate([np.full(len(some), 1 / (len(some) + 20)) for some in by_origin.values()])
        if len(sayings) >= _FEWEST_IN_ATLAS:
            order = np.argsort(rng.exponential(1 / rarity))
            chosen += [sayings[index] for index in order[:_MOST_IN_ATLAS]]
    return chosen


def built_in_model(name: str) -> Model:
    by_pool = {pool: tokens(pool) for pool in POOLS}
    return fit(built_in_set(name), set_tokens(name, by_pool), without_weights(analysis()))
