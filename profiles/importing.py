"""Opens a file of profiles: each is added, or merged with the same person here, whole or not at all."""

import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Literal

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.archive import Check, Staged, read_export
from vowelscope.profiles.archive_checks import cause_of
from vowelscope.profiles.bundle import Opener, exports_in
from vowelscope.profiles.database import transaction
from vowelscope.profiles.merging import Merge, copy_into
from vowelscope.profiles.people import Profile, create_profile, find_profile
from vowelscope.profiles.proposals import Changes, Choices

# zipfile raises RuntimeError for a password or an unknown compression, and OSError for a bad offset.
_DAMAGE = (ValueError, EOFError, OSError, RuntimeError, sqlite3.Error, zipfile.BadZipFile, zlib.error)


class DamagedFile(VowelscopeError):
    pass


@dataclass(frozen=True)
class Arrival:
    """What became of one profile of a file.

    With the last three nothing was changed. `profile` is the same person (`present`) or only has the name
    (`namesake`), or the person was `deleted` here and nobody has asked for them back.
    """

    outcome: Literal["added", "merged", "present", "namesake", "deleted"]
    profile: Profile
    changes: Changes
    name: str
    """The one in the file."""


def profiles_in(file: IO[bytes]) -> list[Opener]:
    with _explained_damage():
        return exports_in(file)


def import_profile(
    db: sqlite3.Connection,
    export: Opener,
    check: Check,
    *,
    name: str | None = None,
    merge: bool = False,
    restore: bool = False,
    choices: Choices | None = None,
    preview: bool = False,
) -> Arrival:
    """Adds one exported profile, or merges it with the same person's. Returns what became of it.

    db: from `open_database`.
    export: opens its file, as those of `profiles_in` do.
    check: `check_practice`, for the trainer's tables.
    name: of the profile to make, or to merge into. The name in the file never decides who someone is.
    merge: if the person is here already, take in what is new.
    restore: merge, and also propose the file's version of what was changed or deleted since.
    choices: the answers to a preview's proposals, by their keys.
    preview: change nothing, and only return the proposals.

    >>> with open_database() as db:
    ...     ana, _ = find_or_create_profile(db, "Ana")
    ...     _ = export_profile(db, ana, path := Path("ana.json"))
    ...     import_profile(db, lambda: path.open("rb"), check_practice, merge=True).outcome
    'merged'
    """
    with _explained_damage(), export() as file, read_export(file, check) as staged, transaction(db):
        changes = Changes(choices or {}, preview)
        arrival = _arrive(db, staged, name, merge or restore, restore, changes)
        if preview:
            db.rollback()
        return arrival


def _arrive(
    db: sqlite3.Connection, staged: Staged, name: str | None, merge: bool, restore: bool, changes: Changes
) -> Arrival:
    same, theirs = _same_person(db, staged), staged.profile
    named = find_profile(db, theirs.name if name is None else name)
    if merge and (target := same if name is None else named):
        Merge(db, target, staged, changes, restore, related=target == same).run()
        return Arrival("merged", target, changes, theirs.name)
    if named:
        return Arrival("present" if named == same else "namesake", named, changes, theirs.name)
    if name is None and _was_deleted(db, staged):
        return Arrival("deleted", theirs, changes, theirs.name)
    profile = create_profile(db, theirs.name if name is None else name, theirs.created)
    copy_into(db, profile, staged, changes)
    return Arrival("added", profile, changes, theirs.name)


def _was_deleted(db: sqlite3.Connection, staged: Staged) -> bool:
    query = "SELECT 1 FROM deleted_identities WHERE identity = ?"
    return any(db.execute(query, (row["identity"],)).fetchone() for row in staged.rows("identities"))


def _same_person(db: sqlite3.Connection, staged: Staged) -> Profile | None:
    query = "SELECT id, name, created FROM profiles JOIN identities ON id = profile_id WHERE identity = ?"
    found = (db.execute(query, (row["identity"],)).fetchone() for row in staged.rows("identities"))
    return next((Profile(*row) for row in found if row), None)


@contextmanager
def _explained_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise DamagedFile(
            f"It isn't a whole exported profile ({cause_of(error)}), so it wasn't imported. Export it again."
        ) from error
