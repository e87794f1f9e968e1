"""The therapist's buttons in a game. They act on what was just heard, and each can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from vowelscope.trainer.games.game import Game, Try
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.scoring import Verdict


@dataclass(frozen=True)
class JustHeard:
    """The latest utterance that counted. Its tries are the game's from `first_try` to `last_try`."""

    first_try: int
    last_try: int
    hit: bool
    attempts: tuple[int, ...] = ()
    """The ids of its records; a game for the voice itself has none."""
    verdict: Verdict | None = None
    """Of its last attempt, as scored."""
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
        """A voice game's try needs its measure, or it couldn't become the usual voice."""
        last = self.last
        if not (last and self._game.feedback):
            return False
        return bool(last.attempts) or self._game.tries[last.last_try].measure is not None

    def heard(self, last: JustHeard | None) -> None:
        """None when the prompt has changed, after which no button may reach the attempt before."""
        self.last = last
        self._history = [] if last else [replace(before, last=None) for before in self._history]

    def skip(self) -> bool:
        if not self._game.can_skip:
            return False
        self._remember()
        self._game.skip()
        self.last = None
        return True

    def point(self, answer: str, helped: bool) -> bool:
        """A slip of the finger can be undone too."""
        self._remember()
        if not (taken := self._game.point(answer, helped)):
            self._history.pop()
        return taken

    def overrule(self, hit: bool) -> bool:
        last = self.last
        if not (last and self.can_rule) or hit == last.hit:
            return False

        def rule(hit: bool) -> None:
            if last.attempts:
                self._log.overrule(last.attempts[-1], hit)

        rule(hit)
        self._remember(lambda: rule(last.hit))
        self._game.overrule(last.last_try, hit)
        self.last = replace(last, hit=hit)
        return True

    def accept(self) -> bool:
        last = self.last
        if not (last and last.attempts and self.can_rule) or last.accepted:
            return False
        self._log.accept(last.attempts[-1], True)
        self._remember(lambda: self._log.accept(last.attempts[-1], False))
        self.last = replace(last, accepted=True)
        return True

    def drop_models(self, vowel: str) -> bool:
        """Leaves the vowel with the language's target alone."""
        models = [each for each in self._log.model_attempts() if each.target == vowel]
        if not models:
            return False

        def accept(accepted: bool) -> None:
            for model in models:
                self._log.accept(model.id, accepted, model.accepted)

        accept(False)
        self._remember(lambda: accept(True))
        if self.last and any(model.id in self.last.attempts for model in models):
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
