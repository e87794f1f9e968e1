"""One game being played: sound goes in, and messages for the page come out. It knows no thread or socket."""

import base64
import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from random import Random
from typing import Any

from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.realtime.loop import hear
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord
from vowelscope.realtime.source import Event, Gap, Source
from vowelscope.realtime.utterances import Utterance, Utterances, seconds_of
from vowelscope.trainer.drawing import chart, sight
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.games import speech as speech_games
from vowelscope.trainer.games import voice as voice_games
from vowelscope.trainer.games import vowels as vowel_games
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Game
from vowelscope.trainer.games.listening import Ling, Point
from vowelscope.trainer.games.patterns import Patterns
from vowelscope.trainer.games.steered import Steered
from vowelscope.trainer.games.voice import VoiceGame
from vowelscope.trainer.games.vowels import Explore, VowelGame
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.lesson import lesson_today
from vowelscope.trainer.rulings import JustHeard, Rulings
from vowelscope.trainer.scoring import FOLLOWED_FRAMES, Scorer, Verdict
from vowelscope.trainer.tape import Tape
from vowelscope.trainer.vowel_map import Sound

Message = dict[str, Any]

GAMES: dict[str, Callable[[Exercise, Random], Game]] = {
    "explore": Explore,
    "voice": voice_games.OnAndOff,
    "loudness": voice_games.Loudness,
    "pitch": voice_games.Pitch,
    "pattern": Patterns,
    "hold": vowel_games.Hold,
    "contrast": vowel_games.Contrast,
    "sequence": vowel_games.Sequence,
    "syllable": speech_games.Syllables,
    "word": speech_games.Words,
    "pairs": speech_games.Pairs,
    "test": speech_games.BlindTest,
    "gates": Steered,
    "maze": Steered,
    "point": Point,
    "ling": Ling,
}
SILENT_FRAME_SECONDS = 0.1
"""Between the frames that the page gets in a pause, when only its level meter moves."""
_FRAMES_A_VERDICT = 2
"""The live place is a mean over eight frames, so it needn't be computed for each one."""
_FRAMES_A_REFRESH = 50
"""How often the game looks for settings that were changed in another window."""
_ECHO_SECONDS = 0.3
"""How long the page's own sound may still reach the microphone, through a slow loudspeaker and the room."""
_NO_VERDICTS = ("ready", "unheard", "loud", "demonstration")
"""The answers that a test may show."""


