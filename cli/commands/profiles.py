"""`vowelscope profiles`: look at, take back, move and remove what was learned of each speaker."""

import sqlite3
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli.data_options import PlotOption
from vowelscope.cli.messages import complain, tell
from vowelscope.cli.saving import ForceOption, check_output
from vowelscope.cli.terminal.reports import counted, print_table, say
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text import printable
from vowelscope.profiles.archive import export_profile
from vowelscope.profiles.database import database_path, open_database
from vowelscope.profiles.journal import Journal, Run, forget, undo_run, undoable_runs
from vowelscope.profiles.people import Profile, claim, delete_profile, get_profile, list_profiles
from vowelscope.profiles.sets import sets_of
from vowelscope.profiles.tables import local_time

app = typer.Typer(help="List, show, undo, reset, export, import and delete profiles.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The profile.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]


@app.command("list")
def list_() -> None:
    """List the profiles."""
    with open_database() as db:
        rows = [
            (each.name, ", ".join(used.name for used in sets_of(db, each)), _when(each.created))
            for each in list_profiles(db)
        ]
    if rows:
        print_table(("profile", "sets (the remembered one first)", "made"), rows, left=3)
        tell(f"Kept in {database_path()}")
    else:
        say("No profiles yet. `vowelscope calibrate --profile NAME` makes one.")


@app.command()
def show(
    name: Name,
    vowels: Annotated[
        str | None,
        typer.Option("--vowels", metavar="SET", help="Which set's state. [default: the remembered one]"),
    ] = None,
    plot: PlotOption = None,
    force: ForceOption = False,
) -> None:
    """Show how a profile's vowels and their guard zones have moved."""
    from vowelscope.cli.plots.movement import chart_movement, draw_movement, zone_area
    from vowelscope.cli.plots.pictures import check_picture, save_picture
    from vowelscope.learning.speaker import MEMORY, Speaker
    from vowelscope.profiles.models import choose_model

    if plot:
        check_picture(plot, force)
    with open_database() as db:
        profile = get_profile(db, name)
        model, used = choose_model(db, profile, vowels, tell)
        kept = [each for each in Journal(db, profile, used.key, MEMORY).read() if each.vowel in model.labels]
        runs = [_describe(db, profile, run) for run in undoable_runs(db, profile)]
    start, now = Speaker(model).zones(), Speaker(model, kept).zones()

    title = f"{profile.name}, set {used.name}: {counted(len(kept), 'vowel')} remembered"
    say(title)
    say()
    print_table(
        ("vowel", "taught", "self-learned", "F1 (Hz)", "F2 (Hz)", "zone's area"),
        [
            (
                label,
                *(
                    sum(each.vowel == label and each.taught == taught for each in kept)
                    for taught in (True, False)
                ),
                *(
                    f"{before:4.0f} → {after:4.0f}"
                    for before, after in zip(start[label][0], now[label][0], strict=True)
                ),
                f"{zone_area(now[label]) / zone_area(start[label]) - 1:+z.0%}",
            )
            for label in model.labels
        ],
    )
    for line in ("", *chart_movement(start, now), "", *(f"Can be undone: {run}" for run in runs)):
        say(line)
    if plot:
        save_picture(draw_movement(start, now, printable(title)), plot)
    else:
        say("--plot FILE also draws each guard zone, before and after.")


@app.command()
def undo(name: Name, yes: Yes = False) -> None:
    """Take back what the last run learned."""
    with open_database() as db, claim(profile := get_profile(db, name)):
        runs = undoable_runs(db, profile)
        if not runs:
            raise VowelscopeError(f"The profile {profile.name!r} has no run to undo.")
        run = _describe(db, profile, runs[0])
        _confirm(f"Take back from {profile.name!r} the {run}?", yes)
        undo_run(db, profile, runs[0])
    say(f"Took back the {run}.")


@app.command()
def reset(
    name: Name,
    vowels: Annotated[
        str | None,
        typer.Option("--vowels", metavar="SET", help="Only this set's state. [default: every set's]"),
    ] = None,
    yes: Yes = False,
) -> None:
    """Forget all that the recogniser has learned of a speaker. Practice records stay."""
    with open_database() as db, claim(profile := get_profile(db, name)):
        key, what = None, f"what was learned of {profile.name!r}"
        if vowels is not None:
            from vowelscope.profiles.models import choose_model

            _, used = choose_model(db, profile, vowels)
            key, what = used.key, f"{what} with the set {used.name}"
            if all(each.key != key for each in sets_of(db, profile)):
                raise VowelscopeError(
                    f"The profile {profile.name!r} was never used with the set {used.name}."
                )
        _confirm(f"Forget {what}? This can't be undone.", yes)
        forget(db, profile, key)
    say(f"Forgot {what}.")


@app.command()
def export(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The JSON file to write.")],
    force: ForceOption = False,
) -> None:
    """Write a profile to a file, with its practice records and any recordings that the trainer kept."""
    check_output(file, force)
    with open_database() as db:
        profile = get_profile(db, name)
        recordings = export_profile(db, profile, file)
    say(f"Exported {profile.name!r} to {file}.")
    if recordings:
        tell(f"The file holds {counted(recordings, 'recording')} of this person's voice.")


@app.command("import")
def import_(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A file from `profiles export`, or from the trainer's page."),
    ],
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="Import it under another name, or merge it into this profile."
        ),
    ] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="If the person is here already, take in what is new.")
    ] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Merge, and also put back what was changed or deleted since.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Don't ask: give each question its proposed answer.")
    ] = False,
) -> None:
    """Add the profiles in a file. Nothing that is here is replaced or deleted without a question."""
    from vowelscope.cli.taking_in import take_in
    from vowelscope.profiles.importing import import_profile, profiles_in
    from vowelscope.trainer.records.checks import check_practice

    failed = False
    try:
        with open_database() as db, file.open("rb") as content:
            exports = profiles_in(content)
            if name is not None and exports[1:]:
                raise VowelscopeError(f"--name is for one profile, and {file} holds {len(exports)}.")
            for export in exports:
                opening = partial(import_profile, db, export, check_practice, merge=merge, restore=restore)
                try:
                    take_in(opening, name, yes, alone=len(exports) == 1)
                except VowelscopeError as error:
                    complain(VowelscopeError(f"{file}: {error}"))
                    failed = True
    except OSError as error:
        raise VowelscopeError(f"Can't read {file}: {error.strerror}.") from error
    if failed:
        raise typer.Exit(1)


@app.command()
def delete(name: Name, yes: Yes = False) -> None:
    """Remove a profile, its practice records and its recordings."""
    with open_database() as db:
        profile = get_profile(db, name)
        _confirm(
            f"Delete {profile.name!r}, with all practice records and recordings? This can't be undone.", yes
        )
        delete_profile(db, profile)
    say(f"Deleted {profile.name!r}.")


def _confirm(question: str, already_agreed: bool) -> None:
    try:
        agreed = already_agreed or typer.confirm(printable(question), err=True)
    except typer.Abort:
        tell("")
        agreed = False
    if not agreed:
        raise VowelscopeError("Nothing was changed. Answer y, or give --yes.")


def _describe(db: sqlite3.Connection, profile: Profile, run: Run) -> str:
    used = next(each.name for each in sets_of(db, profile) if each.key == run.set_key)
    return f"{counted(run.learned, 'vowel')} learned by {run.command} on {_when(run.started)} (set {used})"


def _when(stamp: str) -> str:
    return f"{local_time(datetime.fromisoformat(stamp).timestamp()):%Y-%m-%d %H:%M}"
