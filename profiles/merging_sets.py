"""Takes another copy's vowel sets in. A user's own sets are numbered on each computer, and can be edited."""

import sqlite3

from vowelscope.profiles.archive import Staged
from vowelscope.profiles.edits import all_changes, history_text, new_change
from vowelscope.profiles.people import Profile
from vowelscope.profiles.proposals import Action, Changes, Proposal
from vowelscope.profiles.sets import ProfileSet, sets_of
from vowelscope.profiles.tables import Row, insert_rows, rows_of, tables_of


def take_sets(
    db: sqlite3.Connection, profile: Profile, staged: Staged, changes: Changes, restore: bool
) -> dict[str, str]:
    """Returns our key for each of theirs."""
    keys: dict[str, str] = {}
    columns, their_rows = tables_of(db)["vowel_sets"], {row["key"]: row for row in staged.rows("vowel_sets")}
    for used in sets_of(staged.db, staged.profile):
        keys[used.key] = key = _key_among(sets_of(db, profile), used)
        theirs = their_rows[used.key]
        ours = next((row for row in rows_of(db, profile, "vowel_sets", columns) if row["key"] == key), None)
        if ours is None:
            insert_rows(db, profile, "vowel_sets", columns, [theirs | {"key": key, "recency": 0}])
        elif values := _edited(ours, theirs, changes, restore):
            assignments = ", ".join(f"{name} = ?" for name in values)
            statement = f"UPDATE vowel_sets SET {assignments} WHERE profile_id = ? AND key = ?"
            db.execute(statement, (*values.values(), profile.id, key))
    return keys


def _edited(ours: Row, theirs: Row, changes: Changes, restore: bool) -> Row:
    here, there = all_changes(ours["history"]), all_changes(theirs["history"])
    if ours["content"] == theirs["content"]:
        return {"history": history_text({"content": here | there})}
    if there < here and not restore:
        return {}
    action: Action = "change" if here < there or restore else "conflict"
    answer = changes.ask(
        Proposal(action, "vowel_sets", ours, action == "change", "content", theirs["content"])
    )
    if answer is None:
        return {}
    history = {
        "history": history_text(
            {"content": here | there | (set() if here < there and answer else {new_change()})}
        )
    }
    # Without its path, since the file there would replace it again.
    taken = {name: theirs[name] for name in ("file_name", "labels", "content")} | {"path": None}
    return history | taken if answer else history


def _key_among(known: list[ProfileSet], theirs: ProfileSet) -> str:
    if theirs.content is None:
        return theirs.key
    own = [each for each in known if each.content is not None]
    same = [each for each in own if each.content == theirs.content] or [
        each for each in own if each.file_name == theirs.file_name and each.shares_most_vowels(theirs.labels)
    ]
    return same[0].key if same else f"own-{len(own) + 1}"
