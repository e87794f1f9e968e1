"""`vowelscope evaluate`: how often labelled recordings are named rightly."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from vowelscope.cli.data_options import CopiesOption, ManifestArgument, PlotOption, SetOption, TierOption
from vowelscope.cli.messages import tell
from vowelscope.cli.options import Format, FormatOption, FrontEnd, FrontEndOption
from vowelscope.cli.output import Column, Row, Writer
from vowelscope.cli.plots.confusion import draw_confusions
from vowelscope.cli.plots.pictures import check_picture, save_picture
from vowelscope.cli.saving import ForceOption
from vowelscope.cli.terminal.reports import counted, print_table, say, with_progress
from vowelscope.learning.errors import VowelscopeError

if TYPE_CHECKING:
    from vowelscope.recordings.evaluation import Answer
    from vowelscope.recordings.manifest import Entry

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
    copies: CopiesOption = 8,
    tier: TierOption = None,
    format: FormatOption = Format.table,
    plot: PlotOption = None,
    force: ForceOption = False,
) -> None:
    """Measure accuracy on labelled recordings, by vowel and group, with a confusion matrix.

    Each take is heard on its own, with no adaptation. No answer counts as wrong.
    """
    from vowelscope.recordings.manifest import files_of, read_manifest

    if cross_validate and vowels is not None:
        raise VowelscopeError("--cross-validate trains sets of its own, so leave out --vowels.")
    entries = read_manifest(manifest, tier, tell)
    if plot:
        check_picture(plot, force, files_of(manifest, entries))
    if cross_validate:
        answers, labels, tested = _cross_validate(entries, front_end, folds, copies)
    else:
        answers, labels, tested = _test_set(entries, front_end, "en" if vowels is None else vowels)
    title = f"{tested}, {front_end} front end"

    rows = list(_accuracies(answers, labels))
    confusions = {label: Counter[str]() for label in labels}
    confusions |= {row["name"]: row["heard"] for row in rows if row["by"] == "vowel"}
    columns = [*labels, "?"]
    if format == Format.table:
        _print_accuracies(title, rows)
        _print_confusions(confusions, columns)
    else:
        Writer(format, COLUMNS).write(rows)
    if plot:
        save_picture(draw_confusions(confusions, columns, title), plot)


def _test_set(
    entries: list["Entry"], front_end: FrontEnd, vowels: str
) -> tuple[list["Answer"], list[str], str]:
    from vowelscope.realtime.models import load_model
    from vowelscope.recordings.clips import read_clips
    from vowelscope.recordings.labelled import answer_clip
    from vowelscope.recordings.manifest import in_vowel_set

    model = load_model(vowels, front_end=front_end.value)
    entries = in_vowel_set(entries, model.vowel_set, tell)
    clips = with_progress(read_clips(entries, tell), len(entries), "Testing")
    return [answer_clip(model, clip) for clip in clips], list(model.labels), f"Set {model.vowel_set.name}"


def _cross_validate(
    entries: list["Entry"], front_end: FrontEnd, folds: int, copies: int
) -> tuple[list["Answer"], list[str], str]:
    from vowelscope.realtime.training import fit_model
    from vowelscope.recordings.clips import read_clips
    from vowelscope.recordings.evaluation import speaker_folds
    from vowelscope.recordings.labelled import answer_clip, check_trainable, measure_clips

    check_trainable(entries)
    fold_of = speaker_folds(entries, folds)
    folds = len(set(fold_of.values()))
    measured = measure_clips(
        with_progress(read_clips(entries, tell), len(entries), "Measuring"), copies, tell
    )

    def answers() -> Iterator["Answer"]:
        for fold in range(folds):
            others = [
                token for entry, tokens in measured if fold_of[entry.speaker] != fold for token in tokens
            ]
            model = fit_model(others, f"fold {fold + 1}").with_front_end(front_end.value)
            for clip in read_clips([entry for entry in entries if fold_of[entry.speaker] == fold]):
                yield answer_clip(model, clip)

    return (
        list(with_progress(answers(), len(entries), "Testing")),
        list(dict.fromkeys(entry.vowel for entry in entries)),
        f"Cross-validated on {counted(len(fold_of), 'speaker')} in {folds} folds",
    )


def _accuracies(answers: list["Answer"], labels: list[str]) -> Iterator[Row]:
    from vowelscope.recordings.evaluation import accuracy

    groups = sorted({answer.entry.group for answer in answers if answer.entry.group})
    parts = [
        ("all", "all", answers),
        *(("group", group, [each for each in answers if each.entry.group == group]) for group in groups),
        *(("vowel", label, [each for each in answers if each.entry.vowel == label]) for label in labels),
    ]
    for by, name, part in parts:
        if part:
            score = accuracy(part)
            shares = {"accuracy": score.share, "low": score.low, "high": score.high}
            row = {"by": by, "name": name, "right": score.right, "count": score.count}
            heard = {"heard": Counter(each.heard or "?" for each in part)} if by == "vowel" else {}
            yield row | {key: round(share, 4) for key, share in shares.items()} | heard


def _print_accuracies(title: str, rows: list[Row]) -> None:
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