class Session:
    def __init__(
        self, judge: Judge, exercise: Exercise, send: Callable[[Message], object], seed: int | None = None
    ) -> None:
        random = Random(seed)
        lesson = lesson_today(judge.log, judge.model.labels)
        self.game = GAMES[exercise.kind](lesson.claim(exercise), random)
        self.game.go_on_from(judge.log.answers_in(exercise.kind))
        self.game.choose_words(judge.vocabulary(), random)
        self._judge = judge
        self._send = send
        self._rulings = Rulings(self.game, judge)
        self._game_uid: str | None = None
        self._lesson_was_over = lesson.over
        # The grown-up plays a copy of the game, which has no way to the records.
        self._demonstration: Game | None = None
        self._recent: deque[FrameRecord] = deque(maxlen=FOLLOWED_FRAMES)
        self._sound: Sound | None = None
        self._live: Verdict | None = None
        self._standing: Message | None = None
        self._now = self._counts_from = self._deaf_until = 0.0
        self._utterances, self._own_sound = Utterances(), b""
        self._send_state()

    def listen(self, source: Source) -> Iterator[Event | None]:
        """Plays on, and pauses after each event of the source so that the caller can press a button."""
        self._judge.refresh()
        self._utterances, self._tape = Utterances(), Tape(source.rate)
        self._deaf_until -= self._now
        self._now = self._counts_from = 0.0
        self._shown: FrameRecord | None = None
        self._attempt: Utterance | None = None
        self._playing.rest()
        self._send_state()
        # The recogniser is frozen: a child's errors must teach it nothing.
        for heard in hear(source, Recognizer(self._judge.model, source.rate, adapt=False, frames=True)):
            self._tape.add(heard.event)
            self._take(heard.records)
            if isinstance(heard.event, Gap) and self._utterances.finish():
                self._playing.rest()
                self._pass_over("unheard")  # It may have been cut off.
            yield heard.event

    def demonstrate(self, on: bool) -> None:
        """Starts or ends the therapist's turn."""
        self._demonstration = self.game.for_demonstration() if on and not self.game.finished else None
        self._interrupt()

    def note_playback(self, on: bool) -> None:
        """The page starts or stops making sound, none of which is an attempt."""
        self._deaf_until = math.inf if on else self._now + _ECHO_SECONDS
        self._utterances, self._sound, self._live = Utterances(), None, None
        self._playing.rest()

    def echo(self) -> None:
        """Sends the sound of the child's last try, which is only in memory."""
        self._send({"type": "echo", "wav": base64.b64encode(self._own_sound).decode()})

    def point(self, answer: str, helped: bool) -> None:
        if not self.game.finished and self._rulings.point(answer, helped):
            self._save_game()
            self._answer(self.game.tries[-1].outcome)

    def aim(self, vowel: str | None) -> None:
        if isinstance(self.game, Explore) and vowel in (None, *self._judge.model.labels):
            self.game.aim = vowel
            self._rulings.heard(None)
            self.demonstrate(self._demonstration is not None)

    def press(self, button: Callable[[Rulings], bool]) -> None:
        """One of the therapist's buttons, such as `Rulings.skip`."""
        before = self._rulings.last
        try:
            if not button(self._rulings):
                return
        except Refusal:
            # The attempt was deleted in another window.
            self._rulings.heard(None)
        self._judge.refresh()
        self._save_game()
        if self._demonstration:
            self._demonstration = None if self.game.finished else self.game.for_demonstration()
        last = self._rulings.last
        if before and last and last.hit != before.hit:
            advice = last.verdict.advice if last.verdict and not last.hit else None
            self._interrupt(
                self.game.tries[last.last_try].outcome,
                last.verdict and replace(last.verdict, hit=last.hit, advice=advice),
            )
        else:
            self._interrupt()

    @property
    def _playing(self) -> Game:
        return self._demonstration or self.game

    @property
    def _scorer(self) -> Scorer:
        return self._judge.adults_scorer if self._demonstration else self._judge.scorer

    def _interrupt(self, outcome: str = "ready", verdict: Verdict | None = None) -> None:
        """What is being said now was begun for another prompt, or by another person."""
        self._counts_from, self._live = self._now, None
        self.game.rest()
        self._answer(outcome, verdict)

    def _take(self, records: list[Record]) -> None:
        newest = None
        for record in records:
            if isinstance(record, FrameRecord):
                self._now = record.heard
            if (record.time if isinstance(record, FrameRecord) else record.start) < self._deaf_until:
                continue
            if isinstance(record, FrameRecord):
                newest = record
                if round(record.time / FRAME_SECONDS) % _FRAMES_A_REFRESH == 0 and self._judge.refresh():
                    self._send_state()
                self._follow(record)
            if utterance := self._utterances.add(record):
                if utterance.start >= self._counts_from and not self.game.finished:
                    self._judge_utterance(utterance)
                self._playing.rest()
        if newest:
            self._show(newest)

    def _follow(self, frame: FrameRecord) -> None:
        game, stars = self._playing, self.game.stars
        self._recent.append(frame)
        if not (isinstance(game, VowelGame) and game.feedback and frame.chances):
            self._sound = self._live = None
        elif self._sound is None or round(frame.time / FRAME_SECONDS) % _FRAMES_A_VERDICT == 0:
            sound = self._sound = self._scorer.map.going_on(self._recent)
            self._live = (
                self._scorer.verdict(sound, game.prompt, game.rivals) if sound and game.prompt else None
            )
        game.follow(frame, self._live)
        if self.game.stars > stars:
            self._save_game()
            self._answer("hit")

    def _show(self, frame: FrameRecord) -> None:
        shown = self._shown
        if shown and not (shown.voiced or frame.voiced) and frame.time - shown.time < SILENT_FRAME_SECONDS:
            return
        self._shown, game = frame, self._playing
        message: Message = {"type": "frame", "time": frame.time, "level": frame.level, "voiced": frame.voiced}
        if game.feedback:
            message |= sight(self._scorer, self._sound, self._live) | game.live
        self._send(message)

    def _judge_utterance(self, utterance: Utterance) -> None:
        if self._judge.is_tail(utterance, self._attempt):
            return
        game, obstacle = self.game, self._judge.obstacle(utterance)
        vowels, number = self._judge.vowels_of(utterance), len(game.tries)
        if obstacle in ("loud", "unheard"):
            self._pass_over(obstacle)
        elif obstacle or self._demonstration:
            self._pass_over("demonstration", self._demonstrated(vowels, utterance))
        elif isinstance(game, VoiceGame):
            outcome = game.hear(vowels, utterance)
            self._own_sound = self._tape.cut(utterance.start, utterance.end)
            self._rulings.heard(JustHeard(number, number, outcome == "hit"))
            self._save_game()
            self._answer(outcome)
        elif isinstance(game, VowelGame) and game.prompt:
            self._count(game, game.prompt, vowels, utterance)
        else:
            verdict = self._scorer.nearest(max(vowels, key=seconds_of))
            self._pass_over("visit" if verdict.hit else "wander", verdict)

    def _count(self, game: VowelGame, prompt: str, vowels: list[VowelRecord], utterance: Utterance) -> None:
        first_try, attempts = len(game.tries), []
        judged = game.attempts_in(vowels, utterance, self._scorer.must_glide(prompt))
        if not judged:
            return self._pass_over("unheard")
        self._attempt, self._own_sound = utterance, self._tape.cut(utterance.start, utterance.end)
        for vowel in judged:
            verdict = self._judge.remarked(game.judge(self._scorer, vowel), vowel, utterance, game.asked)
            attempts.append(
                self._judge.log.add_attempt(
                    vowel,
                    verdict,
                    game.exercise.kind,
                    self._judge.model.fingerprint,
                    feedback=game.feedback,
                    context=game.exercise.said_in,
                    word=game.word.text if game.word else None,
                    sound=self._own_sound,
                )
            )
            game.note(game.outcome_of(verdict))
            self._rulings.heard(
                JustHeard(first_try, len(game.tries) - 1, verdict.hit, tuple(attempts), verdict)
            )
            self._save_game()
            self._answer(game.tries[-1].outcome, verdict)
            if not verdict.hit or game.finished:
                break

    def _demonstrated(self, vowels: list[VowelRecord], utterance: Utterance) -> Verdict | None:
        game, scorer = self._playing, self._judge.adults_scorer
        if self._demonstration:
            self.game.watch(utterance)
        if isinstance(game, VowelGame) and game.prompt:
            judged = game.attempts_in(vowels, utterance, scorer.must_glide(game.prompt))
            return game.judge(scorer, judged[0]) if judged else None
        if isinstance(game, VoiceGame) and self._demonstration and game.prompt == "usual":
            game.hear(vowels, utterance)
        return scorer.nearest(max(vowels, key=seconds_of)) if isinstance(game, VowelGame) else None

    def _pass_over(self, outcome: str, verdict: Verdict | None = None) -> None:
        """A sound that doesn't count. The advice on the last one that did is still `standing`."""
        self._send(self._answer_to(outcome, verdict) | {"standing": self._standing})
        self._send_state()

    def _save_game(self) -> None:
        if self.game.prompts:
            self._game_uid = self._judge.log.save_game(self.game, self._game_uid)

    def _answer(self, outcome: str, verdict: Verdict | None = None) -> None:
        answer = self._answer_to(outcome, verdict)
        self._standing = answer if answer["outcome"] in ("miss", "short") else None
        self._send(answer)
        self._send_state()

    def _answer_to(self, outcome: str, verdict: Verdict | None) -> Message:
        if not self.game.feedback:
            outcome, verdict = outcome if outcome in _NO_VERDICTS else "hidden", None
        return {"type": "answer", "outcome": outcome, "verdict": asdict(verdict) if verdict else None}

    def _send_state(self) -> None:
        game, rulings, log = self.game, self._rulings, self._judge.log
        last, hidden = rulings.last, not game.feedback and not game.finished
        ends_lesson = game.finished and not self._lesson_was_over
        self._send(
            {
                "type": "state",
                "step": game.exercise.step,
                "prompts": game.prompts,
                "words": [asdict(word) for word in game.words],
                "prompt": self._playing.prompt or game.prompt,
                "results": ["hidden" if hidden else result for result in game.results],
                "stars": 0 if hidden else game.stars,
                "meter": self._playing.meter,
                "finished": game.finished,
                "won": game.won,
                "stickers": log.stickers() if game.won else None,
                "lesson_over": ends_lesson and lesson_today(log, self._judge.model.labels).over,
                "demonstrating": self._demonstration is not None,
                "can_skip": game.can_skip and not self._demonstration,
                "can_undo": rulings.can_undo,
                "can_echo": bool(self._own_sound and last and game.feedback),
                **game.facts,
                "last": last
                and {
                    "target": last.verdict and last.verdict.target,
                    "hit": last.hit if rulings.can_rule else None,
                    "accepted": last.accepted,
                    "remarks": last.verdict.remarks if last.verdict and game.feedback else (),
                },
                **chart(self._scorer, game.rivals if isinstance(game, VowelGame) else ()),
            }
        )
