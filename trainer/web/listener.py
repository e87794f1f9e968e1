"""The thread that holds the microphone for one page, and obeys that page's commands."""

import sqlite3
import threading
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing, suppress
from queue import Empty, SimpleQueue

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.profiles.database import open_database
from vowelscope.realtime.source import Event, Notice, Source
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.example_recorder import ExampleRecorder
from vowelscope.trainer.level_check import check_level
from vowelscope.trainer.rulings import Rulings
from vowelscope.trainer.session import Message, Session
from vowelscope.trainer.web.problems import explain, problem_of
from vowelscope.trainer.web.requests import Command, Start

RETRY_SECONDS = 1.5
"""Between tries to open a missing microphone. Each restarts PortAudio."""
_STATUS_OF_NOTICE = {"unplugged": "unplugged", "back": "on", "silent": "silent", "sound": "on"}


class Listener(threading.Thread):
    """The microphone is open only while the page is in view and its game isn't over."""

    def __init__(self, classroom: Classroom, start: Start, send: Callable[[Message], object]) -> None:
        super().__init__(name="listener", daemon=True)
        self._classroom = classroom
        self._start = start
        self._send = send
        self._commands: SimpleQueue[Command] = SimpleQueue()
        self._session: Session | None = None
        self._recorder: ExampleRecorder | None = None
        self._vowel_set = built_in_set("en")
        self._feed: Source | None = None
        self._paused = self._closed = False
        self._explained: set[str] = set()

    def command(self, command: Command) -> None:
        self._commands.put(command)

    def close(self) -> None:
        """Returns once the microphone is closed."""
        self._closed = True
        self.command(Command())
        if self._feed:
            self._feed.stop()
        self.join()

    def run(self) -> None:
        try:
            with open_database(verify=False) as db, ExitStack() as stack:
                if self._start.studio:
                    stack.callback(self._classroom.studio.release)
                    self._vowel_set = self._classroom.studio.hearing.model.vowel_set
                elif self._start.child is not None and self._start.example:
                    judge = self._classroom.judge(db, self._start.child)
                    self._recorder = ExampleRecorder(judge, self._start.example, self._send)
                elif self._start.child is not None:
                    self._session = self._begin_game(db, self._start.child)
                while not self._closed:
                    if self._wanted:
                        self._open_and_listen()
                    else:
                        self._status("off")
                        self._obey(self._commands.get())
        except VowelscopeError as error:
            self._status("failed", **problem_of(error))
        except Exception:
            self._status("failed", kind="unknown")
            raise

    @property
    def _wanted(self) -> bool:
        game = self._session and self._session.game
        done = (game and (game.finished or not game.listens)) or (self._recorder and self._recorder.take)
        return not (self._closed or self._paused or done)

    def _begin_game(self, db: sqlite3.Connection, child_id: int) -> Session:
        judge = self._classroom.judge(db, child_id)
        self._vowel_set = judge.model.vowel_set
        if not self._start.exercise.fits(judge.model.labels):
            raise Refusal("exercise", "The exercise has a vowel that isn't in this child's language.")
        return Session(judge, self._start.exercise, self._send)

    def _open_and_listen(self) -> None:
        with ExitStack() as stack:
            try:
                feed = self._feed = self._classroom.feed(self._vowel_set)
                stack.enter_context(feed)
            except VowelscopeError as error:
                if str(error) not in self._explained:
                    self._explained.add(str(error))
                    explain(error)
                self._status("missing")
                with suppress(Empty):
                    self._obey(self._commands.get(timeout=RETRY_SECONDS))
            else:
                self._listen(feed)

    def _listen(self, feed: Source) -> None:
        self._status("on")
        with closing(self._events(feed)) as events:
            for event in events:
                if isinstance(event, Notice):
                    self._status(_STATUS_OF_NOTICE.get(event.kind, "on"))
                while not self._commands.empty():
                    self._obey(self._commands.get())
                if not self._wanted:
                    return

    def _events(self, feed: Source) -> Generator[Event | None]:
        if self._start.studio:
            yield from self._classroom.studio.listen(feed, self._send)
        elif activity := self._session or self._recorder:
            yield from activity.listen(feed)
        else:
            yield from check_level(feed, self._send)

    def _obey(self, command: Command) -> None:
        session = self._session
        match command:
            case Command(pause=bool(paused)):
                self._paused = paused
            case Command(reopen=True):
                self._classroom.device = None
                if self._feed:
                    self._feed.stop()
            case Command(accept=True) if self._recorder:
                self._recorder.keep()
            case Command(playing=bool(on)) if session:
                session.note_playback(on)
            case Command(echo=True) if session:
                session.echo()
            case Command(point=str(answer)) if session:
                session.point(answer, command.helped)
            case Command(demonstrate=bool(on)) if session:
                session.demonstrate(on)
            case Command() if session and "aim" in command.model_fields_set:
                session.aim(command.aim)
            case Command(skip=True) if session:
                session.press(Rulings.skip)
            case Command(overrule=bool(hit)) if session:
                session.press(lambda rulings: rulings.overrule(hit))
            case Command(accept=True) if session:
                session.press(Rulings.accept)
            case Command(drop_model=str(vowel)) if session:
                session.press(lambda rulings: rulings.drop_models(vowel))
            case Command(discard=True) if session:
                session.press(Rulings.discard)
            case Command(undo=True) if session:
                session.press(Rulings.undo)

    def _status(self, status: str, **problem: str) -> None:
        self._send({"type": "microphone", "status": status, **problem})
