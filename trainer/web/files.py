"""The requests that save a child's file or a backup, and open one."""

import sqlite3
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from vowelscope.profiles.archive import NewerExport
from vowelscope.profiles.bundle import Opener, write_bundle
from vowelscope.profiles.importing import Arrival, DamagedFile, import_profile, profiles_in
from vowelscope.profiles.people import MAX_NAME_LENGTH, Profile, find_profile, list_profiles
from vowelscope.profiles.tables import Row
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.records.checks import check_practice
from vowelscope.trainer.records.children import get_child, list_cards
from vowelscope.trainer.web.requests import Contents, Opening
from vowelscope.trainer.web.routing import route, upload_route

Db = sqlite3.Connection

MAX_MEGABYTES = 50_000
"""Of an opened file: the backup of a whole school, with recordings."""
_CHUNK_BYTES = 2**20
"""Sent at once, so that a backup is never held in memory."""


def file_routes() -> list[Route]:
    return [
        route("GET", "/children/{child}/file", _childs_file, Contents),
        route("GET", "/backup", _backup, Contents),
        upload_route("/files", _open, Opening, MAX_MEGABYTES, "not_a_childs_file"),
    ]


def _childs_file(db: Db, contents: Contents, child: int) -> Response:
    return _download(db, [get_child(db, child).profile], contents)


def _backup(db: Db, contents: Contents) -> Response:
    children = {card.id for card in list_cards(db)}
    return _download(db, [each for each in list_profiles(db) if each.id in children], contents)


def _download(db: Db, profiles: list[Profile], contents: Contents) -> Response:
    """The file is whole before its first byte is sent, so a failure never passes for a backup."""

    def chunks() -> Iterator[bytes]:
        with tempfile.TemporaryFile() as file:
            write_bundle(db, profiles, file, recordings=contents.recordings, notes=contents.notes)
            file.seek(0)
            yield b""
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk

    content = chunks()
    try:
        next(content)
    except OSError as error:
        raise Refusal("records", f"The file couldn't be written: {error.strerror}.") from error
    return StreamingResponse(content, media_type="application/octet-stream")


def _open(db: Db, opening: Opening, path: Path) -> list[dict[str, Any]]:
    """What would become of each child, or with `apply` what did. One who is damaged keeps no other out."""
    with path.open("rb") as file:
        try:
            exports = profiles_in(file)
        except DamagedFile as error:
            raise Refusal("not_a_childs_file", str(error)) from error
        return [
            {"number": number} | _opened(db, export, opening)
            for number, export in enumerate(exports)
            if opening.only in (None, number)
        ]


def _opened(db: Db, export: Opener, opening: Opening) -> dict[str, Any]:
    choices = dict.fromkeys(opening.take.split(), True) | dict.fromkeys(opening.keep.split(), False)
    arrive = partial(import_profile, db, export, check_practice, merge=True, restore=opening.restore)
    try:
        name = None
        if opening.into == "new":
            name = _free_name(db, arrive(preview=True).name)
        elif opening.into is not None:
            name = get_child(db, opening.into).profile.name
        arrival = arrive(name=name, choices=choices, preview=not opening.apply)
    except DamagedFile:
        return {"outcome": "failed", "kind": "not_a_childs_file"}
    except NewerExport:
        return {"outcome": "failed", "kind": "newer_file"}
    return _arrival_view(db, arrival)


def _arrival_view(db: Db, arrival: Arrival) -> dict[str, Any]:
    profile, changes = arrival.profile, arrival.changes
    is_here = arrival.outcome != "deleted" and not (changes.preview and arrival.outcome == "added")
    return {
        "outcome": arrival.outcome,
        "name": profile.name,
        "name_in_file": arrival.name,
        "child": next((card.id for card in list_cards(db) if is_here and card.id == profile.id), None),
        "attempts": changes.added["attempts"],
        "games": changes.added["games"],
        "entries": [{"table": table, "row": _shown(row)} for table, row in changes.entries],
        "combined": [{"table": table, "row": _shown(row)} for table, row in changes.combined],
        "proposals": [
            _shown(vars(each)) | {"row": _shown(each.row), "key": each.key} for each in changes.proposals
        ],
    }


def _shown(row: Row) -> Row:
    """A photo, a sound or a set's file is only said to be there."""
    hidden = ("history", "measurements")
    return {name: isinstance(value, bytes) or value for name, value in row.items() if name not in hidden}


def _free_name(db: Db, name: str) -> str:
    names = (f"{name[: MAX_NAME_LENGTH - 10]} ({number})" for number in count(2))
    return next(each for each in chain([name], names) if not find_profile(db, each))
