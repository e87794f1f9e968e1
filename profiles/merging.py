"""Merges another copy of a profile into this one.

What is new is added. Nothing that a person wrote is replaced or deleted without a question. Which of two
values is the later is known from their histories, since clocks can be wrong.
"""

import json
import sqlite3
from collections import Counter
from typing import Any

from vowelscope.profiles.archive import Staged
from vowelscope.profiles.edits import (
    EXISTENCE,
    Rows,
    all_changes,
    digest,
    history_text,
    new_change,
    read_history,
)
from vowelscope.profiles.merging_sets import take_sets
from vowelscope.profiles.people import Profile, adopt_identities
from vowelscope.profiles.proposals import Action, Changes, Proposal
from vowelscope.profiles.tables import Row, insert_rows, rows_of, tables_of

ENTRIES = ("goals", "notes", "words", "examples")
MAX_LESSON_STEPS = 30
"""More games than a child plays in a day."""
_NOT_MERGED = {"uid", "history", "sound", "keeps_recordings"}
"""Consent to recordings is given on each computer, and no file changes it."""
_RULINGS = ("ruled_hit", "accepted", "time")
_UNSET = (None, "", "[]")


def copy_into(db: sqlite3.Connection, profile: Profile, staged: Staged, changes: Changes) -> None:
    """For a profile that has no rows yet."""
    count = staged.db.execute("SELECT count(*) FROM attempts WHERE typeof(sound) = 'blob'").fetchone()[0]
    with_sound = count and changes.ask(Proposal("recordings", "attempts", {}, False, theirs=count))
    blanks: Row = {"keeps_recordings": 0} | ({} if with_sound else {"sound": None})
    for table, columns in tables_of(db).items():
        before = db.total_changes
        insert_rows(db, profile, table, columns, (row | blanks for row in staged.rows(table)))
        changes.added[table] = db.total_changes - before
    changes.entries += [(table, row) for table in ENTRIES for row in staged.rows(table)]
    db.execute("DELETE FROM deleted_identities WHERE identity IN (SELECT identity FROM identities)")


