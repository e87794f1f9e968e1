"""Decides what counts as a child's attempt, and what is said of it: one path for the games and `score`."""

from dataclasses import replace
from typing import Literal

from vowelscope.learning.model import Model
from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.utterances import Utterance, seconds_of
from vowelscope.trainer.noises import is_a_noise
from vowelscope.trainer.records.practice_log import PracticeLog
from vowelscope.trainer.remarks import REMARKS, Asked, PitchRange, remarks_on
from vowelscope.trainer.scoring import Scorer, Verdict
from vowelscope.trainer.words import Vocabulary, vocabulary_of

Obstacle = Literal["loud", "unheard", "demonstration"]
"""Why an utterance is no attempt: it is overloaded, holds no whole spoken vowel, or is a grown-up's."""

_OLDEST_UNBROKEN = 10
"""Up to this age no child has a man's voice."""
_MANS_PITCH, _MANS_SIZE, _SIZE_WEIGHT = 165, 1.06, 4
"""A man's voice lies below the line through this pitch (Hz) and size, on log axes, where size counts four
times as much.
"""
_TAIL_SECONDS, _TAIL_SHARE = 0.8, 0.6
"""What follows an attempt this soon, with a vowel this much shorter or none, is its last consonant."""


class Judge:
    def __init__(self, model: Model, log: PracticeLog) -> None:
        self.model = model
        self.log = log
        self._basis: object = None
        self.refresh()

    def refresh(self) -> bool:
        """Takes up what the therapist has changed, and says whether that was the scoring."""
        self.log.refresh()
        # The demo's voice isn't the child's.
        self._age, tolerance = None if self.log.demo else self.log.child.age, self.log.child.tolerance
        basis, self._basis = self._basis, (self._age, tolerance, self.log.model_times())
        if basis != self._basis:
            models = self.log.models()
            self.scorer = Scorer(self.model, self._age, tolerance, models)
            self.adults_scorer = Scorer(self.model, None, tolerance, models)
        return basis != self._basis

    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.model.vowel_set, self.log.own_words())

    def vowels_of(self, utterance: Utterance) -> list[VowelRecord]:
        """The spoken vowels that can be judged."""
        return [vowel for vowel in utterance.vowels if self.scorer.hears(vowel)]

    def obstacle(self, utterance: Utterance) -> Obstacle | None:
        if obstacle := obstacle_in(utterance, self.scorer):
            return obstacle
        return "demonstration" if self._is_a_mans(max(self.vowels_of(utterance), key=seconds_of)) else None

    def is_tail(self, utterance: Utterance, attempt: Utterance | None) -> bool:
        """Whether it is the end of the attempt before, as in a slow "hea…d"."""
        if attempt is None or utterance.start - attempt.end > _TAIL_SECONDS:
            return False
        own, before = (max(map(seconds_of, self.vowels_of(each)), default=0) for each in (utterance, attempt))
        return own < _TAIL_SHARE * before

    def remarked(self, verdict: Verdict, vowel: VowelRecord, utterance: Utterance, asked: Asked) -> Verdict:
        """The verdict with what the whole utterance shows, which may cost its star."""
        child = self.log.child
        pitches = child.lowest_pitch, child.highest_pitch
        verdict = with_remarks(verdict, vowel, utterance, asked, self.scorer, pitches)
        costly = [each for each in child.strict_about if each in verdict.remarks]
        return verdict.missed(costly[0]) if costly and verdict.hit else verdict

    def _is_a_mans(self, vowel: VowelRecord) -> bool:
        """For a grown-up who forgot to press "I'll show how". A woman's voice is too like a child's."""
        if self._age is None or int(self._age) > _OLDEST_UNBROKEN or not (vowel.f0 and vowel.size):
            return False
        return vowel.f0 / _MANS_PITCH * (vowel.size / _MANS_SIZE) ** _SIZE_WEIGHT < 1


def obstacle_in(utterance: Utterance, scorer: Scorer) -> Obstacle | None:
    """The obstacles that don't depend on who is speaking."""
    flaws, vowels = {vowel.flaw for vowel in utterance.vowels}, [*filter(scorer.hears, utterance.vowels)]
    if "overloaded" in flaws:
        return "loud"
    return "unheard" if not vowels or "gap" in flaws or is_a_noise(utterance, vowels) else None


def with_remarks(
    verdict: Verdict,
    vowel: VowelRecord,
    utterance: Utterance,
    asked: Asked,
    scorer: Scorer,
    pitches: PitchRange = (None, None),
) -> Verdict:
    target = verdict.target
    asked = replace(
        asked, steady=asked.steady and not scorer.must_glide(target), nasal=scorer.is_nasal(target)
    )
    found = {*remarks_on(vowel, utterance, asked, scorer.map, pitches)}
    verdict = replace(verdict, remarks=tuple(each for each in REMARKS if each in {*found, *verdict.remarks}))
    # A model that the therapist has accepted may itself slide.
    if "unsteady" in found and not (verdict.hit and scorer.has_models(target)):
        return verdict.missed("steady")
    if "nasal" in found and verdict.advice in ("open", "close"):
        return verdict.missed("nasal")  # Nasality shifts F1, so advice about the jaw would mislead.
    return verdict
