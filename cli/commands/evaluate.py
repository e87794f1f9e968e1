"""`vowelscope evaluate`: how often labelled recordings are named rightly."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli.data_options import CopiesOption, ManifestArgument, PlotOption, SetOption, TierOption
from vowelscope.cli.messages import tell
from vowelscope.cli.options import ChannelOption, Format, FormatOption, FrontEnd, FrontEndOption
from vowelscope.cli.output import Writer
from vowelscope.cli.plots.confusion import draw_confusions
from vowelscope.cli.plots.pictures import check_picture, save_picture
from vowelscope.cli.saving import ForceOption, OutputOption, check_output, format_for, output_to
from vowelscope.cli.terminal.reports import print_table, say
from vowelscope.learning.errors import VowelscopeError
from vowelscope.recordings.layout import Column, Row

COLUMNS = [Column(name) for name in ("by", "name", "right", "count", "accuracy", "low", "high")]


def evaluate(
    manifest: ManifestArgument,
    vowels: SetOption = None,
    front_end: FrontEndOption = FrontEnd.full,
    cross_validate: Annotated[
        bool,
        typer.Option(
            "--cross-validate",
            help="Instead of using a set, train on the recordings and test on speakers kept out of training.",
        ),
    ] = False,
    folds: Annotated[
        int, typer.Option("--folds", min=2, metavar="N", help="Into how many parts the speakers are split.")
    ] = 5,
    copies: CopiesOption = None,
    tier: TierOption = None,
    channel: ChannelOption = None,
    format: FormatOption = Format.table,
    output: OutputOption = None,
    plot: PlotOption = None,
    force: ForceOption = False,
) -> None:
    """Measure accuracy on labelled recordings, by vowel and group, with a confusion matrix.

    Each take is heard on its own, with no adaptation. No answer counts as wrong.
    """
    from vowelscope.realtime.models import load_model
    from vowelscope.recordings import evaluation
    from vowelscope.recordings.manifest import files_of, read_manifest

    if cross_validate and vowels is not None:
        raise VowelscopeError("--cross-validate trains sets of its own, so leave out --vowels.")
    entries = read_manifest(manifest, tier, tell, channel)
    inputs = [*files_of(manifest, entries), Path(vowels or "")] if plot or output else []
    check_output(output, force, inputs)
    if plot:
        check_picture(plot, force, inputs)
    if cross_validate:
        result = evaluation.cross_validate(entries, folds, copies, front_end.value, tell)
    else:
        model = load_model("en" if vowels is None else vowels, front_end.value)
        result = evaluation.evaluate_set(model, entries, tell)
    title = f"{result.title}, {front_end} front end"

    confusions = result.confusions()
    answered = (heard for counts in confusions.values() for heard in counts if heard != evaluation.NO_ANSWER)
    columns = [*dict.fromkeys([*result.labels, *answered]), evaluation.NO_ANSWER]
    with output_to(output):
        if (written := format_for(output, format)) == Format.table:
            _print_accuracies(title, result.accuracies())
            _print_confusions(confusions, columns)
        else:
            Writer(written, COLUMNS).write(result.accuracies())
    if plot:
        save_picture(draw_confusions(confusions, columns, title), plot)


def _print_accuracies(title: str, rows: Iterable[Row]) -> None:
    say(title)
    say()
    print_table(
        ("", "right", "accuracy", "95% interval"),
        [
            (
                "all" if row["by"] == "all" else f"{row['by']} {row['name']}",
                f"{row['right']}/{row['count']}",
                f"{row['accuracy']:.1%}",
                f"{100 * row['low']:.1f}–{row['high']:.1%}",
            )
            for row in rows
        ],
    )


def _print_confusions(confusions: dict[str, Counter[str]], columns: list[str]) -> None:
    say()
    say("Confusion matrix: said (rows), heard (columns); ? is no answer")
    print_table(
        ("", *columns),
        [(said, *(heard[each] or "." for each in columns)) for said, heard in confusions.items()],
    )
