"""The studio page's requests. A `Shown` query says whether one is about the microphone or the recording."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictBool
from starlette.responses import Response
from starlette.routing import Route

from vowelscope.features.spectrum import RATE
from vowelscope.learning.vowel_set import BUILT_IN
from vowelscope.profiles.people import list_profiles
from vowelscope.realtime.audio_file import MAX_CHANNELS
from vowelscope.realtime.wav import wav_bytes
from vowelscope.recordings import textgrid_file
from vowelscope.recordings.textgrid import textgrid_beside
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.studio.opening import open_recording
from vowelscope.trainer.studio.practice import Calibrating, Target
from vowelscope.trainer.studio.saving import table_of, textgrid_of
from vowelscope.trainer.studio.sitting import KEPT_SECONDS, MARKS_KEPT, Sitting
from vowelscope.trainer.studio.timeline import LAYOUT
from vowelscope.trainer.web.api import OWN_SET
from vowelscope.trainer.web.recordings import MAX_MEGABYTES, told_by_kind
from vowelscope.trainer.web.requests import Id, Name, Sent
from vowelscope.trainer.web.routing import route, upload_route, working_copy
from vowelscope.trainer.web.views import language_view

Db = sqlite3.Connection
Json = dict[str, Any]


class Shown(BaseModel):
    recording: Id | None = None
    """The number that the page was given for it."""


class Stretch(Shown):
    """In seconds of the sound. By default all that is kept."""

    start: float = Field(0, ge=0, le=1e9)
    end: float = Field(1e9, ge=0, le=1e9)
    columns: int = Field(1000, ge=1, le=4000)
    mark: Id | None = None


class Choice(Sent):
    language: str | None = None
    profile: Name | None = None


class Action(Sent, Shown):
    do: Literal["adapt", "teach", "undo", "clear", "target", "calibrate", "skip", "stop"]
    on: StrictBool = True
    mark: Id = 0
    vowel: str = ""


class Opening(BaseModel):
    """The query of a request whose body is a recording, followed by so many bytes of `textgrid`."""

    textgrid: int = Field(0, ge=0, le=textgrid_file.MAX_MEGABYTES * 10**6)
    given: bool = False
    """Open the file that the command line named instead."""
    name: str = Field("", max_length=1000)
    tier: Id | None = None
    channel: int | None = Field(None, ge=1, le=MAX_CHANNELS)


class StudioApi:
    def __init__(self, classroom: Classroom) -> None:
        self._classroom, self._studio = classroom, classroom.studio
        self._recordings, self._name = 0, ""

    def routes(self) -> list[Route]:
        return [
            route("GET", "/studio", self._locked(self.state), Shown),
            route("PATCH", "/studio", self._locked(self.choose), Choice),
            route("POST", "/studio/actions", self._locked(self.act), Action),
            route("GET", "/studio/stretch", self._locked(self.stretch), Stretch),
            route("GET", "/studio/sound", self._locked(self.sound), Stretch),
            route("GET", "/studio/table", self._locked(self.table), Shown),
            route("GET", "/studio/textgrid", self._locked(self.textgrid), Shown),
            upload_route("/studio/recording", self.open, Opening, MAX_MEGABYTES, "file_large"),
        ]

    def state(self, db: Db, shown: Shown) -> Json:
        sitting, studio = self._sitting(shown), self._studio
        opened = studio.opened if shown.recording is not None else None
        return language_view(sitting.model.vowel_set) | {
            "layout": LAYOUT,
            "kept": {"seconds": KEPT_SECONDS, "marks": MARKS_KEPT},
            "profile": studio.setup.profile,
            "profiles": [] if self._classroom.demo else [each.name for each in list_profiles(db)],
            "recording": opened and opened.facts | {"name": self._name},
            "origin": sitting.origin,
            "start": sitting.timeline.start,
            "end": sitting.timeline.end,
            "marks": sitting.views(sitting.marks),
            "learning": studio.learning(sitting),
        }

    def choose(self, db: Db, choice: Choice) -> None:
        """A profile that is chosen without a language brings its own."""
        offered = {name: name for name in BUILT_IN} | {OWN_SET: self._classroom.own_set, None: None}
        if choice.language not in offered or (choice.profile and self._classroom.demo):
            raise Refusal("request", "There is no such language, or the demo's voice would teach a profile.")
        if choice.profile:
            self._studio.allow_writing()
        self._studio.choose(offered[choice.language], choice.profile)

    def act(self, db: Db, action: Action) -> Json:
        studio = self._studio
        if action.do in ("teach", "calibrate") and action.recording is None:
            studio.allow_writing()
        sitting = self._sitting(action)
        match action.do:
            case "adapt":
                studio.adapt(action.on)
            case "teach":
                sitting.teach(action.mark, action.vowel)
            case "undo":
                sitting.undo()
            case "clear":
                sitting.marks.clear()
            case "target" if action.vowel in studio.live.model.labels:
                studio.practice = Target(studio.live.model, action.vowel)
            case "calibrate":
                studio.practice = Calibrating(studio.live)
            case "skip" if isinstance(studio.practice, Calibrating):
                studio.practice.skip()
            case _:
                studio.practice = None
        answer = {"marks": sitting.views(sitting.marks), "learning": studio.learning(sitting)}
        if studio.practice and studio.practice.finished:
            studio.practice = None
        return answer

    def stretch(self, db: Db, query: Stretch) -> Json:
        timeline = self._sitting(query).timeline
        return timeline.stretch(
            query.start, max(min(query.end, query.start + KEPT_SECONDS), query.start), query.columns
        )

    def sound(self, db: Db, query: Stretch) -> Response:
        sitting = self._sitting(query)
        start, end = max(query.start, sitting.timeline.start), min(query.end, sitting.timeline.end)
        sound = sitting.timeline.sound(start, end) if query.mark is None else sitting.sound_of(query.mark)
        return Response(wav_bytes(sound, RATE), media_type="audio/wav")

    def table(self, db: Db, shown: Shown) -> Response:
        return Response(table_of(self._sitting(shown)), media_type="text/csv")

    def textgrid(self, db: Db, shown: Shown) -> Response:
        return Response(textgrid_of(self._sitting(shown)), media_type="application/octet-stream")

    def open(self, db: Db, query: Opening, path: Path) -> int:
        with ExitStack() as stack:
            name, textgrid, channel = query.name, None, query.channel
            if query.given and (given := self._studio.given_file):
                name, path, textgrid = given.name, given, textgrid_beside(given)
                channel = channel or self._classroom.channel
            elif path.stat().st_size <= query.textgrid:
                raise Refusal("file_empty", "The file is empty.")
            elif query.textgrid:
                textgrid = stack.enter_context(working_copy())
                textgrid.write_bytes(_cut_tail(path, query.textgrid))
            with told_by_kind(path):
                opened = open_recording(path, self._studio.hearing, textgrid, query.tier, channel)
        with self._studio.lock:
            self._studio.opened, self._name = opened, name
            self._recordings += 1
            return self._recordings

    def _sitting(self, shown: Shown) -> Sitting:
        if shown.recording is None:
            return self._studio.live
        if shown.recording != self._recordings or not self._studio.opened:
            raise Refusal("no_opened", "Another recording was opened since. Open this one again.")
        return self._studio.opened.sitting

    def _locked(self, handler: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(handler)
        def locked(*arguments: object) -> Any:
            with self._studio.lock:
                return handler(*arguments)

        return locked


def _cut_tail(path: Path, count: int) -> bytes:
    with path.open("rb+") as file:
        rest = file.seek(-count, 2)
        tail = file.read()
        file.truncate(rest)
    return tail
