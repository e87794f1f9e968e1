"""Profiles by name: making, finding, claiming and deleting them."""

import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import data_folder, now, transaction

MAX_NAME_LENGTH = 1000
"""Characters: far more than any name, and few enough for a page or a table."""


@dataclass(frozen=True)
class Profile:
    id: int
    name: str
    created: str


def list_profiles(db: sqlite3.Connection) -> list[Profile]:
    """Returns every profile, in order of name.

    db: from `open_database`.

    >>> with open_database() as db:
    ...     ana, _ = find_or_create_profile(db, "Ana")
    ...     [each.name for each in list_profiles(db)]
    ['Ana']
    """
    return [
        Profile(*row) for row in db.execute("SELECT id, name, created FROM profiles ORDER BY folded_name")
    ]


def find_profile(db: sqlite3.Connection, name: str) -> Profile | None:
    """Letter case, outer spaces and the way in which accents are encoded don't matter."""
    row = db.execute(
        "SELECT id, name, created FROM profiles WHERE folded_name = ?", (_folded(name),)
    ).fetchone()
    return Profile(*row) if row else None


def get_profile(db: sqlite3.Connection, name: str) -> Profile:
    if profile := find_profile(db, name):
        return profile
    raise VowelscopeError(f"There is no profile {name!r}. `vowelscope profiles list` shows those there are.")


def find_or_create_profile(db: sqlite3.Connection, name: str) -> tuple[Profile, bool]:
    """Returns the profile, and whether it is new.

    db: from `open_database`.
    name: any text. Letter case and outer spaces don't matter.

    >>> with open_database() as db:
    ...     [find_or_create_profile(db, name)[1] for name in ("Zoë", "zoë ")]
    [True, False]
    """
    if profile := find_profile(db, name):
        return profile, False
    with transaction(db):
        if profile := find_profile(db, name):  # Another run was quicker.
            return profile, False
        return create_profile(db, name, now()), True


def create_profile(db: sqlite3.Connection, name: str, created: str) -> Profile:
    db.execute(
        "INSERT INTO profiles (name, folded_name, created) VALUES (?, ?, ?)",
        (_cleaned(name), _folded(name), created),
    )
    return get_profile(db, name)


def rename_profile(db: sqlite3.Connection, profile: Profile, name: str) -> Profile:
    with transaction(db):
        other = find_profile(db, name)
        if other and other.id != profile.id:
            raise VowelscopeError(f"There is already a profile {other.name!r}. Choose another name.")
        db.execute(
            "UPDATE profiles SET name = ?, folded_name = ? WHERE id = ?",
            (_cleaned(name), _folded(name), profile.id),
        )
        return get_profile(db, name)


def adopt_identities(db: sqlite3.Connection, profile: Profile, identities: list[str]) -> None:
    """From now on, files with these identities are this person's."""
    for identity in identities:
        db.execute("INSERT OR REPLACE INTO identities VALUES (?, ?)", (profile.id, identity))
        db.execute("DELETE FROM deleted_identities WHERE identity = ?", (identity,))
    db.execute(
        """INSERT INTO identities SELECT id, lower(hex(randomblob(16))) FROM profiles
           WHERE id NOT IN (SELECT profile_id FROM identities)"""
    )


def delete_profile(db: sqlite3.Connection, profile: Profile) -> None:
    """Removes a profile and its practice records. Only its identity, a random number, stays in the file.

    db: from `open_database`.
    profile: one that no other run is using.

    >>> with open_database() as db:
    ...     ana, _ = find_or_create_profile(db, "Ana")
    ...     delete_profile(db, ana)
    ...     list_profiles(db)
    []
    """
    with claim(profile), transaction(db):
        db.execute(
            "INSERT INTO deleted_identities SELECT identity FROM identities WHERE profile_id = ?",
            (profile.id,),
        )
        db.execute("DELETE FROM profiles WHERE id = ?", (profile.id,))
    _lock_path(profile).unlink(missing_ok=True)
    # Deleted rows are zeroed, but pages that were once split can still hold stale copies.
    db.execute("VACUUM")


@contextmanager
def claim(profile: Profile) -> Iterator[None]:
    """Locks what this profile has learned against other runs.

    The lock is SQLite's, on an empty file. It works on every system, and ends with its process.
    """
    path = _lock_path(profile)
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise VowelscopeError(f"Can't write to {path.parent}: {error.strerror}.") from error
    with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None, check_same_thread=False)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise VowelscopeError(
                f"Another run is learning into the profile {profile.name!r}. End that run first; "
                "until then the profile can only be read (--no-adapt)."
            ) from error
        yield


def _lock_path(profile: Profile) -> Path:
    return data_folder() / "locks" / str(profile.id)


def _cleaned(name: str) -> str:
    cleaned = unicodedata.normalize("NFC", name.strip())
    if not 0 < len(cleaned) <= MAX_NAME_LENGTH:
        raise VowelscopeError(f"A profile's name needs 1 to {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(each) == "Cs" for each in cleaned):
        raise VowelscopeError("The profile's name isn't valid Unicode. Set the terminal to UTF-8.")
    return cleaned


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", _cleaned(name).casefold())
