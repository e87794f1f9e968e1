"""The games in which the vowel is part of a syllable or a word. No consonant is judged."""

from dataclasses import replace
from random import Random

from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.utterances import Utterance
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.vowels import VowelGame, shuffled_rounds
from vowelscope.trainer.remarks import Asked
from vowelscope.trainer.scoring import Scorer, Verdict
from vowelscope.trainer.syllables import judged_in
from vowelscope.trainer.words import Vocabulary

LEAST_PROMPTS = 4
"""Fewer vowels or words are repeated, so that a game lasts long enough to earn its sticker."""


class Syllables(VowelGame):
    """The first full vowel is judged, or the one that the therapist has marked in a word."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, ([*exercise.vowels] * LEAST_PROMPTS)[:LEAST_PROMPTS])

    @property
    def asked(self) -> Asked:
        if self.word:
            return Asked(self.word.text, self.word.syllables)
        return Asked(self.exercise.consonant if self.exercise.said_in == "syllable" else "")

    def attempts_in(self, vowels: list[VowelRecord], utterance: Utterance, glides: bool) -> list[VowelRecord]:
        return judged_in(self.word, vowels, utterance)


class Words(Syllables):
    """Every word that the therapist has chosen comes up."""

    def choose_words(self, vocabulary: Vocabulary, random: Random) -> None:
        vowels, ids = self.exercise.vowels, self.exercise.words
        counts = {vowel: len(vocabulary.chosen(ids, [vowel])) or 1 for vowel in vowels}
        turns = [vowel for turn in range(max(counts.values())) for vowel in vowels if turn < counts[vowel]]
        self.prompts = (turns * LEAST_PROMPTS)[: max(LEAST_PROMPTS, len(turns))]
        self.words = vocabulary.deal(self.prompts, ids, random)


class Pairs(Syllables):
    """Two words that differ only in their vowel, such as ship and sheep, or any two that were chosen."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, random)
        self.prompts, self.rivals = shuffled_rounds(exercise, 3, random), exercise.vowels

    def choose_words(self, vocabulary: Vocabulary, random: Random) -> None:
        words = vocabulary.one_for_each(self.rivals, self.exercise.words, random)
        self.words = [words[vowel] for vowel in self.prompts]

    def judge(self, scorer: Scorer, vowel: VowelRecord) -> Verdict:
        """The picture of `nearest` answers, so that is the other word's vowel only if it would have hit."""
        verdict = super().judge(scorer, vowel)
        (other,) = set(self.rivals) - {verdict.target}
        if not verdict.hit and scorer.score(vowel, other, self.rivals).hit:
            return replace(verdict, nearest=other)
        return replace(verdict, nearest=None) if verdict.nearest == other else verdict


class BlindTest(Syllables):
    """One try at each prompt. The stars are shown only at the end."""

    feedback = False
    advancing = ("hit", "miss", "skipped")

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, random)
        count = len(exercise.vowels)
        self.prompts = shuffled_rounds(exercise, 5 if count == 1 else 2 if count <= 4 else 1, random)

    def choose_words(self, vocabulary: Vocabulary, random: Random) -> None:
        if self.exercise.context == "word":
            self.words = vocabulary.deal(self.prompts, self.exercise.words, random)
