"""`vowelscope inspect`: a vowel set's representatives, its overlaps, and front ends compared."""

import zipfile
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from vowelscope.cli.data_options import MANIFEST_HELP, PlotOption, SetOption, TierOption
from vowelscope.cli.messages import tell
from vowelscope.cli.options import ChannelOption, VoiceChoice
from vowelscope.cli.plots.pictures import check_picture, save_picture
from vowelscope.cli.saving import ForceOption
from vowelscope.cli.terminal.reports import print_table, say
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import built_in_name

if TYPE_CHECKING:
    from vowelscope.learning.inspection import Space
    from vowelscope.learning.measurements import Voice
    from vowelscope.recordings.manifest import Entry

MOST_OVERLAPS = 8
"""Pairs of vowels that fit in one line."""


class Compared(StrEnum):
    full = "full"
    formants = "formants"
    bands = "bands"
    mfcc = "mfcc"


def inspect(
    manifest: Annotated[
        Path | None,
        typer.Argument(metavar="[SET|MANIFEST]", help=f"A vowel set, or recordings. {MANIFEST_HELP}"),
    ] = None,
    vowels: SetOption = None,
    front_end: Annotated[
        Compared,
        typer.Option(case_sensitive=False, help="Whose representatives to show. mfcc needs recordings."),
    ] = Compared.full,
    voice: Annotated[
        VoiceChoice,
        typer.Option(
            "--voice",
            case_sensitive=False,
            help="Whose view; auto is adult, or that of most of the recordings.",
        ),
    ] = VoiceChoice.auto,
    top: Annotated[
        int, typer.Option("--top", min=0, metavar="N", help="How many representatives to list; 0 is all.")
    ] = 20,
    tier: TierOption = None,
    channel: ChannelOption = None,
    plot: PlotOption = None,
    force: ForceOption = False,
) -> None:
    """Show the representatives of a set or of recordings, and compare front ends.

    A representative's power is the number of vowels that it stands for. Strong ones lie where a vowel is
    alone; those of power 1 lie where vowels overlap. A better front end needs fewer.
    """
    from vowelscope.cli.plots.space import draw_space
    from vowelscope.learning.inspection import space_of_model
    from vowelscope.realtime.models import load_model
    from vowelscope.recordings.comparison import spaces_of_recordings
    from vowelscope.recordings.manifest import files_of, read_manifest

    if manifest and vowels is not None:
        raise VowelscopeError("Give either recordings or --vowels, not both.")
    if manifest and _is_set(manifest):
        vowels = str(manifest.absolute() if manifest.exists() else manifest)
        manifest = None
    if front_end == "mfcc" and not manifest:
        raise VowelscopeError("A set holds no sound to take MFCCs from. Give labelled recordings.")
    entries = read_manifest(manifest, tier, tell, channel) if manifest else []
    if plot:
        check_picture(plot, force, files_of(manifest, entries) if manifest else [Path(vowels or "")])
    if manifest:
        subject = str(manifest)
        spaces, entries = spaces_of_recordings(entries, voice.value, tell)
    else:
        model = load_model("en" if vowels is None else vowels)
        subject = f"Set {model.vowel_set.name}"
        whose: Voice = "child" if voice == VoiceChoice.child else "adult"
        spaces = {each: space_of_model(model.with_front_end(each), whose) for each in model.panels}

    space = spaces[front_end]
    counts = f"{len(space.subset.powers)} representatives of {len(space.places)} vowels"
    say(f"{subject}, {front_end} front end ({space.expert}): {counts}")
    _print_representatives(space, entries, top)
    _print_overlaps(space)
    _print_comparison(spaces)
    if plot:
        save_picture(draw_space(space, f"{counts}, {front_end} front end ({space.expert})"), plot)


def _is_set(path: Path) -> bool:
    if not path.exists():
        return built_in_name(str(path)) is not None
    return path.suffix.lower() == ".toml" or zipfile.is_zipfile(path)


def _print_representatives(space: "Space", entries: list["Entry"], top: int) -> None:
    members, powers = space.subset.representatives[: top or None], space.subset.powers
    rivals = space.rivals(members)
    say()
    print_table(
        ("vowel", "nearest other", "take" * bool(entries), "power", "covered", "F1", "F2"),
        [
            (
                space.labels[space.subset.labels[member]],
                space.labels[rivals[rank]],
                _take_name(entries[member]) if entries else "",
                powers[rank],
                f"{powers[: rank + 1].sum() / powers.sum():.0%}",
                *(f"{hertz:.0f}" for hertz in space.places[member]),
            )
            for rank, member in enumerate(members)
        ],
        left=3,
    )
    if len(members) < len(powers):
        say(f"… and {len(powers) - len(members)} more; --top 0 lists all.")


def _take_name(entry: "Entry") -> str:
    name = (
        f"{entry.path.parent.name}/{entry.path.name}" if entry.place == str(entry.path) else entry.path.name
    )
    return name if entry.start is None else f"{name} at {entry.start:.2f} s"


def _print_overlaps(space: "Space") -> None:
    sides = zip(space.subset.labels[space.loners], space.rivals(space.loners), strict=True)
    pairs = Counter("–".join(space.labels[label] for label in sorted(pair)) for pair in sides)
    listed = ", ".join(f"{pair} {count}" for pair, count in pairs.most_common(MOST_OVERLAPS))
    say()
    say(f"Overlaps, by representatives of power 1: {listed or 'none'}")
    if conflicts := len(space.subset.conflicts):
        say(f"{conflicts} vowels measure the same as one with another label. Is a take listed twice?")


def _print_comparison(spaces: dict[str, "Space"]) -> None:
    say()
    print_table(
        ("front end", "view", "representatives", "share", "of power 1"),
        [
            (
                name,
                space.expert,
                len(space.subset.powers),
                f"{len(space.subset.powers) / len(space.places):.0%}",
                len(space.loners),
            )
            for name, space in sorted(spaces.items(), key=lambda item: len(item[1].subset.powers))
        ],
        left=2,
    )
    say(f"Fewer is better; the least possible is {len(spaces['full'].labels)}, one for each vowel.")
