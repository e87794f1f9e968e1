"""The page's requests for data."""

import math
import sqlite3
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, get_args

from starlette.responses import Response
from starlette.routing import Route

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.profiles.database import transaction
from vowelscope.profiles.models import choose_model
from vowelscope.profiles.people import delete_profile, find_or_create_profile, find_profile, rename_profile
from vowelscope.profiles.sets import remember_set
from vowelscope.realtime.devices import distinct_devices, input_devices
from vowelscope.realtime.models import load_model
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.games.exercises import CONSONANTS, CONTEXTS, HOLD_SECONDS, MAX_WORDS, VOWEL_COUNTS
from vowelscope.trainer.games.listening import LING_SOUNDS, LingMark
from vowelscope.trainer.prosody import PATTERNS, strokes_for
from vowelscope.trainer.records import children
from vowelscope.trainer.records.caseload import RECENT_DAYS
from vowelscope.trainer.records.children import Child, get_child
from vowelscope.trainer.records.export import attempts_csv
from vowelscope.trainer.records.goals import WINDOW
from vowelscope.trainer.records.lesson import with_ids
from vowelscope.trainer.records.preferences import Preferences, change_preferences, read_preferences
from vowelscope.trainer.remarks import Excusable
from vowelscope.trainer.scoring import DEFAULT_TOLERANCE, TOLERANCE_RANGE
from vowelscope.trainer.web import recordings, reports, views
from vowelscope.trainer.web.files import file_routes
from vowelscope.trainer.web.planning import Planning
from vowelscope.trainer.web.requests import AttemptChanges, ChildChanges, Dates, NewChild, Upload
from vowelscope.trainer.web.routing import route, upload_route
from vowelscope.trainer.words import MAX_WORD_LENGTH

Db = sqlite3.Connection
Json = dict[str, Any]

OWN_SET = "own"
_SETTINGS = {"born", "animal", "tolerance", "keeps_recordings", "lesson"}
_SETTINGS |= {"strict_about", "lowest_pitch", "highest_pitch", "look"}


