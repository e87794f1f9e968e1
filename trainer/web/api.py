"""The page's requests for data."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.profiles.database import open_database, transaction
from vowelscope.profiles.models import choose_model
from vowelscope.profiles.people import delete_profile, find_or_create_profile, rename_profile
from vowelscope.profiles.sets import remember_set
from vowelscope.realtime.devices import input_devices
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.games.exercises import CONSONANTS, HOLD_SECONDS, VOWEL_COUNTS, Exercise
from vowelscope.trainer.records.children import (
    AGE_RANGE,
    ANIMALS,
    Child,
    find_child,
    get_child,
    list_children,
    save_child,
)
from vowelscope.trainer.records.export import attempts_csv
from vowelscope.trainer.records.preferences import change_preferences, read_preferences
from vowelscope.trainer.scoring import DEFAULT_TOLERANCE, TOLERANCE_RANGE
from vowelscope.trainer.web import views
from vowelscope.trainer.web.uploads import play_attempt, play_upload

Db = sqlite3.Connection
Body = dict[str, Any]

MAX_BODY_BYTES = 2**16
OWN_SET = "own"


class Api:
    """Each handler takes the database, the request's JSON and the numbers in its path."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom

    def routes(self) -> list[Route]:
        child, attempt = "/children/{child:int}", "/children/{child:int}/attempts/{attempt:int}"
        return [
            _route("GET", "/setup", self.setup),
            _route("PATCH", "/preferences", lambda db, body: change_preferences(body)),
            _route("GET", "/microphones", self.microphones),
            _route("GET", "/children", lambda db, body: [views.card(each) for each in list_children(db)]),
            _route("POST", "/children", self.add_child),
            _route("GET", child, self.child),
            _route("PATCH", child, self.change_child),
            _route("DELETE", child, self.delete_child),
            _route("GET", f"{child}/report", self.report),
            _route("GET", f"{child}/attempts.csv", self.export),
            _route("DELETE", f"{child}/recordings", self.delete_recordings),
            _route("PATCH", attempt, self.change_attempt),
            _route("DELETE", attempt, self.discard_attempt),
            _route("GET", f"{attempt}/sound", self.sound),
            _route("GET", f"{attempt}/playback", self.playback),
            Route("/playback", self.upload, methods=["POST"]),
        ]

    def setup(self, db: Db, body: Body) -> Body:
        languages = {name: built_in_set(name).title for name in BUILT_IN}
        if self._classroom.own_set:
            languages[OWN_SET] = choose_model(db, None, self._classroom.own_set)[0].vowel_set.title
        return {
            "demo": self._classroom.demo,
            "preferences": read_preferences(),
            "languages": languages,
            "animals": ANIMALS,
            "ages": AGE_RANGE,
            "tolerance": {"default": DEFAULT_TOLERANCE, "range": TOLERANCE_RANGE},
            "exercises": VOWEL_COUNTS,
            "hold_seconds": HOLD_SECONDS,
            "consonants": CONSONANTS,
        }

    def microphones(self, db: Db, body: Body) -> list[str]:
        return list(dict.fromkeys(device.name for device in input_devices()))

    def add_child(self, db: Db, body: Body) -> Body | Response:
        """A profile of that name from `listen` or `calibrate` becomes the child."""
        with transaction(db):
            profile, _ = find_or_create_profile(db, _text(body, "name"))
            if find_child(db, profile):
                return JSONResponse({"error": f"There is already a child {profile.name!r}."}, 409)
            save_child(db, Child(profile))
            return self.change_child(db, body, profile.id)

    def child(self, db: Db, body: Body, child: int) -> Body:
        return views.overview(self._classroom.judge(db, child))

    def change_child(self, db: Db, body: Body, child: int) -> Body:
        with transaction(db):
            found = get_child(db, child)
            if "name" in body:
                rename_profile(db, found.profile, _text(body, "name"))
            if "language" in body:
                remember_set(db, found.profile, choose_model(db, found.profile, self._set_named(body))[1])
            settings = {
                key: body[key] for key in body.keys() & {"age", "animal", "tolerance", "keeps_recordings"}
            }
            if isinstance(body.get("lesson"), list):
                labels = self._classroom.judge(db, child).model.labels
                settings["lesson"] = tuple(Exercise.parse(step, labels) for step in body["lesson"])
            save_child(db, replace(found, **settings))
        return views.card(get_child(db, child))

    def delete_child(self, db: Db, body: Body, child: int) -> None:
        delete_profile(db, get_child(db, child).profile)

    def report(self, db: Db, body: Body, child: int) -> Body:
        return views.report(self._classroom.judge(db, child))

    def export(self, db: Db, body: Body, child: int) -> Response:
        log = self._classroom.judge(db, child).log
        content = attempts_csv(log.child.profile.name, log.attempts(every_set=True))
        return Response(content, media_type="text/csv", headers={"Content-Disposition": "attachment"})

    def delete_recordings(self, db: Db, body: Body, child: int) -> None:
        self._classroom.judge(db, child).log.delete_sounds()

    def change_attempt(self, db: Db, body: Body, child: int, attempt: int) -> None:
        log = self._classroom.judge(db, child).log
        match body:
            case {"hit": bool(hit)}:
                log.overrule(attempt, hit)
            case {"accepted": bool(accepted)}:
                log.accept(attempt, accepted)
            case _:
                raise VowelscopeError("An attempt can be overruled or accepted.")

    def discard_attempt(self, db: Db, body: Body, child: int, attempt: int) -> None:
        self._classroom.judge(db, child).log.discard(attempt)

    def sound(self, db: Db, body: Body, child: int, attempt: int) -> Response:
        return Response(self._classroom.judge(db, child).log.sound(attempt), media_type="audio/wav")

    def playback(self, db: Db, body: Body, child: int, attempt: int) -> Body:
        return play_attempt(self._classroom.judge(db, child), attempt)

    async def upload(self, request: Request) -> Response:
        try:
            return JSONResponse(await play_upload(request, self._set_named(dict(request.query_params))))
        except VowelscopeError as error:
            return JSONResponse({"error": str(error)}, 400)

    def _set_named(self, body: Body) -> str:
        """The page chooses among the sets on offer; it never names a file."""
        language = body.get("language")
        if language == OWN_SET and self._classroom.own_set:
            return self._classroom.own_set
        if language not in BUILT_IN:
            raise VowelscopeError(f"The language must be one of {', '.join(BUILT_IN)}.")
        return language


def _route(method: str, path: str, handler: Callable[..., Any]) -> Route:
    def answer(content: bytes, numbers: dict[str, int]) -> Response:
        if any(number >= 2**63 for number in numbers.values()):
            raise VowelscopeError("There is no such record.")
        with open_database(verify=False) as db:
            result = handler(db, _parse(content), **numbers)
        return result if isinstance(result, Response) else JSONResponse(result)

    async def endpoint(request: Request) -> Response:
        try:
            content = b""
            async for chunk in request.stream():
                content += chunk
                if len(content) > MAX_BODY_BYTES:
                    raise VowelscopeError("The request is too large.")
            return await run_in_threadpool(answer, content, request.path_params)
        except VowelscopeError as error:
            return JSONResponse({"error": str(error)}, 400)

    return Route(path, endpoint, methods=[method])


def _parse(content: bytes) -> Body:
    try:
        body = json.loads(content or b"{}")
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise VowelscopeError("The request isn't a JSON object.")
    return body


def _text(body: Body, key: str) -> str:
    if not isinstance(body.get(key), str):
        raise VowelscopeError(f"The {key} is missing.")
    return body[key]
