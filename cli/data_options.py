"""Arguments and options of the commands that work on labelled recordings."""

from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli.options import SET_HELP

MANIFEST_HELP = (
    "A CSV with the columns file and vowel (optional: speaker, group, start, end), "
    "a folder with one subfolder a vowel, or audio with TextGrids."
)

ManifestArgument = Annotated[Path, typer.Argument(metavar="MANIFEST", help=MANIFEST_HELP)]
TierOption = Annotated[
    str | None,
    typer.Option(
        "--tier",
        metavar="NAME|NUMBER",
        help="The TextGrid tier with the vowels. [default: the only one, or each speaker's vowels or phones]",
    ),
]
SetOption = Annotated[
    str | None,
    typer.Option("--vowels", metavar="SET", help=f"{SET_HELP} [default: en]"),
]
PlotOption = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Also draw a picture: .png, .svg or .pdf.")
]
CopiesOption = Annotated[
    int | None,
    typer.Option(
        "--copies",
        min=0,
        max=50,
        metavar="N",
        help="Altered copies of each take to train on (other voices, rooms, microphones). "
        "[default: 8, down to 2 for a vowel with many takes]",
    ),
]
