"""Which vowel sets a profile has been used with, and telling a user's own sets apart."""

import json
import os
import sqlite3
from dataclasses import dataclass, field, replace
from pathlib import Path

from vowelscope.learning.text import printable
from vowelscope.profiles.database import damaged, transaction
from vowelscope.profiles.edits import with_changes
from vowelscope.profiles.people import Profile


@dataclass(frozen=True)
class ProfileSet:
    """A built-in set, by its name as `key`, or a user's own with a copy of its file."""

    key: str
    file_name: str | None = None
    path: bytes | None = None
    labels: tuple[str, ...] = ()
    content: bytes | None = field(default=None, repr=False)

    @property
    def name(self) -> str:
        return self.file_name or self.key

    def shares_most_vowels(self, labels: tuple[str, ...]) -> bool:
        """Tells an edited or retrained set from another one that was saved over it."""
        shared = len(set(self.labels) & set(labels))
        return 2 * shared > min(len(self.labels), len(labels))


def sets_of(db: sqlite3.Connection, profile: Profile) -> list[ProfileSet]:
    """The most recently used first."""
    rows = db.execute(
        """SELECT key, file_name, path, labels, content FROM vowel_sets
           WHERE profile_id = ? ORDER BY recency DESC""",
        (profile.id,),
    ).fetchall()
    try:
        return [
            ProfileSet(key, file_name, path, tuple(map(str, json.loads(labels or "[]"))), content)
            for key, file_name, path, labels, content in rows
        ]
    except (TypeError, ValueError) as error:
        raise damaged() from error


def identify_file(known: list[ProfileSet], path: Path, labels: tuple[str, ...]) -> ProfileSet:
    """The known set that this file is, brought up to date, or else a new one.

    It is the same set if it lies in the same place (edited) or has the same content (moved or copied).
    Its name says nothing: many people's sets are called `vowels.toml`.
    """
    place, content = os.fsencode(path.resolve()), path.read_bytes()
    own = [each for each in known if each.content is not None]
    found = ProfileSet(f"own-{len(own) + 1}", printable(path.name), place, labels, content)
    for each in own:
        if each.path == place and each.shares_most_vowels(labels):
            return replace(found, key=each.key)
    for each in own:
        if each.content == content:
            # A mere copy doesn't take the original's place, or editing the copy would take its state away.
            original = file_of(each)
            return each if original and original.read_bytes() == content else replace(found, key=each.key)
    for each in own:
        # An import knows no place, so there the name has to serve.
        if (each.path, each.file_name) == (None, found.file_name) and each.shares_most_vowels(labels):
            return replace(found, key=each.key)
    return found


def file_of(profile_set: ProfileSet) -> Path | None:
    """The user's own file, if it is still where it was."""
    path = Path(os.fsdecode(profile_set.path)) if profile_set.path else None
    return path if path and os.access(path, os.R_OK) and path.is_file() else None


def remember_set(db: sqlite3.Connection, profile: Profile, used: ProfileSet) -> None:
    """Make this the set that the profile starts with from now on."""
    if sets_of(db, profile)[:1] == [used]:
        return
    with transaction(db):
        db.execute(
            """INSERT INTO vowel_sets (profile_id, key, recency) VALUES (
                   :profile, :key,
                   (SELECT coalesce(max(recency), 0) + 1 FROM vowel_sets WHERE profile_id = :profile)
               ) ON CONFLICT (profile_id, key) DO UPDATE SET recency = excluded.recency""",
            {"profile": profile.id, "key": used.key},
        )
        keep_copy(db, profile, used)


def keep_copy(db: sqlite3.Connection, profile: Profile, used: ProfileSet) -> None:
    """Of a remembered set's file as it is now. Call it in a transaction."""
    where = "WHERE profile_id = :profile AND key = :key"
    values = vars(used) | {"profile": profile.id, "labels": json.dumps(used.labels) if used.labels else None}
    content, history = db.execute(f"SELECT content, history FROM vowel_sets {where}", values).fetchone()
    db.execute(
        f"""UPDATE vowel_sets SET file_name = :file_name, path = :path, labels = :labels, content = :content,
                history = :history {where}""",
        values | {"history": history if content == used.content else with_changes(history, ["content"])},
    )
