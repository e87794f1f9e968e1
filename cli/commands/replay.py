"""`vowelscope replay`."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli import options
from vowelscope.cli.by_speaker import Spool
from vowelscope.cli.messages import complain, tell
from vowelscope.cli.output import Writer
from vowelscope.cli.plots.pictures import check_picture
from vowelscope.cli.replay_job import Batch, Replayer, textgrid_for
from vowelscope.cli.replay_workers import replay_all, seconds_to_replay
from vowelscope.cli.saving import check_output, format_for, output_to
from vowelscope.cli.signals import stopping_on_signals
from vowelscope.cli.terminal.progress import Progress
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.hearing import open_hearing
from vowelscope.realtime.piped import STANDARD_INPUT, end_standard_input
from vowelscope.realtime.workers import processes_for
from vowelscope.recordings.ceilings import with_speakers_ceilings
from vowelscope.recordings.columns import replay_columns
from vowelscope.recordings.corpus import Found, find_recordings
from vowelscope.recordings.layout import Layout
from vowelscope.recordings.measuring import Method
from vowelscope.recordings.textgrid import TextGrid, textgrid_beside


class ReplayFormat(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    textgrid = "textgrid"


class Formants(StrEnum):
    own = "own"
    praat = "praat"


class Normalization(StrEnum):
    lobanov = "lobanov"
    nearey = "nearey"


class SpeakerBy(StrEnum):
    folder = "folder"
    file = "file"


def replay(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Recordings, folders of them, or - for standard input."),
    ],
    vowels: options.VowelsOption = None,
    profile: options.ProfileOption = None,
    voice: options.VoiceOption = options.VoiceChoice.auto,
    front_end: options.FrontEndOption = options.FrontEnd.full,
    channel: options.ChannelOption = None,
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
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE|FOLDER",
            help="Write to this file, in UTF-8; .csv or .jsonl sets the format. For TextGrids, a folder.",
        ),
    ] = None,
    intervals: Annotated[
        str | None,
        typer.Option(
            metavar="TIER",
            help="Measure and name this tier's labelled vowels, from the TextGrid beside each file.",
        ),
    ] = None,
    formants: Annotated[
        Formants, typer.Option(case_sensitive=False, help="praat reports F1–F3 from Praat's Burg analysis.")
    ] = Formants.own,
    ceiling: Annotated[
        int | None,
        typer.Option(
            metavar="HZ", min=2000, max=12000, help="Praat's formant ceiling. [default: one for each speaker]"
        ),
    ] = None,
    normalize: Annotated[
        Normalization | None, typer.Option(case_sensitive=False, help="Add formants normalised by speaker.")
    ] = None,
    speaker_by: Annotated[
        SpeakerBy | None,
        typer.Option(
            case_sensitive=False, help="What tells speakers apart, beside a tier's name. [default: folder]"
        ),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Draw a recording's spectrogram, or each speaker's vowel chart: .png, .svg or .pdf.",
        ),
    ] = None,
    plot_from: Annotated[
        int, typer.Option(metavar="SECONDS", min=0, help="Where the spectrogram of a long recording starts.")
    ] = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace existing output files.")] = False,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Processes to work in; the output is the same. [default: one a core]"
        ),
    ] = None,
) -> None:
    """Name and measure the vowels in recordings.

    Each file starts from the same model, so its result doesn't depend on the others. With --profile the
    files are heard in order, as one speaker. A bad file doesn't stop the others; the exit status is then 1.
    """
    textgrids = format == "textgrid"
    _refuse(ceiling and formants != "praat", "--ceiling is Praat's setting. Add --formants praat.")
    _refuse(frames and textgrids, "A TextGrid holds no frames. Use --frames with csv or jsonl.")
    _refuse(normalize and textgrids, "A TextGrid holds no formants. Use --normalize with csv or jsonl.")
    piped = STANDARD_INPUT in files
    _refuse(piped and files[1:], "Standard input is read on its own. Give - and no other file.")
    _refuse(
        piped and (textgrids or plot or intervals is not None or formants == "praat"),
        "TextGrids, --plot, --intervals and --formants praat need a file. Save the sound first.",
    )
    problems: list[VowelscopeError] = []
    found = list(find_recordings(files, problems.append, tell))
    charts = (
        plot if plot and (normalize or speaker_by or not _is_one_speakers_file(found, intervals)) else None
    )
    _refuse(plot_from and (charts or not plot), "--plot-from is for the --plot of a single recording.")
    table_file = None if textgrids else output
    _check_outputs(found, table_file, plot, force, vowels)
    if textgrids:
        _check_distinct_textgrids(found, output)

    at_once = 1 if profile is not None else min(jobs or processes_for(seconds_to_replay(found)), len(found))
    at_the_end = bool(normalize or charts)
    method = Method(
        frames=frames,
        tier=intervals,
        channel=channel,
        praat=formants == "praat",
        ceiling=ceiling,
        speaker_by=speaker_by.value if speaker_by else "folder" if at_the_end else None,
        like_praat=textgrids,
        second_core=at_once == 1 and jobs != 1,
    )
    written = format_for(table_file, format)
    with ExitStack() as stack:
        hearing = stack.enter_context(
            open_hearing("replay", vowels, profile, front_end.value, voice.value, not no_adapt, tell)
        )
        columns = replay_columns(
            written,
            hearing.model.labels,
            frames=frames,
            labels=intervals is not None,
            speakers=bool(method.speaker_by) or intervals is not None,
            normalized=bool(normalize),
            praat=method.praat,
            files=len(found),
        )
        if piped:
            stack.enter_context(stopping_on_signals(end_standard_input))
        for problem in problems:
            complain(problem)
        method = with_speakers_ceilings(method, found, hearing.model)
        spool = stack.enter_context(Spool(normalize.value if normalize else None)) if at_the_end else None
        with output_to(table_file, live=piped):
            writer = Writer(written, columns)
            layout = Layout("jsonl", columns) if spool else writer.layout
            picture = None if charts else plot
            replayer = Replayer(hearing, method, layout, textgrids, output, picture, plot_from, force)
            failures = _run(replayer, found, at_once, spool.add if spool else writer.write_text)
            if failures == len(found):  # A mistyped name mustn't replace earlier results with none.
                raise typer.Exit(1)
            if spool:
                spool.write(writer)
        # After the table is saved, so that a failure to draw loses nothing.
        if spool and charts:
            spool.draw(charts)
    if problems or failures:
        raise typer.Exit(1)


def _run(replayer: Replayer, found: list[Found], jobs: int, write: Callable[[str], object]) -> int:
    """The number of files that failed."""
    failures = 0
    with Progress("Replaying", len(found)) as progress, replay_all(replayer, found, jobs) as results:
        for number, steps in enumerate(results):
            for step in steps:
                if isinstance(step, Batch):
                    write(step.text)
                    if found[number].file != STANDARD_INPUT:  # It has no known end.
                        progress.update(number + step.share)
                else:
                    (complain if step.failed else tell)(step.message)
                    failures += step.failed
            progress.update(number + 1)
    return failures


def _refuse(wrong: object, message: str) -> None:
    if wrong:
        raise VowelscopeError(message)


def _is_one_speakers_file(found: list[Found], tier: str | None) -> bool:
    grid = textgrid_beside(found[0].file) if len(found) == 1 else None
    return len(TextGrid(grid).find_tiers(tier) if grid and tier else found) == 1


def _check_outputs(
    found: list[Found], table: Path | None, plot: Path | None, force: bool, vowels: str | None
) -> None:
    if table or plot:
        recordings = [Path(each.file) for each in found]
        inputs = [*recordings, *filter(None, map(textgrid_beside, recordings)), Path(vowels or "")]
        _refuse(table == plot, "--output and --plot need different names.")
        check_output(table, force, inputs)
        if plot:
            check_picture(plot, force, inputs)


def _check_distinct_textgrids(found: list[Found], output: Path | None) -> None:
    sources: dict[str, str] = {}
    for each in found:
        textgrid = textgrid_for(each, output)
        # Letter case is ignored, as it is by the disks of macOS and Windows.
        other = sources.setdefault(str(textgrid.absolute()).casefold(), each.file)
        _refuse(
            other != each.file, f"{other} and {each.file} would both be written to {textgrid}. Rename one."
        )