class Api:
    """The children, their settings and their attempts. `routing.route` says what a handler takes."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom

    def routes(self) -> list[Route]:
        child, attempt = "/children/{child}", "/children/{child}/attempts/{attempt}"
        return [
            route("GET", "/setup", self.setup),
            route("PATCH", "/preferences", lambda db, body: change_preferences(body), Preferences),
            route("GET", "/microphones", self.microphones),
            route("GET", "/children", lambda db: [asdict(card) for card in children.list_cards(db)]),
            route("POST", "/children", self.add_child, NewChild),
            route("GET", child, lambda db, child: views.overview(self._classroom.judge(db, child))),
            route("PATCH", child, self.change_child, ChildChanges),
            route("DELETE", child, lambda db, child: delete_profile(db, get_child(db, child).profile)),
            route("GET", f"{child}/report", self.report, Dates),
            route("GET", f"{child}/summary", self.summary, Dates),
            route("GET", "/caseload", lambda db: reports.caseload(self._classroom, db)),
            route("GET", f"{child}/attempts.csv", self.export, Dates),
            route(
                "DELETE",
                f"{child}/recordings",
                lambda db, child: self._classroom.log(db, child).delete_sounds(),
            ),
            route("PATCH", attempt, self.change_attempt, AttemptChanges),
            route("DELETE", attempt, self.discard_attempt),
            route("GET", f"{attempt}/sound", self.sound),
            route("GET", f"{attempt}/playback", self.playback),
            upload_route("/playback", self.play_upload, Upload, recordings.MAX_MEGABYTES, "file_large"),
            *Planning(self._classroom).routes(),
            *file_routes(),
        ]

    def setup(self, db: Db) -> Json:
        languages = {name: built_in_set(name).title for name in BUILT_IN}
        if self._classroom.own_set:
            languages[OWN_SET] = choose_model(db, None, self._classroom.own_set)[0].vowel_set.title
        return {
            "demo": self._classroom.demo,
            "preferences": read_preferences().model_dump(),
            "channel": self._classroom.channel,
            "languages": languages,
            "animals": children.ANIMALS,
            "free_animal": children.free_animal(db),
            "tolerance": {"default": DEFAULT_TOLERANCE, "range": TOLERANCE_RANGE},
            "excusable": get_args(Excusable),
            "exercises": VOWEL_COUNTS,
            "hold_seconds": HOLD_SECONDS,
            "consonants": CONSONANTS,
            "contexts": CONTEXTS,
            "patterns": {name: strokes_for(name, 1) for name in PATTERNS},
            "ling": {"sounds": LING_SOUNDS, "marks": get_args(LingMark)},
            "words": {"most": MAX_WORDS, "length": MAX_WORD_LENGTH},
            "goal_window": WINDOW,
            "recent_days": RECENT_DAYS,
        }

    def microphones(self, db: Db) -> list[str]:
        try:
            return list(dict.fromkeys(device.name for device in distinct_devices(input_devices())))
        except VowelscopeError:
            return []  # The live status says why.

    def add_child(self, db: Db, body: NewChild) -> Json:
        """A profile of that name from `listen` or `calibrate` becomes the child."""
        with transaction(db):
            profile, _ = find_or_create_profile(db, body.name)
            if children.find_child(db, profile):
                raise _name_taken(profile.name)
            children.save_child(db, children.new_child(db, profile))
            return self.change_child(db, body, profile.id)

    def change_child(self, db: Db, body: ChildChanges, child: int) -> Json:
        sent = body.model_fields_set
        with transaction(db):
            before = get_child(db, child)
            changed = replace(before, **{name: getattr(body, name) for name in sent & _SETTINGS})
            if "lesson" in sent:
                changed = replace(changed, lesson=with_ids(body.lesson))
            if (changed.lowest_pitch or 0) >= (changed.highest_pitch or math.inf):
                raise Refusal("lowest_pitch", "The lowest pitch must lie under the highest.")
            if "name" in sent:
                if (other := find_profile(db, body.name)) and other.id != child:
                    raise _name_taken(other.name)
                rename_profile(db, before.profile, body.name)
            if "language" in sent:
                _, used = choose_model(db, before.profile, self._set_named(body.language))
                remember_set(db, before.profile, used)
                changed = replace(changed, vowel_set=used.key)
            children.save_child(db, changed)
            if "lesson" in sent:
                self._check_lesson(db, body, before)
        return views.card(get_child(db, child))

    def report(self, db: Db, dates: Dates, child: int) -> Json:
        return reports.report(self._classroom, db, child, dates.so_far, dates.compared)

    def summary(self, db: Db, dates: Dates, child: int) -> Json:
        return reports.summary(self._classroom.judge(db, child), dates.so_far)

    def export(self, db: Db, dates: Dates, child: int) -> Response:
        log = self._classroom.log(db, child)
        compared = log.attempts(dates.compared, every_set=True) if dates.compared else None
        content = attempts_csv(log.child.profile.name, log.attempts(dates.period, every_set=True), compared)
        return Response(content, media_type="text/csv", headers={"Content-Disposition": "attachment"})

    def change_attempt(self, db: Db, body: AttemptChanges, child: int, attempt: int) -> None:
        if body.hit is not None:
            self._classroom.log(db, child).overrule(attempt, body.hit)
        if body.accepted is not None:
            self._classroom.log(db, child).accept(attempt, body.accepted)

    def discard_attempt(self, db: Db, child: int, attempt: int) -> None:
        self._classroom.log(db, child).discard(attempt)

    def sound(self, db: Db, child: int, attempt: int) -> Response:
        return Response(self._classroom.log(db, child).sound(attempt), media_type="audio/wav")

    def playback(self, db: Db, child: int, attempt: int) -> Response:
        kept = self._classroom.log(db, child).attempt(attempt)
        return recordings.play_attempt(self._classroom.judge(db, child, kept.vowel_set), kept)

    def play_upload(self, db: Db, query: Upload, path: Path) -> Response:
        return recordings.play_upload(path, query.channel, load_model(self._set_named(query.language)))

    def _check_lesson(self, db: Db, body: ChildChanges, before: Child) -> None:
        if body.earlier_lesson not in (None, before.lesson):
            raise Refusal("lesson_changed", "The lesson was changed in another window.")
        labels = self._classroom.judge(db, before.profile.id).model.labels
        if not all(step.fits(labels) or step in before.lesson for step in body.lesson):
            raise Refusal("exercise", "An exercise has a vowel that isn't in this child's language.")

    def _set_named(self, language: str) -> str:
        """The page chooses among the sets on offer; it never names a file."""
        if language == OWN_SET and self._classroom.own_set:
            return self._classroom.own_set
        if language not in BUILT_IN:
            raise Refusal("request", f"The language must be one of {', '.join(BUILT_IN)}.")
        return language


def _name_taken(name: str) -> Refusal:
    return Refusal("name_taken", f"There is already a profile {name!r}.")
