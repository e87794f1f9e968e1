"""The sounds that the built-in sets and the speech gate are fitted to."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from research.corpora import training_rows
from research.models.babble import lone_vowel
from research.models.borrowing import BORROWED
from research.models.dataset import recorded_elsewhere
from research.models.isolated import held_vowel
from research.models.sentences import sentences, without_long_pauses
from research.models.sources import SOURCES
from research.models.utterance import Utterance, joined, with_pauses
from research.models.voices import sped
from research.models.work import kept


@dataclass(frozen=True)
class Pool:
    every: int
    """It draws on every nth recording of its source."""
    natural: bool
    share: float
    """Its weight in each vowel of a set, beside that of the other pools that have the vowel."""
    careful: bool = False


POOLS = {
    "read-english": Pool(1, True, 3),
    "untranscribed": Pool(4, True, 2),
    "learners": Pool(2, True, 2),
    "read-languages": Pool(1, True, 6),
    "cut-words": Pool(3, True, 2),
    "cut-syllables": Pool(4, True, 5),
    "spoken-words": Pool(2, True, 2),
    "hillenbrand": Pool(5, True, 4, careful=True),
    "held": Pool(5, False, 8),
    "drawn-out": Pool(3, False, 2),
    "lone-vowels": Pool(2, False, 8, careful=True),
    "high-notes": Pool(6, False, 1),
    "lone-words": Pool(4, True, 2),
    "prompts": Pool(2, True, 2),
    "cut-prompts": Pool(1, True, 3),
    "synthetic": Pool(3, False, 7),
}
SENTENCES = ("read-english", "untranscribed", "learners", "read-languages", "prompts")
WITHOUT_TEACHER = ("read-english", "learners", "read-languages", "cut-words", "lone-words", "hillenbrand")
WITHOUT_TEACHER += ("held", "lone-vowels", "high-notes", "synthetic")
"""The pools that take only minutes to make. The benchmarks fit their peer and their variants to these."""
_SITTINGS = 4


def _utterances(pool: str, rng: np.random.Generator) -> Iterator[Utterance]:
    every = POOLS[pool].every
    if pool in SENTENCES:
        spoken = sentences(pool)[::every]
        # A set's own language has few recordings, so they are heard in several rooms.
        scarce = BORROWED.keys() - {"en"} if pool == "read-languages" else ()
        spoken += 2 * [each for each in spoken if each.language in scarce]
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
def sittings() -> list[Utterance]:
    """All of one person's lone vowels in a row: as recorded, and altered to other sizes and rooms."""
    rng, takes = np.random.default_rng(0), defaultdict(list)
    for row in training_rows("lone-vowels"):
        if take := held_vowel("lone-vowels", row, rng):
            takes[row["speaker"]].append(with_pauses(take, 15, 15))
    recorded = [joined(*some) for some in takes.values()]
    altered = (sped(each, rng.lognormal(0.08, 0.1)) for each in recorded for _ in range(_SITTINGS - 1))
    return recorded + [recorded_elsewhere(each, rng) for each in altered]
