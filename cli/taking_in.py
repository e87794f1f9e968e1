"""Takes a file's profile in, after saying what that adds, and asking about what it changes or deletes."""

import json
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

import typer

from vowelscope.cli.messages import tell
from vowelscope.cli.terminal.reports import counted, say
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text import printable
from vowelscope.profiles.importing import Arrival
from vowelscope.profiles.proposals import Changes, Proposal
from vowelscope.profiles.tables import Row, local_time

_FIELDS = {
    "ruled_hit": "ruling",
    "accepted": "model",
    "vowel_set": "language",
    "content": "file",
    "wav": "sound",
}


def take_in(opening: Callable[..., Arrival], name: str | None, yes: bool, *, alone: bool) -> None:
    """`opening` is `import_profile` with its file. One that is `alone` there was asked for by naming it."""
    plan = opening(name=name, preview=True)
    if plan.outcome == "deleted":
        if not (alone or _answer(f"Bring back {plan.name!r}, who was deleted here?", False, yes)):
            return say(f"Left out {plan.name!r}, who was deleted here.")
        plan = opening(name=(name := plan.name), preview=True)
    _refuse_a_taken_name(plan)
    if plan.outcome == "added":
        opening(name=name, choices=dict.fromkeys(plan.changes.recommended, True))
        return say(
            f"Imported {plan.profile.name!r}. The trainer records no sound until that is switched on here."
        )
    for line in _additions(plan.changes):
        say(line)
    answers = {each.key: _answer(_question(each), each.recommended, yes) for each in plan.changes.proposals}
    choices = {key: answer for key, answer in answers.items() if answer is not None}
    changes = opening(name=name, choices=choices).changes
    added, removed = counted(changes.added["attempts"], "attempt"), changes.removed["attempts"]
    say(f"Merged into {plan.profile.name!r}: {added} added, {removed} removed.")
    if waiting := len(answers) - len(choices):
        raise VowelscopeError(f"{counted(waiting, 'question')} got no answer. Answer each, or give --yes.")


def _refuse_a_taken_name(plan: Arrival) -> None:
    name = repr(plan.profile.name)
    if plan.outcome == "present":
        raise VowelscopeError(
            f"There is already a profile {name}. Give --merge, or another name with --name."
        )
    if plan.outcome == "namesake":
        raise VowelscopeError(
            f"There is already a profile {name}, which was made separately. Give another name with --name, "
            f"or --merge --name {name} if they are the same person."
        )


def _answer(question: str, proposed: bool, yes: bool) -> bool | None:
    if yes:
        say(f"{question} {'Yes' if proposed else 'No'}.")
        return proposed
    try:
        return typer.confirm(printable(question), proposed, err=True)
    except typer.Abort as abort:
        tell("")
        if isinstance(abort.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        return None


def _additions(changes: Changes) -> Iterator[str]:
    yield from (f"Adds {_thing(table, row)}." for table, row in changes.entries)
    for table, row in changes.combined:
        yield f"Keeps both versions of {'the lesson' if table == 'children' else _thing(table, row)}."


def _question(proposal: Proposal) -> str:
    action, field = proposal.action, proposal.field
    if action == "recordings":
        return f"Keep the file's {counted(proposal.theirs, 'recording')} of the voice?"
    if action == "missing_recordings":
        return f"Take in {counted(proposal.theirs, 'recording')} that were deleted or left out here?"
    thing = _thing(proposal.table, proposal.row)
    if not field:
        return f"Delete {thing}, which the file lacks?" if action == "delete" else f"Bring back {thing}?"
    ours, theirs = (_value(field, each) for each in (proposal.row[field], proposal.theirs))
    both = " Both sides changed it." * (action == "conflict")
    return f"Change {thing}, {_FIELDS.get(field, field.replace('_', ' '))}: {ours} to {theirs}?{both}"


def _thing(table: str, row: Row) -> str:
    match table:
        case "notes":
            return f"the note of {row['day']} {row['text']!r}"
        case "goals":
            return f"the goal /{row['vowel']}/ {row['percent']}% by {row['due']}"
        case "words":
            return f"the word {row['spelling']!r}"
        case "examples":
            return f"the model to hear of {row['name']!r}"
        case "attempts":
            return f"the attempt at /{row['target']}/ of {_when(local_time(row['time']))}"
        case "vowel_sets":
            return f"the set {row['file_name']!r}"
    return "the settings"


def _value(field: str, value: Any) -> str:
    if value is None:
        return "none"
    if field == "lesson":
        return (
            f"[{', '.join(' '.join([step['kind'], *step.get('vowels', ())]) for step in json.loads(value))}]"
        )
    if field in ("time", "accepted"):
        return _when(local_time(value))
    if field == "ruled_hit":
        return "a hit" if value else "a miss"
    return f"{len(value):,} bytes" if isinstance(value, bytes) else repr(value)


def _when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"
