"""What to play when no lesson says: work on the weakest vowel."""

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.records.progress import confusions, corner_vowels, grouped

RECENT = 20
"""The latest attempts at each vowel that its hit rate is taken from: about three games."""
UNTRIED_RATE = 0.7
"""A vowel that is hit less often than this comes before a new one."""


def weakest_first(attempts: list[Attempt], vowel_set: VowelSet) -> list[str]:
    """Of untried vowels the corners come first, the open one before all: they are the easiest to see."""
    recent = _recent(attempts)
    corners = sorted(corner_vowels(vowel_set), key=lambda label: -vowel_set.find(label).formants[0])
    order = corners + [label for label in vowel_set.labels if label not in corners]
    return sorted(order, key=lambda label: _hit_rate(recent.get(label, [])))


def suggest(attempts: list[Attempt], vowel_set: VowelSet) -> Exercise:
    ranked = weakest_first(attempts, vowel_set)
    weakest = ranked[0]
    recent = _recent(attempts).get(weakest, [])
    rivals = [label for label, count in confusions(recent, vowel_set) if count >= 3 and label in ranked]
    if rivals and any(each.hit for each in recent):
        return Exercise("contrast", (weakest, rivals[0]))
    if _hit_rate(recent) <= UNTRIED_RATE:
        # A diphthong can't be held still.
        return Exercise("syllable" if vowel_set.find(weakest).glide else "hold", (weakest,))
    # Every vowel is there with feedback: carry the weakest into a word, then see if they last without.
    if recent[-1].exercise != "word":
        return Exercise("word", (weakest,))
    return Exercise("test", tuple(ranked[:5]))


def _recent(attempts: list[Attempt]) -> dict[str, list[Attempt]]:
    return {label: some[-RECENT:] for label, some in grouped(attempts, lambda each: each.target).items()}


def _hit_rate(attempts: list[Attempt]) -> float:
    """Drawn toward the untried rate, so that one lucky or unlucky attempt says little."""
    return (sum(each.hit for each in attempts) + 2 * UNTRIED_RATE) / (len(attempts) + 2)
