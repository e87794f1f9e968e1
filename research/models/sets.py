"""Fits the built-in vowel sets, and the atlas, to vowels as the new network finds and measures them."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from research.models.babble import lone_vowel
from research.models.borrowing import BORROWED, labels_for
from research.models.dataset import SHAPE, recorded_elsewhere
from research.models.names import VOWELS, inventories
from research.models.network import weights
from research.models.sentences import sentences, without_long_pauses
from research.models.sources import SOURCES
from research.models.utterance import LANGUAGE, NAME, TRUST, Utterance
from research.models.work import kept
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.learning.fitting import Token, fit
from vowelscope.learning.measurements import LENGTH
from vowelscope.learning.model import Model
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.finder import find_vowels
from vowelscope.realtime.front_end import describe, without_weights


@dataclass(frozen=True)
class Pool:
    every: int
    """It draws on every nth recording of its source."""
    natural: bool
    share: float
    """Its weight in each vowel of a set, beside that of the other pools that have the vowel."""


POOLS = {
    "read-english": Pool(1, True, 3),
    "untranscribed": Pool(4, True, 2),
    "learners": Pool(2, True, 2),
    "read-languages": Pool(1, True, 6),
    "cut-words": Pool(3, True, 2),
    "cut-syllables": Pool(4, True, 5),
    "spoken-words": Pool(2, True, 2),
    "hillenbrand": Pool(5, True, 4),
    "held": Pool(5, False, 8),
    "drawn-out": Pool(3, False, 2),
    "synthetic": Pool(3, False, 7),
}
_SENTENCES = ("read-english", "untranscribed", "learners", "read-languages")
_SHORTEST_FRAMES = 6
_SHORTEST_IN_ATLAS, _FEWEST_IN_ATLAS, _MOST_IN_ATLAS = 0.075, 25, 160
_OWN_LANGUAGE = 3
"""What a set's own language counts for, beside those that it borrows from."""


def _utterances(pool: str, rng: np.random.Generator) -> Iterator[Utterance]:
    every = POOLS[pool].every
    if pool in _SENTENCES:
        spoken = sentences(pool)[::every]
        # A set's own language has few recordings, so they are heard in several rooms.
        spoken += 2 * [each for each in spoken if each.language in BORROWED.keys() - {"en"}]
        return (without_long_pauses(sentence.utterance()) for sentence in spoken)
    if pool == "synthetic":
        return (lone_vowel(rng) for _ in range(24_000 // every))
    return SOURCES[pool](rng, every)


@kept
def sounds(pool: str) -> list[Utterance]:
    """In rooms and microphones that the network hasn't heard them in."""
    rng = np.random.default_rng(zlib.crc32(f"sets {pool}".encode()))
    heard = (recorded_elsewhere(each, rng) for each in _utterances(pool, rng) if len(each.targets) > 5)
    return [replace(each, samples=each.samples.astype(np.float32)) for each in heard]


@kept
def tokens(pool: str) -> list[tuple[str, Token]]:
    """Each found vowel that lies mostly in one whose name is trusted, with its language."""
    analysis, languages, found = describe(SHAPE, weights()), list(inventories()), []
    # An unstressed vowel keeps its quality in most languages, but not in English.
    least_trust = 0.6 if pool in _SENTENCES and pool != "read-languages" else 0.5
    for utterance in sounds(pool):
        for vowel in find_vowels(analysis, utterance.samples, RATE):
            first = max(round(vowel.start / FRAME_SECONDS), 0)
            targets = utterance.targets[first : first + len(vowel.rows)]
            named = targets[targets[:, TRUST] >= least_trust]
            if len(named) >= max(_SHORTEST_FRAMES, len(vowel.rows) / 3) and np.ptp(named[:, NAME]) == 0:
                name, language = named[0, [NAME, LANGUAGE]].astype(int)
                found.append((languages[language], Token(VOWELS[name], vowel.measured, POOLS[pool].natural)))
    return found


def set_tokens(name: str) -> list[Token]:
    chosen, meanings = [], labels_for(name)
    for pool in POOLS:
        some = [
            replace(token, vowel=label, weight=_OWN_LANGUAGE if language == name else 1)
            for language, token in tokens(pool)
            for label in meanings[language, token.vowel]
        ]
        totals = Counter()
        for token in some:
            totals[token.vowel] += token.weight
        # A pool with a mere handful of some vowel doesn't get its whole share in it.
        chosen += [replace(t, weight=t.weight * POOLS[pool].share / (totals[t.vowel] + 150)) for t in some]
    return chosen


def atlas_tokens() -> list[Token]:
    """Real sayings of each vowel, from as many languages and pools as have it."""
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


def built_in_model(name: str, without: Collection[str] = ()) -> Model:
    analysis = without_weights(describe(SHAPE, weights()))
    return fit(built_in_set(name), set_tokens(name), analysis, without)
