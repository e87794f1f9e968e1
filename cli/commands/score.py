"""`vowelscope score`."""

import sqlite3
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli import options
from vowelscope.cli.messages import complain, tell
from vowelscope.cli.output import Writer
from vowelscope.cli.saving import ForceOption, OutputOption, check_output, format_for, output_to
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import open_database, transaction
from vowelscope.profiles.models import choose_model, remembered_model
from vowelscope.profiles.people import find_or_create_profile, find_profile
from vowelscope.profiles.sets import remember_set
from vowelscope.realtime.records import VowelRecord, as_dict
from vowelscope.recordings.corpus import find_recordings
from vowelscope.recordings.layout import Column, Row
from vowelscope.trainer.classroom import set_of
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.recorded import EARLIEST, judge_recording, read_recording, word_meant
from vowelscope.trainer.records.birth import AGE_RANGE, checked_birthday, estimated_from, is_estimated
from vowelscope.trainer.records.children import find_child, new_child, save_child
from vowelscope.trainer.records.practice_log import PracticeLog
from vowelscope.trainer.scoring import Verdict

COLUMNS = [
    *(Column("type"), Column("start", 7, 2), Column("end", 7, 2)),
    *(Column("target", 6), Column("hit", 3), Column("closeness", 9, 2), Column("advice", 6)),
    *(Column("heard"), Column("distance"), Column("vowel", 5), Column("confidence"), Column("voice")),
    *(Column("f0", 4, 0), Column("f1", 4, 0), Column("f2", 4, 0), Column("f3"), Column("learned")),
    *(Column("file", 4), Column("remarks", 7)),
]


def score(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Recordings, or folders of them.")],
    target: Annotated[
        str,
        typer.Option(metavar="IPA", help="The vowel meant, or one of the trainer's words."),
    ],
    profile: Annotated[str, typer.Option(metavar="NAME", help="The child. A new name makes a profile.")],
    age: Annotated[
        float | None,
        typer.Option(metavar="N", help="The child's age in years, if the date of birth isn't known."),
    ] = None,
    born: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The child's date of birth. It is remembered."
        ),
    ] = None,
    date: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"],
            metavar="YYYY-MM-DD",
            help="When the recordings were made. [default: as each file says]",
        ),
    ] = None,
    vowels: options.VowelsOption = None,
    channel: options.ChannelOption = None,
    format: options.FormatOption = options.Format.table,
    output: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Judge recorded attempts at a vowel as the trainer does.

    Each utterance gives one record, and enters the child's report as an attempt without feedback.
    A bad file doesn't stop the others; the exit status is then 1.
    """
    birth = _birth(born, age)
    if date and not EARLIEST < date <= datetime.now():
        raise VowelscopeError(f"The date must lie between {EARLIEST.year} and now.")
    problems: list[VowelscopeError] = []

    def note(problem: VowelscopeError) -> None:
        complain(problem)
        problems.append(problem)

    found = [each.file for each in find_recordings(files, note, tell)]
    check_output(output, force, map(Path, [*found, vowels or ""]))
    with open_database() as db, output_to(output):
        judge = _prepare(db, profile, birth, vowels, target)
        writer = Writer(format_for(output, format), COLUMNS)
        for file in found:
            try:
                recording = read_recording(file, judge, channel)
                judged = judge_recording(db, judge, recording, target, date, tell)
            except VowelscopeError as error:
                note(error)
                continue
            for warning in recording.warnings:
                tell(warning)
            rows = [_row(file, *each) for each in judged]
            writer.write(rows)
            if not rows:
                tell(f"{file}: no vowel was heard.")
    if problems:
        raise typer.Exit(1)


def _birth(born: datetime | None, age: float | None) -> str | None:
    if age is not None and not AGE_RANGE[0] <= age <= AGE_RANGE[1]:
        raise VowelscopeError(f"The age must be a number from {AGE_RANGE[0]} to {AGE_RANGE[1]}.")
    try:
        return checked_birthday(born.date()) if born else None if age is None else estimated_from(age)
    except ValueError as error:
        raise VowelscopeError(f"{error}.") from error


def _prepare(db: sqlite3.Connection, name: str, born: str | None, vowels: str | None, target: str) -> Judge:
    """A mistyped set, target or age leaves no new profile behind."""
    known = find_profile(db, name)
    child = known and find_child(db, known)
    if child and vowels is None:
        model, used = remembered_model([set_of(db, child, child.vowel_set)], tell)
    else:
        model, used = choose_model(db, known, vowels, tell)
    with transaction(db):
        profile, is_new = find_or_create_profile(db, name)
        child = find_child(db, profile) or new_child(db, profile)
        if born and is_estimated(born) and child.born and not is_estimated(child.born):
            tell(f"The date of birth is known ({child.born}), so --age isn't used. --born changes it.")
            born = None
        child = replace(child, vowel_set=used.key, born=born or child.born)
        save_child(db, child)
        remember_set(db, profile, used)
        judge = Judge(model, PracticeLog(db, child, used.key))
        word_meant(judge, target)
    if is_new:
        tell(f"Made a new profile {profile.name!r}.")
    return judge


def _row(file: str, record: VowelRecord, verdict: Verdict) -> Row:
    fields = ("target", "hit", "closeness", "advice", "heard", "distance", "remarks")
    return as_dict(record) | {"file": file} | {name: getattr(verdict, name) for name in fields}
