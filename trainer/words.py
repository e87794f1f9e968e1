"""Things to say: each language's pictured words and minimal pairs, and the therapist's own words."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import cycle
from random import Random

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from vowelscope.learning.vowel_set import VowelSet

MAX_WORD_LENGTH = 40
"""Characters that fit under a word's picture."""
MAX_SYLLABLES = 6
"""In a longer word the judged one can't be found reliably."""


@dataclass(frozen=True)
class Word:
    id: str
    vowel: str
    text: str
    emoji: str | None = None
    judged: int | None = None
    """Which syllable of a therapist's own word, from 0. Other words are judged by their first full vowel."""
    photo: bool = False
    syllables: int = 1
    written: str | None = None
    """How an own word is shown, if not as its text without the hyphens."""


class OwnWord(BaseModel):
    """As the therapist types it: "ba-na-na"."""

    vowel: str = Field(max_length=20)
    judged: int = Field(ge=0)
    spelling: str = Field(max_length=MAX_WORD_LENGTH)
    written: str | None = Field(default=None, max_length=MAX_WORD_LENGTH, pattern=r"\S")

    @field_validator("spelling")
    @classmethod
    def _has_that_syllable(cls, spelling: str, known: ValidationInfo) -> str:
        if not known.data.get("judged", 0) < count_syllables(spelling) <= MAX_SYLLABLES:
            raise ValueError(f"a word has 1 to {MAX_SYLLABLES} syllables, and one of them is judged")
        return spelling


@dataclass(frozen=True)
class Vocabulary:
    words: list[Word]
    pairs: list[tuple[Word, Word]]

    def chosen(self, ids: Collection[str], vowels: Collection[str]) -> list[Word]:
        return [word for word in self.words if word.id in ids and word.vowel in vowels]

    def deal(self, vowels: Iterable[str], ids: Collection[str], random: Random) -> list[Word]:
        """A word for each of the vowels: a chosen one if there are any, and else own words before others."""

        def supply(vowel: str) -> Iterator[Word]:
            words = self.chosen(ids, [vowel]) or [word for word in self.words if word.vowel == vowel]
            return cycle(sorted(random.sample(words, len(words)), key=lambda word: word.judged is None))

        supplies = cache(supply)
        return [next(supplies(vowel)) for vowel in vowels]

    def one_for_each(self, vowels: Collection[str], ids: Collection[str], random: Random) -> dict[str, Word]:
        """The chosen words, or else a minimal pair if there is one."""
        pairs, chosen = self.pairs_of(vowels), self.chosen(ids, vowels)
        is_chosen = {word.vowel for word in chosen} == set(vowels)
        words = random.choice(pairs) if pairs and not is_chosen else self.deal(vowels, ids, random)
        return {word.vowel: word for word in words}

    def find(self, text: str) -> Word | None:
        def letters(spelling: str) -> str:
            return spelling.strip().casefold().replace("-", "")

        return next((word for word in self.words if letters(word.text) == letters(text)), None)

    def pairs_of(self, vowels: Collection[str]) -> list[tuple[Word, Word]]:
        return [pair for pair in self.pairs if {word.vowel for word in pair} == set(vowels)]


def count_syllables(text: str) -> int:
    return len(re.findall(r"[^\s-]+", text))


def _most_syllables(text: str) -> int:
    """A guess, for a word of an unknown language. Too many only spares the child a remark."""
    plain = unicodedata.normalize("NFD", text).casefold()
    return len(re.findall("[aeiouy]+", plain)) or len(text)


def vocabulary_of(vowel_set: VowelSet, own: Iterable[Word] = ()) -> Vocabulary:
    """A user's own set has only its example words."""
    if vowel_set.built_in:
        listed = _built_in(vowel_set.name)
        return Vocabulary([*own, *listed.words], listed.pairs)
    spellings = {each.ipa: each.word or each.letter for each in vowel_set.vowels}
    examples = [Word(ipa, ipa, text, syllables=_most_syllables(text)) for ipa, text in spellings.items()]
    return Vocabulary([*own, *examples], [])


@cache
def _built_in(name: str) -> Vocabulary:
    table = tomllib.loads(
        (files("vowelscope.trainer.web") / "page/words" / f"{name}.toml").read_text("utf-8")
    )
    words = {
        text: Word(text, vowel, text, emoji, syllables=int(count[0]) if count else 1)
        for vowel, entries in table["words"].items()
        for emoji, text, *count in map(str.split, entries)
    }
    return Vocabulary([*words.values()], [(words[one], words[other]) for one, other in table["pairs"]])
