"""Fits the numbers with which the segmenter parts two held vowels that are said in one breath.

No corpus has such pairs, so they are made: from real lone vowels that are faded into each other on one
pitch, and by synthesis. Lone vowels (half of them altered), drawn-out words and synthetic diphthongs must
stay whole. The search uses training speakers, and is reported on the others. Its best goes into
`realtime/joins.py`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from research.altered import change_voice
from research.corpora import CORPORA, Row, load, tested_rows, training_rows
from research.models.work import kept
from vowelscope.features.alteration import alter_channel, speech_level
from vowelscope.features.network import PITCH
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.features.synthesis import (
    filtered,
    glottal_source,
    random_voice,
    synthesize_vowel,
    vocal_tract,
    voice_colour,
    wander,
)
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.front_end import built_in_analysis, extractor_for
from vowelscope.realtime.joins import JoinFinder
from vowelscope.realtime.segmenter import Segmenter
from vowelscope.realtime.training import longest_vowel

Rows = Callable[[str], list[Row]]
_SYNTHETIC = 200
_LEAST_FRAMES = 12
"""A shorter stretch is a consonant's release, which the speech gate deals with."""
_GRID = ((16, 20), (12, 16), (0.08, 0.12, 0.18), (2.0, 3.0, 4.0), (0.15, 0.25, 0.35))


def _real_pairs(rows: Rows, rng: np.random.Generator) -> Iterator[np.ndarray]:
    takes = defaultdict(list)
    for row in rows("lone-vowels"):
        found = longest_vowel(built_in_analysis(), samples := load(CORPORA / "lone-vowels" / row["file"]))
        if found and found.is_speech and found.seconds > 0.45:
            middle = samples[round((found.start + 0.05) * RATE) :][: round((found.seconds - 0.13) * RATE)]
            takes[row["speaker"]].append((row["vowel"], middle, np.exp(np.median(found.rows[:, PITCH]))))
    for some in takes.values():
        for one, other in rng.integers(len(some), size=(12, 2)):
            if some[one][0] != some[other][0]:
                first, second = (change_voice(some[each][1], 1, some[one][2]) for each in (one, other))
                yield _faded(first, second * speech_level(first) / speech_level(second), rng)


def _faded(first: np.ndarray, second: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    angle = np.linspace(0, np.pi / 2, round(rng.uniform(0.02, 0.12) * RATE))
    overlap = first[-len(angle) :] * np.cos(angle) + second[: len(angle)] * np.sin(angle)
    return np.concatenate([first[: -len(angle)], overlap, second[len(angle) :]])


def _synthetic_pairs(rows: Rows, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Each vowel is held for 0.25 to 0.8 s, and the move between them takes 0.03 to 0.2 s."""
    places = np.log([vowel.formants for vowel in built_in_set("es").vowels])
    for _ in range(_SYNTHETIC):
        (size, _, pitch), (first, second) = random_voice(rng), rng.choice(places, 2, replace=False)
        ends = rng.uniform([0.25, 0.03, 0.25], [0.8, 0.2, 0.8]).cumsum() / FRAME_SECONDS
        moved = np.interp(np.arange(ends[-1]), ends[:2], (0, 1))[:, None]
        melody = min(pitch, 400) * (1 + 0.01 * wander(len(moved), 8, rng))
        tract = vocal_tract(size * np.exp(first + moved * (second - first)), size, 0.2, rng)
        sound = filtered(glottal_source(melody, 0.1, 0.05, rng), tract * voice_colour(melody[0], size, rng))
        yield alter_channel(np.pad(sound, RATE // 10), rng)


def _held_vowels(rows: Rows, rng: np.random.Generator) -> Iterator[np.ndarray]:
    for corpus in ("lone-vowels", "held"):
        for number, row in enumerate(rows(corpus)[::2]):
            samples = load(CORPORA / corpus / row["file"])
            yield (
                alter_channel(change_voice(samples, 1, rng.uniform(55, 450)), rng) if number % 2 else samples
            )


def _slow_words(rows: Rows, rng: np.random.Generator) -> Iterator[np.ndarray]:
    gliding = [row for row in rows("lone-words") if row["text"] in ("five", "down", "eight", "go", "right")]
    for corpus, some in [("hillenbrand", rows("hillenbrand")), ("lone-words", gliding)]:
        for row in rng.choice(some, 150, replace=False):
            yield change_voice(load(CORPORA / corpus / row["file"]), 1, length=rng.uniform(1.5, 2.9))


def _synthetic_diphthongs(rows: Rows, rng: np.random.Generator) -> Iterator[np.ndarray]:
    for vowel in rng.choice([each for each in built_in_set("en").vowels if each.glide], _SYNTHETIC):
        (size, _, pitch), seed = random_voice(rng), int(rng.integers(2**32))
        options = {"seconds": rng.uniform(0.4, 1.2), "size": size, "glide": vowel.glide, "seed": seed}
        yield alter_channel(
            np.pad(synthesize_vowel(vowel.formants, min(pitch, 400), **options), RATE // 10), rng
        )


_KINDS = {
    "real pairs": (_real_pairs, 2, 1),
    "synthetic pairs": (_synthetic_pairs, 2, 1),
    "held vowels": (_held_vowels, 1, 8),
    "slow words": (_slow_words, 1, 2),
    "synthetic diphthongs": (_synthetic_diphthongs, 1, 1),
}
"""How each kind of sound is made, how many vowels it has, and its weight: lone vowels are said most."""


@kept
def join_frames(kind: str, tested: bool) -> list[np.ndarray]:
    sounds = _KINDS[kind][0](tested_rows if tested else training_rows, np.random.default_rng(int(tested)))
    return [extractor_for(built_in_analysis()).finish(each).settled for each in sounds]


def _count(rows: np.ndarray, finder: JoinFinder) -> int:
    segmenter = Segmenter(joins=finder)
    segments = [each for _, each in segmenter.push(rows)] + segmenter.flush()
    return sum(len(each.rows) >= _LEAST_FRAMES for each in segments)


def main() -> None:
    sounds = {tested: {kind: join_frames(kind, tested) for kind in _KINDS} for tested in (False, True)}

    def shares_right(finder: JoinFinder, tested: bool) -> list[float]:
        counted = ((sounds[tested][kind], vowels) for kind, (_, vowels, _) in _KINDS.items())
        return [np.mean([_count(rows, finder) == vowels for rows in some]) for some, vowels in counted]

    weights = [weight for *_, weight in _KINDS.values()]
    finders = (JoinFinder(*numbers) for numbers in product(*_GRID))
    best = max(finders, key=lambda each: np.dot(shares_right(each, tested=False), weights))
    for finder in (best, JoinFinder(), JoinFinder(least_step=np.inf)):
        shares = zip(_KINDS, shares_right(finder, tested=True), strict=True)
        print(finder, ", ".join(f"{kind} {share:.0%}" for kind, share in shares), sep="\n  ")


if __name__ == "__main__":
    main()
