"""`vowelscope replay`."""

import os
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli import options
from vowelscope.cli.messages import complain, tell
from vowelscope.cli.output import Layout, Writer
from vowelscope.cli.plots.pictures import check_picture
from vowelscope.cli.record_rows import record_columns
from vowelscope.cli.replay_job import Batch, Note, Replayer, Task
from vowelscope.cli.replay_workers import replay_all, worthwhile_jobs
from vowelscope.cli.terminal.replay_progress import ReplayProgress
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.hearing import open_hearing
from vowelscope.realtime.audio_file import audio_files_in
from vowelscope.recordings.praat_formants import DEFAULT_CEILING


class ReplayFormat(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    textgrid = "textgrid"


class Formants(StrEnum):
    own = "own"
    praat = "praat"


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Recordings, or folders of them.")],
    vowels: options.VowelsOption = None,
    profile: options.ProfileOption = None,
    voice: options.VoiceOption = options.VoiceChoice.auto,
    front_end: options.FrontEndOption = options.FrontEnd.full,
    no_adapt: options.NoAdaptOption = False,
    frames: options.FramesOption = False,
    format: Annotated[
        ReplayFormat,
        typer.Option(
            case_sensitive=False,
            help="textgrid writes a file beside each recording; the others, to standard output.",
        ),
    ] = ReplayFormat.table,
    output: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write the TextGrids here instead.")
    ] = None,
    intervals: Annotated[
        str | None,
        typer.Option(
            metavar="TIER",
            help="Measure and name this tier's labelled intervals, from the TextGrid beside each file.",
        ),
    ] = None,
    formants: Annotated[
        Formants, typer.Option(case_sensitive=False, help="praat reports F1–F3 from Praat's Burg analysis.")
    ] = Formants.own,
    ceiling: Annotated[
        int | None,
        typer.Option(
            metavar="HZ", min=2000, max=12000, help=f"Praat's formant ceiling. [default: {DEFAULT_CEILING}]"
        ),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Draw one recording's spectrogram and vowel chart: .png, .svg or .pdf."
        ),
    ] = None,
    plot_from: Annotated[
        int, typer.Option(metavar="SECONDS", min=0, help="Where the spectrogram of a long recording starts.")
    ] = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace existing TextGrids or the plot.")] = False,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Files to work on at once; the output is the same. [default: one a core]"
        ),
    ] = None,
) -> None:
    """Name and measure the vowels in recordings.

    Each file starts from the same model, so its result doesn't depend on the others. With --profile the
    files are heard in order, as one speaker. A bad file doesn't stop the others; the exit status is then 1.
    """
    _refuse(ceiling and formants != "praat", "--ceiling is Praat's setting. Add --formants praat.")
    _refuse(
        output and format != "textgrid",
        "--output is for --format textgrid. Save other formats with `> FILE`.",
    )
    _refuse(frames and format == "textgrid", "A TextGrid holds no frames. Use --frames with csv or jsonl.")
    _refuse(plot_from and not plot, "--plot-from needs --plot FILE.")
    found = list(_find_tasks(files, output))
    tasks = [each for each in found if isinstance(each, Task)]
    if format == "textgrid":
        _check_distinct_textgrids(tasks)
    if plot:
        _refuse(len(tasks) > 1, f"--plot draws one recording, not {len(tasks)}. Give a single file.")
        check_picture(plot, force, [Path(task.file) for task in tasks])
    columns = record_columns(format, frames=frames, labels=intervals is not None, files=len(tasks) or 1)

    with open_hearing("replay", vowels, profile, front_end.value, voice.value, not no_adapt, tell) as hearing:
        writer = Writer(format, columns)
        replayer = Replayer(
            hearing=hearing,
            layout=Layout(format, columns),
            frames=frames,
            tier=intervals,
            ceiling=ceiling or DEFAULT_CEILING if formants == "praat" else None,
            plot=plot,
            plot_from=plot_from,
            force=force,
        )
        problems = [each for each in found if isinstance(each, str)]
        for problem in problems:
            complain(problem)
        failed = bool(problems)
        jobs = 1 if profile is not None else min(jobs or worthwhile_jobs(tasks), len(tasks))
        with ReplayProgress(len(tasks)) as progress, replay_all(replayer, tasks, jobs) as results:
            for number, steps in enumerate(results):
                for step in steps:
                    if isinstance(step, Batch):
                        hearing.save(step.records)
                        writer.write_text(step.text)
                        progress.update(number + step.share)
                    else:
                        _report(step)
                        failed |= step.failed
                progress.update(number + 1)
    if failed:
        raise typer.Exit(1)


def _refuse(wrong: object, message: str) -> None:
    if wrong:
        raise VowelscopeError(message)


def _report(note: Note) -> None:
    (complain if note.failed else tell)(note.message)


def _find_tasks(names: list[str], output: Path | None) -> Iterator[Task | str]:
    """A task for each recording, or what is wrong with a folder."""
    for name in names:
        if name and os.path.isdir(name):  # noqa: PTH112 (unlike Path's, it raises nothing)
            inside = [path.relative_to(name) for path in audio_files_in(name)]
            if not inside:
                yield f"{name}: the folder holds no recordings. Give one with files such as .wav or .mp3."
            # Joined as text, to keep the name as it was given.
            files = [(name.rstrip(os.sep) + os.sep + str(each), each) for each in inside]
        else:
            files = [(name, Path(Path(name).name))]
        for file, relative in files:
            folder = (output / relative).parent if output else Path(file).parent
            yield Task(file, folder / f"{relative.stem}.TextGrid")


def _check_distinct_textgrids(tasks: list[Task]) -> None:
    sources: dict[str, str] = {}
    for task in tasks:
        # Letter case is ignored, as it is by the disks of macOS and Windows.
        other = sources.setdefault(str(task.textgrid.absolute()).casefold(), task.file)
        _refuse(
            other != task.file,
            f"{other} and {task.file} would both be written to {task.textgrid}. Rename one.",
        )
