"""The thread that holds the microphone for one page, and obeys that page's commands."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.profiles.database import open_database
from vowelscope.realtime.source import Block, Gap, Source
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.level_check import LevelCheck
from vowelscope.trainer.session import Message, Session

RETRY_SECONDS = 1.5
_STATUS_OF_NOTICE = {"unplugged": "unplugged", "back": "on", "silent": "silent", "sound": "on"}


class Listener(threading.Thread):
    """`request` names a child and an exercise, or neither for a check of the level.

    The microphone is open only while the page is in view and its game isn't over.
    """

    def __init__(self, classroom: Classroom, request: Message, send: Callable[[Message], object]) -> None:
        super().__init__(name="listener", daemon=True)
        self._classroom = classroom
        self._request = request
        self._send = send
        self._commands: SimpleQueue[Message] = SimpleQueue()
        self._session: Session | None = None
        self._vowel_set = built_in_set("en")
        self._feed: Source | None = None
        self._paused = self._closed = False

    def command(self, message: Message) -> None:
        self._commands.put(message)

    def close(self) -> None:
        """Returns once the microphone is closed."""
        self._closed = True
        self.command({})
        if feed := self._feed:
            feed.stop()
        self.join()

    def run(self) -> None:
        try:
            with open_database(verify=False) as db:
                if "child" in self._request:
                    judge = self._classroom.judge(db, self._request["child"])
                    self._vowel_set = judge.model.vowel_set
                    exercise = Exercise.parse(self._request.get("exercise"), judge.model.labels)
                    self._session = Session(judge, exercise, self._send)
                while not self._closed:
                    if self._wanted:
                        self._open_and_listen()
                    else:
                        self._status("off")
                        self._obey(self._commands.get())
        except VowelscopeError as error:
            self._status("failed", str(error))
        except Exception:
            self._status("failed", "The terminal shows what went wrong.")
            raise

    @property
    def _wanted(self) -> bool:
        return not (self._closed or self._paused or (self._session and self._session.game.finished))

    def _open_and_listen(self) -> None:
        with ExitStack() as stack:
            try:
                feed = self._feed = self._classroom.feed(self._vowel_set)
                stack.enter_context(feed)
            except VowelscopeError as error:
                self._status("missing", str(error))
                with suppress(Empty):
                    self._obey(self._commands.get(timeout=RETRY_SECONDS))
            else:
                self._listen(feed, self._session or LevelCheck(self._send))

    def _listen(self, feed: Source, ears: Session | LevelCheck) -> None:
        ears.begin(feed.rate)
        self._status("on")
        for event in feed.events():
            while not self._commands.empty():
                self._obey(self._commands.get())
            if not self._wanted:
                return
            if isinstance(event, Block):
                ears.hear(event.samples)
            elif isinstance(event, Gap):
                ears.lose(event.count)
            else:
                self._status(_STATUS_OF_NOTICE[event.kind], event.message)

    def _obey(self, command: Message) -> None:
        session = self._session
        match command:
            case {"pause": bool(paused)}:
                self._paused = paused
            case {"demonstrate": bool(on)} if session:
                session.demonstrate(on)
            case {"aim": str() | None as vowel} if session:
                session.aim(vowel)
            case {"skip": True} if session:
                session.skip()
            case {"overrule": bool(hit)} if session:
                session.overrule(hit)
            case {"accept": bool(accepted)} if session:
                session.accept(accepted)
            case {"discard": True} if session:
                session.discard()

    def _status(self, status: str, detail: str = "") -> None:
        self._send({"type": "microphone", "status": status, "detail": detail})
