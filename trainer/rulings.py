"""The therapist's buttons in a game. They act on what was just heard, and each can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from vowelscope.trainer.games.game import Game, Try
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.scoring import Verdict


@dataclass(frozen=True)
class JustHeard:
    """The latest utterance, if it counted. Its tries are the game's from `first_try` on."""

    first_try: int
    attempts: tuple[int, ...] = ()
    """The ids of its records; a game for the voice itself has none."""
    verdict: Verdict | None = None
    """Of its last attempt, as scored."""
    hit: bool = False
    accepted: bool = False


@dataclass(frozen=True)
class _Before:
    tries: list[Try]
    last: JustHeard | None
    restore_records: Callable[[], object]


class Rulings:
    """Each button returns whether it did anything."""

    def __init__(self, game: Game, judge: Judge) -> None:
        self.last: JustHeard | None = None
        self._game, self._log = game, judge.log
        self._history: list[_Before] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def can_rule(self) -> bool:
        return bool(self.last and self.last.attempts and self._game.feedback)

    def heard(self, last: JustHeard | None) -> None:
        """None for a sound that didn't count, after which no button may reach an older attempt."""
        self.last = last
        self._history = [] if last else [replace(before, last=None) for before in self._history]

    def skip(self) -> bool:
        if not self._game.can_skip:
            return False
        self._remember()
        self._game.note("skipped")
        self.last = None
        return True

    def overrule(self, hit: bool) -> bool:
        last = self.last
        if not (last and last.verdict and self.can_rule) or hit == last.hit:
            return False
        self._log.overrule(last.attempts[-1], hit)
        self._remember(lambda: self._log.overrule(last.attempts[-1], last.hit))
        self._game.tries[-1] = Try("hit" if hit else "miss")
        self.last = replace(last, hit=hit)
        return True

    def accept(self) -> bool:
        last = self.last
        if not (last and self.can_rule) or last.accepted:
            return False
        self._log.accept(last.attempts[-1], True)
        self._remember(lambda: self._log.accept(last.attempts[-1], False))
        self.last = replace(last, accepted=True)
        return True

    def drop_model(self, vowel: str) -> bool:
        """Brings back the vowel's earlier model, or the language's target."""
        model = self._log.model_ids().get(vowel)
        if model is None:
            return False
        since = self._log.attempt(model).accepted
        self._log.accept(model, False)
        self._remember(lambda: self._log.accept(model, True, since))
        if self.last and model in self.last.attempts:
            self.last = replace(self.last, accepted=False)
        return True

    def discard(self) -> bool:
        """The last utterance wasn't the child's."""
        if not (last := self.last):
            return False
        self._remember(self._log.discard(*last.attempts))
        del self._game.tries[last.first_try :]
        self.last = None
        return True

    def undo(self) -> bool:
        if not self._history:
            return False
        before = self._history.pop()
        before.restore_records()
        self._game.tries, self.last = before.tries, before.last
        return True

    def _remember(self, restore_records: Callable[[], object] = lambda: None) -> None:
        self._history.append(_Before(list(self._game.tries), self.last, restore_records))
