"""`vowelscope score`."""

import os
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from vowelscope.cli import options
from vowelscope.cli.messages import complain, tell
from vowelscope.cli.output import Column, Row, Writer
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import open_database, transaction
from vowelscope.profiles.models import choose_model
from vowelscope.profiles.people import find_or_create_profile, find_profile
from vowelscope.profiles.sets import remember_set
from vowelscope.realtime.audio_file import AudioFile, audio_files_in
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import VowelRecord, as_dict
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.children import Child, find_child, save_child
from vowelscope.trainer.records.practice_log import PracticeLog

COLUMNS = [
    *(Column("type"), Column("start", 7, 2), Column("end", 7, 2)),
    *(Column("target", 6), Column("hit", 3), Column("closeness", 9, 2), Column("advice", 6)),
    *(Column("heard"), Column("distance"), Column("vowel", 5), Column("confidence"), Column("voice")),
    *(Column("f0", 4, 0), Column("f1", 4, 0), Column("f2", 4, 0), Column("f3"), Column("learned")),
    Column("file", 4),
]


def score(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Recordings, or folders of them.")],
    target: Annotated[
        str, typer.Option(metavar="IPA", help="The vowel that the child meant, or its example word.")
    ],
    profile: Annotated[str, typer.Option(metavar="NAME", help="The child. A new name makes a profile.")],
    age: Annotated[
        float | None, typer.Option(metavar="N", help="The child's age in years. It is remembered.")
    ] = None,
    vowels: options.VowelsOption = None,
    format: options.FormatOption = options.Format.table,
) -> None:
    """Judge recorded attempts at a vowel as the trainer does.

    Each vowel said gives one record, and enters the child's report as an attempt without feedback.
    A bad file doesn't stop the others; the exit status is then 1.
    """
    failed = False
    with open_database() as db:
        judge, target = _prepare(db, profile, age, vowels, target)
        writer = Writer(format, COLUMNS)
        for file in (file for name in files for file in _recordings(name)):
            try:
                heard = _vowels_in(file, judge)
            except VowelscopeError as error:
                complain(error)
                failed = True
                continue
            with transaction(db):
                rows = list(_judged(heard, judge, target, file))
            writer.write(rows)
            if not rows:
                tell(f"{file}: no vowel was heard.")
    if failed:
        raise typer.Exit(1)


def _prepare(
    db: sqlite3.Connection, name: str, age: float | None, vowels: str | None, target: str
) -> tuple[Judge, str]:
    """A mistyped set, target or age leaves no new profile behind."""
    model, used = choose_model(db, find_profile(db, name), vowels, tell)
    ipa = model.vowel_set.find(target).ipa
    with transaction(db):
        profile, is_new = find_or_create_profile(db, name)
        child = find_child(db, profile) or Child(profile)
        if age is not None:
            child = replace(child, age=age)
        save_child(db, child)
        remember_set(db, profile, used)
    if is_new:
        tell(f"Made a new profile {profile.name!r}.")
    return Judge(model, PracticeLog(db, child, used.key)), ipa


def _recordings(name: str) -> list[str]:
    """A folder without recordings stays as it is, to be reported like any file that can't be read."""
    inside = audio_files_in(name) if os.path.isdir(name) else []  # noqa: PTH112 (Path's may raise)
    return [str(path) for path in inside] or [name]


def _vowels_in(file: str, judge: Judge) -> list[VowelRecord]:
    with AudioFile(file) as audio:
        recognizer = Recognizer(judge.model, audio.rate, adapt=False)
        records = [record for block in audio.blocks() for record in recognizer.process(block)]
    for warning in audio.warnings:
        tell(warning)
    return [record for record in records + recognizer.finish() if isinstance(record, VowelRecord)]


def _judged(vowels: list[VowelRecord], judge: Judge, target: str, file: str) -> Iterator[Row]:
    for record in vowels:
        verdict, _ = judge.attempt(record, target, "recording", feedback=False)
        if verdict.heard or record.vowel:
            fields = ("target", "hit", "closeness", "advice", "heard", "distance")
            yield as_dict(record) | {"file": file} | {name: getattr(verdict, name) for name in fields}
