"""One game being played: sound goes in, and messages for the page come out. It knows no thread or socket."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord
from vowelscope.realtime.source import Samples
from vowelscope.realtime.utterances import Utterance, Utterances, seconds_of
from vowelscope.trainer.games import voice as voice_games
from vowelscope.trainer.games import vowels as vowel_games
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Game, Outcome
from vowelscope.trainer.games.voice import VoiceGame
from vowelscope.trainer.games.vowels import Explore, VowelGame
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.scoring import Scorer, Verdict
from vowelscope.trainer.tape import Tape

Message = dict[str, Any]

GAMES: dict[str, Callable[[Exercise, Random], Game]] = {
    "explore": Explore,
    "voice": voice_games.OnAndOff,
    "loudness": voice_games.Loudness,
    "pitch": voice_games.Pitch,
    "hold": vowel_games.Hold,
    "contrast": vowel_games.Contrast,
    "sequence": vowel_games.Sequence,
    "syllable": vowel_games.Word,
    "word": vowel_games.Word,
    "test": vowel_games.BlindTest,
}
VOICED_FRAME_SECONDS = 0.025
SILENT_FRAME_SECONDS = 0.1
"""The page gets no more frames than it can show."""
ADULT_AGE = 30


@dataclass
class LastAttempt:
    """The attempt that the therapist can still overrule, accept or discard in the game."""

    id: int
    record: VowelRecord
    verdict: Verdict
    hit: bool
    accepted: bool = False


class Session:
    def __init__(
        self, judge: Judge, exercise: Exercise, send: Callable[[Message], object], seed: int | None = None
    ) -> None:
        self.game = GAMES[exercise.kind](exercise, Random(seed))
        self._judge = judge
        self._send = send
        self._game_id: int | None = None
        self._last: LastAttempt | None = None
        # A demonstration has a scorer and a copy of the game of its own, and no way to the records.
        self._adult_scorer = Scorer(judge.model, age=ADULT_AGE, tolerance=judge.log.child.tolerance)
        self._demonstration: Game | None = None
        self._now = self._counts_from = 0.0
        self._send_state()

    def begin(self, rate: int) -> None:
        """A microphone was opened. The recogniser is frozen: a child's errors must teach it nothing."""
        self._recognizer = Recognizer(self._judge.model, rate, adapt=False, frames=True)
        self._utterances = Utterances()
        self._tape = Tape(rate) if self._judge.log.child.keeps_recordings else None
        self._now = self._counts_from = 0.0
        self._shown: FrameRecord | None = None
        self.game.rest()

    def hear(self, samples: Samples) -> None:
        if self._tape:
            self._tape.add(samples)
        self._take(self._recognizer.process(samples))

    def lose(self, count: int) -> None:
        if self._tape:
            self._tape.skip(count)
        self._take(self._recognizer.gap(count))

    def demonstrate(self, on: bool) -> None:
        """Starts or ends the therapist's turn."""
        self._demonstration = deepcopy(self.game) if on else None
        if self._demonstration:
            self._demonstration.change_voice()
        self._interrupt()

    def aim(self, vowel: str | None) -> None:
        if vowel is None or vowel in self._judge.model.labels:
            for game in (self.game, self._demonstration):
                if isinstance(game, Explore):
                    game.aim = vowel
            self._interrupt()

    def skip(self) -> None:
        if self.game.prompts and not self.game.finished and not self._demonstration:
            self.game.note("skipped")
            self._last = None
            self._save_game()
            self._interrupt()

    def overrule(self, hit: bool) -> None:
        if (last := self._last) and isinstance(self.game, VowelGame) and self.game.feedback:
            self._judge.log.overrule(last.id, hit)
            last.hit = hit
            self.game.outcomes[-1] = self.game.outcome(last.record, hit)
            self._save_game()
            self._interrupt(self.game.outcomes[-1], last.verdict)

    def accept(self, accepted: bool) -> None:
        if last := self._last:
            self._judge.log.accept(last.id, accepted)
            last.accepted = accepted
            self._judge.refresh()
            self._interrupt()

    def discard(self) -> None:
        """The last attempt wasn't the child's."""
        if last := self._last:
            self._judge.log.discard(last.id)
            self._judge.refresh()
            self.game.outcomes.pop()
            self._last = None
            self._save_game()
            self._interrupt()

    @property
    def _scorer(self) -> Scorer:
        return self._adult_scorer if self._demonstration else self._judge.scorer

    def _interrupt(self, outcome: str = "ready", verdict: Verdict | None = None) -> None:
        """What is being said now was begun for another prompt, or by another person."""
        self._counts_from = self._now
        self.game.rest()
        self._answer(outcome, verdict)
        self._send_state()

    def _take(self, records: list[Record]) -> None:
        newest = None
        for record in records:
            if isinstance(record, FrameRecord):
                self._now, newest = record.heard, (record, self._follow(record))
            if utterance := self._utterances.add(record):
                if utterance.start >= self._counts_from and not self.game.finished:
                    self._judge_utterance(utterance)
                (self._demonstration or self.game).rest()
        if newest:
            self._show(*newest)

    def _follow(self, frame: FrameRecord) -> float:
        game = self._demonstration or self.game
        target = game.prompt if isinstance(game, VowelGame) else None
        near = self._scorer.near(frame, target) if target and frame.voiced else 0.0
        stars = self.game.stars
        game.follow(frame, near)
        if self.game.stars > stars:
            self._conclude("hit")
        return near

    def _show(self, frame: FrameRecord, near: float) -> None:
        interval = VOICED_FRAME_SECONDS if frame.voiced else SILENT_FRAME_SECONDS
        if self._shown and self._shown.voiced == frame.voiced and frame.time - self._shown.time < interval:
            return
        self._shown = frame
        message: Message = {"type": "frame", "time": frame.time, "level": frame.level, "voiced": frame.voiced}
        if self.game.feedback:
            place = self._scorer.place(frame.f1, frame.f2) if frame.voiced and frame.f1 and frame.f2 else None
            message |= {"place": place, "near": near, "meter": (self._demonstration or self.game).meter}
        self._send(message)

    def _judge_utterance(self, utterance: Utterance) -> None:
        game = self.game
        vowels = [each for each in utterance.vowels if self._unaimed(self._scorer, each).heard]
        if not vowels:
            self._answer("unheard")
        elif self._demonstration or self._is_a_mans(max(vowels, key=seconds_of)):
            vowel = max(vowels, key=seconds_of)
            verdict = self._unaimed(self._adult_scorer, vowel)
            self._adult_scorer.hear(vowel)
            self._answer("demonstration", verdict)
        elif isinstance(game, VoiceGame):
            self._conclude(game.hear(vowels))
        elif isinstance(game, VowelGame):
            for vowel in game.attempts_in(vowels):
                if self._judge_vowel(game, vowel, utterance) != "hit" or game.finished:
                    break

    def _judge_vowel(self, game: VowelGame, vowel: VowelRecord, utterance: Utterance) -> Outcome | None:
        if game.prompt is None:
            verdict = self._unaimed(self._scorer, vowel)
            self._answer("visit" if verdict.hit else "wander", verdict)
            return None
        verdict, attempt_id = self._judge.attempt(
            vowel,
            game.prompt,
            game.exercise.kind,
            feedback=game.feedback,
            sound=self._tape.cut(utterance.start, utterance.end) if self._tape else None,
        )
        self._last = LastAttempt(attempt_id, vowel, verdict, verdict.hit) if attempt_id else None
        outcome = game.outcome(vowel, verdict.hit)
        game.note(outcome)
        self._conclude(outcome, verdict)
        return outcome

    def _is_a_mans(self, vowel: VowelRecord) -> bool:
        """Catches a forgotten switch. A woman's voice is too like a child's to be set aside unasked."""
        log = self._judge.log
        young = log.child.age is not None and log.child.age <= 10 and not log.demo
        return young and vowel.voice == "adult" and (vowel.f0 or 999) < 150 and (vowel.size or 9) < 1.09

    def _unaimed(self, scorer: Scorer, vowel: VowelRecord) -> Verdict:
        """The verdict for whichever target is nearest."""
        verdict = scorer.score(vowel, self._judge.model.labels[0])
        return scorer.score(vowel, verdict.nearest) if verdict.nearest else verdict

    def _conclude(self, outcome: Outcome, verdict: Verdict | None = None) -> None:
        self._save_game()
        self._answer(outcome, verdict)
        self._send_state()

    def _save_game(self) -> None:
        if self.game.prompts:
            self._game_id = self._judge.log.save_game(self.game, self._game_id)

    def _answer(self, outcome: str, verdict: Verdict | None = None) -> None:
        if not self.game.feedback:
            outcome, verdict = outcome if outcome in ("ready", "unheard", "demonstration") else "hidden", None
        self._send({"type": "answer", "outcome": outcome, "verdict": asdict(verdict) if verdict else None})

    def _send_state(self) -> None:
        game, last = self.game, self._last
        hidden = not game.feedback and not game.finished
        self._send(
            {
                "type": "state",
                "prompts": game.prompts,
                "prompt": game.prompt,
                "results": ["hidden" if hidden else result for result in game.results],
                "stars": 0 if hidden else game.stars,
                "finished": game.finished,
                "won": game.won,
                "stickers": sum(each.won for each in self._judge.log.games()) if game.won else None,
                "demonstrating": self._demonstration is not None,
                "targets": self._scorer.targets(),
                "last": last and {"hit": last.hit if game.feedback else None, "accepted": last.accepted},
            }
        )
