"""Options that several commands share. Each command gives the default."""

from enum import StrEnum
from typing import Annotated

import typer

from vowelscope.learning.vowel_set import BUILT_IN

SET_HELP = f"The vowel set: {', '.join(BUILT_IN)}, a TOML file or a trained file."


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


class VoiceChoice(StrEnum):
    auto = "auto"
    adult = "adult"
    child = "child"


class FrontEnd(StrEnum):
    full = "full"
    formants = "formants"
    bands = "bands"


VowelsOption = Annotated[
    str | None,
    typer.Option("--vowels", metavar="SET", help=f"{SET_HELP} [default: the profile's set, else en]"),
]
VoiceOption = Annotated[
    VoiceChoice,
    typer.Option("--voice", case_sensitive=False, help="Who speaks; auto decides from the voice."),
]
FrontEndOption = Annotated[
    FrontEnd,
    typer.Option(
        "--front-end",
        case_sensitive=False,
        help="What vowels are named from: everything, F1–F3 alone, or five bands alone.",
    ),
]
NoAdaptOption = Annotated[
    bool, typer.Option("--no-adapt", help="Freeze the model: learn nothing, and only read a profile.")
]
FramesOption = Annotated[bool, typer.Option("--frames", help="Also write a record for every 10 ms.")]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How records are written to standard output.")
]
ProfileOption = Annotated[
    str | None,
    typer.Option(
        "--profile",
        metavar="NAME",
        help="Start from what was learned of this speaker, and save what is learned now. "
        "A new name makes a profile.",
    ),
]
ChannelOption = Annotated[
    int | None,
    typer.Option(
        "--channel", metavar="N", min=1, help="The channel, counted from 1. [default: the one with the voice]"
    ),
]
DeviceOption = Annotated[
    str | None,
    typer.Option(
        "--device",
        metavar="NAME|NUMBER",
        help="The input, as `vowelscope devices` lists it; part of a name will do. [default: the system's]",
    ),
]