class Merge:
    """One merge. Copies are `related` if they have a common origin, so that their histories compare.

    With `restore`, the file's values are proposed even where this copy has replaced or deleted them.
    """

    def __init__(
        self,
        db: sqlite3.Connection,
        profile: Profile,
        staged: Staged,
        changes: Changes,
        restore: bool,
        related: bool,
    ) -> None:
        self._db, self._profile, self._staged, self._changes = db, profile, staged, changes
        self._restore, self._related = restore, related
        self._tables = tables_of(db)

    def run(self) -> None:
        """Call it in a transaction."""
        adopt_identities(
            self._db, self._profile, [row["identity"] for row in self._staged.rows("identities")]
        )
        self._set_keys = take_sets(self._db, self._profile, self._staged, self._changes, self._restore)
        self._take_learning()
        self._weights = self._records_by_set()
        query = "SELECT uid FROM attempts WHERE profile_id = ? AND typeof(sound) != 'blob'"
        silent = {uid for (uid,) in self._db.execute(query, (self._profile.id,))}
        deletions = {row["row_uid"]: set(json.loads(row["seen"])) for row in self._staged.rows("deletions")}
        new_attempts: set[str] = set()
        for table in (table for table, columns in self._tables.items() if "uid" in columns):
            rows, columns = Rows(self._db, self._profile.id, table), self._tables[table].keys() - {"sound"}
            for theirs in rows_of(self._staged.db, self._staged.profile, table, columns):
                if theirs.get("vowel_set") in self._set_keys:
                    theirs["vowel_set"] = self._set_keys[theirs["vowel_set"]]
                if ours := rows.find(theirs["uid"], ", ".join(columns)):
                    self._take_fields(table, rows, dict(ours), theirs)
                elif self._take_row(table, rows, theirs) and table == "attempts":
                    new_attempts.add(theirs["uid"])
            self._take_deletions(table, rows, deletions)
        for uid, seen in deletions.items():  # Those of rows that aren't here go on to other copies.
            rows.note_deletion(uid, seen)
        self._take_recordings(new_attempts, silent)

    def _take_row(self, table: str, rows: Rows, theirs: Row) -> bool:
        uid, seen = theirs["uid"], rows.deletion(theirs["uid"])
        if seen:
            changed = all_changes(theirs["history"])
            if changed < seen and not self._restore:
                return False
            answer = table == "games" or self._changes.ask(Proposal("return", table, theirs, True))
            if answer is False and not changed < seen:
                rows.note_deletion(uid, changed | {new_change()})
            if not answer:
                return False
            rows.forget_deletion(uid)
            theirs = theirs | {"history": _kept_despite(theirs["history"], seen)}
        elif table in ENTRIES:
            self._changes.entries.append((table, theirs))
        rows.add(theirs | ({"keeps_recordings": 0} if table == "children" else {}))
        self._changes.added[table] += 1
        return True

    def _take_fields(self, table: str, rows: Rows, ours: Row, theirs: Row) -> None:
        if all(ours[name] == theirs[name] for name in theirs.keys() - {"keeps_recordings"}):
            return
        here, there = read_history(ours["history"]), read_history(theirs["history"])
        merged = {name: here.get(name, set()) | there.get(name, set()) for name in here | there}
        values: Row = {}
        for name in sorted(theirs.keys() - _NOT_MERGED):
            our_changes, their_changes = here.get(name, set()), there.get(name, set())
            seen_here = self._related and their_changes < our_changes
            seen_there = self._related and our_changes < their_changes
            if ours[name] == theirs[name] or (seen_here and not self._restore):
                continue
            if not _is_written(table, name):
                if not seen_here:
                    both = (ours[name], theirs[name])
                    values[name] = (
                        theirs[name]
                        if seen_there
                        else max(both, key=lambda each: (each is not None, repr(each)))
                    )
            elif not (seen_there or self._restore) and (kept := self._both(table, rows, name, ours, theirs)):
                values[name] = kept
            else:
                action: Action = "change" if seen_there or self._restore else "conflict"
                recommended = action == "change" or self._prefers_theirs(name, ours, theirs)
                answer = self._changes.ask(Proposal(action, table, ours, recommended, name, theirs[name]))
                if answer:
                    values[name] = theirs[name]
                if answer is None or (seen_here and not answer):
                    merged[name] = our_changes
                elif not (seen_there and answer):  # The answer is itself a change, which replaces both.
                    merged[name] = our_changes | their_changes | {new_change()}
        rows.overwrite(ours["uid"], values | {"history": history_text(merged)})

    def _both(self, table: str, rows: Rows, name: str, ours: Row, theirs: Row) -> str | None:
        """A value that keeps both versions, if there is one. Every copy computes the same."""
        if name == "text":
            first, second = sorted((ours[name], theirs[name]))
            uid = digest(ours["uid"], second)
            if not (rows.find(uid) or rows.deletion(uid)):
                rows.add({"uid": uid, "day": min(ours["day"], theirs["day"]), name: second})
            self._changes.combined.append((table, theirs))
            return first
        if name == "lesson" and len(steps := _all_steps(ours[name], theirs[name])) <= MAX_LESSON_STEPS:
            lesson = json.dumps(steps, ensure_ascii=False, separators=(",", ":"))
            if len(steps) > len(json.loads(ours[name])):
                self._changes.combined.append((table, theirs | {name: lesson}))
            return lesson
        return None

    def _prefers_theirs(self, name: str, ours: Row, theirs: Row) -> bool:
        if name == "vowel_set":
            return self._weights[theirs[name]] > self._weights[ours[name]]
        never_set = name not in read_history(ours["history"])
        return never_set and (ours[name] in _UNSET or name in read_history(theirs["history"]))

    def _take_deletions(self, table: str, rows: Rows, deletions: dict[str, set[str]]) -> None:
        """Takes those that it has dealt with out of `deletions`."""
        uids = [row["uid"] for row in rows_of(self._db, self._profile, table, ["uid"])]
        theirs = Rows(self._staged.db, self._staged.profile.id, table)
        for uid in uids:
            made_since = self._restore and table in ENTRIES and not theirs.find(uid, "uid")
            if not (uid in deletions or made_since):
                continue
            seen, row = deletions.pop(uid, None), dict(rows.find(uid) or {})
            if table == "children" or (seen and seen <= all_changes(row["history"]) and not made_since):
                continue
            unseen = not (seen and all_changes(row["history"]) <= seen)
            proposal = Proposal("delete", table, row, recommended=table == "attempts" and not unseen)
            answer = table == "games" or self._changes.ask(proposal)
            if answer:
                self._changes.removed[table] += rows.delete(uid, None if unseen else seen)
                rows.note_deletion(uid, seen or set())
            elif answer is False and seen:
                rows.overwrite(uid, {"history": _kept_despite(row["history"], seen)})

    def _take_recordings(self, new_attempts: set[str], silent: set[str]) -> None:
        query = "SELECT uid FROM attempts WHERE typeof(sound) = 'blob'"
        recorded = {uid for (uid,) in self._staged.db.execute(query)}
        consent = any(
            row["keeps_recordings"]
            for row in rows_of(self._db, self._profile, "children", ["keeps_recordings"])
        )
        ours, theirs = (
            Rows(self._db, self._profile.id, "attempts"),
            Rows(self._staged.db, self._staged.profile.id, "attempts"),
        )
        new, missing = recorded & new_attempts, recorded & silent
        for uids, proposal in [
            (new, Proposal("recordings", "attempts", {}, consent, theirs=len(new))),
            (missing, Proposal("missing_recordings", "attempts", {}, False, theirs=len(missing))),
        ]:
            if uids and self._changes.ask(proposal):
                for uid in uids:
                    ours.overwrite(uid, dict(theirs.find(uid, "sound") or {}))

    def _take_learning(self) -> None:
        """What was learned depends on the microphone, so it is taken only for a set that has none here."""
        learned = {row["set_key"] for row in rows_of(self._db, self._profile, "observations", ["set_key"])}
        rows = (
            row | {"set_key": self._set_keys[row["set_key"]], "run": None}
            for row in self._staged.rows("observations")
        )
        fresh = (row for row in rows if row["set_key"] not in learned)
        insert_rows(self._db, self._profile, "observations", self._tables["observations"], fresh)

    def _records_by_set(self) -> Counter[str]:
        """On both sides together. The language with more is the one that the child is taught in."""
        counts = Counter[str]()
        for table in ("attempts", "goals", "words"):
            counts.update(row["vowel_set"] for row in rows_of(self._db, self._profile, table, ["vowel_set"]))
            theirs = rows_of(self._staged.db, self._staged.profile, table, ["vowel_set"])
            counts.update(self._set_keys.get(row["vowel_set"], "") for row in theirs)
        return counts


def _is_written(table: str, field: str) -> bool:
    """By a person, and not by the program."""
    return field in _RULINGS if table == "attempts" else table != "games" and field != "since"


def _kept_despite(history: str, deletion: set[str]) -> str:
    kept = read_history(history)
    return history_text(kept | {EXISTENCE: kept.get(EXISTENCE, set()) | deletion})


def _all_steps(*lessons: str) -> list[dict[str, Any]]:
    """The longer lesson, and then the steps that only the other has."""
    longer, other = sorted(map(json.loads, lessons), key=lambda steps: (-len(steps), repr(steps)))

    def game(step: dict[str, Any]) -> tuple[object, ...]:
        # An older release spelled a step with fewer fields.
        return (
            *(step.get(name) for name in ("kind", "vowels", "seconds", "consonant")),
            step.get("context", "word"),
            step.get("words", []),
            step.get("patterns", []),
        )

    unmatched, extra = [*map(game, longer)], []
    for step in other:
        if game(step) in unmatched:
            unmatched.remove(game(step))
        else:
            extra.append(step)
    return longer + extra
